"""The rows in a form that is safe to compute with, whatever their units."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.fixed_point import EPSILON

TOUCH_SHARE = 1e-9
TOUCH_ROUNDINGS = 4
# Keeps the weight of a subnormal feature finite.
_LOWEST_EXPONENT = -900
# For reading a decimal, lifting it, rounding a weight and moving the origin, with room to spare.
_ROUNDINGS_BEFORE_THE_SUM = 16
_SMALLEST = float(np.finfo(np.float64).smallest_normal)


def score_rounding(sizes: Floats, weights: Floats, bias: float) -> Floats:
    """The most by which a float score misses the exact one, for features of these sizes."""
    relative = (len(weights) + _ROUNDINGS_BEFORE_THE_SUM) * EPSILON
    # `_SMALLEST` covers any weight, feature or product that underflows.
    return sizes @ (relative * np.abs(weights) + _SMALLEST) + relative * abs(bias) + _SMALLEST


class Cloud:
    """`signed` holds y·(x / 2^exponents − centre), so a right answer is a positive score.

    Dividing by a power of two is exact, and so is centring data that is far from the origin.
    `centre`, `extent`, `rounding` and `tolerance` are in those reduced units, feature by feature.
    Without a bias the centre is the `origin`. `sizes` bound the rows and it, in the file's units.

    The rows fall into `groups`: the two classes, or one group without a bias. They are
    separable unless one point from each group's convex hull can add up to zero.
    """

    def __init__(self, points: Floats, labels: Labels, bias: bool, origin: Floats) -> None:
        self.points, self.labels, self.bias = points, labels, bias
        signed = np.array(points, np.float64, order="F")  # whole columns are quicker to sweep
        low, high = signed.min(axis=0), signed.max(axis=0)
        self.sizes = np.maximum(np.maximum(-low, high), np.abs(origin))
        self.exponents = np.maximum(np.frexp(self.sizes)[1], _LOWEST_EXPONENT)
        reduction = np.ldexp(1.0, -self.exponents)
        low, high = low * reduction, high * reduction

        self.centre = (low + high) / 2 if bias else origin * reduction
        self.extent = np.maximum(self.centre - low, high - self.centre)
        self.rounding = np.maximum(EPSILON * (self.sizes * reduction), np.spacing(0.0) * reduction)
        self.tolerance = np.maximum(TOUCH_SHARE * (high - low), TOUCH_ROUNDINGS * self.rounding)

        signed *= reduction
        signed -= self.centre
        signed *= labels[:, None]
        self.signed = signed
        self.batch_of = ((labels > 0) & bias).astype(np.int8)
        groups = (0, 1) if bias else (0,)
        self.groups = [np.flatnonzero(self.batch_of == group) for group in groups]

    def standard_scale(self) -> Floats:
        """Factors that make every feature's tolerance 1."""
        return (self.extent > 0) / np.where(self.extent > 0, self.tolerance, 1)

    def common_scale(self) -> Floats:
        """Factors that restore the file's proportions, with the widest feature near 1."""
        varying = self.extent > 0
        sizes = (self.exponents + np.frexp(self.extent)[1])[varying]
        return np.where(varying, np.ldexp(1.0, self.exponents - max(sizes, default=0)), 0)

    def lowest(self, scores: Floats) -> Floats:
        """Each group's lowest score. Their sum is the gap that the scores leave."""
        return np.array([scores[rows].min() for rows in self.groups])
