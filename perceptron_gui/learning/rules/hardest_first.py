"""The training rows, in the order that shows soonest that some weights are no better."""

import numpy as np

from perceptron_gui.learning.forms.form import RawRows
from perceptron_gui.learning.rules.best import Best
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem

_FEW_ROWS = 500
_COUNTS_PER_SORT = 100


class HardestFirst:
    """Other weights mostly miss the rows that the kept ones miss, and then those near their line.

    A count stops once it is too high, so it seldom needs the rest. No order changes a result.
    """

    def __init__(self, problem: Problem) -> None:
        self._train = self._sorted = problem.train
        self._worth_it = problem.has_one_line and len(problem.train) > _FEW_ROWS
        self._sorted_for, self._counts = np.inf, 0

    def rows(self, kept: Best, counts: int) -> RawRows:
        self._counts += counts
        due = kept.cost < self._sorted_for and self._counts >= _COUNTS_PER_SORT
        if self._worth_it and due and compiling.is_allowed():
            margins = self._train.labels * self._train.rough_scores(kept.weights)
            self._sorted = self._train.subset(np.argsort(margins))
            self._sorted_for, self._counts = kept.cost, 0
        return self._sorted
