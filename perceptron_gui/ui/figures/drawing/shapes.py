"""How one point looks: a shape for each class, hollow if held out, and ringed if misclassified."""

import cmath
import math
from typing import NamedTuple

from perceptron_gui.ui.figures.drawing.painter import Colour, Painter, Point
from perceptron_gui.ui.theme import Theme

RING = 0  # a shape beside the classes' labels


def _around(*radii: float, times: int, turn: float = 0) -> list[Point]:
    """Corners evenly around the middle, from the top, at these distances in turn."""
    step = math.tau / (len(radii) * times)
    angles = [math.radians(turn) + step * index for index in range(len(radii) * times)]
    pairs = zip(radii * times, angles, strict=True)
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for radius, angle in pairs]


def _cross(turn: float) -> list[Point]:
    """One arm, turned four ways."""
    arm = [complex(-0.4, -1.15), complex(0.4, -1.15), complex(0.4, -0.4)]
    turns = [cmath.rect(1, math.radians(turn + angle)) for angle in (0, 90, 180, 270)]
    corners = [corner * by for by in turns for corner in arm]
    return [(corner.real, corner.imag) for corner in corners]


# Class −1 is a square and +1 a disc. These are the further classes, at a radius of 1.
OUTLINES: dict[int, list[Point]] = {
    2: _around(1.35, times=3),
    3: _around(1.3, 0.95, times=2),
    4: _cross(0),
    5: _around(1.35, times=3, turn=180),
    6: _around(1.4, 0.62, times=5),
    7: _cross(45),
    8: [(-1, -1), (1, -1), (0.25, 0), (1, 1), (-1, 1), (-0.25, 0)],
    9: [(-1.25, -0.55), (1.25, -0.55), (1.25, 0.55), (-1.25, 0.55)],
}
SQUARE = 0.92  # half its side, at a radius of 1
_FURTHEST_CORNER = 1.45


class Look(NamedTuple):
    radius: float
    edge: Colour
    edge_width: float
    fill: Colour | None


def ring_radius(radius: float) -> float:
    return 1.9 * radius + 0.5


def reach_of(shape: int, radius: float) -> float:
    """How far from its middle the shape goes, without its edge."""
    if shape == RING:
        return ring_radius(radius)
    return _FURTHEST_CORNER * radius if shape in OUTLINES else radius


def look_of(theme: Theme, shape: int, radius: float, hollow: bool) -> Look:
    if shape == RING:
        return Look(ring_radius(radius), theme.muted, min(0.4 + radius / 5.5, 1.8), None)
    if hollow:
        return Look(radius * 0.85, theme.of(shape), radius / 3, theme.paper)
    return Look(radius, theme.paper, radius / 7, theme.of(shape))


def draw_marker(
    painter: Painter, at: Point, shape: int, radius: float, hollow: bool = False
) -> None:
    radius, edge, width, fill = look_of(painter.theme, shape, radius, hollow)
    if shape in OUTLINES:
        corners = [(at[0] + radius * x, at[1] + radius * y) for x, y in OUTLINES[shape]]
        painter.shape(corners, edge, 0.75 * width, fill)
    elif shape < 0:
        painter.square(at, radius * SQUARE, edge, width, fill)
    else:
        painter.circle(at, radius, edge, width, fill)
