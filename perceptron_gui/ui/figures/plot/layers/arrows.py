"""w, standing on its line."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.layers.update_sum import sum_on_axes
from perceptron_gui.ui.figures.plot.legend import Entry, arrow_entry
from perceptron_gui.ui.figures.plot.side_arrow import draw_side_arrow, points_along_w, side_arrow
from perceptron_gui.ui.figures.scene import Scene

_NEAR = 12  # pixels


class Arrows(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        arrow = _arrow(scene, flat)
        if arrow and not _lies_on_sum(arrow, scene, flat):
            # The tip may point at the origin, where the sum begins.
            beside = sum_on_axes(scene, flat) is not None
            draw_side_arrow(
                ink, arrow, "w" if points_along_w(flat) else "+1", ink.theme.text, beside
            )

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        if not flat.plane.straight:
            return []
        entry = arrow_entry("w" if points_along_w(flat) else "to +1", scene.theme.text, 2.5)
        return [entry.only_if(_arrow(scene, flat) or sum_on_axes(scene, flat))]


def _arrow(scene: Scene, flat: Flat) -> tuple[Point, Point] | None:
    return side_arrow(flat, scene.drawn.reported.weights) if flat.plane.straight else None


def _lies_on_sum(arrow: tuple[Point, Point], scene: Scene, flat: Flat) -> bool:
    """Then the sum already shows w there, and a further head would pass for a part of it."""
    pixels = sum_on_axes(scene, flat)
    if pixels is None:
        return False
    return any(_lies_along(arrow, pixels.origin, tip) for tip in (pixels.old, pixels.new))


def _lies_along(arrow: tuple[Point, Point], start: Floats, end: Floats) -> bool:
    length = math.dist(start, end)
    if length < 2 * _NEAR:
        return False
    x, y = (end - start) / length
    along, across = ((np.array(arrow) - start) @ [[x, -y], [y, x]]).T
    return bool(np.abs(across).max() < _NEAR and along.max() > _NEAR and along.min() < length)
