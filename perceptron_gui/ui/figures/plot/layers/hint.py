"""How to begin, on a plot with no points."""

from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.scene import Scene

_LINES = (
    "Click to place a point, and right-click for the other class.",
    "Or drop a data file here, paste a table, or pick one of the Examples.",
)


class Hint(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if len(scene.problem.dataset):
            return
        area = projection.rect
        for index, line in enumerate(_LINES):
            at = area.center().x(), area.top() + area.height() / 4 + 40 * index
            ink.card(at, line, area, 17 - 2 * index, anchor=(0.5, 0.5))
