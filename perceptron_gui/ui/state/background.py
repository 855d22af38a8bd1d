"""Computes the figures' background results in jobs, and keeps them in a cache."""

import time
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.figures.background import BackgroundResult, ResultCache
from perceptron_gui.ui.state.document import Document
from perceptron_gui.ui.state.jobs import AFTER_PAINTING_MS, PAUSE_MS, Jobs

_Kind = type[BackgroundResult[Any]]
_MOST_SECONDS_AT_ONCE = 0.1
_MOST_CELLS_AT_ONCE = 100_000


class BackgroundWorker(QObject):
    """Fills the cache `results`. Of each kind of result, only the latest request is computed."""

    computed = Signal()

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._document, self._jobs = document, jobs
        self._requested: dict[_Kind, BackgroundResult[Any]] = {}
        self._shown_by: dict[QWidget, set[_Kind]] = {}
        self.results = ResultCache()

    def request(self, wanted: list[BackgroundResult[Any]], widget: QWidget | None = None) -> None:
        """Compute those that are new, and repaint the `widget` as each one arrives."""
        if widget:
            self._shown_by[widget] = {type(result) for result in wanted}
        for result in wanted:
            if self._requested.get(type(result)) != result:
                self._start(result)

    def request_at_once(self, result: BackgroundResult[Any]) -> None:
        """As `request`, but no older value stands in, and a quick one is ready before painting.

        It is tried only in place of a known value, so a slow kind holds up one move of a drag.
        """
        kind = type(result)
        if self._requested.get(kind) == result:
            return
        was_known = kind in self._requested and self._requested[kind] in self.results
        if kind in self._requested:
            self._drop(kind)
        self._requested[kind] = result
        if was_known and result.problem.points.size <= _MOST_CELLS_AT_ONCE:
            with suppress(TimeoutError):
                self._store(result, result.compute(_time_limit(_MOST_SECONDS_AT_ONCE)))
                return
        delay = PAUSE_MS if self._document.in_drag else AFTER_PAINTING_MS
        self._jobs.start(
            kind.__name__, result.compute, partial(self._store, result), delay_ms=delay
        )

    def clear(self) -> None:
        for kind in list(self._requested):
            self._drop(kind)

    def _start(self, result: BackgroundResult[Any]) -> None:
        kind = type(result)
        earlier = self._requested.get(kind)
        waits = earlier is not None and result.waits_for_a_pause
        if earlier and not earlier.stands_in_for(result):
            self._drop(kind)
            waits = waits or self._document.in_drag  # the next move would drop this one too
        self._requested[kind] = result
        store, delay = partial(self._store, result), PAUSE_MS if waits else AFTER_PAINTING_MS
        self._jobs.start(kind.__name__, result.compute, store, cancel_running=waits, delay_ms=delay)

    def _drop(self, kind: _Kind) -> None:
        del self._requested[kind]
        self._jobs.cancel(kind.__name__)
        self.results = self.results.without(kind)

    def _store(self, result: BackgroundResult[Any], value: object) -> None:
        self.results = self.results.adding(result, value)
        self.computed.emit()
        for widget, kinds in self._shown_by.items():
            if type(result) in kinds:
                widget.update()


def _time_limit(seconds: float) -> Progress:
    deadline = time.monotonic() + seconds

    def check(_share: float) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    return check
