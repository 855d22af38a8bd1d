"""The flat pictures of data in any dimension, and where weights fall in them."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeVar
from unicodedata import normalize

import numpy as np

from perceptron_gui.files.lesson import Extent
from perceptron_gui.learning.analysis import moved_origin
from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows
from perceptron_gui.learning.data.lifts import lifted
from perceptron_gui.learning.forms.form import RawRows
from perceptron_gui.learning.target import Target
from perceptron_gui.learning.training.classifier import slope_length
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.ink import Point
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.viewport import Viewport, extent_around, round_step
from perceptron_gui.wording.equations import symbols

Column = TypeVar("Column", Labels, Mask)
_CONTOUR_PIXELS = 7
_FEW_POINTS = 12
_LEAST_RISE = 1e-3  # flat on the axis, the points would have no sides
_SAMPLED_CELLS = 200_000
_MOVING_CELLS = 400_000


class Plane:
    """One or two features as they are. `x` and `y` place the dataset's `rows`."""

    rows: Rows | None = None  # None for all
    note = ""
    editable = True
    straight = True  # whether lines through the features stay lines
    holds_any_line = True

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.x, self.y = self.place(problem.points)
        titles = [
            symbol if name in (symbol, normalize("NFKC", symbol)) else f"{symbol}: {name}"
            for symbol, name in zip(symbols(problem), problem.input_names, strict=False)
        ]
        self.names = (titles[0], "".join(titles[1:2]))
        self._fit: Extent | None = None

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        return points[:, 0], points[:, 1] if points.shape[1] > 1 else np.zeros(len(points))

    def of_rows(self, values: Column) -> Column:
        """One value for each row of the dataset, cut down to the rows that are placed."""
        return values if self.rows is None else values[self.rows]

    def line(self, weights: Floats) -> tuple[float, float, float]:
        """a, b and c of the boundary a·x + b·y + c = 0."""
        *slopes, bias = weights.tolist()
        return slopes[0], slopes[1] if len(slopes) > 1 else 0.0, bias

    def section(self) -> tuple[list[int], Floats]:
        """The features along the axes, and a point whose other features the whole plane has."""
        width = len(self.problem.input_names)
        return list(range(width)), np.zeros(width)

    @property
    def origin(self) -> Point:
        """Where every line passes if there is no bias. Scaling can move that from (0, 0)."""
        moved = moved_origin(self.problem)
        if moved is None or not self.holds_any_line:
            return 0.0, 0.0
        x, y = self.place(moved[None, : len(self.problem.input_names)])
        return x.item(), y.item()

    def fit(self) -> Extent:
        if self._fit is None:
            x, y = self.x, self.y
            few = 0 < len(x) <= _FEW_POINTS
            # The first lines of a textbook example pass near the origin, so show it if it is close.
            close = few and all(np.abs(values).min() <= np.ptp(values) for values in (x, y))
            if close or (self.problem.settings.no_bias and len(x)):
                x, y = np.append(x, self.origin[0]), np.append(y, self.origin[1])
            self._fit = extent_around(x, y, 0.3 if few else 0.1)
        return self._fit

    def trace(self, weights: Floats, viewport: Viewport) -> list[list[Point]]:
        """The boundary in pixels, as polylines."""
        cut = viewport.split(*self.line(weights))[1]
        return [cut] if cut else []

    def side(self, weights: Floats, viewport: Viewport) -> list[list[Point]]:
        """Outlines of where the score is above 0."""
        return [viewport.split(*self.line(weights))[0]]


class Curved(Plane):
    """Lifted data in its own plane, where the boundary is a curve."""

    straight = False
    # The last viewport, the x and y of a grid of its pixels, and their features.
    _grid: tuple[Viewport, Floats, Floats, Floats] | None = None

    def trace(self, weights: Floats, viewport: Viewport) -> list[list[Point]]:
        return [line.tolist() for line in self._contours(weights, viewport).lines(0.0)]

    def side(self, weights: Floats, viewport: Viewport) -> list[list[Point]]:
        return outlines_above(self._contours(weights, viewport))

    def _contours(self, weights: Floats, viewport: Viewport) -> Any:
        from contourpy import contour_generator

        if not self._grid or self._grid[0] != viewport:
            (left, top), _, (right, bottom), _ = viewport.corners
            xs = np.linspace(left, right, int((right - left) / _CONTOUR_PIXELS) + 2)
            ys = np.linspace(top, bottom, int((bottom - top) / _CONTOUR_PIXELS) + 2)
            grid = np.stack(np.meshgrid(*viewport.to_data(xs, ys)), axis=-1).reshape(-1, 2)
            across, down = np.meshgrid(xs, ys)
            points = grid[:, : len(self.problem.input_names)]
            self._grid = viewport, across, down, lifted(points, self.problem.settings.lift)
        _, xs, ys, features = self._grid
        unit = weights / (np.abs(weights).max() or 1)
        return contour_generator(xs, ys, (features @ unit[:-1] + unit[-1]).reshape(xs.shape))


