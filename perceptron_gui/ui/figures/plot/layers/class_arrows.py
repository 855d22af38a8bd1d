"""Each class's w: in its region or, for one against the rest, standing on its own line."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import Ink, Point, Polyline
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layers.class_regions import ManyClassLayer, has_regions
from perceptron_gui.ui.figures.plot.regions import regions_of
from perceptron_gui.ui.figures.plot.side_arrow import (
    ARROW_LENGTH,
    points_along_w,
    side_arrow,
    uphill,
)
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.notation import label_title

Arrow = tuple[Point, Point]
_ABOVE_AXIS = 70  # with one feature, to stay clear of the points


class ClassArrows(ManyClassLayer):
    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        for label, arrow in _arrows(scene, flat).items():
            ink.arrow(*arrow, ink.theme.text)
            name = label_title(scene.problem.dataset, label)
            _draw_name(ink, flat, arrow, name)


def _arrows(scene: Scene, flat: Flat) -> dict[int, Arrow]:
    if not has_regions(scene, flat) or not flat.plane.straight:
        return {}
    problem, reported = scene.problem, scene.drawn.reported
    classes = problem.dataset.class_labels, reported.weights, regions_of(flat, reported.weights).won
    arrows = {}
    for label, weights, won in zip(*classes, strict=True):
        if problem.is_one_vs_rest:
            arrow = side_arrow(flat, weights)
        else:
            arrow = _in_region(flat, weights, won[0]) if won else None
        if arrow:
            arrows[label] = arrow
    return arrows


def _in_region(flat: Flat, weights: Floats, outline: Polyline) -> Arrow | None:
    a, b, _ = flat.plane.line(weights)
    middle = _centroid(outline)
    if middle is None or not (a or b):
        return None
    if flat.plane.problem.feature_count == 1:
        middle[1] -= _ABOVE_AXIS
    direction = uphill(flat, a, b)
    half = direction * (ARROW_LENGTH / 2 / math.hypot(*direction))
    return tuple(middle - half), tuple(middle + half)


def _centroid(outline: Polyline) -> Floats | None:
    """None for a region too small to stand an arrow in."""
    corners = np.array(outline)
    following = np.roll(corners, -1, axis=0)
    doubled = corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]
    if abs(doubled.sum()) < ARROW_LENGTH**2:
        return None
    return doubled @ (corners + following) / (3 * doubled.sum())


def _draw_name(ink: Ink, flat: Flat, arrow: Arrow, name: str) -> None:
    """Beyond the tip: a w, with the class's name below its right."""
    letter = "w" if points_along_w(flat) else ""
    width = ink.width(letter, 15, True) + ink.width(name, 12, True)
    direction = np.subtract(arrow[1], arrow[0]) / math.dist(*arrow)
    x, y = (arrow[1] + direction * (width / 2 + 6, 14)).tolist()
    left = min(max(x - width / 2, flat.rect.left() + 3), flat.rect.right() - width - 3)
    y = min(max(y, flat.rect.top() + 10), flat.rect.bottom() - 10)
    left += ink.text((left, y - 2), letter, 15, bold=True)
    ink.text((left, y + 2), name, 12, bold=True)
