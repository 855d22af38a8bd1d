"""The averaged rule: report the mean of the weights over all the visits so far.

Weights change only at updates, so each is added once, times the number of visits that it lasted.
In batches, each batch counts as one visit.
"""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning import fixed_point
from perceptron_gui.learning.data.dataset import Floats, Rows, frozen
from perceptron_gui.learning.rules.rule import Report, Rule
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.segment import Segment

_SHRINK = 46  # float sums are kept 2⁴⁶ times smaller, which is more than a run has visits


def add_up(path: Floats, lasted: Floats, total: Floats, lost: Floats, totals: Floats) -> None:
    """total += lasted·w for each w of the path, with each running total noted in `totals`.

    `lost` holds what rounding dropped (Kahan), so that long runs don't drift.
    """
    for k in range(len(lasted)):
        for j in range(len(total)):
            term = lasted[k] * path[k][j] - lost[j]
            grown = total[j] + term
            lost[j] = (grown - total[j]) - term
            total[j] = totals[k, j] = grown


@dataclass(frozen=True, eq=False)
class Sum:
    """The weights added up over the first `visits`."""

    total: Floats
    lost: Floats
    visits: int


@dataclass(frozen=True, eq=False)
class _Ends:
    """The visit `since` which each w of a path held; the `visits` and `updates` at each end."""

    since: Rows
    visits: Rows
    updates: Rows


class Averaged(Rule[Sum]):
    def follow(self, memory: Sum | None, segment: Segment) -> Report[Sum]:
        zero = np.zeros(len(self.problem.start))
        memory = memory or Sum(zero, zero, 0)
        # An update's own visit counts for the new weights.
        updates = self.problem.batches_in(segment.visits_at_update) - 1
        ends = _Ends(
            since=np.concatenate([[memory.visits], updates]),
            visits=self.problem.batches_in(segment.visits_at_end),
            updates=segment.updates_at_end - segment.start.updates,
        )
        if self.problem.numbers.exact:
            return _exact_mean(memory, segment.path, ends)
        totals, after = _totals(memory, segment.path, ends, 2.0**-_SHRINK)
        divisors, powers = np.frexp(ends.visits)
        return Report(np.ldexp(totals, (_SHRINK - powers)[:, None]), after, divisors)


def _exact_mean(before: Sum, path: Floats, ends: _Ends) -> Report[Sum]:
    """Each segment is added up alone, because floats can nearly always hold that much."""
    visits = int(ends.visits[-1])
    if fixed_point.largest(path) * (visits - before.visits) >= fixed_point.FLOAT_LIMIT:
        path = fixed_point.integers(path)
    zero = np.zeros(path.shape[1], path.dtype)
    added, _ = _totals(Sum(zero, zero, before.visits), path, ends, 1)
    if fixed_point.largest(before.total) + fixed_point.largest(added) < fixed_point.FLOAT_LIMIT:
        totals = (before.total + added).astype(np.float64)
    else:
        totals = fixed_point.integers(before.total) + fixed_point.integers(added)
    return Report(totals, Sum(totals[-1].copy(), zero, visits), ends.visits)


def _totals(before: Sum, path: Floats, ends: _Ends, scale: float) -> tuple[Floats, Sum]:
    """The totals at the ends, and the sum up to the last update."""

    def scaled(visits: Rows) -> Floats:
        return frozen(visits.astype(path.dtype) * scale, path.dtype.type)

    total, lost, totals = before.total.copy(), before.lost.copy(), np.empty_like(path)
    totals[0] = total
    path = frozen(path, path.dtype.type)
    compiling.call(add_up, path, scaled(np.diff(ends.since)), total, lost, totals[1:])
    still_lasting = scaled(ends.visits - ends.since[ends.updates])
    at_ends = totals[ends.updates] + still_lasting[:, None] * path[ends.updates]
    return at_ends, Sum(total, lost, int(ends.since[-1]))
