"""Opens the main window and runs Qt's event loop, from the command line, a script or IPython."""

import gc
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.sources import OpenedLesson, OpenedTable, Source
from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.application import (
    application,
    noting_signals,
    reporting_errors,
    smooth_frames,
)
from perceptron_gui.ui.handed_files import open_handed_files
from perceptron_gui.ui.window.main_window import MainWindow

_SIZE, _TITLE_BAR = QSize(1280, 720), 40
_CHECK_MS = 200


def open_window(start: Source | OpenedLesson | OpenedTable, present: bool = False) -> MainWindow:
    """Show a new main window that holds `start`, at a size that suits the screen."""
    application()
    window = MainWindow()
    if isinstance(start, OpenedLesson):
        window.files.adopt(start)
    room = window.screen().availableGeometry()
    size = (room.size() * 0.8).expandedTo(_SIZE)
    window.resize(size.boundedTo(room.size()))
    if size.width() >= room.width() or size.height() + _TITLE_BAR > room.height():
        window.setWindowState(Qt.WindowState.WindowMaximized)
    if present:
        window.toggle_presenting()
    window.show()
    if isinstance(start, Source):
        window.open(start)
    elif isinstance(start, OpenedTable):
        window.files.offer(start)
    return window


def run_app(start: Source | OpenedLesson | OpenedTable, present: bool = False) -> None:
    """Open a window, and return once it is closed."""
    windows = _OpenWindows([signal.SIGTERM, signal.SIGINT], stop=QApplication.exit)
    try:
        windows.add(open_window(start, present))
        windows.guard()
        application().exec()
    finally:
        windows.finish()


def show_lesson(lesson: Lesson) -> None:
    """Open a lesson from Python. In IPython this returns at once, and elsewhere on closing."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if not shell:
        run_app(OpenedLesson(lesson))
        return
    _windows_of(shell).add(open_window(OpenedLesson(lesson)))
    if getattr(shell, "active_eventloop", None) not in ("qt", "qt6"):
        shell.run_line_magic("gui", "qt6")


class _OpenWindows:
    """The open windows, and the changes that they need to Python's settings.

    The process may be a user's script or notebook, so every change is undone at the end.
    """

    def __init__(
        self, signals: list[signal.Signals], stop: Callable[[], object] | None = None
    ) -> None:
        """`stop` must lead to `finish`. It is called after the last close, or a signal."""
        application()
        self._signals, self._stop = signals, stop or self.finish
        self._open: list[MainWindow] = []
        self._received: int | None = None
        self._guards = ExitStack()
        # Python handles a signal only while Python code runs, so this also wakes it.
        self._timer = QTimer(interval=_CHECK_MS)
        self._timer.timeout.connect(self._check)

    def add(self, window: MainWindow) -> None:
        self._open.append(window)

    def guard(self) -> None:
        """Apply the settings in `application.py`, for as long as Qt's loop runs."""
        if self._open and not self._timer.isActive():
            self._guards.enter_context(smooth_frames())
            self._guards.enter_context(reporting_errors(self._report))
            self._guards.enter_context(noting_signals(self._signals, self._note))
            self._timer.start()

    def unguard(self) -> None:
        self._timer.stop()
        self._guards.close()

    def finish(self) -> None:
        """Leave the process as it was found, and then let any signal have its usual effect."""
        for window in self._open:
            if window.isVisible():
                _abandon(window)
            window.deleteLater()
            QApplication.sendPostedEvents(window, QEvent.Type.DeferredDelete)
        self._open.clear()
        self.unguard()
        gc.unfreeze()
        received, self._received = self._received, None
        if received:
            signal.raise_signal(received)

    def _note(self, number: int) -> None:
        self._received = number

    def _check(self) -> None:
        if self._received or not any(window.isVisible() for window in self._open):
            self._stop()
        else:
            open_handed_files(self._front())

    def _report(self, error: BaseException) -> None:
        self._front().report(error)

    def _front(self) -> MainWindow:
        active = [window for window in self._open if window.isActiveWindow()]
        visible = [window for window in self._open if window.isVisible()]
        return (active or visible or self._open)[-1]


@cache
def _windows_of(shell: Any) -> _OpenWindows:
    """The windows of an IPython shell. Qt's loop runs between cells, and only then is guarded."""
    windows = _OpenWindows([signal.SIGTERM])
    shell.events.register("pre_run_cell", lambda info: windows.unguard())
    shell.events.register("post_run_cell", lambda result: windows.guard())
    return windows


def _abandon(window: MainWindow) -> None:
    """Close with no question. Unsaved work is offered again at the next start."""
    with suppress(InputError):  # if no new copy can be written, the last one stays
        if window.workspace.document.unsaved:
            window.files.recovery.set_aside()
        window.files.recovery.close()
    window.workspace.jobs.close()  # a cancelled export removes its draft
    window.hide()
