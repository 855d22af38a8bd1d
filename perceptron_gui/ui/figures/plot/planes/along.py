"""The planes of two classes in more than two features, with the score running across."""

import math
from functools import lru_cache

import numpy as np

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.geometry.lines import slope_length
from perceptron_gui.learning.models.model import PointSet
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.plot.planes.directions import directions_of, unit_vector
from perceptron_gui.ui.figures.plot.planes.features import Plane
from perceptron_gui.ui.figures.plot.planes.sampling import LEAST_SAMPLE, sample_note, sampled_rows

_MOVING_CELLS = 400_000


class Along(Plane):
    """Many features, seen along the boundary, so that every point is on its true side."""

    editable = False
    holds_any_line = False

    @np.errstate(over="ignore", invalid="ignore")  # weights can overflow
    def __init__(self, frame: Frame) -> None:
        self.problem = problem = frame.problem
        self._model = model = frame.reported
        self._mean, apart, main, self._reach = directions_of(problem)
        self._length = slope_length(model.weights)
        self._along_x = model.weights[:-1] / self._length if self._length else apart
        # A fixed direction, made perpendicular to w, can't flip from one frame to the next.
        self._along_y = unit_vector(main - (main @ self._along_x) * self._along_x)
        self.rows, points, sample = _drawn_rows(problem)
        scores = sample.float_scores(model.fixed_point) / model.float_scale
        self.x, self.y = self.place(points, scores)
        self.note = sample_note(len(points), problem)
        np.nan_to_num(self.x, copy=False, posinf=1e300, neginf=-1e300)  # scores can overflow
        self.names = "signed distance from the boundary", "main direction along the boundary"
        if not self._length:
            self.names = (
                "direction from one class’s mean to the other’s",
                "main direction across that",
            )

    def place(self, points: Floats, scores: Floats | None = None) -> tuple[Floats, Floats]:
        y = points @ self._along_y - self._mean @ self._along_y
        if not self._length:
            return points @ self._along_x - self._mean @ self._along_x, y
        return (self._model.scores(points) if scores is None else scores) / self._length, y

    def line(self, weights: Floats) -> tuple[float, float, float]:
        """For the reported slopes, with any bias."""
        if not self._length:
            return 0.0, 0.0, float(weights[-1])
        shift = float(weights[-1]) - float(self._model.weights[-1])
        return 1.0, 0.0, shift / self._length if math.isfinite(shift) else 0.0

    def fit(self) -> Extent:
        furthest = min(np.abs(self.x).max(initial=0), 1e300) * 1.05
        along_y = 1.05 * max(self._reach, np.abs(self.y).max(initial=0))
        along_x = along_y if along_y / 3 < furthest < along_y else round_step(furthest or along_y)
        return -along_x, along_x, -along_y, along_y


class ByScore(Plane):
    """Many features, under a model that has no line. A point's x is its score."""

    editable = False
    holds_any_line = False

    def __init__(self, frame: Frame) -> None:
        self.problem, self._model = frame.problem, frame.reported
        self._mean, _, self._along_y, self._reach = directions_of(self.problem)
        self.rows, points, sample = _drawn_rows(self.problem)
        scores = sample.float_scores(self._model.fixed_point) / self._model.float_scale
        self.x = np.nan_to_num(scores, posinf=1e300, neginf=-1e300)
        self.y = (points - self._mean) @ self._along_y
        self.note = sample_note(len(points), self.problem)
        self.names = "score z, which is 0 on the curved boundary", "a main direction of the points"

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        return self._model.scores(points), (points - self._mean) @ self._along_y

    def fit(self) -> Extent:
        along_x = round_step(1.05 * np.abs(self.x).max(initial=0) or 1.0)
        along_y = 1.05 * max(self._reach, np.abs(self.y).max(initial=0))
        return -along_x, along_x, -along_y, along_y


@lru_cache(maxsize=1)
def _drawn_rows(problem: Problem) -> tuple[Rows | None, Floats, PointSet]:
    most = max(_MOVING_CELLS // problem.feature_count, LEAST_SAMPLE)
    if len(problem.dataset) <= most:
        return None, problem.points, problem.everything
    rows = sampled_rows(problem, most)
    return rows, problem.points.take(rows, axis=0), problem.everything.subset(rows)
