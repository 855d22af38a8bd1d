"""Lets a job paint. pyqtgraph's items belong to the GUI thread, so the job hands each page over."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import wraps
from queue import SimpleQueue
from typing import ParamSpec, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_POLL_SECONDS = 0.005


class _Calls(QObject):
    added = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.waiting: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self.added.connect(self.run, Qt.ConnectionType.QueuedConnection)

    def run(self) -> None:
        if not self.waiting.empty():
            self.waiting.get()()


_calls = _Calls()


def in_gui_thread(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Makes a function run in the GUI thread, between its events, while its caller waits."""

    @wraps(function)
    def hand_over(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if threading.current_thread() is threading.main_thread():
            return function(*arguments, **keywords)
        outcome: Future[Result] = Future()

        def call() -> None:
            try:
                outcome.set_result(function(*arguments, **keywords))
            except BaseException as error:
                outcome.set_exception(error)

        _calls.waiting.put(call)
        _calls.added.emit()
        while not wait([outcome], timeout=0.1).done:
            if not threading.main_thread().is_alive():
                raise SystemExit
        return outcome.result()

    return hand_over


def join(thread: threading.Thread) -> None:
    """Wait in the GUI thread for another to end, which may itself be waiting for a page."""
    while thread.is_alive():
        _calls.run()
        thread.join(_POLL_SECONDS)
