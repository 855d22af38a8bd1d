"""A line that learns from groups of rows: their steps are summed, and taken as one update."""

from typing import NamedTuple

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.models.model import Model

VISITS, STEPS = 0, 1


class Batch(NamedTuple):
    line: Model[Floats, float]
    size: int
    rows: int  # in an epoch, whose last group may be smaller
    total: Floats  # of the group's steps so far
    counts: Rows  # the VISITS in this epoch, and the STEPS in this group

    def score(self, w: Floats, x: Floats) -> float:
        return self.line.score(w, x)

    def add(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        counts = self.counts
        if self.line.add(self.total, rate, g, x):
            counts[STEPS] += 1
        counts[VISITS] = (counts[VISITS] + 1) % self.rows
        if counts[VISITS] % self.size or not counts[STEPS]:
            return False

        for j in range(len(w)):
            w[j] += self.total[j]
            self.total[j] = 0
        counts[STEPS] = 0
        return True
