"""Exact scores for whole numbers whose products are too large for a float.

The float score decides wherever it is clear of its rounding, and whole numbers decide the rest.
"""

from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.exact.whole import EPSILON, FLOAT_LIMIT
from perceptron_gui.learning.models.line import Line

MOST_DOUBT = 2.0**61


def doubt_of(feature_count: int, largest_weight: float, largest_input: float) -> float:
    """How far rounding can move a float score of whole numbers: 0 where it is exact."""
    largest_sum = (feature_count + 1) * largest_weight * largest_input
    return 0.0 if largest_sum < FLOAT_LIMIT else (feature_count + 3) * EPSILON * largest_sum


class CheckedLine(NamedTuple):
    """A line whose scores are exact within `doubt` of 0: their rounding, plus any margin."""

    line: Line
    doubt: float

    def score(self, w: Floats, x: Floats) -> float:
        z = self.line.score(w, x)
        if abs(z) >= self.doubt:
            return z
        # The true score is small enough for 64 bits, so it is right even if the products wrap.
        total = _wrapping(w[len(x)]) * _wrapping(self.line.constant)
        for j in range(len(x)):
            total += _wrapping(w[j]) * _wrapping(x[j])
        return float(np.int64(total))

    def add(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        return self.line.add(w, rate, g, x)


def _wrapping(whole: float) -> np.uint64:
    return np.uint64(np.int64(whole))
