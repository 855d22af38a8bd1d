"""The planes of many classes in more than two features."""

from functools import lru_cache

import numpy as np

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.plot.planes.features import Plane
from perceptron_gui.ui.figures.plot.planes.sampling import LEAST_SAMPLE, sample_note, sampled_rows

_MOVING_PRODUCTS = 300_000
_STUDIED_CELLS = 100_000
_AXIS_SHARE = 0.17  # of the lanes' height, kept below them for the axis's numbers and name


class Spread(Plane):
    """Before there are weights: the two directions in which the rows differ most."""

    editable = False
    holds_any_line = False

    def __init__(self, problem: Problem) -> None:
        self.problem, self._fit = problem, None
        self.names = "main direction of the features", "main direction across that"
        most = max(
            _MOVING_PRODUCTS // (problem.feature_count * problem.model.output_count), LEAST_SAMPLE
        )
        self.rows: Rows | None = (
            sampled_rows(problem, most) if len(problem.dataset) > most else None
        )
        self.points = problem.points if self.rows is None else problem.points[self.rows]
        self.note = sample_note(len(self.points), problem)
        self._mean, self._axes = _main_directions(self.points)
        self.x, self.y = self.place(self.points)

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        x, y = self._axes @ (points - self._mean).T
        return x, y


spread_of = lru_cache(maxsize=1)(Spread)


class Lanes(Plane):
    """A lane for each class holds the rows predicted to be of it, so every tint is true.

    The first lane spans the heights from 0 down to −1, the next down to −2, and so on.
    """

    editable = False
    holds_any_line = False
    least_x = 0  # the lanes' names stand left of it

    def __init__(self, frame: Frame) -> None:
        self.problem, self._model = frame.problem, frame.reported
        self._spread = spread = spread_of(frame.problem)
        self.rows, self.note = spread.rows, spread.note
        self.names = "lead of the highest score over the next", ""
        self._reach = np.abs(spread.y).max(initial=0) or 1.0
        self.x, self.y = self._placed(spread.points, spread.y)

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        return self._placed(points, self._spread.place(points)[1])

    def fit(self) -> Extent:
        furthest = round_step(1.03 * self.x.max(initial=0) or 1.0)
        bottom = -(1 + _AXIS_SHARE) * self.problem.model.output_count
        return -0.2 * furthest, furthest, bottom, 0.0

    def _placed(self, points: Floats, scatter: Floats) -> tuple[Floats, Floats]:
        scores = np.nan_to_num(self._model.scores(points), posinf=1e300, neginf=-1e300)
        ranked = np.sort(scores, axis=1)
        inside_lane = 0.38 * np.clip(scatter / self._reach, -1, 1)
        lead = np.minimum(ranked[:, -1] - ranked[:, -2], 1e300)
        return lead, inside_lane - 0.5 - scores.argmax(axis=1)


def _main_directions(points: Floats) -> tuple[Floats, Floats]:
    """The mean, and the first two principal directions as rows."""
    width = points.shape[1]
    if len(points) < 2:
        return np.zeros(width), np.eye(2, width)
    mean = points.mean(axis=0)
    centred = points[:: max(min(points.size // _STUDIED_CELLS, len(points) // 20), 1)] - mean
    centred /= np.abs(centred).max() or 1.0
    axes = np.random.default_rng(0).normal(size=(width, 2))
    for _ in range(12):  # power iteration, since a whole SVD is slow on wide data
        axes = np.linalg.qr(centred.T @ (centred @ axes))[0]
    return mean, axes.T
