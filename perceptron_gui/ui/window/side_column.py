"""The column beside the plot: the cards of the result, the chart and the model.

A lesson's notes have a card too. The welcome takes their place while the lesson is empty, and the
sheet of settings while it is open.
"""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.analysis.suggestions import needs_suggestion
from perceptron_gui.learning.analysis.verdict import AnyAnalysis
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.panels.panel import FigureView, Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import (
    card,
    column,
    label,
    row,
    scrolling,
    widget_of,
)
from perceptron_gui.ui.window.actions import Actions
from perceptron_gui.ui.window.advice import Advice, WaysOn
from perceptron_gui.ui.window.file_controller import FileController
from perceptron_gui.ui.window.model_card import ModelCard, SettingsSheet
from perceptron_gui.ui.window.reading import ReadingCard
from perceptron_gui.ui.window.result_card import Equation, MisclassifiedCount, Verdict, shows_proof
from perceptron_gui.ui.window.welcome import Welcome
from perceptron_gui.wording.formulas import equation_count
from perceptron_gui.wording.outcomes import cycle_note, ending
from perceptron_gui.wording.verdicts import foretells_the_run, outlook

_LINES_FOR_A_NOTE = 12  # one in so many of the column's lines is kept for the ending and advice
_TALL = 46  # lines. Such a column has room to spare.


class SideColumn(Panel):
    """Each text that changes in a run has room kept for it, so that no card moves."""

    def __init__(self, workspace: Workspace, files: FileController, actions: Actions) -> None:
        player, document = workspace.player, workspace.document
        signals = (
            player.moved,
            player.state_changed,
            player.run_grew,
            workspace.changed,
            workspace.background.computed,
            document.view_changed,
        )
        super().__init__(workspace, *signals)
        self.count, self.verdict, self.equation = (
            MisclassifiedCount(),
            Verdict(workspace),
            Equation(),
        )
        self.ending = label(role=MUTED)
        self.advice, self.ways_on = Advice(workspace, self._refresh_if_seen), WaysOn(workspace)
        self._chart = _Chart(workspace)
        self._model = ModelCard(workspace, partial(self.show_sheet, True))
        self._reading = ReadingCard(workspace, "Notes", lambda lesson: lesson.notes)
        self._welcome = scrolling("Ways to start", Welcome(workspace, files, actions))
        self._sheet: SettingsSheet | None = None  # it is made when it is first opened
        self.sheet_is_open = False
        player.motion_changed.connect(self._follow_line)
        self._lay_out()
        self._show_page()  # or Qt would show both pages first, and fill in the one that is unseen

    def show_sheet(self, on: bool) -> None:
        """Open or close the sheet of all settings. The keyboard's focus follows."""
        if self._sheet is None:
            self._sheet = SettingsSheet(self.workspace, partial(self.show_sheet, False))
            self._pages.addWidget(self._sheet)
        had_focus = self._model.all_settings.hasFocus() or self._sheet.done.hasFocus()
        self.sheet_is_open = on
        self.refresh()
        if had_focus:
            (self._sheet.done if on else self._model.all_settings).setFocus()

    def refresh(self) -> None:
        self._show_page()
        scene, verdict = self.workspace.scene(), self.workspace.verdict
        self._follow_line()
        self.verdict.follow(scene, verdict)
        stuck = verdict is not None and foretells_the_run(verdict) and not verdict.separable
        asks_why = stuck and shows_proof(scene)
        self.ways_on.follow(asks_why)
        self.equation.setVisible(equation_count(scene.problem) > 0 and not asks_why)
        # The ways on take the advice's place, and may yet do so if the verdict is still to come.
        self.advice.refresh(tries=not (shows_proof(scene) and (stuck or verdict is None)))
        advises = bool(self.advice.text.text()) and not asks_why
        self.advice.setVisible(advises)
        status = self._status(scene.frame, verdict)
        if not (advises or asks_why):
            status = f"{status}\n{_hint(scene, self.player.playing)}".strip()
        self.ending.setText(status)
        is_tall = self.height() >= _TALL * self.fontMetrics().lineSpacing()
        is_crowded = (advises and scene.frame.stopped) or (scene.lesson.notes and scene.view.chart)
        self._model.show_rule(is_tall or not is_crowded)
        # With all the notes hidden, Qt would give their card a wrong height for a moment.
        self.ending.setVisible(bool(status) or not (advises or asks_why))
        has_points, view = len(self.document.dataset) > 0, scene.view
        self._chart_card.setVisible(has_points and view.chart and view.focus != HistoryChart.name)
        self._result_card.setVisible(has_points)
        self._model.setVisible(has_points)

    def resizeEvent(self, event: QResizeEvent) -> None:
        line = self.fontMetrics().lineSpacing()
        lines = self.height() // line
        self._notes.setMinimumHeight(max(lines // _LINES_FOR_A_NOTE, 2) * line)
        self._model.explain_symbols(lines >= _TALL)
        self._chart_card.setMaximumHeight(self.width())

    def _show_page(self) -> None:
        lesson = self.document.lesson
        is_empty = not (len(lesson.dataset) or lesson.title or lesson.caption or lesson.notes)
        page: QWidget = self._welcome if is_empty else self._cards
        if self._sheet and self.sheet_is_open:
            page = self._sheet
        for each in (self._welcome, self._cards, self._sheet):
            if each and each is not page:
                each.hide()
        page.show()

    def _follow_line(self) -> None:
        scene = self.workspace.moving_scene()
        self.count.follow(scene)
        if self._sheet:
            self._sheet.count.setText(self.count.plain)
        if self._welcome.isHidden():
            self.equation.follow(scene.settled, self.count.width())

    def _status(self, frame: Frame, verdict: AnyAnalysis | None) -> str:
        if self.player.waiting:
            return "Computing… Space stops waiting."
        prospect = ""
        if verdict and needs_suggestion(frame) and not self.advice.diverges(frame):
            prospect = outlook(verdict)
        return f"{ending(frame)} {prospect or cycle_note(self.player.run.cycle(), frame)}".strip()

    def _lay_out(self) -> None:
        self.ending.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._notes = widget_of(column(self.ways_on, self.ending, self.advice, None))
        verdict = row(self.verdict, self.verdict.link, None)
        result = column(self.count, verdict, self.equation, self._notes)
        result.setSpacing(4)
        result.setContentsMargins(14, 4, 14, 8)  # the big count has room above it already
        self._chart_card = card(column(self._chart, margin=3))
        self._result_card = card(result)
        cards = column(self._result_card, self._reading, self._chart_card, self._model, None)
        cards.setSpacing(GAP)
        cards.setStretch(2, 1000)  # the model's card gets only what the chart can't use
        cards.setStretch(3, 1)
        self._cards = scrolling("Results", widget_of(cards))
        self._pages = column(self._welcome, self._cards)
        self.setLayout(self._pages)


def _hint(scene: Scene, playing: bool) -> str:
    frame = scene.frame
    if frame.problem.warm_start:
        return "Continued after an edit. The Home key starts again."
    if playing and frame.stopped == "converged":
        return "Still playing: it learns from any edit."
    if frame.position:
        return ""
    keys = "Space plays, and → takes one step."
    return f"{keys} Step by Point to see the arithmetic." if scene.view.unit == "epoch" else keys


class _Chart(FigureView):
    """It shows a step when the line has landed."""

    least_height = 100  # it gives way to long notes, before the column has to scroll

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(HistoryChart(), workspace)
        workspace.player.motion_changed.connect(self.update)

    def current_scene(self) -> Scene:
        return self._workspace.moving_scene().settled
