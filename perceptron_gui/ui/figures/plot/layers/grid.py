"""The flat view's grid, numbers and names of axes."""

from perceptron_gui.ui.figures.drawing.axes import draw_axes
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.scene import Scene


class Grid(FlatLayer):
    clipped = False

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not flat.small:
            draw_axes(ink, flat.viewport, flat.plane.names, flat.plane.least_across)
