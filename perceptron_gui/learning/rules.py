"""Which weights are reported. Every rule is a function of the one stream of updates.

A rule carries a small memory from one record to the next. What it reports never depends on
where the records were cut.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training import compiling, loop
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.record import Record

_SHRINK = 46  # sums are kept 2⁴⁶ times smaller, which is more than a run has visits
_CHUNK_SECONDS = 0.02


class Rule:
    """The classic rule, which reports the current weights."""

    needs_path = False

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    def work_per_update(self) -> float:
        return 0.0

    def follow(self, memory: Any, record: Record, progress: Progress) -> Any:
        """The memory after `record`. The memory at the start of a run is None."""
        return None

    def report(self, before: Any, after: Any, record: Record, visits: Rows) -> tuple[Floats, Any]:
        """The raw weights and their divisors after each number of visits into `record`."""
        return record.path[record.updates_within(visits)], np.ones(len(visits))


@dataclass(frozen=True, eq=False)
class _Sum:
    """The weights summed over the visits before `since`, the visit of the last update."""

    total: Floats
    carry: Floats
    since: int


class Averaged(Rule):
    needs_path = True

    def follow(self, memory: _Sum | None, record: Record, progress: Progress) -> _Sum:
        return self._sums(memory, record)[2]

    def report(self, before: Any, after: Any, record: Record, visits: Rows) -> tuple[Floats, Any]:
        sums, since, _ = self._sums(before, record)
        updates, visited = record.updates_within(visits), record.first_visit + visits
        spans = np.ldexp(visited - since[updates], -_SHRINK)
        totals = sums[updates] + record.path[updates] * spans[:, None]
        divisors, powers = np.frexp(visited)
        return np.ldexp(totals, (_SHRINK - powers)[:, None]), divisors

    def _sums(self, memory: _Sum | None, record: Record) -> tuple[Floats, Rows, _Sum]:
        zero = np.zeros(self.problem.width + 1)
        memory = memory or _Sum(zero, zero, 0)
        since = np.concatenate([[memory.since], record.first_visit + record.update_visits])
        total, carry, sums = memory.total.copy(), memory.carry.copy(), np.empty(record.path.shape)
        sums[0] = total
        spans = np.diff(since) * 2.0**-_SHRINK
        compiling.call(loop.sum_path, (record.path, spans), total, carry, sums[1:])
        return sums, since, _Sum(total, carry, int(since[-1]))


@dataclass(frozen=True, eq=False)
class _Best:
    """The kept weights, and the visits of the last record after which better ones were kept."""

    weights: Floats
    cost: float
    changes: Rows = field(default_factory=lambda: np.empty(0, np.int64))


class _KeepsBest(Rule):
    needs_path = True

    def start_cost(self) -> float:
        raise NotImplementedError

    def costs(self, candidates: Floats, to_beat: float) -> Any:
        raise NotImplementedError

    def follow(self, memory: _Best | None, record: Record, progress: Progress) -> _Best:
        memory = memory or _Best(self.problem.start, self.start_cost())
        every = self.problem.settings.check_every
        visits = record.update_visits[(-record.first_update - 1) % every :: every] + 1
        # Weights that last a whole epoch have converged, and are always looked at.
        visits = np.append(visits, record.end_visits[record.updates_per_epoch == 0][:1])
        updates = record.updates_within(visits)
        better, cost = np.zeros(len(visits), bool), memory.cost
        size = math.ceil(_CHUNK_SECONDS / compiling.seconds(self.work_per_update() * every))
        for first in range(0, len(visits), size):
            progress(first / len(visits))
            costs = self.costs(record.path[updates[first : first + size]], cost)
            lowest = np.fmin.accumulate(np.append(cost, costs))
            better[first : first + size], cost = costs < lowest[:-1], lowest[-1]
        weights = record.path[updates[better][-1]].copy() if better.any() else memory.weights
        return _Best(weights, cost, visits[better])

    def report(self, before: Any, after: Any, record: Record, visits: Rows) -> tuple[Floats, Any]:
        earlier = before.weights if before else self.problem.start
        kept = np.vstack([earlier, record.path[record.updates_within(after.changes)]])
        return kept[np.searchsorted(after.changes, visits, "right")], np.ones(len(visits))


class Pocket(_KeepsBest):
    def work_per_update(self) -> float:
        return self.problem.epoch_work / self.problem.settings.check_every

    def start_cost(self) -> float:
        return self.problem.train.count_mistakes(self.problem.start[None])[0]

    def costs(self, candidates: Floats, to_beat: float) -> Rows:
        return self.problem.train.count_mistakes(candidates, int(to_beat))


class LowestError(_KeepsBest):
    def work_per_update(self) -> float:
        return (self.problem.width + 1) ** 2 / self.problem.settings.check_every

    def start_cost(self) -> float:
        return math.inf

    def costs(self, candidates: Floats, to_beat: float) -> Floats:
        gram, target, centre, weight_size = self._form
        moved = candidates / weight_size
        moved[:, -1] = loop.score(centre[:-1], moved.T, centre[-1])
        errors = np.empty(len(candidates))
        compiling.call(loop.squared_errors, (moved, gram, target), errors)
        return errors

    @cached_property
    def _form(self) -> tuple[Floats, Floats, Floats, float]:
        """The total error is a quadratic form in the weights, so no check passes over the rows.

        Rows are measured from the first, so that far-off data doesn't cancel, and powers of
        two keep the squares finite. Neither rounds whole numbers.
        """
        problem, train = self.problem, self.problem.train
        largest = max(train.points.max(), -train.points.min(), 1.0)
        row_size = _power_of_two(largest)
        weight_size = _power_of_two(max(problem.step * largest, *np.abs(problem.start), 1.0))
        rows = np.ones((len(train), problem.width + 1))
        np.subtract(train.points, train.points[0], out=rows[:, :-1])
        rows[:, :-1] /= row_size
        one = problem.units.feature_unit * problem.units.weight_unit / row_size / weight_size
        centre = np.append(train.points[0], train.constant) / row_size
        return rows.T @ rows, train.labels @ rows * one, centre, weight_size


def _power_of_two(size: float) -> float:
    return math.ldexp(0.5, math.frexp(min(size, 1e308))[1])


RULES: dict[str, type[Rule]] = {
    "classic": Rule,
    "averaged": Averaged,
    "pocket": Pocket,
    "lowest-error": LowestError,
}
