"""Points as shapes, one for each class: hollow if held out, and ringed if misclassified."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QTransform

from perceptron_gui.learning.data.dataset import Floats, Mask, Rows
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures import crowds
from perceptron_gui.ui.figures.ink import Ink, Point
from perceptron_gui.ui.theme import Theme

RING = 0  # a shape beside the classes' labels
_MOST_DRAWN_SINGLY = 40
_RING_CROWD = 30


def _around(*radii: float, times: int, turn: float = 0) -> list[Point]:
    """Corners evenly around the middle, from the top, at these distances in turn."""
    step = math.tau / (len(radii) * times)
    angles = [math.radians(turn) + step * index for index in range(len(radii) * times)]
    pairs = zip(radii * times, angles, strict=True)
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for radius, angle in pairs]


def _cross(turn: float) -> list[Point]:
    arm = [complex(-0.4, -1.15), complex(0.4, -1.15), complex(0.4, -0.4)]
    corners = [corner * 1j ** (quarter + turn / 90) for quarter in range(4) for corner in arm]
    return [(corner.real, corner.imag) for corner in corners]


# Class −1 is a square and +1 a disc. These are the further classes, at a radius of 1.
_OUTLINES: dict[int, list[Point]] = {
    2: _around(1.35, times=3),
    3: _around(1.3, 0.95, times=2),
    4: _cross(0),
    5: _around(1.35, times=3, turn=180),
    6: _around(1.4, 0.62, times=5),
    7: _cross(45),
    8: [(-1, -1), (1, -1), (0.25, 0), (1, 1), (-1, 1), (-0.25, 0)],
    9: [(-1.25, -0.55), (1.25, -0.55), (1.25, 0.55), (-1.25, 0.55)],
}
_SQUARE = 0.92  # half its side, at a radius of 1
_REACH = 1.45  # of the furthest corner


class Markers(NamedTuple):
    """Rows of the dataset that are drawn as shapes, and where.

    `scales`, if given, multiplies the radius of each row of the dataset.
    """

    rows: Rows
    pixels: Floats
    radius: float
    scales: Floats | None = None
    among_many: bool = False  # as one size of several

    def radius_of(self, row: int) -> float:
        return self.radius if self.scales is None else self.radius * float(self.scales[row])

    def by_size(self) -> list["Markers"]:
        """In sets of one radius, largest first. Many are rounded, so as to share their images."""
        if self.scales is None:
            return [self]
        radii = self.radius * self.scales[self.rows]
        many = len(radii) > _MOST_DRAWN_SINGLY
        if many:
            radii = np.round(2 * radii) / 2
        return [
            Markers(self.rows[radii == radius], self.pixels[radii == radius], radius, None, many)
            for radius in np.unique(radii)[::-1].tolist()
        ]


def radius_for(count: int) -> float:
    return 8.0 if count <= 12 else 6.0 if count <= 150 else 4.5 if count <= 600 else 3.0


def ring_radius(radius: float) -> float:
    return 1.7 * radius + 0.5


def _ring_width(radius: float) -> float:
    return 0.4 + radius / 4.6


def _look(theme: Theme, label: int, radius: float, hollow: bool) -> tuple[float, str, float, str]:
    """The radius, the edge's colour and width, and the fill."""
    if hollow:
        return radius * 0.85, theme.of(label), radius / 3, theme.paper
    return radius, theme.paper, radius / 7, theme.of(label)


def draw_marker(ink: Ink, at: Point, shape: int, radius: float, hollow: bool = False) -> None:
    theme = ink.theme
    if shape == RING:
        ink.circle(at, ring_radius(radius), theme.text, _ring_width(radius))
        return
    radius, edge, width, fill = _look(theme, shape, radius, hollow)
    if shape in _OUTLINES:
        corners = [(at[0] + radius * x, at[1] + radius * y) for x, y in _OUTLINES[shape]]
        ink.shape(corners, edge, 0.75 * width, fill)
    elif shape > 0:
        ink.circle(at, radius, edge, width, fill)
    else:
        ink.square(at, radius * _SQUARE, edge, width, fill)


def draw_points(ink: Ink, markers: Markers, problem: Problem) -> None:
    """Squares go first, so that a point with both labels shows both."""
    for same_size in markers.by_size():
        _draw_shapes(ink, same_size, problem)


def _draw_shapes(ink: Ink, markers: Markers, problem: Problem) -> None:
    labels, held_out = problem.dataset.labels[markers.rows], problem.held_out
    hollow = np.zeros(len(labels), bool) if held_out is None else held_out[markers.rows]
    for label in problem.dataset.class_labels:
        for is_hollow in (False, True):
            _stamp(ink, markers, (labels == label) & (hollow == is_hollow), label, is_hollow)


def draw_rings(ink: Ink, markers: Markers, ringed: Mask | None) -> None:
    """`ringed` is over all the rows of the dataset."""
    if ringed is not None:
        for same_size in markers.by_size():
            _stamp(ink, same_size, ringed[same_size.rows], RING, False)


def is_crowd(markers: Markers, ringed: Mask | None) -> bool:
    return ringed is not None and int(ringed[markers.rows].sum()) > _RING_CROWD


def _stamp(ink: Ink, markers: Markers, chosen: Mask, shape: int, hollow: bool) -> None:
    pixels, painter = markers.pixels[chosen], ink.painter
    on_paper = ink.vector and painter.paintEngine().type() == QPaintEngine.Type.Pdf
    if on_paper and len(pixels) > _MOST_DRAWN_SINGLY and shape not in _OUTLINES:
        _draw_crowd(ink, pixels, shape, markers.radius, hollow)
        return
    few = len(markers.rows) <= _MOST_DRAWN_SINGLY and not markers.among_many
    if ink.vector or few or not len(pixels):
        for at in pixels.tolist():
            draw_marker(ink, at, shape, markers.radius, hollow)
        return
    zoom, ratio = painter.worldTransform().m11(), painter.device().devicePixelRatioF()
    sprite = _sprite(ink.theme, shape, markers.radius, hollow, zoom * ratio)
    corners = np.rint(pixels * zoom * ratio - sprite.width() / 2).astype(int).tolist()
    painter.save()
    shift = painter.worldTransform().dx(), painter.worldTransform().dy()
    painter.setWorldTransform(QTransform(1 / ratio, 0, 0, 1 / ratio, *shift))
    for x, y in corners:
        painter.drawImage(x, y, sprite)
    painter.restore()


def _draw_crowd(ink: Ink, pixels: Floats, shape: int, radius: float, hollow: bool) -> None:
    if shape == RING:
        crowds.draw_circles(ink, pixels, ring_radius(radius), ink.theme.text, _ring_width(radius))
        return
    radius, edge, width, fill = _look(ink.theme, shape, radius, hollow)
    if shape > 0:
        crowds.draw_discs(ink, pixels, radius, edge, width, fill)
    else:
        crowds.draw_squares(ink, pixels, radius * _SQUARE, edge, width, fill)


@lru_cache(maxsize=128)
def _sprite(theme: Theme, shape: int, radius: float, hollow: bool, zoom: float) -> QImage:
    reach = _REACH * radius if shape in _OUTLINES else radius
    half = math.ceil(((ring_radius(radius) if shape == RING else reach) + 1.5) * zoom)
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.translate(half, half)
        painter.scale(zoom, zoom)
        draw_marker(Ink(painter, theme), (0, 0), shape, radius, hollow)
    return image
