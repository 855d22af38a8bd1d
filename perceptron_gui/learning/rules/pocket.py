"""Gallant's pocket: keep the weights that have misclassified the fewest rows."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.rules.best import KeepsBest


class Pocket(KeepsBest):
    def work_per_update(self) -> float:
        return self.problem.epoch_work / self.problem.settings.check_every

    def start_cost(self) -> float:
        return self.problem.train.count_mistakes(self.problem.start[None])[0]

    def costs(self, candidates: Floats, to_beat: float) -> Floats:
        return self.problem.train.count_mistakes(candidates, int(to_beat)).astype(np.float64)
