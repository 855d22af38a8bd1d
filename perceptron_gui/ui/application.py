"""Qt's one application object, and the settings that Python needs while a window is open."""

import ctypes
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from os.path import realpath
from pathlib import Path
from types import FrameType

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent, QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from perceptron_gui.files.lessons.folders import ASSETS

_LEAST_POINTS = 10
_SWITCH_SECONDS = 0.0002
_COLLECT_MS = 1000


class Application(QApplication):
    """Notes the files that the system hands over. An event filter would slow every event."""

    def __init__(self) -> None:
        self.handed_files: list[Path] = []  # they may come before there is a window
        # At the start, a Mac also hands over each file on the command line, even Python's script.
        self._on_command_line = set(map(realpath, sys.orig_argv))
        super().__init__(["perceptron-gui"])

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return super().event(event)
        if (real := realpath(event.file())) in self._on_command_line:
            self._on_command_line.remove(real)
        else:
            self.handed_files.append(Path(event.file()))
        return True


def application() -> QApplication:
    """Qt's application object, which is made at the first call."""
    app = QApplication.instance()
    if isinstance(app, QApplication):
        return app
    if sys.platform == "win32":  # or the taskbar files the window under Python, with its icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("PerceptronGui.App")
    # Without this, a style sheet keeps fonts and colours from passing to a widget's children.
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    app = Application()
    app.setStyle("Fusion")
    font = app.font()
    if sys.platform == "linux" and QFontDatabase.hasFamily("Inter"):
        font.setFamily("Inter")
    font.setPointSizeF(max(font.pointSizeF(), _LEAST_POINTS))
    app.setFont(font)
    app.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    return app


@contextmanager
def smooth_frames() -> Iterator[None]:
    """Keeps jobs and the garbage collector from stalling the window.

    Left to itself, the collector would walk every imported library for 100 ms at a time, and
    could destroy a Qt object in a job's thread. What it is told to pass over stays frozen until
    `gc.unfreeze()`. A matrix product that is shared among threads waits for the slowest, which
    takes several frames when another program or a job has its core.
    """
    modules = 0

    def collect() -> None:
        nonlocal modules
        if modules != len(sys.modules):
            modules = len(sys.modules)
            gc.freeze()
        gc.collect()

    interval, was_collecting = sys.getswitchinterval(), gc.isenabled()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.disable()
    timer = QTimer(interval=_COLLECT_MS)
    timer.timeout.connect(collect)
    timer.start()
    # The command line sets these before numpy loads, which saves a search of every library.
    has_one_thread = os.getenv("OPENBLAS_NUM_THREADS") == os.getenv("MKL_NUM_THREADS") == "1"
    try:
        with nullcontext() if has_one_thread else threadpool_limits(1, user_api="blas"):
            yield
    finally:
        timer.stop()
        collect()  # or a job's thread might be the one to find the window's garbage
        sys.setswitchinterval(interval)
        if was_collecting:
            gc.enable()


@contextmanager
def reporting_errors(report: Callable[[BaseException], None]) -> Iterator[None]:
    """Passes an exception in an event's handler to `report`. Qt gives it to `sys.excepthook`."""
    hook = sys.excepthook
    sys.excepthook = lambda kind, error, trace: report(error)
    try:
        yield
    finally:
        sys.excepthook = hook


@contextmanager
def noting_signals(numbers: list[signal.Signals], note: Callable[[int], None]) -> Iterator[None]:
    """Notes a signal in place of acting on it. A second one ends the process, in case it hangs."""

    def handle(number: int, frame: FrameType | None) -> None:
        signal.signal(number, signal.SIG_DFL)
        note(number)

    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():  # no other may set handlers
            for number in numbers:
                handler = signal.getsignal(number)
                if handler not in (signal.SIG_IGN, None):  # None was set outside Python
                    signal.signal(number, handle)
                    undo.callback(signal.signal, number, handler)
        yield
