"""Keeps a copy of unsaved work, and finds the copies that no living window owns."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import write_lesson
from perceptron_gui.learning.errors import OUT_OF_MEMORY, InputError
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.ui.state.workspace import Workspace

_INTERVAL_MS = 1000
_MOST_FOLLOWED_CELLS = 10_000  # with more, playing alone is no reason to write again


def folder() -> Path:
    place = QStandardPaths.StandardLocation.GenericDataLocation
    return Path(QStandardPaths.writableLocation(place), "perceptron-gui", "unsaved")


class RecoveryFile:
    """A recovery file. Whoever holds its lock owns it, and a dead process holds none."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # age never frees a lock

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def write(self, lesson: Lesson, progress: Progress = ignore_progress) -> None:
        with suppress(OSError):  # writing will name the cause
            self.path.parent.mkdir(parents=True, exist_ok=True)
        self.claim()
        write_lesson(lesson, self.path, progress)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        with suppress(OSError):
            for path in (self.path, *self.path.parent.glob(f".{self.path.name}.*")):
                path.unlink(missing_ok=True)
        self.release()


class Recovery(QObject):
    """Copies the window's unsaved work to a file every second, and finds work that was lost.

    `offered` is a copy that was left behind, which the user may restore.
    """

    found = Signal()  # `offered` has changed

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._own = workspace, _new_copy()
        self._kept: Lesson | None = None  # what was last written, or is being written
        self._failing = False
        self.offered: RecoveryFile | None = None
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.keep)
        self._timer.start()
        workspace.document.state_changed.connect(self._drop_if_saved)

    def look_for_lost_work(self) -> None:
        """Claim the newest copy that nobody owns, so that no other window offers it too."""
        if not self.offered:
            with suppress(OSError):
                self.offered = _claim_newest()
        self.found.emit()

    def discard_offer(self) -> None:
        if self.offered:
            self.offered.discard()
        self.offered = None
        self.look_for_lost_work()

    def take_over(self, copy: RecoveryFile) -> None:
        """Make a restored copy this window's own, so that the work is never without one."""
        if self.offered and self.offered.path == copy.path:
            copy, self.offered = self.offered, None
        if copy.claim():
            self._drop()
            self._own, self._kept = copy, self._workspace.document.snapshot()
        if not self._workspace.presenting:
            self.look_for_lost_work()

    def keep(self) -> None:
        """Write the copy in a job, if the work has changed since the last one."""
        document, jobs = self._workspace.document, self._workspace.jobs
        small = document.dataset.points.size < _MOST_FOLLOWED_CELLS
        lesson = document.snapshot() if small or not self._kept else document.lesson
        behind = self._failing or lesson != self._kept
        if document.unsaved and behind and not jobs.busy("recovery"):
            self._kept = lesson
            jobs.start("recovery", partial(_try_write, self._own, document.snapshot()), self._warn)

    def set_aside(self) -> RecoveryFile:
        """Leave the unsaved work for a later offer."""
        self._workspace.jobs.stop("recovery")
        self._own.write(self._workspace.document.snapshot())
        self._own.release()
        copy, self._own, self._kept = self._own, _new_copy(), None
        return copy

    def close(self) -> None:
        self._timer.stop()
        self._drop()
        if self.offered:
            self.offered.release()

    def _drop_if_saved(self) -> None:
        if self._kept and not self._workspace.document.unsaved:
            self._drop()

    def _drop(self) -> None:
        self._workspace.jobs.stop("recovery")
        self._own.discard()
        self._kept = None

    def _warn(self, failure: str) -> None:
        """Tell the user of a failure, but only once until a write succeeds again."""
        if failure and not self._failing:
            self._workspace.message.emit(f"No recovery copy can be kept, so save often. {failure}")
        self._failing = bool(failure)


def _claim_newest() -> RecoveryFile | None:
    for path in sorted(folder().glob("*.json"), key=os.path.getmtime, reverse=True):
        copy = RecoveryFile(path)
        if copy.claim():
            return copy
    return None


def _new_copy() -> RecoveryFile:
    return RecoveryFile(folder() / f"{os.urandom(8).hex()}.json")


def _try_write(copy: RecoveryFile, lesson: Lesson, progress: Progress) -> str:
    """Write the copy, and return the cause of a failure or an empty string."""
    try:
        copy.write(lesson, progress)
    except InputError as error:
        return str(error)
    except MemoryError:
        return OUT_OF_MEMORY
    return ""
