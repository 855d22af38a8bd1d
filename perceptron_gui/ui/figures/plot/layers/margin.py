"""The band around the working boundary that the points must leave."""

from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.levels import level_of
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import number

_OPACITY = 0.13


class MarginBand(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.is_perceptron and scene.problem.settings.margin > 0

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if model := _model(scene, flat):
            margin, colour = scene.problem.settings.margin, ink.theme.muted
            low, high = (level_of(flat, model, level) for level in (-margin, margin))
            ink.fill(low.above + high.above, faded(colour, _OPACITY), smooth=False)
            ink.lines(low.lines + high.lines, colour, 1)

    def names(self, scene: Scene, flat: Flat) -> list[Name]:
        model, margin = _model(scene, flat), scene.problem.settings.margin
        edge = level_of(flat, model, margin).lines if model else []
        return line_names(f"margin: z = {number(margin)}", scene.theme.muted, edge)


def _model(scene: Scene, flat: Flat) -> Classifier | None:
    """The working weights decide on updates. A view along another line can't show them."""
    if scene.no_line_yet:
        return None
    if flat.plane.holds_any_line:
        return scene.drawn.working
    return scene.drawn.reported if scene.problem.settings.rule == "classic" else None
