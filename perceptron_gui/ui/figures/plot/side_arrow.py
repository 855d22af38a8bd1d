"""The short arrow that stands on a line and points into its +1 side."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import CENTRE, Colour, Ink, Point
from perceptron_gui.ui.figures.plot.flat import Flat

ARROW_LENGTH = 52
_ROOM = 72  # for the arrow and its name


def side_arrow(flat: Flat, weights: Floats) -> tuple[Point, Point] | None:
    """Its foot and its tip, if the line is in view. On the screen it is square to the line.

    The foot is the line's point nearest the origin or, failing room there, the view's middle.
    """
    viewport, rect = flat.viewport, flat.rect
    a, b, c = flat.plane.line(weights)
    ends = [complex(*end) for end in viewport.split(a, b, c)[1]]  # as x + iy, to add and scale
    if len(ends) != 2 or ends[0] == ends[1]:
        return None
    start, along = ends[0], ends[1] - ends[0]
    normal = complex(*uphill(flat, a, b))
    normal /= abs(normal)

    def nearest(to: complex) -> complex:
        return start + along * min(max(((to - start) / along).real, 0), 1)

    origin = complex(*viewport.to_pixels(*flat.plane.origin))
    foot, inner = nearest(origin), rect.adjusted(10, 10, -10, -10)
    if not all(inner.contains(at.real, at.imag) for at in (origin, foot, foot + _ROOM * normal)):
        foot = nearest(complex(rect.center().x(), rect.center().y()))
    tip = foot + ARROW_LENGTH * normal
    return (foot.real, foot.imag), (tip.real, tip.imag)


def points_along_w(flat: Flat) -> bool:
    """Axes of different scales bend w's direction, and a slice has only a part of it."""
    plane = flat.plane
    if not plane.holds_any_line or plane.problem.feature_count == 1:
        return True
    return flat.viewport.one_scale and plane.problem.feature_count == 2


def uphill(flat: Flat, a: float, b: float) -> Floats:
    """The way on the screen in which a·x + b·y grows fastest. Its length means nothing."""
    return np.array([a, -b]) / max(abs(a), abs(b)) * flat.viewport.pixel


def draw_side_arrow(
    ink: Ink, arrow: tuple[Point, Point], name: str, colour: Colour, beside: bool = False
) -> None:
    """The name goes beyond the tip, or else `beside` the shaft."""
    foot, tip = arrow
    ink.arrow(foot, tip, colour)
    direction = np.subtract(tip, foot) / math.dist(foot, tip)
    named = np.array(tip)
    if beside:
        named, direction = np.mean(arrow, axis=0), direction[::-1] * (1, -1)
    gap = np.abs(direction) @ (ink.width(name, 15, True) / 2, 7) + 5
    ink.text(tuple(named + gap * direction), name, 15, colour, CENTRE, bold=True)
