"""Too many points for shapes, as an image in which the misclassified stand out."""

from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.plot.emphasis import point_opacity
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.legend import Entry, area_entry
from perceptron_gui.ui.figures.scene import Scene


class Density(FlatLayer):
    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if flat.cells:
            with ink.dimmed(point_opacity(scene)):
                ink.image(flat.cells.rect, flat.cells.image(scene.ringed))

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        is_marked = flat.dense and scene.ringed is not None
        return [area_entry(scene.ring_meaning, *scene.theme.strong)] if is_marked else []
