"""The real window at 1280×720."""

import itertools
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.sources import OpenedLesson
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.app import open_window
from perceptron_gui.ui.application import smooth_frames


class Stage(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.window = open_window(OpenedLesson(Lesson()))
        self._guards = ExitStack()
        self._guards.enter_context(smooth_frames())
        self.window.showNormal()
        self.window.resize(1280, 720)
        self.workspace, self.canvas = self.window.workspace, self.window.canvas
        self.player, self.document = self.workspace.player, self.workspace.document
        self._painted: object = None
        self.canvas.viewport().installEventFilter(self)
        self._pulse = QTimer(self, interval=20)  # so that waiting for events always ends
        self._pulse.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self._painted = self.player.frame
        return False

    @property
    def is_painted(self) -> bool:
        return self._painted is self.player.frame

    def wait(self, condition: Callable[[], object]) -> None:
        QApplication.processEvents()
        while not condition():
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def settle(self) -> None:
        self.wait(lambda: not self.workspace.jobs.channels and self.is_painted)

    def show(self, dataset: Dataset, view: View | None = None, **settings: Any) -> None:
        self.open(Lesson(dataset, Settings(**settings), view=view or View()))

    def open(self, lesson: Lesson) -> None:
        self.window.files.adopt(OpenedLesson(lesson))
        self.settle()

    def until_painted(self, act: Callable[[], object]) -> float:
        """From an action until the window has painted its result."""
        start, jobs = time.perf_counter(), self.workspace.jobs
        self._painted = None
        act()
        self.wait(lambda: self.is_painted and not jobs.busy("frame"))
        return time.perf_counter() - start

    def frames(self, count: int) -> list[float]:
        return [self.until_painted(lambda: self.player.step(1)) for _ in range(count)]

    def motion(self, count: int) -> list[float]:
        """The frames of the third update's motion, which is held at each of its moments."""
        self.frames(2)
        before = self.player.frame
        self.frames(1)
        self.player.pause()
        self.settle()
        moments = (partial(self.player.show_motion, n / count, before) for n in range(count))
        return [self.until_painted(moment) for moment in moments]

    def longest_freeze(self, act: Callable[[], object]) -> float:
        """The longest that a 1 ms timer had to wait, until every job had ended."""
        beats = [time.perf_counter()]
        timer = QTimer(interval=1)
        timer.timeout.connect(lambda: beats.append(time.perf_counter()))
        timer.start()
        act()
        self.settle()
        beats.append(time.perf_counter())
        timer.stop()
        return max(later - earlier for earlier, later in itertools.pairwise(beats))

    def close(self) -> None:
        self.document.undo.setClean()
        self.window.close()
        self._guards.close()
