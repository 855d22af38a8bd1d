"""Logistic regression's probability of class +1, as bands of a tenth each."""

import math
from itertools import pairwise

from perceptron_gui.ui.figures.drawing.ink import Colour, Ink, Polyline
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.levels import level_of
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import Theme, faded

_BANDS = 10
# The scores at which the probability is 0.1, 0.2, … 0.9.
_EDGES = [math.log(count / (_BANDS - count)) for count in range(1, _BANDS)]
_DEEPEST = 0.3


class Probability(FlatLayer):
    """It takes the place of the two tints."""

    def applies(self, scene: Scene) -> bool:
        return scene.problem.gives_probability

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not is_shaded(scene):
            return
        above = [level_of(flat, scene.drawn.reported, edge).above for edge in _EDGES]
        whole: list[Polyline] = [flat.viewport.corners]
        for band, (low, high) in enumerate(pairwise([whole, *above, []])):
            ink.fill(low + high, _shade(ink.theme, band), smooth=False)
        for edge in _EDGES[0], _EDGES[-1]:  # the two that are named
            ink.lines(level_of(flat, scene.drawn.reported, edge).lines, ink.theme.muted, 0.7)

    def names(self, scene: Scene, flat: Flat) -> list[Name]:
        names = []
        for edge, chance in (_EDGES[-1], "0.9"), (_EDGES[0], "0.1"):
            lines = level_of(flat, scene.drawn.reported, edge).lines if is_shaded(scene) else []
            names += line_names(f"P(+1) = {chance}", scene.theme.text, lines)
        return names


def is_shaded(scene: Scene) -> bool:
    if not scene.problem.gives_probability or scene.own_line:
        return False
    return bool(scene.drawn.reported.weights.any())


def _shade(theme: Theme, band: int) -> Colour:
    lean = 2 * (band + 0.5) / _BANDS - 1
    return faded(theme.of(1 if lean > 0 else -1), _DEEPEST * abs(lean))
