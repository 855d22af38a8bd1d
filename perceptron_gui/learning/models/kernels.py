"""How alike two points are. `between` takes two points, and `table` all pairs of two sets."""

import math
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats


class Polynomial(NamedTuple):
    """K(u, v) = (γ·u·v + c)^d"""

    gamma: float
    coef0: float
    degree: int

    def between(self, u: Floats, v: Floats) -> float:
        dot = u[0] * v[0]
        for j in range(1, len(u)):
            dot += u[j] * v[j]
        base = power = self.gamma * dot + self.coef0
        for _ in range(1, self.degree):
            power = power * base
        return power

    def table(self, us: Floats, vs: Floats) -> Floats:
        return np.asarray(self.between(us.T[:, :, None], vs.T))

    def largest(self, feature_count: int, largest_input: float) -> float:
        base = self.gamma * feature_count * largest_input * largest_input + abs(self.coef0)
        return math.prod([base] * self.degree)


class Gaussian(NamedTuple):
    """K(u, v) = e^(−γ‖u − v‖²), also called the radial basis function."""

    gamma: float

    def between(self, u: Floats, v: Floats) -> float:
        return math.exp(-self.gamma * _squared_distance(u, v))

    def table(self, us: Floats, vs: Floats) -> Floats:
        return np.exp(-self.gamma * _squared_distance(us.T[:, :, None], vs.T))

    def largest(self, feature_count: int, largest_input: float) -> float:
        return 1.0


Kernel = Polynomial | Gaussian


def _squared_distance(u: Floats, v: Floats) -> float:
    total = 0.0
    for j in range(len(u)):
        total += (u[j] - v[j]) * (u[j] - v[j])
    return total
