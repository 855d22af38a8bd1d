"""The convergence proof: after k updates, floor(k) ≤ w·w* ≤ ‖w‖ ≤ ceiling(k)."""

import math
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.separability import Bound
from perceptron_gui.learning.training.problem import Problem


@dataclass(frozen=True, eq=False)
class Proof:
    """In the units trained on. An update adds `step`·y·x to w, which began as `start`."""

    bound: Bound
    step: float
    start: Floats

    @property
    def from_zero(self) -> bool:
        return not self.start.any()

    def along(self, weights: Floats) -> Floats:
        """w·w*, for weights or a stack of them."""
        best = self.bound.direction  # without a bias it is one shorter, and b is 0
        return weights[..., : len(best)] @ best

    def length(self, weights: Floats) -> Floats:
        """‖w‖"""
        lengths: Floats = np.hypot.reduce(weights, axis=-1)
        return lengths

    def floor(self, k: Floats) -> Floats:
        """Each y·x reaches at least γ along w*."""
        return self.along(self.start) + k * self.step * self.bound.gamma

    def ceiling(self, k: Floats) -> Floats:
        """A mistake has y·x·w ≤ 0, so it adds at most (step·R)² to ‖w‖²."""
        return np.hypot(self.length(self.start), self.step * self.bound.radius * np.sqrt(k))

    @property
    def crossing(self) -> float:
        """The k at which the floor passes the ceiling, rounded upwards. From zero it is (R/γ)²."""
        from_zero = self.bound.updates
        if self.from_zero:
            return from_zero
        # In units of step·γ, it is the larger root of (along + k)² = length² + k·(R/γ)².
        with np.errstate(all="ignore"):
            start = self.start / self.step / self.bound.gamma
            along, length = self.along(start), self.length(start)
            half = from_zero / 2 - along
            root = half + np.sqrt(half**2 + np.maximum(length**2 - along**2, 0))
            return float(root + 1e-9 * (from_zero + length))

    def angle(self, weights: Floats) -> float | None:
        """Between w and w*, in radians. Zero weights have none."""
        length = float(self.length(weights))
        return _arc_cosine(float(self.along(weights)) / length) if length else None

    def widest_angle(self, k: int) -> float:
        """The angle's cosine is w·w* / ‖w‖, so at least floor / ceiling."""
        floor, ceiling = (float(limit(np.array(k))) for limit in (self.floor, self.ceiling))
        return _arc_cosine(floor / ceiling) if floor > 0 else math.pi


def proof_of(problem: Problem, bound: Bound) -> Proof:
    step = problem.rate * problem.learner.delta
    return Proof(bound, step, problem.classifier(problem.start).trained)


def _arc_cosine(cosine: float) -> float:
    return math.acos(min(max(cosine, -1), 1))
