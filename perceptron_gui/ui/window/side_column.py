"""The column beside the plot: the count, the verdict, the equation, the chart and the settings."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from perceptron_gui.learning.analysis.suggestions import (
    Suggestion,
    find_suggestion,
    keeps_the_run,
    needs_suggestion,
)
from perceptron_gui.learning.analysis.verdict import AnyAnalysis
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.panels.panel import FigureView, Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, GOOD, MUTED, Role
from perceptron_gui.ui.widgets import (
    button,
    column,
    heading,
    label,
    row,
    scrolling,
    set_text_or_hide,
    widget_of,
)
from perceptron_gui.ui.window.settings_form import SettingsForm
from perceptron_gui.wording.formulas import equation_count, equations
from perceptron_gui.wording.outcomes import (
    cycle_note,
    divergence_note,
    ending,
    held_out_count,
    loss_line,
    progress_line,
    safe_rate_offer,
    suggestion_action,
    suggestion_result,
)
from perceptron_gui.wording.verdicts import foretells_the_run, headline, outlook

_MORE_SHARE = 0.33  # of the column's height
_LINES_FOR_ALL = 54  # a shorter column has no room for both More and the chart
_TRIAL_SECONDS = 4


class SideColumn(Panel):
    """Shows the results above the settings. The results scroll, so the settings never move."""

    def __init__(self, workspace: Workspace) -> None:
        player, document = workspace.player, workspace.document
        signals = (
            player.moved,
            player.state_changed,
            workspace.background.computed,
            document.view_changed,
        )
        super().__init__(workspace, *signals)
        self.count = MisclassifiedCount()
        self.verdict, self.equation, self.ending = label(), label(size=1.1), label()
        for text in (self.verdict, self.equation, self.ending):
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            # Room for two lines, so that the chart doesn't hop as the numbers change.
            text.setMinimumHeight(2 * text.fontMetrics().lineSpacing())
        self.advice = Advice(workspace)
        self._chart, self._form = _Chart(workspace), SettingsForm(workspace)
        player.motion_changed.connect(self._follow_line)
        self._form.expanded.connect(self._share_height)
        document.view_changed.connect(self._share_height)
        self._lay_out()

    def refresh(self) -> None:
        scene, verdict = self.workspace.scene(), self.workspace.verdict
        self._follow_line()
        self._show_verdict(scene, verdict)
        if self.player.waiting:
            self.ending.setText("Computing… Space stops waiting.")
        else:
            self.ending.setText(self._status(scene.frame, verdict))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _follow_line(self) -> None:
        scene = self.workspace.moving_scene()
        self.count.follow(scene)
        self._show_equations(scene.settled)

    def _show_verdict(self, scene: Scene, verdict: AnyAnalysis | None) -> None:
        if verdict and not foretells_the_run(verdict):
            self.verdict.setText(headline(verdict))
            self.verdict.setForegroundRole(MUTED)
        elif verdict:
            mark = "✓ " if verdict.separable else "✗ "
            self.verdict.setText(mark + headline(verdict, before_margin=",\n"))
            self.verdict.setForegroundRole(GOOD if verdict.separable else BAD)
        else:
            asked = scene.shows("verdict") and len(scene.problem.train) > 0
            self.verdict.setText("Checking separability…" if asked else "")
            self.verdict.setForegroundRole(MUTED)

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
            return "Space plays, and → takes one step. Step by Point to see the arithmetic."
        return status

    def _lay_out(self) -> None:
        texts = self.count, self.verdict, self.equation, self.ending, self.advice
        results = column(*texts, self._chart, None)
        results.setStretchFactor(self._chart, 1)
        whole = column(scrolling("Results", widget_of(results)), self._form, margin=12)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        self.setFixedWidth(26 * self.fontMetrics().horizontalAdvance("W"))

    def _share_height(self) -> None:
        self._form.set_more_height(round(_MORE_SHARE * self.height()))
        tall = self.height() >= _LINES_FOR_ALL * self.fontMetrics().lineSpacing()
        has_room = tall or not self._form.is_expanded
        view = self.document.view
        self._chart.setVisible(has_room and view.chart and view.focus != HistoryChart.name)


class _Chart(FigureView):
    """It shows a step when the line has landed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(HistoryChart(), workspace)
        workspace.player.motion_changed.connect(self.update)

    def current_scene(self) -> Scene:
        return self._workspace.moving_scene().settled


