"""The one runner of slow work, off the UI thread."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from perceptron_gui.learning.progress import Progress

_REPORT_SECONDS = 0.05


class _Cancelled(BaseException):
    """Unwinds a job. It is no `Exception`, so that nothing on the way swallows it."""


@dataclass(eq=False)
class _Job:
    channel: str
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    watch: Progress | None
    cancelled: bool = False
    thread: threading.Thread | None = None


class Jobs(QObject):
    """Each channel runs one job at a time, and only its newest job waits.

    `done` and `watch` are called on the UI thread, and never after a cancel.
    """

    failed = Signal(object)
    ended = Signal(str)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[str, _Job] = {}
        self._waiting: dict[str, _Job] = {}
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        channel: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        watch: Progress | None = None,
        overtake: bool = True,
    ) -> None:
        """With `overtake` off, a job that is already running still gets to deliver."""
        if overtake:
            self.cancel(channel)
        self._waiting[channel] = _Job(channel, work, done, watch)
        self._launch(channel)

    def cancel(self, channel: str) -> None:
        self._waiting.pop(channel, None)
        if channel in self._running:
            self._running[channel].cancelled = True

    def busy(self, channel: str) -> bool:
        running = self._running.get(channel)
        return channel in self._waiting or bool(running and not running.cancelled)

    @property
    def channels(self) -> list[str]:
        """Those with a job that has not ended yet."""
        return list(self._running)

    def wait(self, *channels: str) -> None:
        """Block until the threads of these channels have ended."""
        for channel in channels:
            if (job := self._running.get(channel)) and job.thread:
                job.thread.join()

    def stop(self, *channels: str) -> None:
        for channel in channels:
            self.cancel(channel)
        self.wait(*channels)

    def close(self) -> None:
        """Stop every job, and start no more."""
        self._closed = True
        self.stop(*self._running)

    def _launch(self, channel: str) -> None:
        if channel in self._waiting and channel not in self._running and not self._closed:
            job = self._running[channel] = self._waiting.pop(channel)
            job.thread = threading.Thread(target=self._work, args=(job,), name=channel)
            job.thread.start()

    def _work(self, job: _Job) -> None:
        due = time.monotonic() + _REPORT_SECONDS

        def progress(share: float) -> None:
            nonlocal due
            if job.cancelled or not threading.main_thread().is_alive():
                raise _Cancelled
            if (watch := job.watch) and time.monotonic() > due:
                due = time.monotonic() + _REPORT_SECONDS
                self._posted.emit(lambda: job.cancelled or watch(share))

        deliver = job.done
        try:
            result = job.work(progress)
        except _Cancelled:
            result, job.cancelled = None, True
        except Exception as error:
            result, deliver = error, self.failed.emit
        if threading.main_thread().is_alive():
            self._posted.emit(lambda: self._finish(job, deliver, result))

    def _finish(self, job: _Job, deliver: Callable[[Any], object], result: Any) -> None:
        del self._running[job.channel]
        self._launch(job.channel)
        self.ended.emit(job.channel)
        if not job.cancelled:
            deliver(result)

    def _call(self, function: Callable[[], object]) -> None:
        function()
