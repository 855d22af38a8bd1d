"""The small picture of one labelling."""

import itertools

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.labellings import Labellings
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.drawing.shapes import draw_marker
from perceptron_gui.ui.figures.drawing.viewport import Viewport, extent_around
from perceptron_gui.ui.figures.plot.bands import Outlines
from perceptron_gui.ui.figures.plot.planes.features import Curved, Plane
from perceptron_gui.ui.theme import faded

_SIDE = 200  # each is worked out at this size, and scaled to its tile
_SQUARE = QRectF(0, 0, _SIDE, _SIDE)
_PADDING = 0.25
# Where the three axes of a unit box point on the paper, and where its first corner is.
_BOX_AXES = np.array([[95.0, 0], [45, -34], [0, -100]])
_BOX_CORNER = np.array([30.0, 167])


class Thumbnails:
    """Up to two features are drawn as they are, three in a box, and more in a ring."""

    def __init__(self, labellings: Labellings) -> None:
        self.labellings = labellings
        problem = labellings.problem
        points = problem.points[labellings.rows]
        self._plane: Plane | None = None
        self._edges: list[list[float]] = []
        self._boundaries: dict[int, tuple[Outlines, Outlines]] = {}
        if points.shape[1] <= 2:
            self._plane = Plane(problem) if problem.settings.lift == "none" else Curved(problem)
            self._viewport = _viewport_around(self._plane, points)
            spots = self._viewport.to_pixels(*self._plane.place(points))
        elif points.shape[1] == 3:
            spots, self._edges = _in_box(points), _box_edges()
        else:
            spots = _in_ring(len(points))
        self._spots: list[Point] = [(x, y) for x, y in spots.tolist()]
        self._radius = _radius_for(len(points))

    def draw(self, ink: Ink, index: int, tile: QRectF, current: bool) -> None:
        theme, separable = ink.theme, self.labellings.separable[index]
        ink.painter.save()
        ink.painter.translate(tile.topLeft())
        ink.painter.scale(tile.width() / _SIDE, tile.height() / _SIDE)
        pixel = _SIDE / tile.width()
        if not separable:
            ink.block(_SQUARE, theme.grid)
        elif self._plane:
            side, boundary = self._boundary(self._plane, index)
            ink.block(_SQUARE, theme.tint_of(-1))
            ink.fill(side, theme.tint_of(1))
            ink.lines(boundary, theme.text, 1.2 * pixel)
        if self._edges:
            ink.segments(self._edges, faded(theme.muted, 0.5), 0.7 * pixel)
        for spot, label in zip(self._spots, self.labellings.labels[index].tolist(), strict=True):
            draw_marker(ink, spot, label, self._radius)
        ink.painter.restore()
        ink.frame(tile, theme.grid if separable else theme.bad, 1)
        if current:
            ink.frame(tile.adjusted(-1, -1, 1, 1), theme.accent, 3)
        if not separable:
            _draw_cross(ink, tile)

    def _boundary(self, plane: Plane, index: int) -> tuple[Outlines, Outlines]:
        if index not in self._boundaries:
            weights, viewport = self.labellings.weights[index], self._viewport
            self._boundaries[index] = plane.side(weights, viewport), plane.trace(weights, viewport)
        return self._boundaries[index]


def _radius_for(count: int) -> float:
    if count <= 4:
        return 15
    return 12 if count <= 8 else 9.5


def _draw_cross(ink: Ink, tile: QRectF) -> None:
    """On the top edge, where no point can be."""
    arm = max(2.8, tile.width() / 24)
    x, y = tile.center().x(), tile.top() + arm - 2
    ink.circle((x, y), 1.6 * arm, None, fill=ink.theme.paper)
    strokes = [(x - arm, y - arm, x + arm, y + arm), (x - arm, y + arm, x + arm, y - arm)]
    ink.segments(strokes, ink.theme.bad, 0.6 * arm)


def _viewport_around(plane: Plane, points: Floats) -> Viewport:
    x, y = plane.place(points)
    if plane.problem.settings.no_bias:
        x, y = np.append(x, plane.origin[0]), np.append(y, plane.origin[1])
    padding = _PADDING if points.shape[1] == 2 else _PADDING / 2
    return Viewport(_SQUARE, extent_around(x, y, padding), one_scale=False)


def _in_box(points: Floats) -> Floats:
    spans = np.ptp(points, axis=0)
    shares = (points - points.min(axis=0)) / np.where(spans > 0, spans, 1)
    return np.asarray(_BOX_CORNER + shares @ _BOX_AXES)


def _box_edges() -> list[list[float]]:
    corners = np.array(list(itertools.product((0.0, 1.0), repeat=3)))
    spots = _in_box(corners).tolist()
    pairs = itertools.combinations(range(len(corners)), 2)
    return [spots[a] + spots[b] for a, b in pairs if (corners[a] != corners[b]).sum() == 1]


def _in_ring(count: int) -> Floats:
    angles = 2 * np.pi * (np.arange(count) + 0.5) / count
    return _SIDE * (0.5 + 0.32 * np.column_stack([np.sin(angles), -np.cos(angles)]))
