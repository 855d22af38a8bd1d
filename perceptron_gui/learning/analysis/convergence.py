"""The convergence proof: after k updates, floor(k) ≤ w·w* ≤ ‖w‖ ≤ ceiling(k)."""

import math
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.separability import Bound, mistake_bound
from perceptron_gui.learning.training.problem import Problem


def proof_applies(problem: Problem) -> bool:
    """The proof is for the plain perceptron: one line, with one step for each mistake."""
    settings = problem.settings
    if not problem.is_one_line_perceptron or problem.batch_size > 1:
        return False
    return not (settings.holds_bias or settings.margin) and settings.schedule == "constant"


def bound_of(problem: Problem, progress: Progress = ignore_progress) -> Bound | None:
    """For a run that it holds for as it stands, which is one from zero."""
    return None if problem.start.any() else bound_from_zero(problem, progress)


def bound_from_zero(problem: Problem, progress: Progress = ignore_progress) -> Bound | None:
    """R, γ and w* are the same from any start."""
    if not proof_applies(problem):
        return None
    trained = problem.scaled_features
    return mistake_bound(
        trained, problem.train.labels, bias=problem.numbers.bias, progress=progress
    )


@dataclass(frozen=True, eq=False)
class ConvergenceProof:
    """In the units trained on. An update adds `step`·y·x to w, which began as `start`."""

    bound: Bound
    step: float
    start: Floats

    @property
    def from_zero(self) -> bool:
        return not self.start.any()

    def projection(self, weights: Floats) -> Floats:
        """w·w*, for weights or a stack of them."""
        best = self.bound.direction  # without a bias it is one shorter, and b is 0
        return weights[..., : len(best)] @ best

    def norm(self, weights: Floats) -> Floats:
        """‖w‖"""
        lengths: Floats = np.hypot.reduce(weights, axis=-1)
        return lengths

    def lower_bound(self, k: Floats) -> Floats:
        """Each y·x reaches at least γ along w*."""
        return self.projection(self.start) + k * self.step * self.bound.gamma

    def upper_bound(self, k: Floats) -> Floats:
        """A mistake has y·x·w ≤ 0, so it adds at most (step·R)² to ‖w‖²."""
        return np.hypot(self.norm(self.start), self.step * self.bound.radius * np.sqrt(k))

    @property
    def crossing(self) -> float:
        """The k at which the floor passes the ceiling, rounded upwards. From zero it is (R/γ)²."""
        from_zero = self.bound.updates
        if self.from_zero:
            return from_zero
        # In units of step·γ, it is the larger root of (along + k)² = length² + k·(R/γ)².
        with np.errstate(all="ignore"):
            start = self.start / self.step / self.bound.gamma
            along, length = self.projection(start), self.norm(start)
            half = from_zero / 2 - along
            root = half + np.sqrt(half**2 + np.maximum(length**2 - along**2, 0))
            return float(root + 1e-9 * (from_zero + length))

    def angle(self, weights: Floats) -> float | None:
        """Between w and w*, in radians. Zero weights have none."""
        length = float(self.norm(weights))
        return _arc_cosine(float(self.projection(weights)) / length) if length else None

    def widest_angle(self, k: int) -> float:
        """The angle's cosine is w·w* / ‖w‖, so at least floor / ceiling."""
        floor, ceiling = (
            float(limit(np.array(k))) for limit in (self.lower_bound, self.upper_bound)
        )
        return _arc_cosine(floor / ceiling) if floor > 0 else math.pi


def convergence_proof(problem: Problem, bound: Bound) -> ConvergenceProof:
    step = problem.rate * problem.learner.delta
    return ConvergenceProof(bound, step, problem.classifier(problem.start).trained)


def _arc_cosine(cosine: float) -> float:
    return math.acos(min(max(cosine, -1), 1))
