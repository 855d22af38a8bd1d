"""A spotlight on the point that is being visited."""

from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.markers import ring_radius
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded


class Visited(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if visit := scene.visit:
            at = projection.place(scene.problem.points[[visit.row]])[0].tolist()
            accent = ink.theme.accent
            ink.circle(at, ring_radius(projection.radius) + 9, accent, 3, faded(accent, 0.15))
