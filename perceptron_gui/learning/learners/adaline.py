"""Widrow and Hoff's Adaline: step by how far the score is from the label."""

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.learners.learner import Learner


class Adaline(Learner):
    title = "Adaline"
    step_formula = "y − z"
    loss_formula = "½ Σ (y − z)²"
    curvature = 1
    network_rate = 0.01

    def step(self, z: float, y: int) -> float:
        return y - z

    def loss(self, z: Floats, y: Labels) -> Floats:
        return (y - z) ** 2 / 2
