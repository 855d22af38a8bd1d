"""The big number at the top of the side column, or an invitation while there is none."""

from PySide6.QtWidgets import QStackedWidget

from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import GOOD, MUTED, Role
from perceptron_gui.ui.widgets import column, heading, holding, label, recolour, row
from perceptron_gui.wording.outcomes import held_out_count, loss_line, progress_line


class Score(QStackedWidget):
    """It counts what the plot has ringed: the mistakes of the user's own line, if that is shown."""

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
        self._inviting, self._counting = holding(inviting), holding(counting)
        self.addWidget(self._inviting)
        self.addWidget(self._counting)

    def follow(self, scene: Scene) -> None:
        frame, problem = scene.frame, scene.problem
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
            boundary = "line" if problem.has_one_line else "boundary"
            self._invite(f"No {boundary} yet", "Press Play to watch it learn.")
        else:
            self._count("Misclassified", frame.misclassified)
            self._held_out.setText(held_out_count(frame))
            self.loss.setText(loss_line(frame))
            self.progress.setText(progress_line(frame))

    def _invite(self, welcome: str, invitation: str) -> None:
        self._welcome.setText(welcome)
        self._invitation.setText(invitation)
        self.setCurrentWidget(self._inviting)

    def _count(self, title: str, mistakes: int) -> None:
        self.title.setText(title)
        self.number.setText(f"{mistakes:,}")
        recolour(self.number, Role.WindowText if mistakes else GOOD)
        self.setCurrentWidget(self._counting)
