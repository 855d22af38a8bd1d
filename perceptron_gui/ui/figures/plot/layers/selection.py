"""A halo around each selected point."""

from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.markers import ring_radius
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_MOST_SELECTED = 500


class Selection(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        points, rows = scene.problem.points, scene.selection[:_MOST_SELECTED]
        if len(rows := rows[rows < len(points)]):
            for at in projection.place(points[rows]).tolist():
                ink.circle(at, ring_radius(projection.radius) + 3, faded(ink.theme.accent, 0.6), 4)
