"""A score for each class: z_k = w_k·x + b_k."""

from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows, class_indices
from perceptron_gui.learning.models.model import Model


class PerClass(NamedTuple):
    of: Floats


class ManyLines(NamedTuple):
    """`w` holds each class's weights and bias in turn."""

    line: Model[Floats, float]
    scores: PerClass  # filled anew for each row

    def score(self, w: Floats, x: Floats) -> PerClass:
        z, size = self.scores, len(x) + 1
        for k in range(len(z.of)):
            z.of[k] = self.line.score(w[k * size :], x)
        return z

    def add(self, w: Floats, rate: float, g: PerClass, x: Floats) -> bool:
        updated, size = False, len(x) + 1
        for k in range(len(g.of)):
            updated |= self.line.add(w[k * size :], rate, g.of[k], x)
        return updated


def own_and_rival(scores: Floats, labels: Labels) -> tuple[Floats, Floats, Rows]:
    """For many rows at once: their own class's score, their best rival's, and which that is."""
    own = class_indices(labels)[:, None] == np.arange(scores.shape[-1])
    others = np.where(own, -np.inf, scores)
    return scores[..., own], others.max(axis=-1), others.argmax(axis=-1)
