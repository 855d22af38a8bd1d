"""A card with the values of the point under the cursor."""

from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.plot.explanation import about_row
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.scene import Scene


class Hover(SharedLayer):
    on_top = True

    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        row, points = scene.hover, scene.problem.points
        if row is None or row >= len(points):
            return
        x, y = projection.place(points[[row]])[0].tolist()
        about = about_row(scene.drawn, row)
        if y < projection.rect.top() + 70:
            ink.card((x, y + 22), about, projection.rect, anchor=(0.5, 0))
        else:
            ink.card((x, y - 16), about, projection.rect, anchor=(0.5, 1))
