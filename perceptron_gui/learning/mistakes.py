"""What counts as right, and which class a score names."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows, class_indices, labels_of

# By the setting `tie`: the label that a score of exactly 0 is right for, or 0 for neither.
TIES = {"mistake": 0, "positive": 1, "negative": -1}


def is_right(z: float, y: int, tie: int) -> bool:
    """For two classes, y = −1 and y = +1. It takes arrays as well, and NaN is wrong."""
    if tie == 0:
        return y * z > 0
    return (y * z > 0) | ((z == 0) & (y == tie))


def named_classes(scores: Floats, tie: int) -> Labels:
    """Where a class must be named, a score of 0 gives +1, unless ties are negative."""
    positive = scores > 0 if tie < 0 else scores >= 0
    return positive.astype(np.int8) * np.int8(2) - np.int8(1)  # 0 and 1 become −1 and +1


def best_rival(scores: Floats, own: int) -> int:
    """Among many classes: the first of the highest-scoring others."""
    rival = 1 if own == 0 else 0
    for k in range(rival + 1, len(scores)):
        if k != own and scores[k] > scores[rival]:
            rival = k
    return rival


def own_and_rival(scores: Floats, labels: Labels) -> tuple[Floats, Floats, Rows]:
    """For many points at once: their own class's score, their best rival's, and which that is."""
    own = class_indices(labels)[:, None] == np.arange(scores.shape[-1])
    others = np.where(own, -np.inf, scores)
    return scores[..., own], others.max(axis=-1), others.argmax(axis=-1)


def beats(own_score: float, rival_score: float, own: int, rival: int, tie: int) -> bool:
    """Whether a row is right among many classes. It takes arrays as well."""
    if tie == 0:
        return own_score > rival_score
    return (own_score > rival_score) | ((own_score == rival_score) & (own < rival))


def highest_classes(scores: Floats) -> Labels:
    """Among many classes, the prediction is the first with the highest score."""
    return labels_of(scores.argmax(axis=-1))
