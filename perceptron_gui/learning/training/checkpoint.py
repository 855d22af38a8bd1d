"""A run's state at one moment, from which it can be trained on. A few of these stand for it all."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.rules.rule import Report
from perceptron_gui.learning.training.record import Place, Record

_TRAIL = 8
_TRAIL_WIDTH = 64  # wider weights keep only those before the last update
_MOST_KEPT, _MOST_CELLS = 20_000, 500_000


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """All weights are raw. `recent` stacks those after the last updates, the working ones last."""

    place: Place
    recent: Floats
    reported: Floats
    divisor: float = 1
    memory: object = None  # the rule's

    @property
    def working(self) -> Floats:
        return self.recent[-1]

    def after(self, record: Record, report: Report[object]) -> "Checkpoint":
        keep = _TRAIL + 1 if len(self.working) <= _TRAIL_WIDTH else 2
        lists_updates = len(record.path) - 1 == record.end.updates - record.start.updates
        if lists_updates:
            recent = np.concatenate([self.recent, record.path[1:][-keep:]])[-keep:]
        else:
            recent = record.weights_at_end[-1:].copy()
        reported = report.weights[-1].copy()
        return Checkpoint(record.end, recent, reported, report.divisor_at_end, report.memory)


class Checkpoints:
    """Kept in bounded memory, by dropping every other one. Readers need no lock."""

    def __init__(self, start: Checkpoint) -> None:
        self.first = self.newest = start
        self.spacing = 1  # records from one to the next
        self._kept, self._passed = [start], 0
        self._most = min(_MOST_KEPT, _MOST_CELLS // len(start.working) + 8)

    def add(self, checkpoint: Checkpoint) -> None:
        self.newest, self._passed = checkpoint, self._passed + 1
        if self._passed % self.spacing == 0:
            self._kept.append(checkpoint)
        if len(self._kept) > self._most:
            self._kept, self.spacing = self._kept[::2], 2 * self.spacing

    def up_to(self, visits: int) -> list[Checkpoint]:
        kept = self._kept
        return kept[: bisect_left(kept, visits + 1, key=lambda each: each.place.visits)]

    def last_before(self, visits: int, updates: int) -> Checkpoint:
        """The last with no more than so many visits, and fewer than so many updates."""

        def is_past(checkpoint: Checkpoint) -> bool:
            return checkpoint.place.visits > visits or checkpoint.place.updates >= updates

        kept, newest = self._kept, self.newest
        return kept[bisect_left(kept, True, key=is_past) - 1] if is_past(newest) else newest
