"""Gallant's pocket: keep the weights that have misclassified the fewest rows."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.rules.best import Best, KeepsBest
from perceptron_gui.learning.rules.hardest_first import HardestFirst
from perceptron_gui.learning.training.problem import Problem


class Pocket(KeepsBest):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._hardest_first = HardestFirst(problem)

    def work_per_update(self) -> float:
        return self.problem.epoch_work / self.problem.settings.check_every

    def start_cost(self) -> float:
        return self.problem.train.count_mistakes(self.problem.start[None])[0]

    def costs(self, candidates: Floats, kept: Best) -> Floats:
        rows = self._hardest_first.rows(kept, len(candidates))
        return rows.count_mistakes(candidates, to_beat=int(kept.cost)).astype(np.float64)
