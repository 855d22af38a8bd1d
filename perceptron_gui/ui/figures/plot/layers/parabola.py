"""The parabola that one feature is lifted onto, and the thresholds that the line makes there."""

import math

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.painter import DOTTED, Painter
from perceptron_gui.ui.figures.plot.layer import Layer2D
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import rounded

_KNOTS = 81
_MOST_STEMS = 150


class LiftedLayer(Layer2D):
    def applies(self, scene: Scene) -> bool:
        return len(scene.problem.input_names) == 1 and scene.problem.settings.lift != "none"


class Parabola(LiftedLayer):
    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        left, right, _, top = flat.viewport.extent
        if scene.rise == 1:  # no further than where it leaves the view, which keeps it smooth
            reach = 1.05 * math.sqrt(max(top, 0))
            left, right = max(left, -reach), min(right, reach)
        knots = flat.place(np.linspace(left, right, _KNOTS)[:, None])
        painter.lines([knots.tolist()], faded(painter.theme.muted, 0.6), 1)
        if not flat.dense and len(flat.spots) <= _MOST_STEMS:
            floor = flat.viewport.to_pixels(0, 0)[1]
            stems = [(x, floor, x, y) for x, y in flat.spots.tolist()]
            painter.segments(stems, faded(painter.theme.muted, 0.35), 1)


class Thresholds(LiftedLayer):
    """Where the line meets the parabola, brought down to the axis, in the classes' colours."""

    gives_answer = True

    def applies(self, scene: Scene) -> bool:
        return super().applies(scene) and scene.problem.model.has_one_line

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        weights, theme, viewport = scene.drawn.reported.weights, painter.theme, flat.viewport
        if not weights.any():
            return
        thresholds, (left, right, _, _) = _in_view(weights, flat), viewport.extent
        ends = np.array([left, *thresholds, right])
        pixels = viewport.to_pixels(ends, np.zeros(len(ends))).tolist()
        labels = scene.drawn.reported.classes((ends[:-1, None] + ends[1:, None]) / 2)
        for index, label in enumerate(labels.tolist()):
            painter.lines([pixels[index : index + 2]], faded(theme.of(label), 0.7), 5)
        for index, (value, (x, y)) in enumerate(zip(thresholds, pixels[1:-1], strict=True)):
            meeting = flat.place(np.array([[value]]))[0].tolist()
            painter.lines([[meeting, (x, y)]], theme.text, 1.5, DOTTED)
            painter.lines([[(x, y - 8), (x, y + 8)]], theme.text, 3)
            # The first of two is named to its left, so that close ones stay apart.
            anchor = (1 if index < len(thresholds) - 1 else 0), 0
            painter.card(
                (x, y + 10), f"threshold {rounded(value, 3)}", flat.rect, 12, anchor=anchor
            )


def _in_view(weights: Floats, flat: Projection2D) -> list[float]:
    """The x at which w₁·x + w₂·x² + b is 0, in order."""
    if not 0 < np.abs(weights).max() < math.inf:
        return []
    linear, square, bias = (weights / np.abs(weights).max()).tolist()
    discriminant = linear * linear - 4 * square * bias
    if discriminant < 0:
        return []
    half = -(linear + math.copysign(math.sqrt(discriminant), linear)) / 2  # nothing cancels
    roots = {top / bottom + 0.0 for top, bottom in ((half, square), (bias, half)) if bottom}
    left, right, _, _ = flat.viewport.extent
    return sorted(root for root in roots if left < root < right)
