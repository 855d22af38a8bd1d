"""Opens a window and runs it."""

import gc
import signal
import sys

from PySide6.QtCore import QSize, Qt, QTimer

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.sources import Opened, OpenTable, Source
from perceptron_gui.ui.application import application
from perceptron_gui.ui.shell.window import Window

_SIZE, _TITLE_BAR = QSize(1280, 720), 40
_COLLECT_MS = 1000
_windows: list[Window] = []  # keeps those of an interactive session alive


def open_window(start: Source | Opened | OpenTable, present: bool = False) -> Window:
    application()
    window = Window()
    if isinstance(start, Opened):
        window.filing.adopt(start)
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
    elif isinstance(start, OpenTable):
        window.filing.offer(start)
    return window


def tune_interpreter() -> None:
    """For a process that is the app's alone."""
    sys.setswitchinterval(0.0002)  # or Python work in a job stalls the frames
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would never see Ctrl+C
    # Left to itself, the collector would walk every imported library for 100 ms at a time, and
    # could destroy a Qt object in a job's thread.
    modules = 0

    def collect() -> None:
        nonlocal modules
        if modules != len(sys.modules):
            modules = len(sys.modules)
            gc.freeze()
        gc.collect()

    gc.disable()
    timer = QTimer(application(), interval=_COLLECT_MS)
    timer.timeout.connect(collect)
    timer.start()


def run_app(start: Source | Opened | OpenTable, present: bool) -> None:
    tune_interpreter()
    _run(open_window(start, present))


def show_lesson(lesson: Lesson) -> None:
    window = open_window(Opened(lesson))
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if not shell:
        _run(window)
        return
    _windows[:] = [*(other for other in _windows if other.isVisible()), window]
    if getattr(shell, "active_eventloop", None) not in ("qt", "qt6"):
        shell.run_line_magic("gui", "qt6")


def _run(window: Window) -> None:
    hook = sys.excepthook
    sys.excepthook = lambda kind, error, trace: window.report(error)
    try:
        application().exec()
    finally:
        sys.excepthook = hook
