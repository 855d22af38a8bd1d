"""Where a model's score passes a level in the flat view, along a straight line or a contour."""

from functools import cached_property, lru_cache

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Mask
from perceptron_gui.learning.models.model import Classifier, FeatureGrid
from perceptron_gui.ui.figures.drawing.painter import Polyline
from perceptron_gui.ui.figures.plot.contour_grid import ContourGrid, grid_over
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D

_CELL_PIXELS = 6
_ONE_FEATURE_CELL_PIXELS = 1
_TIE = 1e-200  # stands for a height of 0, on the side that a tie is named
_HIGHEST = 1e150


class StraightLevel:
    """`lines` are where the score is at the level, and `above` outlines where it is higher."""

    def __init__(self, flat: Projection2D, weights: Floats) -> None:
        self._flat, self._weights = flat, weights

    @property
    def lines(self) -> list[Polyline]:
        return self._flat.trace(self._weights)

    @property
    def above(self) -> list[Polyline]:
        return self._flat.side(self._weights)


class CurvedLevel:
    """As `StraightLevel`, traced on a grid of pixels."""

    def __init__(self, flat: Projection2D, w: Floats, level: float) -> None:
        xs, ys = _nodes(flat, _CELL_PIXELS)
        self._xs, self._ys = xs, ys
        self._heights = _heights(flat, w, level, xs, ys)
        self._contour_grid = ContourGrid(xs, ys, self._heights, in_triangles=True)

    @cached_property
    def lines(self) -> list[Polyline]:
        """The triangles give more corners than can be seen, and each costs time to draw."""
        return [np.concatenate([line[:-1:2], line[-1:]]) for line in self._contour_grid.lines(0)]

    @cached_property
    def above(self) -> list[Polyline]:
        return self._contour_grid.above(0)

    def is_above(self, pixels: Floats) -> Mask:
        """Whether `above` holds these pixels. Each cell is four flat triangles about its middle."""
        places = []
        for nodes, values in zip((self._xs, self._ys), pixels.T, strict=True):
            place = np.clip((values - nodes[0]) / (nodes[1] - nodes[0]), 0, len(nodes) - 1.000001)
            places.append((place.astype(int), place % 1 - 0.5))
        (column, along_x), (row, down) = places
        a, b, c, d = (self._heights[row + i, column + j] for i in (0, 1) for j in (0, 1))
        middle = (a + b + c + d) / 4
        sideways = np.abs(along_x) > np.abs(down)
        start = np.where(sideways, np.where(along_x > 0, b, a), np.where(down > 0, c, a))
        end = np.where(sideways, np.where(along_x > 0, d, c), np.where(down > 0, d, b))
        outward, along = (
            np.maximum(np.abs(along_x), np.abs(down)),
            np.where(sideways, down, along_x),
        )
        return middle + outward * (start + end - 2 * middle) + along * (end - start) > 0


def level_of(
    flat: Projection2D, model: Classifier, level: float = 0
) -> StraightLevel | CurvedLevel:
    """Where the plane doesn't hold any line, `model` must be the reported one."""
    if flat.plane.problem.model.is_linear:
        return StraightLevel(flat, np.append(model.weights[:-1], model.weights[-1] - level))
    if not flat.plane.holds_any_line:  # the score itself runs across
        return StraightLevel(flat, np.array([1.0, -level]))
    return _curved_level(flat, model.values.tobytes(), level)


@lru_cache(maxsize=8)
def _curved_level(flat: Projection2D, w: bytes, level: float) -> CurvedLevel:
    """Kept by value, since one frame's boundary is the next one's boundary before."""
    return CurvedLevel(flat, np.frombuffer(w), level)


def _heights(flat: Projection2D, w: Floats, level: float, xs: Floats, ys: Floats) -> Floats:
    model, grid = flat.plane.problem.model, _features_at(flat, xs, ys)
    heights = np.clip(np.nan_to_num(model.heights_on_grid(w, level, grid)), -_HIGHEST, _HIGHEST)
    heights[heights == 0] = -_TIE if model.tie < 0 else _TIE
    return heights


def score_contours(flat: Projection2D, classifier: Classifier) -> ContourGrid:
    """The scores on a coarse grid, for shading at many levels."""
    xs, ys = _nodes(flat, 2 * _CELL_PIXELS)
    scores = classifier.model.scores_on_grid(classifier.values, _features_at(flat, xs, ys))
    return ContourGrid(xs, ys, np.nan_to_num(scores).clip(-_HIGHEST, _HIGHEST), in_triangles=True)


def _nodes(flat: Projection2D, cell: int) -> tuple[Floats, Floats]:
    """The pixels of a grid over the view."""
    if flat.plane.problem.feature_count > 1:
        return grid_over(flat.viewport, cell)
    xs, ys = grid_over(flat.viewport, _ONE_FEATURE_CELL_PIXELS)
    return xs, ys[[0, -1]]


def _features_at(flat: Projection2D, xs: Floats, ys: Floats) -> FeatureGrid:
    columns, held = flat.plane.section()
    return FeatureGrid(list(columns), *flat.viewport.to_data(xs, ys), held)
