"""Each side of the boundary in its class's tint, and why there may be only one side."""

from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.plot.bands import Outlines
from perceptron_gui.ui.figures.plot.explanation import why_no_line
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.layers.probability import is_shaded
from perceptron_gui.ui.figures.scene import Scene


class Tints(FlatLayer):
    clipped = False  # they end at the axes anyway

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not _tinted(scene):
            return
        weights = (scene.own_line or scene.drawn.reported).weights
        if weights[:-1].any():
            tint_sides(ink, flat, flat.side(weights))
        else:
            tint_by_bias(ink, scene, flat, weights[-1])

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        if not len(scene.problem.train) or scene.no_line_yet:
            return []
        if missing := why_no_line(scene):
            return [missing]
        if not flat.trace(scene.drawn.reported.weights):
            return ["The boundary lies outside this view."]
        return []


def tint_sides(ink: Ink, flat: Flat, positive_side: Outlines) -> None:
    ink.block(flat.rect, ink.theme.tint_of(-1))
    ink.fill(positive_side, ink.theme.tint_of(1), smooth=False)


def tint_by_bias(ink: Ink, scene: Scene, flat: Flat, bias: float) -> None:
    """With no boundary, every score is the bias."""
    negative = bias < 0 or (bias == 0 and scene.problem.settings.tie == "negative")
    ink.block(flat.rect, ink.theme.tint_of(-1 if negative else 1))


def _tinted(scene: Scene) -> bool:
    """The tints go with the rings: they are the user's own line's, while that is shown."""
    if is_shaded(scene) or (scene.no_line_yet and not scene.own_line):
        return False
    weights = (scene.own_line or scene.drawn.reported).weights
    return bool(weights.any()) or scene.problem.settings.tie != "mistake"