class MisclassifiedCount(QStackedWidget):
    """The big count of misclassified points, or a hint while there is no line.

    It counts the points that the plot has ringed, so it follows the user's own line if that is
    shown.
    """

    def __init__(self) -> None:
        super().__init__()
        self._welcome, self._invitation = heading(size=2, wrap=True), label(size=1.2)
        self.title, self._held_out = label(wrap=False, size=1.2), label(role=MUTED, wrap=False)
        self.number, self._of = heading(size=3.2), label(role=MUTED, size=1.2)
        self.loss, self.progress = label(), label(size=1.2)
        beside = column(None, self._of, self.loss)
        beside.setSpacing(0)
        beside.setContentsMargins(8, 0, 0, 7)
        line = row(self.number, beside)
        line.setStretch(1, 1)
        inviting = column(None, self._welcome, self._invitation, None)
        counting = column(row(self.title, None, self._held_out), line, self.progress)
        inviting.setSpacing(0)
        counting.setSpacing(0)
        self._inviting, self._counting = widget_of(inviting), widget_of(counting)
        self.addWidget(self._inviting)
        self.addWidget(self._counting)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def follow(self, scene: Scene) -> None:
        frame, problem = scene.drawn, scene.problem
        rows = len(problem.train)
        self._of.setText(f"of {rows:,}")
        self.loss.setVisible(not problem.is_perceptron and not scene.own_line)
        if not rows:
            self._invite("No points yet", "Place some, or open an example.")
        elif line := scene.own_line:
            self._count("Misclassified by your line", line.misclassified)
            self._held_out.clear()
            trained = f"By the trained line: {frame.misclassified:,}"
            self.progress.setText("No trained line yet" if scene.no_line_yet else trained)
        elif scene.no_line_yet:
            boundary = "line" if problem.model.has_one_line else "boundary"
            self._invite(f"No {boundary} yet", "Press Play to watch it learn.")
        else:
            self._count("Misclassified", frame.misclassified)
            self._held_out.setText(held_out_count(frame))
            self.loss.setText(loss_line(frame))
            self.progress.setText(progress_line(scene.frame))

    def _invite(self, welcome: str, invitation: str) -> None:
        self._welcome.setText(welcome)
        self._invitation.setText(invitation)
        self.setCurrentWidget(self._inviting)

    def _count(self, title: str, mistakes: int) -> None:
        self.title.setText(title)
        self.number.setText(f"{mistakes:,}")
        self.number.setForegroundRole(Role.WindowText if mistakes else GOOD)
        self.setCurrentWidget(self._counting)


class Advice(Panel):
    """Suggests other settings when a run diverges or stops at its limit, with a button for them.

    It tries no settings while the verdict is hidden, because its advice would give that away.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.player.moved, workspace.document.view_changed)
        self.text, self._take = label(), button("Do that", self._apply)
        self._tried: Run | None = None
        self._suggestion: Suggestion | None = None
        self._offered: Settings | None = None
        self._start_loss: float | None = None
        layout = row(self.text, column(self._take, None))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.document.run_changed.connect(self._forget)

    def refresh(self) -> None:
        frame = self.player.current_frame
        text, self._offered = "", None
        if frame and self.diverges(frame):
            text = safe_rate_offer(frame.problem)
            self._offered = replace(self.document.settings, rate=None)
        elif frame and needs_suggestion(frame) and "verdict" in self.document.view.shown:
            if self._tried is not self.player.run:
                self._start_trials()
            if suggestion := self._suggestion:
                action = suggestion_action(frame.problem, suggestion)
                text = f"{action}: that {suggestion_result(suggestion)}."
                self._offered = suggestion.settings
            elif self.workspace.jobs.busy("advice"):
                text = "Trying other settings…"
        set_text_or_hide(self.text, text)
        self._take.setAccessibleDescription(text)
        self._take.setVisible(self._offered is not None)

    def diverges(self, frame: Frame) -> bool:
        if not frame.problem.may_diverge:
            return False
        if self._start_loss is None:
            self._start_loss = self.player.run.frame(0).loss
        return frame.stopped == "overflow" or bool(divergence_note(frame, self._start_loss))

    def _start_trials(self) -> None:
        self._tried, analysis = self.player.run, self.workspace.analysis
        separable = analysis.separable if analysis else None
        work = partial(
            find_suggestion,
            self.player.frame,
            _TRIAL_SECONDS,
            separable=separable,
            may_compile=True,
        )
        self.workspace.jobs.start("advice", work, self._offer)

    def _offer(self, suggestion: Suggestion | None) -> None:
        self._suggestion = suggestion
        self.refresh()

    def _forget(self) -> None:
        self.workspace.jobs.cancel("advice")
        self._tried, self._suggestion, self._start_loss = None, None, None
        self._refresh_if_seen()

    def _apply(self) -> None:
        document, settings = self.document, self._offered
        if not settings:
            return
        if keeps_the_run(document.settings, settings):
            document.change("more epochs", settings=settings, position=self.player.frame.position)
        else:
            document.restart("change of settings", settings=settings)
        self.player.to_end()
