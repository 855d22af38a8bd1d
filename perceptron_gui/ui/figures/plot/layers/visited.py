"""A spotlight on the point whose turn it is."""

import numpy as np

from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.drawing.markers import Markers, draw_points, draw_rings
from perceptron_gui.ui.figures.drawing.shapes import ring_radius
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.plot.legend import Entry, badge_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded


class Visited(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if visit := _in_spotlight(scene):
            rows = np.array([visit.row])
            radius = projection.markers.radius_of(visit.row)
            point = Markers(rows, projection.place(scene.problem.points[rows]), radius)
            _draw_spotlight(ink, point.pixels[0].tolist(), ring_radius(point.radius) + 10)
            draw_points(ink, point, scene.problem)  # again, to bring it out of any crowd
            draw_rings(ink, point, scene.ringed)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        checking = scene.view.unit == "sample" or scene.problem.batch_size > 1
        text = "being checked" if checking else "caused the update"
        return [badge_entry(text, _draw_spotlight).only_if(_in_spotlight(scene))]


def _in_spotlight(scene: Scene) -> Visit | None:
    if scene.batch and scene.view.unit != "sample":  # no one point of a group caused its update
        return None
    return scene.marked_visit


def _draw_spotlight(ink: Ink, at: Point, radius: float) -> None:
    ink.circle(at, radius, None, fill=faded(ink.theme.accent, 0.45))
