"""A ring around each misclassified point."""

from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.drawing.markers import draw_rings, is_crowd
from perceptron_gui.ui.figures.drawing.shapes import RING
from perceptron_gui.ui.figures.plot.emphasis import line_opacity, point_opacity
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.plot.legend import Entry, marker_entry
from perceptron_gui.ui.figures.scene import Scene


class Rings(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if not is_crowd(projection.markers, scene.ringed):
            with ink.dimmed(line_opacity(scene)):
                draw_rings(ink, projection.markers, scene.ringed)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        has_rings = not projection.dense and scene.ringed is not None and scene.ringed.any()
        return [marker_entry(scene.ring_meaning, RING)] if has_rings else []


class CrowdedRings(SharedLayer):
    """A crowd of rings goes under the points, or it would hide their classes."""

    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if is_crowd(projection.markers, scene.ringed):
            with ink.dimmed(point_opacity(scene)):
                draw_rings(ink, projection.markers, scene.ringed)
