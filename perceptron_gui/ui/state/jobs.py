"""Runs all slow work in threads, so that the window never waits for it."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui import gui_thread

Result = TypeVar("Result")
_Delivery = Callable[[], object]  # hands a job's outcome over, on the UI thread

AFTER_PAINTING_MS = 1  # Qt paints what is due before any timer fires
PAUSE_MS = 150  # so long with no further edit counts as a pause
_REPORT_SECONDS = 0.05


class _Cancelled(BaseException):
    """Unwinds a job. It is no `Exception`, so that nothing on the way swallows it."""


@dataclass(eq=False)
class _Job:
    """One piece of work. It is `due` once any delay has passed."""

    channel: str
    work: Callable[[Progress], _Delivery]
    on_progress: Progress | None
    must_finish: bool
    due: bool = False
    cancelled: bool = False
    thread: threading.Thread | None = None


class Jobs(QObject):
    """Starts and cancels jobs, and hands their results to the UI thread.

    A channel is a name for one kind of work, such as "load". Each channel runs one job at a time,
    and only its newest job waits. A job is cancelled when it next reports its progress.
    """

    failed = Signal(object)  # the exception that a job raised
    ended = Signal(str)  # the channel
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
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        on_progress: Progress | None = None,
        *,
        cancel_running: bool = True,
        must_finish: bool = False,
        delay_ms: int = 0,
    ) -> None:
        """Run `work` in a thread, and give its result to `done`.

        `done` and `on_progress` are called on the UI thread, and never after a cancel.
        With `cancel_running` off, a job that is already running still gets to deliver.
        `close` waits for a job that `must_finish`, such as a save, and cancels any other.
        A job competes with painting for Python. A `delay_ms` lets the frames go first.
        """

        def work_and_pack(progress: Progress) -> _Delivery:
            return partial(done, work(progress))

        if self._closed:
            return
        if cancel_running:
            self.cancel(channel)
        job = self._waiting[channel] = _Job(channel, work_and_pack, on_progress, must_finish)
        if delay_ms:
            QTimer.singleShot(delay_ms, self, partial(self._make_due, job))
        else:
            self._make_due(job)

    def start_now(self, channel: str) -> None:
        """End the delay of any job that waits."""
        if job := self._waiting.get(channel):
            self._make_due(job)

    def cancel(self, channel: str) -> None:
        """Drop the channel's jobs and their results. It does not wait for the thread to end."""
        self._waiting.pop(channel, None)
        if channel in self._running:
            self._running[channel].cancelled = True

    def busy(self, channel: str) -> bool:
        """Whether a result is still to come."""
        running = self._running.get(channel)
        return channel in self._waiting or (running is not None and not running.cancelled)

    @property
    def channels(self) -> list[str]:
        """The channels with a job that has not ended yet."""
        return list(self._running | self._waiting)

    def stop(self, channel: str) -> None:
        """Cancel, and block until the thread has ended."""
        self.cancel(channel)
        self._wait(channel)

    def close(self) -> None:
        """Block until every job has ended, and start no more. Nothing is delivered after this."""
        self._closed = True
        for job in self._running.values():
            if not job.must_finish:
                job.cancelled = True
        for channel, job in self._running.items():
            self._wait(channel)
            job.cancelled = True
        for job in self._waiting.values():
            if job.must_finish:
                self._outcome(job)
        self._waiting.clear()

    def _wait(self, channel: str) -> None:
        job = self._running.get(channel)
        if job and job.thread:
            gui_thread.join(job.thread)

    def _make_due(self, job: _Job) -> None:
        job.due = True
        self._launch(job.channel)

    def _launch(self, channel: str) -> None:
        job = self._waiting.get(channel)
        if not job or not job.due or channel in self._running:
            return
        self._running[channel] = self._waiting.pop(channel)
        job.thread = threading.Thread(target=self._work, args=(job,), name=channel)
        try:
            job.thread.start()
        except RuntimeError:  # there was no room for its stack
            del self._running[channel]
            self.failed.emit(MemoryError())

    def _work(self, job: _Job) -> None:
        deliver = self._outcome(job)
        if threading.main_thread().is_alive():
            self._posted.emit(partial(self._finish, job, deliver))

    def _outcome(self, job: _Job) -> _Delivery | None:
        due = time.monotonic() + _REPORT_SECONDS

        def progress(share: float) -> None:
            nonlocal due
            if job.cancelled or not threading.main_thread().is_alive():
                raise _Cancelled
            if job.on_progress and time.monotonic() > due:
                due = time.monotonic() + _REPORT_SECONDS
                self._posted.emit(partial(self._report, job, share))

        try:
            return job.work(progress)
        except _Cancelled:
            return None
        except Exception as error:
            return partial(self.failed.emit, error)

    def _report(self, job: _Job, share: float) -> None:
        if job.on_progress and not job.cancelled and not self._closed:
            job.on_progress(share)

    def _finish(self, job: _Job, deliver: _Delivery | None) -> None:
        del self._running[job.channel]
        self._launch(job.channel)
        self.ended.emit(job.channel)
        if deliver and not job.cancelled:
            deliver()

    def _call(self, function: Callable[[], object]) -> None:
        function()


def returning_input_errors(
    work: Callable[[Progress], Result],
) -> Callable[[Progress], Result | InputError]:
    """Wrap `work` so that it returns an `InputError`, for a dialog that shows it itself."""

    def attempt(progress: Progress) -> Result | InputError:
        try:
            return work(progress)
        except InputError as error:
            return error

    return attempt
