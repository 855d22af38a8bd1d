"""A line as the training loop sees it: z = w·x + b, and w ← w + rate·g·x.

`Line` is the whole of the mathematics. The others stand in for it, and decide every visit as it
does: two are quicker when compiled, and one stays exact where floats would round.
"""

from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.fixed_point import EPSILON
from perceptron_gui.learning.speed.hints import in_any_order

WIDE = 40  # with fewer features, summing in any order gains nothing


class Line(NamedTuple):
    """`w` holds a weight for each feature, and then the bias."""

    constant: float  # the input that the bias multiplies: 1, or 0 where there is no bias
    bias_moves: bool = True

    def score(self, w: Floats, x: Floats) -> float:
        """Summed left to right, which fixes the rounding. Given columns, it scores all points."""
        z = w[0] * x[0]
        for j in range(1, len(x)):
            z += w[j] * x[j]
        return z + w[len(x)] * self.constant

    def update(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        if g == 0:
            return False
        gain = rate * g
        for j in range(len(x)):
            w[j] += gain * x[j]
        if self.bias_moves:
            w[len(x)] += gain * self.constant
        return True


class LineOfTwo(Line):
    """For two features. The compiler knows a pair's length, and then needs no loop over it."""

    score_any = Line.score
    update_any = Line.update

    def score(self, w: Floats, x: Floats) -> float:
        return self.score_any(w, (x[0], x[1]))  # type: ignore[arg-type]

    def update(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        return self.update_any(w, rate, g, (x[0], x[1]))  # type: ignore[arg-type]


class WideLine(NamedTuple):
    """For many features, and learners that only compare the score with 0 and the margin.

    A sum in any order is several times quicker, and decides wherever it is clear of its rounding.
    """

    line: Line
    margin: float

    def score(self, w: Floats, x: Floats) -> float:
        z, size = _sums_in_any_order(w, x)
        bias = w[len(x)] * self.line.constant
        if abs(z + bias) > self.margin + 2 * (len(x) + 2) * EPSILON * (size + abs(bias)):
            return z + bias
        return self.line.score(w, x)

    def update(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        return self.line.update(w, rate, g, x)


@in_any_order
def _sums_in_any_order(w: Floats, x: Floats) -> tuple[float, float]:
    """w·x, and the sum of its terms' sizes."""
    z = size = 0.0
    for j in range(len(x)):
        term = w[j] * x[j]
        z += term
        size += abs(term)
    return z, size


class CheckedLine(NamedTuple):
    """For whole numbers whose products are too large for a float.

    The float score decides where it is further from 0 than `error_bound`, which includes any
    margin. Whole numbers decide the rest.
    """

    line: Line
    error_bound: float

    def score(self, w: Floats, x: Floats) -> float:
        z = self.line.score(w, x)
        if abs(z) >= self.error_bound:
            return z
        # The true score is small enough for 64 bits, so it is right even if the products wrap.
        total = _wrapping(w[len(x)]) * _wrapping(self.line.constant)
        for j in range(len(x)):
            total += _wrapping(w[j]) * _wrapping(x[j])
        return float(np.int64(total))

    def update(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        return self.line.update(w, rate, g, x)


def _wrapping(whole: float) -> np.uint64:
    return np.uint64(np.int64(whole))
