"""Keeps every row's kernel sum up to date, so that a visit needs no pass over the rows.

Those sums round differently from the definition's. So, as in `checked_line`, they decide only
where they are clear of their rounding, and the definition decides the rest.
"""

from typing import NamedTuple

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.models.kernel_sum import KernelSum

# After the model's own weights come Σ α, how far rounding can have moved a sum, and the sums.
TOTAL, DOUBT, SUMS = 1, 2, 3


class RunningSums(NamedTuple):
    dual: KernelSum
    margin: float
    rounding: float  # of one kernel value, at most; 0 in an exact run

    def score(self, w: Floats, x: int) -> float:
        rows = len(self.dual.points)
        z = w[rows + SUMS + x] + w[rows] * self.dual.constant
        doubt = w[rows + DOUBT]
        if abs(z) < doubt or abs(abs(z) - self.margin) < doubt:
            return self.dual.score(w, x)
        return z

    def add(self, w: Floats, rate: float, g: float, x: int) -> bool:
        if not self.dual.add(w, rate, g, x):
            return False
        points, gain = self.dual.points, rate * g
        rows = len(points)
        for i in range(rows):
            w[rows + SUMS + i] += gain * self.dual.kernel.between(points[x], points[i])
        w[rows + TOTAL] += abs(gain)
        w[rows + DOUBT] += self.rounding * (w[rows + TOTAL] + rows * abs(gain))
        return True
