"""A plane is a flat picture of data in any dimension. This chooses the one that suits a scene."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.data.dataset import subscripted
from perceptron_gui.learning.geometry.target import Target
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.axes import PlotAxes
from perceptron_gui.ui.figures.drawing.viewport import Viewport, extent_around, suits_one_scale
from perceptron_gui.ui.figures.plot.planes.along import Along, ByScore
from perceptron_gui.ui.figures.plot.planes.features import HAND_REACH, Curved, Plane, Raised, Slice
from perceptron_gui.ui.figures.plot.planes.lanes import Lanes, spread_of
from perceptron_gui.ui.figures.scene import Scene

__all__ = ["Plane", "fitted_extent", "plane_of", "viewport_of"]

_FLATTEST = 12  # one scale would squeeze a longer and thinner range flat

# The last one of each kind is kept, since a `Projection2D` is made anew for another plane.
_along = lru_cache(maxsize=1)(Along)
_by_score = lru_cache(maxsize=1)(ByScore)
_lanes = lru_cache(maxsize=1)(Lanes)
_raised = lru_cache(maxsize=1)(Raised)


def plane_of(scene: Scene) -> Plane:
    problem, columns = scene.problem, scene.view.slice
    width = len(problem.input_names)
    if width == 1 and problem.settings.lift != "none":
        return _raised(problem, scene.rise)
    if width <= 2:
        return _fixed_plane(problem, None)
    if columns and max(columns) < width:
        return _fixed_plane(problem, columns)
    if problem.is_multiclass:
        return spread_of(problem) if scene.no_line_yet else _lanes(scene.drawn)
    return _along(scene.drawn) if problem.model.is_linear else _by_score(scene.drawn)


def viewport_of(scene: Scene, plane: Plane, rect: QRectF, axes: PlotAxes) -> Viewport:
    """The part of the plane that the flat view shows in `rect`."""
    extent = scene.view.extent or fitted_extent(plane, scene.target)
    return axes.show_range(extent, rect, _has_one_scale(plane, extent, rect))


def _has_one_scale(plane: Plane, extent: Extent, rect: QRectF) -> bool:
    """Points that were placed by hand keep one scale. Opened data rather fills the plot."""
    if not plane.holds_any_line:
        return False
    dataset, spans = plane.problem.dataset, (extent[1] - extent[0], extent[3] - extent[2])
    unnamed = dataset.feature_names == subscripted("x", dataset.feature_count)
    by_hand = unnamed and max(map(abs, plane.fit())) <= 2 * HAND_REACH  # with its margins
    return suits_one_scale(extent, rect) or (by_hand and max(spans) <= _FLATTEST * min(spans))


def fitted_extent(plane: Plane, target: Target | None) -> Extent:
    """Around the points, and any target's square and handles."""
    return _fit_with_target(plane, target) if target else plane.fit()


@lru_cache(maxsize=1)
def _fit_with_target(plane: Plane, target: Target) -> Extent:
    x = np.concatenate([plane.x, target.square[:2], target.handles[::2]])
    y = np.concatenate([plane.y, target.square[2:], target.handles[1::2]])
    return extent_around(x, y, 0.06)


@lru_cache(maxsize=1)
def _fixed_plane(problem: Problem, columns: tuple[int, int] | None) -> Plane:
    if columns:
        return Slice(problem, columns)
    return Plane(problem) if problem.settings.lift == "none" else Curved(problem)
