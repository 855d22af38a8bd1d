"""The column beside the plot: the count, the verdict, the equation, the chart and the settings."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from perceptron_gui.learning.analysis.suggestions import needs_suggestion
from perceptron_gui.learning.analysis.verdict import AnyAnalysis
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.panels.figure_view import FigureView
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.shell.side.advice import Advice
from perceptron_gui.ui.shell.side.score import Score
from perceptron_gui.ui.shell.side.settings_form import SettingsForm
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, GOOD, MUTED
from perceptron_gui.ui.widgets import column, holding, label, recolour, scrolling
from perceptron_gui.wording.equations import equation_count, equations
from perceptron_gui.wording.outcomes import (
    cycle_note,
    ending,
)
from perceptron_gui.wording.verdicts import foretells_the_run, headline, outlook

_MORE_SHARE = 0.33  # of the column's height
_LINES_FOR_ALL = 54  # a shorter column has no room for both More and the chart


class Side(Panel):
    """The settings stand on its foot. What is above them scrolls rather than push them."""

    def __init__(self, workspace: Workspace) -> None:
        player, document = workspace.player, workspace.document
        signals = (
            player.moved,
            player.state_changed,
            workspace.background.computed,
            document.view_changed,
        )
        super().__init__(workspace, *signals)
        self._shown: object = None
        self.score = Score()
        self.verdict, self.equation, self.ending = label(), label(size=1.1), label()
        for text in (self.verdict, self.equation, self.ending):
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            # Room for two lines, so that the chart doesn't hop as the numbers change.
            text.setMinimumHeight(2 * text.fontMetrics().lineSpacing())
        self.advice = Advice(workspace)
        self._chart, self._form = FigureView(HistoryChart(), workspace), SettingsForm(workspace)
        self._form.expanded.connect(self._share_height)
        document.view_changed.connect(self._share_height)
        self._lay_out()

    def refresh(self) -> None:
        scene, verdict, waiting = (
            self.workspace.scene(),
            self.workspace.verdict,
            self.player.waiting,
        )
        shown = scene.frame, scene.own_line, scene.bias, scene.shows("verdict"), verdict, waiting
        if shown == self._shown:  # several signals come with each step
            return
        self._shown = shown
        self.score.follow(scene)
        self._show_verdict(scene, verdict)
        self._show_equations(scene)
        if waiting:
            self.ending.setText("Computing… Space stops waiting.")
        else:
            self.ending.setText(self._status(scene.frame, verdict))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _show_verdict(self, scene: Scene, verdict: AnyAnalysis | None) -> None:
        if verdict and not foretells_the_run(verdict):
            self.verdict.setText(headline(verdict))
            recolour(self.verdict, MUTED)
        elif verdict:
            mark = "✓ " if verdict.separable else "✗ "
            self.verdict.setText(mark + headline(verdict, before_margin=",\n"))
            recolour(self.verdict, GOOD if verdict.separable else BAD)
        else:
            asked = scene.shows("verdict") and len(scene.problem.train) > 0
            self.verdict.setText("Checking separability…" if asked else "")
            recolour(self.verdict, MUTED)

    def _show_equations(self, scene: Scene) -> None:
        problem, text = scene.problem, ""
        if len(problem.train) and not scene.no_line_yet:
            text = "\n".join(equations(problem, scene.frame.reported, scene.bias))
        if text and scene.own_line:
            text = f"Trained: {text}"
        count, spacing = equation_count(problem), self.equation.fontMetrics().lineSpacing()
        self.equation.setText(text)
        self.equation.setVisible(count > 0)
        self.equation.setMinimumHeight((count + 1) * spacing)  # one to spare, for long numbers

    def _status(self, frame: Frame, verdict: AnyAnalysis | None) -> str:
        prospect = ""
        if verdict and needs_suggestion(frame) and not self.advice.diverges(frame):
            prospect = outlook(verdict)
        status = f"{ending(frame)} {prospect or cycle_note(self.player.run.cycle(), frame)}".strip()
        if frame.problem.warm_start:
            return f"{status}\nContinued after an edit. Home starts afresh.".strip()
        if len(frame.problem.train) and not frame.position and not status:
            return "Space plays, and → takes one step. Step by Sample to see the arithmetic."
        return status

    def _lay_out(self) -> None:
        texts = self.score, self.verdict, self.equation, self.ending, self.advice
        results = column(*texts, self._chart, None)
        results.setStretchFactor(self._chart, 1)
        whole = column(scrolling("Results", holding(results)), self._form, margin=12)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        self.setFixedWidth(26 * self.fontMetrics().horizontalAdvance("W"))

    def _share_height(self) -> None:
        self._form.set_more_height(round(_MORE_SHARE * self.height()))
        tall = self.height() >= _LINES_FOR_ALL * self.fontMetrics().lineSpacing()
        has_room = tall or not self._form.is_expanded
        self._chart.setVisible(has_room and self.document.view.chart)
