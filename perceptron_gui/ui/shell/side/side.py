"""The column beside the plot: the count, the verdict, the equation, the chart and the settings."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from perceptron_gui.learning.analysis.many_classes import AnyAnalysis
from perceptron_gui.learning.analysis.remedies import needs_remedy
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.ui.figures.chart import HistoryChart
from perceptron_gui.ui.panels.figure_view import FigureView
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.shell.side.advice import Advice
from perceptron_gui.ui.shell.side.settings_form import SettingsForm
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, GOOD, MUTED, Role
from perceptron_gui.ui.widgets import column, label, row, scrolling
from perceptron_gui.wording.equations import equation_count, equations
from perceptron_gui.wording.outcomes import (
    cycle_note,
    ending,
    held_out_count,
    loss_line,
    progress_line,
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
            workspace.solver.answered,
            document.view_changed,
        )
        super().__init__(workspace, *signals)
        self._shown: object = None
        self.count, self._of = label(wrap=False, size=3.2), label(role=MUTED, size=1.2)
        self.progress, self._held_out = label(size=1.2), label(role=MUTED, wrap=False)
        self.loss = label()
        self._welcome, self._invitation = label(size=2), label(size=1.2)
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
        frame, verdict, waiting = self.player.frame, self.workspace.verdict, self.player.waiting
        rows = len(frame.problem.train)
        asked = "verdict" in self.document.view.shown and rows > 0
        scene = self.workspace.scene()
        if self._shown == (frame, verdict, asked, waiting, scene.bias):
            return
        self._shown = frame, verdict, asked, waiting, scene.bias
        calm = not rows or scene.no_line_yet
        self._top.setCurrentIndex(0 if calm else 1)
        boundary = "line" if frame.problem.has_one_line else "boundary"
        self._welcome.setText(f"No {boundary} yet" if rows else "No points yet")
        self._invitation.setText(
            "Press Play to watch it learn." if rows else "Place some, or open an example."
        )
        self.count.setText(f"{frame.misclassified:,}")
        self.count.setForegroundRole(Role.WindowText if frame.misclassified else GOOD)
        self._of.setText(f"of {rows:,}")
        self.progress.setText(progress_line(frame))
        self.loss.setText(loss_line(frame))
        self.loss.setVisible(not frame.problem.is_perceptron)
        self._held_out.setText(held_out_count(frame))
        if verdict and not foretells_the_run(verdict):
            self.verdict.setText(headline(verdict))
            self.verdict.setForegroundRole(MUTED)
        elif verdict:
            mark = "✓ " if verdict.separable else "✗ "
            self.verdict.setText(mark + headline(verdict, before_margin=",\n"))
            self.verdict.setForegroundRole(GOOD if verdict.separable else BAD)
        else:
            self.verdict.setText("Checking separability…" if asked else "")
            self.verdict.setForegroundRole(MUTED)
        self._show_equations(
            frame, [] if calm else equations(frame.problem, frame.reported, scene.bias)
        )
        status = "Computing… Space stops waiting." if waiting else self._status(frame, verdict)
        self.ending.setText(status)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _show_equations(self, frame: Frame, lines: list[str]) -> None:
        count, spacing = equation_count(frame.problem), self.equation.fontMetrics().lineSpacing()
        self.equation.setText("\n".join(lines))
        self.equation.setVisible(count > 0)
        self.equation.setMinimumHeight((count + 1) * spacing)  # one to spare, for long numbers

    def _status(self, frame: Frame, verdict: AnyAnalysis | None) -> str:
        prospect = ""
        if verdict and needs_remedy(frame) and not self.advice.diverges(frame):
            prospect = outlook(verdict)
        status = f"{ending(frame)} {prospect or cycle_note(self.player.run.cycle(), frame)}".strip()
        if frame.problem.continuation:
            return f"{status}\nContinued after an edit. Home starts afresh.".strip()
        if len(frame.problem.train) and not frame.position and not status:
            return "Space plays, and → takes one step. Step by Sample to see the arithmetic."
        return status

    def _lay_out(self) -> None:
        beside = column(None, self._of, self.loss)
        beside.setSpacing(0)
        beside.setContentsMargins(8, 0, 0, 7)
        title = row(label("Misclassified", wrap=False, size=1.2), None, self._held_out)
        figure = row(self.count, beside)
        figure.setStretch(1, 1)
        self._top = QStackedWidget()
        for lines in (
            column(None, self._welcome, self._invitation, None),
            column(title, figure, self.progress),
        ):
            lines.setSpacing(0)
            page = QWidget()
            page.setLayout(lines)
            self._top.addWidget(page)
        readout = QWidget()
        texts = self._top, self.verdict, self.equation, self.ending, self.advice
        layout = column(*texts, self._chart, None)
        layout.setStretchFactor(self._chart, 1)
        readout.setLayout(layout)
        self._readout = scrolling("Results", readout)
        whole = column(self._readout, self._form, margin=12)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        self.setFixedWidth(26 * self.fontMetrics().horizontalAdvance("W"))

    def _share_height(self) -> None:
        self._form.set_more_height(round(_MORE_SHARE * self.height()))
        tall = self.height() >= _LINES_FOR_ALL * self.fontMetrics().lineSpacing()
        has_room = tall or not self._form.is_expanded
        self._chart.setVisible(has_room and self.document.view.chart)
