"""The query point, and what the perceptron makes of it."""

from perceptron_gui.ui.figures.drawing.ink import CENTRE, Ink, Point
from perceptron_gui.ui.figures.plot.explanation import about_query
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.scene import Scene


class Query(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if (query := scene.query) is not None:
            _draw_query(ink, projection.place(query)[0].tolist(), 11)

    def notes(self, scene: Scene, projection: Projection) -> list[str]:
        query = scene.query
        return [] if query is None else [about_query(scene.drawn, query)]


def _draw_query(ink: Ink, at: Point, radius: float) -> None:
    ink.circle(at, radius, ink.theme.paper, 1, ink.theme.text)
    ink.text(at, "?", round(radius) + 4, ink.theme.paper, CENTRE, bold=True)
