"""Four corners around each selected point."""

from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.drawing.shapes import ring_radius
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.scene import Scene

_MOST_SELECTED = 500


class Selection(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        points, rows = scene.problem.points, scene.selection[:_MOST_SELECTED]
        if len(rows := rows[rows < len(points)]):
            for row, at in zip(rows, projection.place(points[rows]).tolist(), strict=True):
                _draw_corners(ink, at, ring_radius(projection.markers.radius_of(row)) + 3)


def _draw_corners(ink: Ink, at: Point, radius: float) -> None:
    x, y = at
    corners = [
        [(x + dx / 2, y + dy), (x + dx, y + dy), (x + dx, y + dy / 2)]
        for dx in (-radius, radius)
        for dy in (-radius, radius)
    ]
    ink.lines(corners, ink.theme.accent, 2)
