"""Each side of the boundary in its class's tint, and why there may be only one side."""

from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.plot.explanation import why_no_line
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.scene import Scene


class Tints(FlatLayer):
    clipped = False  # they end at the axes anyway

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        weights, (negative, positive) = scene.frame.reported.weights, ink.theme.tints
        if weights[:-1].any():
            ink.block(flat.rect, negative)
            ink.fill(flat.side(weights), positive)
        elif weights[-1] < 0:
            ink.block(flat.rect, negative)
        elif weights[-1] > 0 or (scene.problem.settings.tie == "positive" and len(flat.plane.x)):
            ink.block(flat.rect, positive)

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        if not len(scene.problem.train):
            return []
        if missing := why_no_line(scene):
            return [missing]
        if not flat.trace(scene.frame.reported.weights):
            return ["The boundary lies outside this view."]
        return []
