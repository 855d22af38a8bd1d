"""What the window says without a dialog: notices beside the plot, and a task's progress."""

import time
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.files.sources import OpenedLesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.widgets import (
    ProgressBar,
    button,
    card,
    column,
    elided,
    label,
    link,
    row,
    with_look,
)
from perceptron_gui.ui.window.file_controller import FileController
from perceptron_gui.wording.numbers import counted
from perceptron_gui.wording.settings import settings_list

_TASK_DELAY_MS = 200


class Notices(QWidget):
    """The notices, as cards above the side column. There they neither move nor cover a point."""

    def __init__(self, workspace: Workspace, files: FileController) -> None:
        super().__init__()
        lost, kept_settings = (
            _RecoveryNotice(workspace, files),
            _KeptSettingsNotice(workspace, files),
        )
        layout = column(lost, _LoadedNotice(files), kept_settings)
        layout.setSpacing(0)
        self.setLayout(layout)


class _Notice(QWidget):
    """A card of text with buttons, seen only while it has something to say."""

    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        self._text = label()
        content = column(self._text, row(*buttons[:-1], None, buttons[-1]))
        content.setContentsMargins(14, 10, 14, 8)
        content.setSpacing(2)
        layout = column(card(content))
        layout.setContentsMargins(0, 0, 0, GAP)
        self.setLayout(layout)
        self.hide()

    def set_text(self, text: str) -> None:
        self._text.setText(text)
        self.setVisible(bool(text))


class _LoadedNotice(_Notice):
    """Says what was read from a table."""

    def __init__(self, files: FileController) -> None:
        super().__init__(
            link("Columns…", files.choose_columns), link("OK", lambda: self.set_text(""))
        )
        files.adopted.connect(self._describe)

    def _describe(self, opened: OpenedLesson) -> None:
        self.set_text(opened.summary)


class _KeptSettingsNotice(_Notice):
    """Lists the settings that were kept for newly opened data, and offers to reset them."""

    def __init__(self, workspace: Workspace, files: FileController) -> None:
        super().__init__(link("Reset settings", self._reset), link("Keep", self._keep))
        self._document, self._files = workspace.document, files
        self._document.run_changed.connect(self._refresh)

    def _still_kept(self) -> dict[str, object]:
        settings, kept_settings = self._document.settings, self._files.kept_settings
        return {
            name: value for name, value in kept_settings.items() if getattr(settings, name) == value
        }

    def _refresh(self) -> None:
        kept_settings = self._still_kept()
        self.set_text(
            f"Settings kept from before. {settings_list(kept_settings)}." if kept_settings else ""
        )

    def _reset(self) -> None:
        defaults = {name: getattr(Settings, name) for name in self._still_kept()}
        self._document.change_settings(**defaults)

    def _keep(self) -> None:
        self._files.kept_settings = {}
        self._refresh()


class _RecoveryNotice(_Notice):
    """Offers to restore unsaved work that an earlier window left behind."""

    def __init__(self, workspace: Workspace, files: FileController) -> None:
        restoring = link("Restore", self._restore)
        super().__init__(restoring, link("Discard", files.recovery.discard_offer))
        self._jobs, self._files, self._recovery = workspace.jobs, files, files.recovery
        self._restoring = restoring
        self._lesson: Lesson | None = None
        self._recovery.found.connect(self._offer)

    def _offer(self) -> None:
        self.set_text("")
        self._jobs.cancel("lost work")
        if copy := self._recovery.offered:
            self._jobs.start("lost work", lambda _: _read(copy.path), self._describe)

    def _describe(self, found: tuple[Lesson | None, str]) -> None:
        self._lesson, text = found
        self._restoring.setEnabled(self._lesson is not None)
        self.set_text(text)

    def _restore(self) -> None:
        def adopt() -> None:
            if self._lesson and (copy := self._recovery.offered):
                self._files.adopt(OpenedLesson(self._lesson), unsaved=True)
                self._lesson = None
                self._recovery.take_over(copy)

        self._files.when_safe(adopt)


def _read(path: Path) -> tuple[Lesson | None, str]:
    try:
        lesson, when = read_lesson(path), time.localtime(path.stat().st_mtime)
    except (InputError, OSError) as error:
        return None, f"Unsaved work was kept, but it can’t be read. {error}"
    what = ", ".join(filter(None, (lesson.title, counted(len(lesson.dataset), "point"))))
    return lesson, f"Unsaved work from {time.strftime('%d %b, %H:%M', when)} was kept: {what}."


class TaskProgress(QFrame):
    """The progress of a task, with Cancel. Quick tasks never show it.

    It floats over the plot, so that nothing shifts when it appears.
    """

    def __init__(self, workspace: Workspace, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._jobs, self._canvas = workspace.jobs, canvas
        self._tasks: dict[str, tuple[str, float]] = {}
        self._title = label(wrap=False)
        self._bar = ProgressBar()
        self._bar.setFixedWidth(160)
        self.setLayout(row(self._title, self._bar, button("Cancel", self._cancel), margin=10))
        with_look(self, "card")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._delay = QTimer(self, singleShot=True, interval=_TASK_DELAY_MS)
        self._delay.timeout.connect(self._refresh)
        workspace.task_progressed.connect(self._follow)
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
