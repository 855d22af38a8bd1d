"""Gallant's pocket: keep the weights that have misclassified the fewest rows."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.rules.best import Best, KeepsBest
from perceptron_gui.learning.rules.hardest_first import HardestFirst
from perceptron_gui.learning.training.problem import Problem

_SLOW_WORK = 60_000  # for each update. On noisy rows, an epoch then takes about 0.1 s.


class Pocket(KeepsBest):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._hardest_first = HardestFirst(problem)

    def work_per_update(self) -> float:
        return _work_per_update(self.problem)

    def start_cost(self) -> float:
        return self.problem.train.count_mistakes(self.problem.start[None])[0]

    def costs(self, candidates: Floats, kept: Best) -> Floats:
        rows = self._hardest_first.rows(kept, len(candidates))
        return rows.count_mistakes(candidates, to_beat=int(kept.cost)).astype(np.float64)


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
