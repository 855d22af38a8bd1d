"""How to begin, on a plot with no points."""

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.scene import Scene


def hint_foot(area: QRectF) -> Point:
    """Where the hint ends. The window puts its button for typing there."""
    return area.center().x(), area.top() + max(0.3 * area.height(), 130)


class Hint(SharedLayer):
    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        if len(scene.problem.dataset):
            return
        other = "next" if len(scene.problem.dataset.class_names) > 2 else "other"
        text = (
            f"Click to place a point, and right-click for the {other} class.\n"
            "Or drop a data file here, paste a table, or pick one of the Examples."
        )
        if scene.target:
            text = "Click to place a point. The target gives it its class."
        painter.card(hint_foot(projection.rect), text, projection.rect, 16, anchor=(0.5, 1))
