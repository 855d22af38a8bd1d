"""The points as shapes, while they are few enough."""

from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.markers import draw_points, draw_rings, is_crowd
from perceptron_gui.ui.figures.plot.cube import Cube
from perceptron_gui.ui.figures.plot.layer import CubeLayer, Projection, SharedLayer
from perceptron_gui.ui.figures.plot.legend import Entry, Group, marker_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.classes import class_legend


class Points(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        draw_points(ink, projection.markers, scene.problem)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        entries = [
            marker_entry(class_legend(scene.problem.dataset, label), Group.CLASSES, label)
            for label in (1, -1)
        ]
        if scene.problem.test:
            test = marker_entry("test", Group.POINTS, 1, hollow=True)
            entries.append(test.only_if(not projection.dense))
        return entries


class FarPoints(CubeLayer):
    """Those behind the plane, with their rings."""

    def draw(self, ink: Ink, scene: Scene, cube: Cube) -> None:
        markers, ringed = cube.far_markers, scene.ringed
        if is_crowd(markers, ringed):
            draw_rings(ink, markers, ringed)
            draw_points(ink, markers, scene.problem)
        else:
            draw_points(ink, markers, scene.problem)
            draw_rings(ink, markers, ringed)
