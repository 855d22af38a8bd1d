"""The multiclass perceptron: on a mistake, add x to the right class and take it from its rival."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.learners.learner import MulticlassLearner, PerClass
from perceptron_gui.learning.mistakes import beats, best_rival, own_and_rival


class Argmax(MulticlassLearner):
    title = "Highest score wins"
    lowered_classes = "its highest rival"

    def step(self, z: PerClass, y: int) -> PerClass:
        own = max(y, 0)
        rival = best_rival(z.of, own)
        right = beats(z.of[own], z.of[rival], own, rival, self.tie)

        g = z  # the scores are no longer needed, so the steps take their place
        for k in range(len(g.of)):
            g.of[k] = 0
        if not right:
            g.of[own], g.of[rival] = 1, -1
        return g

    def loss(self, z: Floats, y: Labels) -> Floats:
        own_score, rival_score, _ = own_and_rival(z, y)
        return np.maximum(0, rival_score - own_score)
