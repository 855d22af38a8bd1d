"""A sample of the rows, for pictures that move every point in every frame."""

import numpy as np

from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.learning.training.problem import Problem

LEAST_SAMPLE = 2500


def sampled_rows(problem: Problem, most: int) -> Rows:
    """The same rows each time."""
    count = len(problem.dataset)
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


def sample_note(shown: int, problem: Problem) -> str:
    total = len(problem.dataset)
    if shown == total:
        return ""
    return f"Showing {shown:,} of the {total:,} points. The count is of all."
