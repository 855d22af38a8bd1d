"""The perceptron convergence theorem, for one problem.

After k updates, lower_bound(k) ≤ w·w* ≤ ‖w‖ ≤ upper_bound(k). The lower bound grows as k and
the upper as √k, so training must stop before they cross.
"""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.separability import Bound, mistake_bound
from perceptron_gui.learning.training.problem import Problem


def proof_applies(problem: Problem) -> bool:
    """Whether this is the theorem's perceptron: one line, and one equal step for each mistake."""
    settings = problem.settings
    if not problem.is_one_line_perceptron or problem.batch_size > 1:
        return False
    return not (settings.holds_bias or settings.margin) and settings.schedule == "constant"


def bound_of(problem: Problem, progress: Progress = ignore_progress) -> Bound | None:
    """The mistake bound (R/γ)², or None if it does not hold, as after a start other than zero."""
    return None if problem.start.any() else bound_from_zero(problem, progress)


def bound_from_zero(problem: Problem, progress: Progress = ignore_progress) -> Bound | None:
    """The mistake bound that a zero start would have. R, γ and w* are the same from any start."""
    if not proof_applies(problem):
        return None
    trained = problem.scaled_features
    return mistake_bound(
        trained, problem.train.labels, bias=problem.numbers.bias, progress=progress
    )


@dataclass(frozen=True, eq=False)
class ConvergenceProof:
    """The two bounds on the weights, as functions of the number of updates k.

    An update adds `step`·y·x to w, which began as `start`. All is in the units trained on.
    """

    bound: Bound
    step: float
    start: Floats

    @property
    def from_zero(self) -> bool:
        return not self.start.any()

    def projection(self, weights: Floats) -> Floats:
        """w·w*, for one vector of weights or a stack of them."""
        best = self.bound.direction  # without a bias it is one shorter, and b is 0
        return weights[..., : len(best)] @ best

    def norm(self, weights: Floats) -> Floats:
        """‖w‖, for one vector of weights or a stack of them."""
        lengths: Floats = np.hypot.reduce(weights, axis=-1)
        return lengths

    def lower_bound(self, k: Floats) -> Floats:
        """The least w·w* after k updates: each adds at least step·γ."""
        return self.projection(self.start) + k * self.step * self.bound.gamma

    def upper_bound(self, k: Floats) -> Floats:
        """The greatest ‖w‖ after k updates: a mistake adds at most (step·R)² to ‖w‖²."""
        return np.hypot(self.norm(self.start), self.step * self.bound.radius * np.sqrt(k))

    @property
    def crossing(self) -> float:
        """The k at which the two bounds cross, rounded upwards. From zero it is (R/γ)²."""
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


def convergence_proof(problem: Problem, bound: Bound) -> ConvergenceProof:
    """The bounds for a problem's own start weights and learning rate."""
    step = problem.rate * problem.learner.delta
    return ConvergenceProof(bound, step, problem.classifier(problem.start).trained)