def outlines_above(contours: Any) -> list[list[Point]]:
    """Of where one of contourpy's surfaces is above 0."""
    areas, offsets = contours.filled(0.0, np.inf)
    return [
        area[start:end].tolist()
        for area, starts in zip(areas, offsets, strict=True)
        for start, end in pairwise(starts.tolist())
    ]


class Raised(Plane):
    """One feature across and its square up, where the boundary is straight.

    The points have come a share `rise` of their way up from the axis, and the line with them.
    """

    def __init__(self, problem: Problem, rise: float) -> None:
        self.rise = max(rise, _LEAST_RISE)
        super().__init__(problem)
        self.names = self.names[0], problem.feature_names[1]

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        height = points[:, 1] if points.shape[1] > 1 else points[:, 0] ** 2
        return points[:, 0], self.rise * height

    def line(self, weights: Floats) -> tuple[float, float, float]:
        a, b, c = weights.tolist()
        return self.rise * a, b, self.rise * c

    @property
    def origin(self) -> Point:
        moved = moved_origin(self.problem)
        return (0.0, 0.0) if moved is None else (float(moved[0]), self.rise * float(moved[1]))

    def fit(self) -> Extent:
        """With the axis, and the same all through the rise."""
        if self._fit is None and len(self.x):
            ends = np.array([self.x.min(), self.x.max()])
            self._fit = extent_around(ends, np.array([0, (ends**2).max()]), 0.15)
        return self._fit or super().fit()


class Slice(Plane):
    """Two of many features, with the others held at their means."""

    editable = False
    note = "A slice at the other features’ means. Rings come from the full model."

    def __init__(self, problem: Problem, columns: tuple[int, int]) -> None:
        self._columns = list(columns)
        super().__init__(problem)
        self.names = problem.input_names[columns[0]], problem.input_names[columns[1]]
        self._others = _spread(problem)[0].copy()
        self._others[self._columns] = 0

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        return points[:, self._columns[0]], points[:, self._columns[1]]

    def line(self, weights: Floats) -> tuple[float, float, float]:
        a, b = weights[self._columns].tolist()
        return a, b, float(weights[-1] + weights[:-1] @ self._others)

    def section(self) -> tuple[list[int], Floats]:
        return self._columns, self._others


class Along(Plane):
    """Many features, seen along the boundary, so that every point is on its true side."""

    editable = False
    holds_any_line = False

    def __init__(self, frame: Frame) -> None:
        self.problem = problem = frame.problem
        self._model = model = frame.reported
        self._mean, apart, main, self._reach = _spread(problem)
        self._length = slope_length(model.weights)
        self._across = model.weights[:-1] / self._length if self._length else apart
        # A fixed direction, made perpendicular to w, can't flip from one frame to the next.
        self._up = _unit(main - (main @ self._across) * self._across)
        self.rows, points, sample = _drawn_rows(problem)
        scores = sample.rough_scores(model.raw) / float(model.score_unit)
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
        y = points @ self._up - self._mean @ self._up
        if not self._length:
            return points @ self._across - self._mean @ self._across, y
        return (self._model.scores(points) if scores is None else scores) / self._length, y

    def line(self, weights: Floats) -> tuple[float, float, float]:
        """For the reported slopes, with any bias."""
        if not self._length:
            return 0.0, 0.0, float(weights[-1])
        shift = float(weights[-1]) - float(self._model.weights[-1])
        return 1.0, 0.0, shift / self._length if math.isfinite(shift) else 0.0

    def fit(self) -> Extent:
        furthest = min(np.abs(self.x).max(initial=0), 1e300) * 1.05
        up = 1.05 * max(self._reach, np.abs(self.y).max(initial=0))
        across = up if up / 3 < furthest < up else round_step(furthest or up)
        return -across, across, -up, up


