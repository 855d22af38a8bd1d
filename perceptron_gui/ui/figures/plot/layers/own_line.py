"""The user's own line, under the points, and the two handles that drag it, over them."""

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer, Switch
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.plot.own_line import OWN_LINE
from perceptron_gui.ui.figures.plot.side_arrow import draw_side_arrow, side_arrow
from perceptron_gui.ui.figures.scene import Scene


class OwnLineLayer(FlatLayer):
    switch = Switch(OWN_LINE, "Your own &line", "L", "your own line")

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if line := scene.own_line:
            ink.lines(flat.trace(line.weights), ink.theme.accent, 3)
            if arrow := side_arrow(flat, line.weights):
                draw_side_arrow(ink, arrow, "+1", ink.theme.accent)

    def names(self, scene: Scene, flat: Flat) -> list[Name]:
        line = scene.own_line
        return line_names("your line", scene.theme.accent, flat.trace(line.weights) if line else [])

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        line = scene.own_line
        if line is None:
            return ["Your own line needs two features."]
        count = f"Your line misclassifies {line.misclassified:,} of {len(scene.problem.train):,}."
        return [count if any(line.typed[:2]) else f"{count} With w at 0, there is no line to draw."]


class Handles(FlatLayer):
    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if line := scene.own_line:
            draw_handles(ink, flat.place(line.handles), ink.theme.accent)


def draw_handles(ink: Ink, pixels: Floats, colour: str) -> None:
    for at in pixels.tolist():
        _draw_handle(ink, at, 9, colour)


def _draw_handle(ink: Ink, at: Point, radius: float, colour: str) -> None:
    """A knob, which is neither a ring nor a hollow point."""
    ink.circle(at, radius, ink.theme.paper, 1.5, colour)
    (x, y), arm = at, radius / 2
    ink.lines([[(x - arm, y), (x + arm, y)], [(x, y - arm), (x, y + arm)]], ink.theme.paper, 1.5)
