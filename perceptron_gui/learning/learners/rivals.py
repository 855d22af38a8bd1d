"""On a mistake, add x to the right class, and take it from every class that scores as high."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.learners.learner import MulticlassLearner, PerClass
from perceptron_gui.learning.mistakes import beats, best_rival, own_and_rival


class Rivals(MulticlassLearner):
    title = "Against all rivals"
    lowered_classes = "every class that scores at least as high"
    has_mistake_bound = False

    def step(self, z: PerClass, y: int) -> PerClass:
        own = max(y, 0)
        own_score, rival = z.of[own], best_rival(z.of, own)
        right = beats(own_score, z.of[rival], own, rival, self.tie)

        g = z  # each step takes the place of its score
        for k in range(len(z.of)):
            g.of[k] = -1 if not right and z.of[k] >= own_score else 0
        if not right:
            g.of[own] = 1
        return g

    def loss(self, z: Floats, y: Labels) -> Floats:
        own_score, _, _ = own_and_rival(z, y)
        return np.maximum(0, z - own_score[..., None]).sum(axis=-1)
