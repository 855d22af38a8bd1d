"""The directions in which two classes of many features are best seen."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.training.problem import Problem

_SAMPLED_CELLS = 200_000


class Directions(NamedTuple):
    mean: Floats
    apart: Floats  # from one class to the other
    main: Floats  # across that, in which the rows differ most
    reach: float  # how far from the mean a view along `main` must go


@lru_cache(maxsize=1)
def directions_of(problem: Problem) -> Directions:
    every = problem.points.size // _SAMPLED_CELLS + 1
    points, labels = problem.points[::every], problem.dataset.labels[::every]
    if not len(points):
        first, second = np.eye(2, problem.feature_count)
        return Directions(np.zeros(problem.feature_count), first, second, 5.0)
    mean = np.ones(len(problem.points)) @ problem.points / len(problem.points)
    size = np.abs(points - mean).max() or 1.0
    centred = (points - mean) / size
    apart = unit_vector(centred.T @ labels)
    rest = centred - np.outer(centred @ apart, apart)
    main = unit_vector(rest[np.abs(rest).sum(axis=1).argmax()])
    for _ in range(20):  # power iteration: only the first principal direction is needed
        main = unit_vector(rest @ main @ rest)
    reach = min(np.linalg.norm(centred, axis=1).max(), 1.5 * np.abs(centred @ main).max()) or 1.0
    return Directions(mean, apart, main, reach * size)


def unit_vector(vector: Floats) -> Floats:
    return vector / (np.linalg.norm(vector) or 1.0)
