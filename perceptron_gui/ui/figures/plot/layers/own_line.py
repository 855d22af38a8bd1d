"""The user's own line, under the points, and the two handles that drag it, over them."""

from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer, Switch
from perceptron_gui.ui.figures.plot.own_line import handles_of, own_line_of
from perceptron_gui.ui.figures.scene import Scene


class OwnLine(FlatLayer):
    switch = Switch("own-line", "Your own &line", "L", "your own line")

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if line := own_line_of(scene.problem, scene.view.own_line):
            ink.lines(flat.trace(line.weights), ink.theme.accent, 3)

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        line = own_line_of(scene.problem, scene.view.own_line)
        if line is None:
            return ["Your own line needs two features, and two handles apart."]
        return [f"Your line misclassifies {line.misclassified:,} of {len(scene.problem.train):,}."]


class Handles(FlatLayer):
    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if scene.shows("own-line") and flat.plane.editable:
            for at in flat.place(handles_of(scene.problem, scene.view.own_line)).tolist():
                ink.circle(at, 9, ink.theme.accent, 3, ink.theme.paper)
