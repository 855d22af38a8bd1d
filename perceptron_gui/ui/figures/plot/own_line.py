"""The line that the user drags by two handles."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from perceptron_gui.learning.analysis import moved_origin
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.whole import decimal_places, made_whole

Handles = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class OwnLine:
    """`weights` are in the file's units, and `start` is the same line as start weights."""

    weights: Floats
    start: tuple[float, ...]
    misclassified: int


def handles_of(problem: Problem, handles: Handles | None) -> Floats:
    """A row for each handle. With no bias, the first is pinned to the origin trained on."""
    if handles is None or len(problem.input_names) != 2:
        return np.empty((0, 2))
    ends = np.array([handles[:2], handles[2:]], float)
    if problem.settings.no_bias:
        origin = moved_origin(problem)
        ends[0] = 0 if origin is None else origin[:2]
    return ends


@lru_cache(maxsize=1)
def own_line_of(problem: Problem, handles: Handles | None) -> OwnLine | None:
    """The line through the handles, facing whichever way makes fewer mistakes."""
    ends = handles_of(problem, handles)
    if not len(ends) or np.array_equal(*ends):
        return None
    places = decimal_places(ends) or 0  # whole numbers keep a point on the line exactly on it
    (x0, y0), (x1, y1) = made_whole(ends, places)
    weights = np.zeros(problem.width + 1)
    weights[:2] = np.array([y1 - y0, x0 - x1]) / 10.0**places
    weights[-1] = (x1 * y0 - x0 * y1) / 100.0**places
    scaler, train = problem.units.scaler, problem.train
    start = scaler.weights_as_trained(weights) if scaler else weights
    if problem.settings.no_bias:
        start = np.append(start[:-1], 0)
    raw = made_whole(start, decimal_places(start) or 0) if problem.units.exact else start
    mistakes, sign = min((np.count_nonzero(train.wrong(sign * raw)), sign) for sign in (1, -1))
    return OwnLine(sign * weights, tuple((sign * start + 0.0).tolist()), int(mistakes))
