"""Rosenblatt's perceptron: on a mistake, add y·x to w."""

from perceptron_gui.learning.learners.learner import Learner
from perceptron_gui.learning.mistakes import is_right


class Perceptron(Learner):
    title = "Perceptron"
    can_be_exact = True
    has_mistake_bound = True

    def step(self, z: float, y: int) -> float:
        if is_right(z, y, self.tie):
            return 0
        return self.delta * y
