"""Where the line has been: its last few places, or the updates of an epoch that went nowhere."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import DASHED, Ink
from perceptron_gui.ui.figures.plot.explanation import round_trip_notes
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_MOST_LINES, _MOST_CURVES = 5, 1


class Trail(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not flat.plane.holds_any_line:
            return
        _draw_round_trip(ink, _round_trip(scene), flat)
        for age, weights in enumerate(_earlier(scene, flat)):
            ink.lines(flat.trace(weights), faded(ink.theme.text, 0.36 * 0.62**age), 1)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        if not flat.plane.holds_any_line:
            return []
        if len(_round_trip(scene)):
            return [line_entry("earlier", scene.theme.accent, DASHED)]
        entry = line_entry("earlier", faded(scene.theme.text, 0.36), width=1)
        return [entry.only_if(_earlier(scene, flat)[:, :-1].any())]

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        return round_trip_notes(scene)


def _round_trip(scene: Scene) -> Floats:
    stops = scene.frame.round_trip
    return stops if scene.view.unit == "epoch" else stops[:0]


def _earlier(scene: Scene, flat: Flat) -> Floats:
    """The weights of the thin lines, newest first."""
    earlier = scene.frame.trail.weights[::-1]
    if scene.frame.stopped == "converged" or len(_round_trip(scene)):
        return earlier[:0]
    if scene.update:
        earlier = earlier[1:]  # the latest is drawn as the line before the update
    return earlier[: _MOST_LINES if flat.plane.straight else _MOST_CURVES]


def _draw_round_trip(ink: Ink, stops: Floats, flat: Flat) -> None:
    """Nothing else would show that this epoch did anything."""
    for count, weights in enumerate(stops, 1):
        lines = flat.trace(weights)
        ink.lines(lines, ink.theme.accent, 2, DASHED)
        if lines:
            ends = sorted([lines[0][0], lines[0][-1]], key=lambda end: (round(end[1]), -end[0]))
            at = np.average(
                np.array(ends), axis=0, weights=(0.95 - 0.05 * count, 0.05 + 0.05 * count)
            )
            ink.card(tuple(at), f"update {count}", flat.rect, 12, ink.theme.accent, (0.5, 0.5))
