"""The progress of a task that the user waits for."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import ProgressBar, button, elided, label, row

_TASK_DELAY_MS = 200


class TaskBar(QFrame):
    """Floats over the plot, so that nothing shifts when it appears. Quick tasks never show it."""

    def __init__(self, workspace: Workspace, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._jobs, self._canvas = workspace.jobs, canvas
        self._tasks: dict[str, tuple[str, float]] = {}
        self._title = label(wrap=False)
        self._bar = ProgressBar()
        self._bar.setFixedWidth(160)
        self.setLayout(row(self._title, self._bar, button("Cancel", self._cancel), margin=10))
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._delay = QTimer(self, singleShot=True, interval=_TASK_DELAY_MS)
        self._delay.timeout.connect(self._refresh)
        workspace.task_moved.connect(self._follow)
        workspace.jobs.ended.connect(self._follow_end)
        self.hide()

    def _follow(self, channel: str, title: str, share: float) -> None:
        self._tasks[channel] = title, share
        if self.isVisible():
            self._refresh()
        elif not self._delay.isActive():
            self._delay.start()

    def _follow_end(self, channel: str) -> None:
        if self.isVisible():
            self._refresh()

    def _cancel(self) -> None:
        if self._tasks:
            self._jobs.cancel(list(self._tasks)[-1])  # the newest, which is the one shown
        self._refresh()

    def _refresh(self) -> None:
        self._tasks = {name: task for name, task in self._tasks.items() if self._jobs.busy(name)}
        if self._tasks:
            title, share = list(self._tasks.values())[-1]
            self._title.setText(elided(title, 40))
            self._bar.show_share(share)
            self.adjustSize()
            self.move((self._canvas.width() - self.width()) // 2, self._canvas.height() * 3 // 5)
        self.setVisible(bool(self._tasks))
