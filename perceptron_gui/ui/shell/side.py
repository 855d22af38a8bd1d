"""The column beside the plot: the count, the verdict, the equation, the chart and the settings."""

from dataclasses import replace

from PySide6.QtCore import Qt

from perceptron_gui.learning.data.limits import MAX_EPOCHS
from perceptron_gui.ui.figures.chart import HistoryChart
from perceptron_gui.ui.panels.figure_view import FigureView
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.shell.settings_form import SettingsForm
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, GOOD, MUTED, Role
from perceptron_gui.ui.widgets import button, column, label, row, say
from perceptron_gui.wording.equations import equation
from perceptron_gui.wording.outcomes import cycle_note, ending, held_out_count, progress_line
from perceptron_gui.wording.verdicts import headline, outlook


class Side(Panel):
    def __init__(self, workspace: Workspace) -> None:
        player, document = workspace.player, workspace.document
        signals = (
            player.moved,
            player.state_changed,
            workspace.solver.answered,
            document.view_changed,
        )
        super().__init__(workspace, *signals)
        self.count, self._of = label(wrap=False, size=3.2), label(role=MUTED, size=1.2)
        self.progress, self.verdict = label(size=1.2), label()
        self.equation, self.ending = label(size=1.1), label()
        self._more_epochs = button("", self._allow_more_epochs)
        self._shown: object = None
        self._of.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self._of.setContentsMargins(8, 0, 0, 7)
        for text in (self.equation, self.ending):
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            # Room for two lines, so that the chart doesn't hop as the numbers change.
            text.setMinimumHeight(2 * text.fontMetrics().lineSpacing())
        chart, form = FigureView(HistoryChart(), workspace), SettingsForm(workspace)
        figure = row(self.count, self._of)
        figure.setStretch(1, 1)
        heading = column(label("Misclassified", size=1.2), figure)
        heading.setSpacing(0)
        texts = self.progress, self.verdict, self.equation, self.ending, self._more_epochs
        layout = column(heading, *texts, chart, form, None, margin=12)
        layout.setStretchFactor(chart, 1)
        form.expanded.connect(lambda on: layout.setStretchFactor(form, 3 if on else 0))
        document.view_changed.connect(lambda: chart.setVisible(document.view.chart))
        self.setLayout(layout)
        self.setFixedWidth(26 * self.fontMetrics().horizontalAdvance("W"))

    def refresh(self) -> None:
        frame, verdict, waiting = self.player.frame, self.workspace.verdict, self.player.waiting
        asked = "verdict" in self.document.view.shown and len(frame.problem.train) > 0
        if self._shown == (frame, verdict, asked, waiting):
            return
        self._shown = frame, verdict, asked, waiting
        rows = len(frame.problem.train)
        self.count.setText(f"{frame.misclassified:,}")
        self.count.setForegroundRole(GOOD if rows and not frame.misclassified else Role.WindowText)
        self._of.setText(f"of {rows:,}")
        self.progress.setText(progress_line(frame) + held_out_count(frame, "\n"))
        if verdict:
            say(self.verdict, f"{'✓' if verdict.separable else '✗'} {headline(verdict)}")
        else:
            say(self.verdict, "Checking separability…" if asked else "")
        self.verdict.setForegroundRole(MUTED if not verdict else GOOD if verdict.separable else BAD)
        self.equation.setText(equation(frame.problem, frame.reported.weights.tolist()))
        at_limit = frame.stopped == "limit"
        cycle = cycle_note(self.player.run.cycle(), frame)
        prospect = outlook(verdict) if verdict and at_limit else ""
        status = f"{ending(frame)} {prospect or cycle}".strip()
        if frame.problem.continuation:
            status = f"{status}\nContinued after an edit. Home starts afresh.".strip()
        elif rows and not frame.position and not status:
            status = "Space plays, and → takes one step. Step by Sample to see the arithmetic."
        self.ending.setText("Computing… Space stops waiting." if waiting else status)
        hopeful = at_limit and bool(verdict and verdict.separable) and frame.epoch < MAX_EPOCHS
        self._more_epochs.setVisible(hopeful)
        if hopeful:
            self._more_epochs.setText(f"Allow {self._raised_limit():,} epochs")
            self._more_epochs.setAccessibleName(self._more_epochs.text())

    def _raised_limit(self) -> int:
        return min(max(10 * self.document.settings.epochs, 1000), MAX_EPOCHS)

    def _allow_more_epochs(self) -> None:
        """The run so far stays as it is, even a continued one."""
        settings = replace(self.document.settings, epochs=self._raised_limit())
        self.document.change("more epochs", settings=settings, position=self.player.frame.position)
        self.player.to_end()
