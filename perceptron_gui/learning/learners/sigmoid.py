"""The sigmoid unit: the delta rule that textbooks use to introduce backpropagation."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.learners.learner import Learner
from perceptron_gui.learning.learners.logistic import LARGEST_EXPONENT, probability


class SigmoidUnit(Learner):
    title = "Sigmoid unit"
    step_formula = "(t − o)·o·(1 − o)"
    loss_formula = "½ Σ (t − o)²"
    definitions = ("o = 1 / (1 + exp(−z))", "t is 1 for class +1 and 0 for −1")
    curvature = 1 / 8

    def step(self, z: float, y: int) -> float:
        o, t = sigmoid(z), 1 if y > 0 else 0
        return (t - o) * o * (1 - o)

    def loss(self, z: Floats, y: Labels) -> Floats:
        return (np.where(y > 0, 1, 0) - probability(z)) ** 2 / 2


def sigmoid(z: float) -> float:
    return 0.0 if z < -LARGEST_EXPONENT else 1 / (1 + math.exp(-z))
