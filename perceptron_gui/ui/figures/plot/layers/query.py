"""The query point, and what the perceptron makes of it."""

from perceptron_gui.ui.figures.ink import CENTRE, Ink
from perceptron_gui.ui.figures.plot.explanation import about_query
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.scene import Scene


class Query(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if (query := scene.query) is not None:
            at = projection.place(query)[0].tolist()
            ink.circle(at, 11, ink.theme.text, 2, ink.theme.paper)
            ink.text(at, "?", 15, None, CENTRE, bold=True)

    def notes(self, scene: Scene, projection: Projection) -> list[str]:
        query = scene.query
        return [] if query is None else [about_query(scene.frame, query)]
