"""What counts as right for two classes, y = −1 and y = +1."""

import numpy as np
from numpy.typing import ArrayLike

from perceptron_gui.learning.data.dataset import Labels

# By the setting `tie`: the label that a score of exactly 0 is right for, or 0 for neither.
TIES = {"mistake": 0, "positive": 1}


def is_right(z: float, y: int, tie: int) -> bool:
    """The one definition of right and wrong. It takes arrays as well, and NaN is wrong."""
    if tie == 0:
        return y * z > 0
    return (y * z > 0) | ((z == 0) & (y == tie))


def named_classes(scores: ArrayLike) -> Labels:
    """Where a class must be named, a score of 0 gives +1."""
    return np.where(np.greater_equal(scores, 0), 1, -1).astype(np.int8)
