"""What the window says without a dialog: what was loaded and kept, lost work, and slow tasks."""

import time
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.lesson_file import read_lesson
from perceptron_gui.files.sources import Opened
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.shell.filing import Filing
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import ProgressBar, button, column, elided, label, row
from perceptron_gui.wording.numbers import counted
from perceptron_gui.wording.settings import settings_list

_TASK_DELAY_MS = 200


class Notices(QWidget):
    def __init__(self, workspace: Workspace, filing: Filing) -> None:
        super().__init__()
        self._workspace, self._filing, self._recovery = workspace, filing, filing.recovery
        self.summary, self.lost_text = label(role=MUTED), label()
        columns = button("Columns…", filing.choose_columns)
        self._loaded: QWidget = _notice(
            self.summary, columns, button("OK", lambda: self._loaded.hide())
        )
        self._restoring = button("Restore", self._restore)
        discard = button("Discard", self._recovery.discard_offer)
        self._lost = _notice(self.lost_text, self._restoring, discard)
        self._lesson: Lesson | None = None
        self.carried_text = label()
        reset, keep = button("Reset settings", self._reset), button("Keep", self._keep)
        self._carried = _notice(self.carried_text, reset, keep)
        self.setLayout(column(self._lost, self._loaded, self._carried))
        workspace.document.run_changed.connect(self._list_carried)
        filing.adopted.connect(self._describe)
        self._recovery.found.connect(self._offer)
        workspace.changed.connect(lambda: self.setVisible(not workspace.presenting))

    def _describe(self, opened: Opened) -> None:
        self.summary.setText(opened.summary)
        self._loaded.setVisible(bool(opened.summary))

    def _still_carried(self) -> dict[str, object]:
        settings, carried = self._workspace.document.settings, self._filing.carried
        return {name: value for name, value in carried.items() if getattr(settings, name) == value}

    def _list_carried(self) -> None:
        carried = self._still_carried()
        self.carried_text.setText(f"Settings kept from before. {settings_list(carried)}.")
        self._carried.setVisible(bool(carried))

    def _reset(self) -> None:
        defaults = {name: getattr(Settings, name) for name in self._still_carried()}
        self._workspace.document.configure(**defaults)

    def _keep(self) -> None:
        self._filing.carried = {}
        self._list_carried()

    def _offer(self) -> None:
        self._lost.hide()
        self._workspace.jobs.cancel("lost work")
        if copy := self._recovery.offered:
            self._workspace.jobs.start("lost work", lambda _: _read(copy.path), self._describe_lost)

    def _describe_lost(self, found: tuple[Lesson | None, str]) -> None:
        self._lesson, text = found
        self.lost_text.setText(text)
        self._restoring.setEnabled(self._lesson is not None)
        self._lost.show()

    def _restore(self) -> None:
        def adopt() -> None:
            if self._lesson and (copy := self._recovery.offered):
                self._filing.adopt(Opened(self._lesson), unsaved=True)
                self._lesson = None
                self._recovery.take_over(copy)

        self._filing.when_safe(adopt)


def _notice(text: QWidget, *buttons: QWidget) -> QWidget:
    notice, layout = QWidget(), row(text, *buttons)
    layout.setContentsMargins(10, 0, 6, 6)
    layout.setStretch(0, 1)
    notice.setLayout(layout)
    notice.hide()
    return notice


def _read(path: Path) -> tuple[Lesson | None, str]:
    try:
        lesson, when = read_lesson(path), time.localtime(path.stat().st_mtime)
    except (InputError, OSError) as error:
        return None, f"Unsaved work was kept, but it can’t be read. {error}"
    what = ", ".join(filter(None, (lesson.title, counted(len(lesson.dataset), "point"))))
    return lesson, f"Unsaved work from {time.strftime('%d %b, %H:%M', when)} was kept: {what}."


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
