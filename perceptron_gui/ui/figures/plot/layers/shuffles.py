"""The lines that the runs of the shuffling experiment end on."""

from typing import Any

from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.experiments import ShuffledRuns, chosen_experiment, shuffles_of
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_MOST_LINES, _MOST_CURVES = 200, 12


class ShuffledLines(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        wanted = scene.shows("experiment") or scene.lesson.shuffles is not None
        chosen = chosen_experiment(scene.view) == ShuffledRuns.name
        return wanted and chosen and scene.problem.model.has_one_line

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return ShuffledRuns().background_results(scene)

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        shuffles = shuffles_of(scene)
        if shuffles and flat.plane.holds_any_line:
            most = _MOST_LINES if flat.plane.straight else _MOST_CURVES
            for weights in shuffles.weights[:most]:
                ink.lines(flat.trace(weights), faded(ink.theme.muted, 0.35), 1)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        if shuffles_of(scene) and flat.plane.holds_any_line:
            return [line_entry("other orders’ lines", faded(scene.theme.muted, 0.5))]
        return []
