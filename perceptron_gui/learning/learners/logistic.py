"""Logistic regression: step by the probability that the model gives to the wrong class."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.learners.learner import Learner

LARGEST_EXPONENT = 709  # e⁷¹⁰ is too large for a float


class Logistic(Learner):
    title = "Logistic regression"
    step_formula = "y / (1 + exp(y·z))"
    loss_formula = "Σ ln(1 + exp(−y·z))"
    gives_probability = True
    curvature = 1 / 4

    def step(self, z: float, y: int) -> float:
        if y * z > LARGEST_EXPONENT:
            return 0
        return y / (1 + math.exp(y * z))

    def loss(self, z: Floats, y: Labels) -> Floats:
        """In a form that can't overflow."""
        return np.maximum(-y * z, 0) + np.log1p(np.exp(-np.abs(z)))


def probability(z: Floats) -> Floats:
    """That the label is +1: 1 / (1 + e⁻ᶻ), in a form that can't overflow."""
    return np.exp(-np.logaddexp(0, -z))
