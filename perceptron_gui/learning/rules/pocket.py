"""Gallant's pocket: keep the weights that have misclassified the fewest rows."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.models.model import PointSet
from perceptron_gui.learning.rules.best import Best, KeepsBest
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem

_SLOW_WORK = 60_000  # for each update. On noisy rows, an epoch then takes about 0.1 s.


class Pocket(KeepsBest):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._hardest_first = HardestFirst(problem)

    def work_per_update(self) -> float:
        return _work_per_update(self.problem)

    def start_cost(self) -> float:
        return self.problem.train.count_misclassified(self.problem.start[None])[0]

    def costs(self, candidates: Floats, kept: Best) -> Floats:
        rows = self._hardest_first.rows(kept, len(candidates))
        return rows.count_misclassified(candidates, to_beat=int(kept.cost)).astype(np.float64)


def is_pocket_slow(problem: Problem) -> bool:
    """Whichever rule the problem has now."""
    return _work_per_update(problem) > _SLOW_WORK


def quicker_check_every(problem: Problem) -> int | None:
    """A larger check-every to offer, where the pocket rule would be slow without one."""
    if not is_pocket_slow(problem):
        return None
    return 10 ** len(str(problem.epoch_work // (_SLOW_WORK // 10)))


def _work_per_update(problem: Problem) -> float:
    return problem.epoch_work / problem.settings.check_every


_FEW_ROWS = 500
_COUNTS_PER_SORT = 100


class HardestFirst:
    """Other weights mostly miss the rows that the kept ones miss, and then those near their line.

    A count stops once it is too high, so it seldom needs the rest. No order changes a result.
    """

    def __init__(self, problem: Problem) -> None:
        self._train = self._sorted = problem.train
        self._worth_it = problem.model.is_linear and len(problem.train) > _FEW_ROWS
        self._sorted_for, self._counts = np.inf, 0

    def rows(self, kept: Best, counts: int) -> PointSet:
        self._counts += counts
        due = kept.cost < self._sorted_for and self._counts >= _COUNTS_PER_SORT
        if self._worth_it and due and compiling.is_allowed():
            train = self._train
            with np.errstate(all="ignore"):
                margins = train.model.margins(train.float_scores(kept.weights), train.labels)
            self._sorted = train.subset(np.argsort(margins))
            self._sorted_for, self._counts = kept.cost, 0
        return self._sorted
