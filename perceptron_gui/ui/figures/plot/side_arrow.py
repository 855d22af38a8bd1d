"""The short arrow that stands on a line and points into its +1 side."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.painter import CENTRE, Colour, Painter, Point
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D

ARROW_LENGTH = 48
_FEET = np.linspace(0.1, 0.9, 17)  # as shares of the line
_HOME = 0.25, 0.4  # as shares of the plot. The arrow keeps near it, so that it moves little.
_REACHES = np.array([0, 24, 48, 64])  # along the arrow, and on to its name
_ROOM_ENOUGH, _MOST_AVOIDED = 28, 400
_CARD_WIDTH, _CARD_HEIGHT = 210, 90  # the part of a corner that the legend or a note may cover


def side_arrow(
    flat: Projection2D, weights: Floats, near: Floats | None = None
) -> tuple[Point, Point] | None:
    """Its foot and its tip, if the line is in view. On the screen it is square to the line.

    The foot is as `near` a pixel as it can be, or else where there is room.
    """
    chord = chord_of(flat, weights)
    if chord is None:
        return None
    start, along, normal = chord
    if near is None:
        foot = _clear_foot(flat, *chord)
    else:
        foot = start + along * min(max(((complex(*near) - start) / along).real, 0), 1)
    tip = foot + ARROW_LENGTH * normal
    return (foot.real, foot.imag), (tip.real, tip.imag)


def _clear_foot(flat: Projection2D, start: complex, along: complex, normal: complex) -> complex:
    """Where on the line its arrow keeps clear of the points, the origin and the corners."""
    rect, feet = flat.rect, start + along * _FEET
    home = complex(rect.left() + _HOME[0] * rect.width(), rect.top() + _HOME[1] * rect.height())
    feet = feet[np.abs(feet - home).argsort()]
    places = feet[:, None] + normal * _REACHES
    origin = complex(*flat.viewport.to_pixels(*flat.plane.origin))
    avoided = np.append(flat.spots[:_MOST_AVOIDED] @ [1, 1j], origin)
    x, y = places.real, places.imag
    to_sides = np.minimum(x - rect.left(), rect.right() - x)
    to_ends = np.minimum(y - rect.top(), rect.bottom() - y)
    to_points = np.abs(places[..., None] - avoided).min(axis=2)
    room = np.min([to_points, to_sides, to_ends], axis=0)
    in_corner = (to_sides < _CARD_WIDTH) & (to_ends < _CARD_HEIGHT)
    room = np.where(in_corner, np.minimum(room, _ROOM_ENOUGH / 2), room).min(axis=1)
    return complex(feet[np.minimum(room, _ROOM_ENOUGH).argmax()])


def chord_of(flat: Projection2D, weights: Floats) -> tuple[complex, complex, complex] | None:
    """The line's start, the way to its end, and its unit normal. Each is in pixels, as x + iy."""
    a, b, c = flat.plane.line(weights)
    ends = [complex(*end) for end in flat.viewport.split(a, b, c)[1]]
    if len(ends) != 2 or ends[0] == ends[1]:
        return None
    normal = complex(*uphill(flat, a, b))
    normal /= abs(normal)
    return ends[0], ends[1] - ends[0], normal


def points_along_w(flat: Projection2D) -> bool:
    """Axes of different scales bend w's direction, and a slice has only a part of it."""
    plane = flat.plane
    if not plane.holds_any_line or plane.problem.feature_count == 1:
        return True
    return flat.viewport.one_scale and plane.problem.feature_count == 2


def uphill(flat: Projection2D, a: float, b: float) -> Floats:
    """The way on the screen in which a·x + b·y grows fastest. Its length means nothing."""
    return np.array([a, -b]) / max(abs(a), abs(b)) * flat.viewport.pixel


def draw_side_arrow(
    painter: Painter, arrow: tuple[Point, Point], name: str, colour: Colour
) -> None:
    """The name goes beyond the tip."""
    foot, tip = arrow
    painter.arrow(foot, tip, colour)
    direction = np.subtract(tip, foot) / math.dist(foot, tip)
    gap = np.abs(direction) @ (painter.width(name, 15, True) / 2, 7) + 5
    painter.text(tuple(tip + gap * direction), name, 15, colour, CENTRE, bold=True)
