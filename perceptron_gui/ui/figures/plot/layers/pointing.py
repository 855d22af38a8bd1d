"""What the user points at: the selection, the tested point, and the point under the cursor."""

from perceptron_gui.ui.figures.drawing.painter import CENTRE, Painter, Point
from perceptron_gui.ui.figures.drawing.shapes import ring_radius
from perceptron_gui.ui.figures.plot.explanation import about_query, about_row
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.scene import Scene

_MOST_SELECTED = 500


class Selection(SharedLayer):
    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        points, rows = scene.problem.points, scene.selection[:_MOST_SELECTED]
        if len(rows := rows[rows < len(points)]):
            for row, at in zip(rows, projection.place(points[rows]).tolist(), strict=True):
                _draw_corners(painter, at, ring_radius(projection.markers.radius_of(row)) + 3)


def _draw_corners(painter: Painter, at: Point, radius: float) -> None:
    x, y = at
    corners = [
        [(x + dx / 2, y + dy), (x + dx, y + dy), (x + dx, y + dy / 2)]
        for dx in (-radius, radius)
        for dy in (-radius, radius)
    ]
    painter.lines(corners, painter.theme.accent, 2)


class Query(SharedLayer):
    gives_answer = True

    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        if (query := scene.query) is not None:
            _draw_query(painter, projection.place(query)[0].tolist(), 11)

    def notes(self, scene: Scene, projection: Projection) -> list[str]:
        query = scene.query
        return [] if query is None else [about_query(scene.drawn, query)]


def _draw_query(painter: Painter, at: Point, radius: float) -> None:
    painter.circle(at, radius, painter.theme.paper, 1, painter.theme.text)
    painter.text(at, "?", round(radius) + 4, painter.theme.paper, CENTRE, bold=True)


def draw_pointed(painter: Painter, at: Point, radius: float) -> None:
    """The ring around the point that is pointed at, in each figure that has it."""
    painter.circle(at, ring_radius(radius) + 2, painter.theme.accent, 2.5)


class Hover(SharedLayer):
    gives_answer = True
    on_top = True

    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        row, points = scene.hover, scene.problem.points
        if row is None or row >= len(points):
            return
        x, y = projection.place(points[[row]])[0].tolist()
        draw_pointed(painter, (x, y), projection.markers.radius_of(row))
        about = about_row(scene.drawn, row)
        if y < projection.rect.top() + 70:
            painter.card((x, y + 22), about, projection.rect, anchor=(0.5, 0))
        else:
            painter.card((x, y - 16), about, projection.rect, anchor=(0.5, 1))
