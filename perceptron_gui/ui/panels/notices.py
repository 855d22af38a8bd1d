"""What the window says without a dialog: what was loaded, lost work, and slow tasks."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from ...files.lesson_file import read_lesson
from ...files.sources import Opened
from ..filing import Filing
from ..theme import MUTED
from ..widgets import button, column, label, named, row
from ..workspace import Workspace

_TASK_DELAY_MS = 200


class Notices(QWidget):
    def __init__(self, space: Workspace, filing: Filing) -> None:
        super().__init__()
        self._space, self._filing, self._recovery = space, filing, filing.recovery
        self.summary, self.lost_text = label(role=MUTED), label()
        self._loaded, self._lost = QWidget(), QWidget()
        close = button("OK", self._loaded.hide)
        self._loaded.setLayout(row(self.summary, button("Columns…", filing.choose_columns), close))
        discard = button("Discard", lambda: self._recovery.settle_offer(restored=False))
        self._lost.setLayout(row(self.lost_text, button("Restore", self._restore), discard))
        for line in (self._lost, self._loaded):
            line.layout().setContentsMargins(10, 0, 6, 6)  # type: ignore[union-attr]
            line.layout().setStretch(0, 1)  # type: ignore[union-attr]
            line.hide()
        self.setLayout(column(self._lost, self._loaded))
        filing.adopted.connect(self._describe)
        self._recovery.found.connect(self._offer)
        space.changed.connect(lambda: self.setVisible(not space.presenting))

    def _describe(self, opened: Opened) -> None:
        self.summary.setText(opened.summary)
        self._loaded.setVisible(bool(opened.summary))

    def _offer(self) -> None:
        if copy := self._recovery.offered:
            when = time.strftime("%d %b, %H:%M", time.localtime(copy.path.stat().st_mtime))
            self.lost_text.setText(f"Unsaved work from {when} was kept. Do you want it back?")
        self._lost.setVisible(bool(copy))

    def _restore(self) -> None:
        def adopt(opened: Opened) -> None:
            self._filing.adopt(opened, unsaved=True)
            self._recovery.settle_offer(restored=copy is self._recovery.offered)

        if copy := self._recovery.offered:
            self._space.start_task(
                "load",
                "Restoring",
                lambda _: Opened(read_lesson(copy.path)),
                lambda opened: self._filing.when_safe(lambda: adopt(opened)),
            )


class TaskBar(QFrame):
    """Floats over the plot, so that nothing shifts when it appears. Quick tasks never show it."""

    def __init__(self, space: Workspace, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._jobs, self._canvas = space.jobs, canvas
        self._tasks: dict[str, tuple[str, float]] = {}
        self._title = label(wrap=False)
        self._bar = named(QProgressBar(maximum=1000, textVisible=False), "Progress")
        self._bar.setFixedWidth(160)
        self.setLayout(row(self._title, self._bar, button("Cancel", self._cancel), margin=10))
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._delay = QTimer(self, singleShot=True, interval=_TASK_DELAY_MS)
        self._delay.timeout.connect(self._refresh)
        space.task_moved.connect(self._follow)
        space.jobs.ended.connect(lambda _: self._refresh() if self.isVisible() else None)
        self.hide()

    def _follow(self, channel: str, title: str, share: float) -> None:
        self._tasks[channel] = title, share
        if self.isVisible():
            self._refresh()
        elif not self._delay.isActive():
            self._delay.start()

    def _cancel(self) -> None:
        for channel in list(self._tasks)[-1:]:
            self._jobs.cancel(channel)
        self._refresh()

    def _refresh(self) -> None:
        self._tasks = {name: task for name, task in self._tasks.items() if self._jobs.busy(name)}
        for title, share in list(self._tasks.values())[-1:]:
            self._title.setText(title if len(title) < 40 else title[:39] + "…")
            self._bar.setValue(int(1000 * share))
            self.adjustSize()
            self.move((self._canvas.width() - self.width()) // 2, self._canvas.height() // 3)
        self.setVisible(bool(self._tasks))
