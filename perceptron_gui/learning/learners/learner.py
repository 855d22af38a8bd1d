"""What every learner provides."""

import math
from typing import NamedTuple

from perceptron_gui.learning.data.dataset import Floats, Labels


class Conventions(NamedTuple):
    """The choices on which textbooks differ. A learner uses those that it needs."""

    tie: int  # the label that a score of 0 is right for, or 0 for neither
    delta: int  # 1 to step by the label y; 2 to step by target − output, which is 2y
    margin: float


class Learner(Conventions):
    """Says how far a visit moves the weights: w ← w + rate·g·x, where g = step(z, y).

    The loop calls `step` as plain Python or compiled, so it keeps to arithmetic and `math`.
    """

    title = ""
    step_formula = ""  # g in symbols, for a learner that steps at every visit
    loss_formula = ""
    is_perceptron = False  # it takes whole steps on mistakes, so it can be exact and be bounded
    curvature = math.nan  # for the others: the most that the loss's second derivative in z can be

    def step(self, z: float, y: int) -> float:
        """g, for the score z of a row whose label is y. At 0 the weights stay as they are."""
        raise NotImplementedError

    def loss(self, z: Floats, y: Labels) -> Floats:
        """For each of many rows."""
        raise NotImplementedError
