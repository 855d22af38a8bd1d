"""Lines that compile to quicker code, and decide every visit as the plain line does."""

from typing import NamedTuple

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.exact.whole import EPSILON
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.speed.hints import in_any_order

WIDE = 40  # with fewer features, summing in any order gains nothing


class LineOfTwo(Line):
    """A pair's length is known to the compiler, which then needs no loop over the features."""

    score_any = Line.score
    add_any = Line.add

    def score(self, w: Floats, x: Floats) -> float:
        return self.score_any(w, (x[0], x[1]))  # type: ignore[arg-type]

    def add(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        return self.add_any(w, rate, g, (x[0], x[1]))  # type: ignore[arg-type]


class WideLine(NamedTuple):
    """For learners that only compare the score with 0 and the margin.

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

    def add(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        return self.line.add(w, rate, g, x)


@in_any_order
def _sums_in_any_order(w: Floats, x: Floats) -> tuple[float, float]:
    """w·x, and the sum of its terms' sizes."""
    z = size = 0.0
    for j in range(len(x)):
        term = w[j] * x[j]
        z += term
        size += abs(term)
    return z, size
