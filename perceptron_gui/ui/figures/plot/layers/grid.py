"""The flat view's grid, numbers and names of axes. They are items, between the other layers."""

from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.scene import Scene


class Grid(FlatLayer):
    clipped = False

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not flat.small:
            flat.axes.show_axes(flat.plane.names, flat.plane.least_across)
