"""Where each of many classes scores highest, as outlines in pixels."""

from functools import lru_cache
from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.lifts import lifted
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.ui.figures.ink import Point
from perceptron_gui.ui.figures.plot.flat import Flat

Outlines = list[list[Point]]  # one that lies inside another is a hole
_NODE_PIXELS = 5


class Polygons:
    """The view, cut by the line on which each two classes tie. `weights` has a row for each."""

    def __init__(self, flat: Flat, weights: Floats) -> None:
        self._viewport = flat.viewport
        self._lines = np.array([flat.plane.line(row) for row in weights])
        self.won = [self._won_by(index) for index in range(len(weights))]

    def borders(self) -> Outlines:
        """The sides that don't run along the view's edge, each once."""
        (left, top), _, (right, bottom), _ = self._viewport.corners
        sides = {}
        for (outline,) in filter(None, self.won):
            for start, end in zip(outline, outline[1:] + outline[:1], strict=True):
                x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
                if min(x - left, right - x, y - top, bottom - y) > 1e-6:
                    sides[round(x, 3), round(y, 3)] = [start, end]
        return list(sides.values())

    def unclaimed(self) -> Outlines:
        """Where no score is above 0."""
        return self._where_none_below_0(-self._lines)

    def contested(self) -> Outlines:
        """Where several are: the view, less the parts that none or just one claims."""
        outlines = [self._viewport.corners, *self.unclaimed()]
        for index, line in enumerate(self._lines):
            if line.any():
                others = np.delete(self._lines, index, axis=0)
                outlines += self._where_none_below_0(np.vstack([line, -others]))
        return outlines

    def _won_by(self, index: int) -> Outlines:
        leads = self._lines[index] - self._lines
        if not leads[:index].any(axis=1).all():
            return []  # an earlier class ties everywhere, and the first is predicted
        return self._where_none_below_0(leads)

    def _where_none_below_0(self, lines: Floats) -> Outlines:
        outline = self._viewport.corners
        for a, b, c in lines.tolist():
            if a or b or c:
                outline = self._viewport.split(a, b, c, outline)[0]
        return [outline] if outline else []


class Curves:
    """As `Polygons`, for lifted features. A curve is traced where a class's lead passes 0."""

    def __init__(self, flat: Flat, weights: Floats) -> None:
        self._x, self._y, features = _nodes(flat)
        unit = weights / (np.abs(weights).max() or 1)
        _, firsts = np.unique(unit + 0.0, axis=0, return_index=True)
        scores = unit[:, :-1] @ features + unit[:, -1:]
        self._best, self._second = _two_highest(scores)
        best, second = _two_highest(scores[firsts])  # of equal classes, the first is predicted
        self._leads = {
            index: self._contours(scores[index] - np.where(scores[index] == best, second, best))
            for index in firsts.tolist()
        }
        self.won = [
            _above_0(self._leads[index]) if index in self._leads else []
            for index in range(len(weights))
        ]

    def borders(self) -> Outlines:
        return [line.tolist() for lead in self._leads.values() for line in lead.lines(0.0)]

    def unclaimed(self) -> Outlines:
        return _above_0(self._contours(np.where(self._best, -self._best, 1e-300)))

    def contested(self) -> Outlines:
        return _above_0(self._contours(self._second))

    def _contours(self, values: Floats) -> Any:
        from contourpy import contour_generator

        return contour_generator(self._x, self._y, values.reshape(self._x.shape))


Regions = Polygons | Curves


def regions_of(flat: Flat, weights: Floats) -> Regions:
    return Polygons(flat, weights) if flat.plane.straight else Curves(flat, weights)


@lru_cache(maxsize=3)
def regions_for(flat: Flat, classifier: Classifier) -> Regions:
    """Several layers ask for the same ones in each frame."""
    return regions_of(flat, classifier.weights)


@lru_cache(maxsize=1)
def _nodes(flat: Flat) -> tuple[Floats, Floats, Floats]:
    """The x and y of a grid of pixels, and a column of features for each."""
    (left, top), _, (right, bottom), _ = flat.viewport.corners
    x, y = np.meshgrid(
        np.linspace(left, right, int((right - left) / _NODE_PIXELS) + 2),
        np.linspace(top, bottom, int((bottom - top) / _NODE_PIXELS) + 2),
    )
    problem = flat.plane.problem
    points = np.column_stack(flat.viewport.to_data(x.ravel(), y.ravel()))
    features = lifted(points[:, : len(problem.input_names)], problem.settings.lift)
    return x, y, np.ascontiguousarray(features.T)


def _two_highest(scores: Floats) -> tuple[Floats, Floats]:
    best, second = scores[0], np.full(scores.shape[1], -1e300)
    for row in scores[1:]:
        best, second = np.maximum(best, row), np.maximum(second, np.minimum(best, row))
    return best, second


def _above_0(contours: Any) -> Outlines:
    areas, offsets = contours.filled(0.0, np.inf)
    return [
        outline.tolist()
        for area, starts in zip(areas, offsets, strict=True)
        for outline in np.split(area, starts[1:-1])
    ]
