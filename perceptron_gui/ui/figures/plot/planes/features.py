"""The planes whose axes are features, and where weights fall in them."""

import math
from functools import lru_cache
from typing import TypeVar
from unicodedata import normalize

import numpy as np

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.analysis.verdict import moved_origin
from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows
from perceptron_gui.learning.data.preprocessing import lifted
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.painter import Point, Polyline
from perceptron_gui.ui.figures.drawing.viewport import Viewport, extent_around
from perceptron_gui.ui.figures.plot.contour_grid import ContourGrid, grid_over
from perceptron_gui.ui.figures.plot.planes.directions import directions_of
from perceptron_gui.wording.formulas import symbols

Column = TypeVar("Column", Labels, Mask)
_CONTOUR_PIXELS = 7
_FEW_POINTS = 12
HAND_REACH = 16  # points from clicks, or from a textbook, lie this near the origin
_LEAST_RISE = 1e-3  # flat on the axis, the points would have no sides


class Plane:
    """One or two features as they are. `x` and `y` place the dataset's `rows`."""

    rows: Rows | None = None  # None for all
    note = ""
    editable = True
    straight = True  # whether lines through the features stay lines
    holds_any_line = True
    least_x = -math.inf  # the least x that means anything

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.x, self.y = self.place(problem.points)
        titles = [
            symbol if name in (symbol, normalize("NFKC", symbol)) else f"{symbol}: {name}"
            for symbol, name in zip(symbols(problem), problem.input_names, strict=False)
        ]
        self.names = (titles[0], titles[1] if len(titles) > 1 else "")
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
            few = 0 < len(x) <= _FEW_POINTS and np.abs([x, y]).max() <= HAND_REACH
            # The first lines of a textbook example pass near the origin, so show it if it is close.
            close = few and all(np.abs(values).min() <= np.ptp(values) for values in (x, y))
            if close or (self.problem.settings.no_bias and len(x)):
                x, y = np.append(x, self.origin[0]), np.append(y, self.origin[1])
            self._fit = extent_around(x, y, 0.3 if few else 0.1)
        return self._fit

    def trace(self, weights: Floats, viewport: Viewport) -> list[Polyline]:
        """The boundary in pixels, as polylines."""
        cut = viewport.split(*self.line(weights))[1]
        return [cut] if cut else []

    def side(self, weights: Floats, viewport: Viewport) -> list[Polyline]:
        """Outlines of where the score is above 0."""
        return [viewport.split(*self.line(weights))[0]]


class Curved(Plane):
    """Lifted data in its own plane, where the boundary is a curve."""

    straight = False

    def trace(self, weights: Floats, viewport: Viewport) -> list[Polyline]:
        contour_grid, level = self._contour_grid(weights, viewport)
        return contour_grid.lines(level)

    def side(self, weights: Floats, viewport: Viewport) -> list[Polyline]:
        contour_grid, level = self._contour_grid(weights, viewport)
        return contour_grid.above(level)

    def _contour_grid(self, weights: Floats, viewport: Viewport) -> tuple[ContourGrid, float]:
        """The score without its bias, which many levels share, and the boundary's level in it."""
        *slopes, bias = weights.tolist()
        size = max(map(abs, slopes)) or 1
        level = np.nan_to_num(-bias / size)
        return _terrain_of(self.problem, viewport, tuple(w / size for w in slopes)), level


@lru_cache(maxsize=16)  # an update leaves most of many classes' lines as they were
def _terrain_of(problem: Problem, viewport: Viewport, slopes: tuple[float, ...]) -> ContourGrid:
    xs, ys, features = _lifted_grid(problem, viewport)
    return ContourGrid(xs, ys, (slopes @ features).reshape(len(ys), len(xs)))


@lru_cache(maxsize=2)
def _lifted_grid(problem: Problem, viewport: Viewport) -> tuple[Floats, Floats, Floats]:
    """Its pixels across and down, and a row of values for each feature."""
    xs, ys = grid_over(viewport, _CONTOUR_PIXELS)
    points = np.stack(np.meshgrid(*viewport.to_data(xs, ys)), axis=-1).reshape(-1, 2)
    features = lifted(points[:, : len(problem.input_names)], problem.settings.lift)
    return xs, ys, np.ascontiguousarray(features.T)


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
        self._others = directions_of(problem).mean.copy()
        self._others[self._columns] = 0

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        return points[:, self._columns[0]], points[:, self._columns[1]]

    def line(self, weights: Floats) -> tuple[float, float, float]:
        a, b = weights[self._columns].tolist()
        return a, b, float(weights[-1] + weights[:-1] @ self._others)

    def section(self) -> tuple[list[int], Floats]:
        return self._columns, self._others
