"""Too many points for shapes, as an image in which the misclassified stand out."""

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.legend import Entry, Group
from perceptron_gui.ui.figures.scene import Scene


class Density(FlatLayer):
    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if flat.cells:
            ink.image(flat.cells.rect, flat.cells.image(scene.ringed))

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        entry = Entry(scene.ring_meaning, Group.POINTS, _draw_sample)
        return [entry.only_if(scene.ringed is not None)] if flat.dense else []


def _draw_sample(ink: Ink, at: Point) -> None:
    for index, colour in enumerate(ink.theme.strong):
        ink.block(QRectF(at[0] + 1 + 7 * index, at[1] - 6, 7, 12), colour)
