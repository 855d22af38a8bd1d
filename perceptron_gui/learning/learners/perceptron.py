"""Rosenblatt's perceptron: on a mistake, or inside the margin, add y·x to w."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.learners.learner import Learner
from perceptron_gui.learning.mistakes import is_right


class PerceptronLearner(Learner):
    title = "Perceptron"
    loss_formula = "Σ max(0, M − y·z)"
    is_perceptron = True

    def step(self, z: float, y: int) -> float:
        if not is_right(z, y, self.tie):
            return self.delta * y
        if self.margin > 0 and y * z <= self.margin:
            return self.delta * y
        return 0

    def loss(self, z: Floats, y: Labels) -> Floats:
        return np.maximum(0, self.margin - y * z)
