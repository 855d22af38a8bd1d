"""Answers the pictures' needs in jobs."""

import time
from collections.abc import Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.figures.needs import Need, Results
from perceptron_gui.ui.state.jobs import Jobs

_PAUSE_SECONDS = 0.15


class Solver(QObject):
    """Each kind of need has a channel of its own, and only the latest need of a kind is wanted."""

    answered = Signal()

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._asked: dict[type[Need[Any]], Need[Any]] = {}
        self.results = Results()

    def ask(self, needs: Iterable[Need[Any]]) -> None:
        """Asking again costs nothing."""
        for need in needs:
            kind = type(need)
            earlier = self._asked.get(kind)
            if earlier == need:
                continue
            if earlier and not earlier.stands_in_for(need):
                self._drop(kind)
            self._asked[kind] = need
            take = partial(self._take, need)
            if earlier and need.waits_for_a_pause:
                self._jobs.start(kind.__name__, partial(_after_a_pause, need), take)
            else:
                self._jobs.start(kind.__name__, need.compute, take, overtake=False)

    def forget(self) -> None:
        for kind in list(self._asked):
            self._drop(kind)

    def _drop(self, kind: type[Need[Any]]) -> None:
        del self._asked[kind]
        self._jobs.cancel(kind.__name__)
        self.results = self.results.without(kind)

    def _take(self, need: Need[Any], answer: object) -> None:
        self.results = self.results.adding(need, answer)
        self.answered.emit()


def _after_a_pause(need: Need[Any], progress: Progress) -> object:
    time.sleep(_PAUSE_SECONDS)
    progress(0)  # ends the job, if a newer need has come meanwhile
    return need.compute(progress)
