"""How many randomly labelled points a line can split: measured, and by Cover's formula."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress, ignore_progress

TRIALS = 400
MOST_POINTS_PER_WEIGHT = 4


def cover_share(points: int, dimensions: int) -> float:
    """The separable share of the labellings of points in general position (Cover, 1965).

    `dimensions` counts the weights, the bias among them.
    """
    return sum(math.comb(points - 1, k) for k in range(dimensions)) / 2 ** (points - 1)


def measured_shares(dimensions: int, progress: Progress = ignore_progress) -> Floats:
    """For 1, 2, … Gaussian points with random labels, the separable share of seeded trials."""
    dice, most = np.random.RandomState(dimensions), MOST_POINTS_PER_WEIGHT * dimensions
    separable = np.zeros(most)
    for trial in range(TRIALS):
        progress(trial / TRIALS)
        features, labels = dice.randn(most, dimensions - 1), dice.choice([-1, 1], (most, 1))
        signed = labels * np.column_stack([features, np.ones(most)])
        separable[: longest_separable_start(signed)] += 1
    return separable / TRIALS


def longest_separable_start(signed: Floats) -> int:
    """How many rows y·x, from the first on, some weights can all score above 0.

    This is only for random rows, which are in general position. There, one walk does the work of
    a verdict for each length. No weights exist once minus the first row is a positive mix of later
    ones, and the simplex method looks for that mix. Bland's rule takes in the earliest row that
    helps, so it reaches a new row only when those before it are separable.
    """
    basis, reached = np.arange(1, signed.shape[1] + 1), signed.shape[1]
    while True:
        inverse = np.linalg.inv(signed[basis])
        negative = np.flatnonzero(-signed[0] @ inverse < 0)
        if not len(negative):
            return reached
        leaving = negative[0]
        helps = signed @ inverse[:, leaving] < 0
        helps[basis] = False  # their zeros are rounded either way
        if not helps.any():
            return len(signed)
        entering = int(helps.argmax())
        basis[leaving], reached = entering, max(reached, entering)
        basis.sort()
