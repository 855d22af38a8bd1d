"""The flat view's grid, numbers and names of axes. They are items, between the other layers."""

from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.plot.layer import Layer2D
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.scene import Scene


class Grid(Layer2D):
    clipped = False

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not flat.small:
            flat.axes.show_axes(flat.plane.names, flat.plane.least_x)
