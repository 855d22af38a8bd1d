"""In dual form: what a point's size means, and among few points each one's α."""

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.drawing.ink import CENTRE, Ink, Point
from perceptron_gui.ui.figures.drawing.shapes import ring_radius
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.plot.legend import Entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import rounded

_MOST_NAMED = 12


class Alphas(SharedLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.is_dual

    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        for text, patch in alpha_labels(ink, scene, projection):
            ink.block(patch, faded(ink.theme.paper, 0.75))
            ink.text((patch.center().x(), patch.center().y()), text, 12, None, CENTRE)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        entry = Entry("area grows with α", _draw_sample)
        return [] if projection.dense or scene.no_line_yet else [entry]


def alpha_labels(ink: Ink, scene: Scene, projection: Projection) -> list[tuple[str, QRectF]]:
    """Each text, and its place below its point."""
    problem = scene.problem
    if not problem.model.is_dual or len(problem.dataset) > _MOST_NAMED or scene.no_line_yet:
        return []
    labels: list[tuple[str, QRectF]] = []
    for row, (x, y) in enumerate(projection.place(problem.points).tolist()):
        if problem.held_out is not None and problem.held_out[row]:
            continue
        text = f"α = {rounded(float(scene.drawn.reported.alphas[row]), 3)}"
        width, below = ink.width(text, 12) + 4, ring_radius(projection.markers.radius_of(row))
        patch = QRectF(x - width / 2, y + below + 2, width, 14)
        while any(patch.intersects(taken) for _, taken in labels):
            patch.translate(0, 15)
        labels.append((text, patch))
    return labels


def _draw_sample(ink: Ink, at: Point) -> None:
    ink.circle((at[0] + 2, at[1]), 2, None, fill=ink.theme.muted)
    ink.circle((at[0] + 11.5, at[1]), 6, None, fill=ink.theme.muted)
