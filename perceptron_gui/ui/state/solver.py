"""Answers the pictures' needs in jobs."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.figures.needs import Need, Results
from perceptron_gui.ui.state.document import Document
from perceptron_gui.ui.state.jobs import AFTER_PAINTING_MS, PAUSE_MS, Jobs


class Solver(QObject):
    """Each kind of need has a channel of its own, and only the latest need of a kind is wanted."""

    answered = Signal(object)  # the need

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._document, self._jobs = document, jobs
        self._asked: dict[type[Need[Any]], Need[Any]] = {}
        self.results = Results()

    def ask(self, needs: Iterable[Need[Any]]) -> None:
        """Asking again costs nothing."""
        for need in needs:
            if self._asked.get(type(need)) != need:
                self._start(need)

    def forget(self) -> None:
        for kind in list(self._asked):
            self._drop(kind)

    def _start(self, need: Need[Any]) -> None:
        kind = type(need)
        earlier = self._asked.get(kind)
        waits = earlier is not None and need.waits_for_a_pause
        if earlier and not earlier.stands_in_for(need):
            self._drop(kind)
            waits = waits or self._document.in_stroke  # the next move would drop this one too
        self._asked[kind] = need
        take, delay = partial(self._take, need), PAUSE_MS if waits else AFTER_PAINTING_MS
        self._jobs.start(kind.__name__, need.compute, take, overtake=waits, delay_ms=delay)

    def _drop(self, kind: type[Need[Any]]) -> None:
        del self._asked[kind]
        self._jobs.cancel(kind.__name__)
        self.results = self.results.without(kind)

    def _take(self, need: Need[Any], answer: object) -> None:
        self.results = self.results.adding(need, answer)
        self.answered.emit(need)


class Asker(QObject):
    """Asks for what one widget paints, and repaints it for those answers only."""

    def __init__(self, solver: Solver, widget: QWidget) -> None:
        super().__init__(widget)
        self._solver, self._widget = solver, widget
        self._kinds: set[type[Need[Any]]] = set()
        solver.answered.connect(self._follow)

    def ask(self, needs: list[Need[Any]]) -> None:
        self._kinds = {type(need) for need in needs}
        self._solver.ask(needs)

    def _follow(self, need: Need[Any]) -> None:
        if type(need) in self._kinds:
            self._widget.update()
