"""A ring around each misclassified point."""

from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.drawing.markers import draw_rings, is_crowd
from perceptron_gui.ui.figures.drawing.shapes import RING
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.plot.legend import Entry, Group, marker_entry
from perceptron_gui.ui.figures.scene import Scene


class Rings(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if not is_crowd(projection.markers, scene.ringed):
            draw_rings(ink, projection.markers, scene.ringed)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        entry = marker_entry(scene.ring_meaning, Group.POINTS, RING)
        return [] if projection.dense else [entry.only_if(scene.ringed is not None)]


class CrowdedRings(SharedLayer):
    """A crowd of rings goes under the points, or it would hide their classes."""

    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if is_crowd(projection.markers, scene.ringed):
            draw_rings(ink, projection.markers, scene.ringed)