class ByScore(Plane):
    """Many features under a curved kernel. The score runs across, so each point is on its side."""

    editable = False
    holds_any_line = False

    def __init__(self, frame: Frame) -> None:
        self.problem, self._model = frame.problem, frame.reported
        self._mean, _, self._up, self._reach = _spread(self.problem)
        self.rows, points, sample = _drawn_rows(self.problem)
        scores = sample.rough_scores(self._model.raw) / float(self._model.score_unit)
        self.x = np.nan_to_num(scores, posinf=1e300, neginf=-1e300)
        self.y = (points - self._mean) @ self._up
        self.note = sample_note(len(points), self.problem)
        self.names = "score z, which is 0 on the curved boundary", "a main direction of the points"

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        return self._model.scores(points), (points - self._mean) @ self._up

    def fit(self) -> Extent:
        across = round_step(1.05 * np.abs(self.x).max(initial=0) or 1.0)
        up = 1.05 * max(self._reach, np.abs(self.y).max(initial=0))
        return -across, across, -up, up


def sampled_rows(problem: Problem, most: int) -> Rows:
    """The same rows each time, for pictures that move every point in every frame."""
    count = len(problem.dataset)
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


def sample_note(shown: int, problem: Problem) -> str:
    total = len(problem.dataset)
    if shown == total:
        return ""
    return f"Showing {shown:,} of the {total:,} points. The count is of all."


@lru_cache(maxsize=1)
def _drawn_rows(problem: Problem) -> tuple[Rows | None, Floats, RawRows]:
    most = max(_MOVING_CELLS // problem.width, 2500)
    if len(problem.dataset) <= most:
        return None, problem.points, problem.everything
    rows = sampled_rows(problem, most)
    return rows, problem.points.take(rows, axis=0), problem.everything.subset(rows)


def plane_of(scene: Scene) -> Plane:
    problem, columns = scene.frame.problem, scene.view.slice
    width = len(problem.input_names)
    if width == 1 and problem.settings.lift != "none":
        return _raised(problem, scene.rise)
    if width <= 2:
        return _fixed_plane(problem, None)
    if columns and max(columns) < width:
        return _fixed_plane(problem, columns)
    if not problem.has_weights:
        return _by_score(scene.frame)
    return _along(scene.frame) if problem.has_one_line else _fixed_plane(problem, (0, 1))


def fitted_extent(plane: Plane, target: Target | None) -> Extent:
    """Around the points, and any target's square and handles."""
    return _fit_with_target(plane, target) if target else plane.fit()


@lru_cache(maxsize=1)
def _fit_with_target(plane: Plane, target: Target) -> Extent:
    x = np.concatenate([plane.x, target.square[:2], target.handles[::2]])
    y = np.concatenate([plane.y, target.square[2:], target.handles[1::2]])
    return extent_around(x, y, 0.06)


_along = lru_cache(maxsize=1)(Along)
_by_score = lru_cache(maxsize=1)(ByScore)
_raised = lru_cache(maxsize=1)(Raised)


@lru_cache(maxsize=1)
def _fixed_plane(problem: Problem, columns: tuple[int, int] | None) -> Plane:
    if columns:
        return Slice(problem, columns)
    return Plane(problem) if problem.settings.lift == "none" else Curved(problem)


@lru_cache(maxsize=1)
def _spread(problem: Problem) -> tuple[Floats, Floats, Floats, float]:
    """The mean, the direction between the classes, the main one across that, and its reach."""
    every = problem.points.size // _SAMPLED_CELLS + 1
    points, labels = problem.points[::every], problem.dataset.labels[::every]
    if not len(points):
        first, second = np.eye(2, problem.width)
        return np.zeros(problem.width), first, second, 5.0
    mean = np.ones(len(problem.points)) @ problem.points / len(problem.points)
    size = np.abs(points - mean).max() or 1.0
    centred = (points - mean) / size
    apart = _unit(centred.T @ labels)
    rest = centred - np.outer(centred @ apart, apart)
    main = _unit(rest[np.abs(rest).sum(axis=1).argmax()])
    for _ in range(20):  # power iteration: only the first principal direction is needed
        main = _unit(rest @ main @ rest)
    reach = min(np.linalg.norm(centred, axis=1).max(), 1.5 * np.abs(centred @ main).max()) or 1.0
    return mean, apart, main, reach * size


def _unit(vector: Floats) -> Floats:
    return vector / (np.linalg.norm(vector) or 1.0)
