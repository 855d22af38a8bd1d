"""One against the rest: each class is an ordinary perceptron, with itself as +1."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, class_indices
from perceptron_gui.learning.learners.learner import MulticlassLearner, PerClass
from perceptron_gui.learning.learners.perceptron import PerceptronLearner


class OneVsRest(MulticlassLearner):
    title = "One against the rest"
    is_one_vs_rest = True
    two_class_step = PerceptronLearner.step

    def step(self, z: PerClass, y: int) -> PerClass:
        own = max(y, 0)
        g = z  # each step takes the place of its score
        for k in range(len(z.of)):
            g.of[k] = self.two_class_step(z.of[k], 1 if k == own else -1)  # type: ignore[misc]
        return g

    def loss(self, z: Floats, y: Labels) -> Floats:
        signs = np.where(class_indices(y)[:, None] == np.arange(z.shape[-1]), 1, -1)
        return PerceptronLearner(*self).loss(z, signs).sum(axis=-1)
