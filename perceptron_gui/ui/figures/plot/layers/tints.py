"""Each side of the boundary in its class's tint, and why there may be only one side."""

from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.plot.explanation import why_no_line
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.layers.probability import is_shaded
from perceptron_gui.ui.figures.plot.legend import Entry, area_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded


class Tints(FlatLayer):
    clipped = False  # they end at the axes anyway

    def applies(self, scene: Scene) -> bool:
        return scene.problem.has_one_line

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not _tinted(scene):
            return
        weights = (scene.own_line or scene.frame.reported).weights
        negative, positive = ink.theme.tints
        if weights[:-1].any():
            ink.block(flat.rect, negative)
            ink.fill(flat.side(weights), positive, smooth=False)
        elif weights[-1] < 0 or (weights[-1] == 0 and scene.problem.settings.tie == "negative"):
            ink.block(flat.rect, negative)
        else:
            ink.block(flat.rect, positive)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        looks = [(tint, faded(scene.theme.muted, 0.4)) for tint in scene.theme.tints]
        text = "your line’s sides" if scene.own_line else "predicted class"
        return [area_entry(text, *looks).only_if(_tinted(scene))]

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        if not len(scene.problem.train) or scene.no_line_yet:
            return []
        if missing := why_no_line(scene):
            return [missing]
        if not flat.trace(scene.frame.reported.weights):
            return ["The boundary lies outside this view."]
        return []


def _tinted(scene: Scene) -> bool:
    """The tints go with the rings: they are the user's own line's, while that is shown."""
    if is_shaded(scene) or (scene.no_line_yet and not scene.own_line):
        return False
    weights = (scene.own_line or scene.frame.reported).weights
    return bool(weights.any()) or scene.problem.settings.tie != "mistake"
