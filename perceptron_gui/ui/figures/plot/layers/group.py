"""The points of a batch's group, marked together: those that add a step, and those that don't."""

from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.drawing.shapes import ring_radius
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.plot.legend import Entry, badge_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_MOST_MARKED = 200


class GroupMarks(SharedLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.batch_size > 1

    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        group = scene.batch
        if group is None or group.size > _MOST_MARKED:
            return
        pixels = projection.place(scene.problem.points[group.rows]).tolist()
        for at, step in zip(pixels, group.g_values.tolist(), strict=True):
            draw = _draw_stepping if step else _draw_resting
            draw(ink, at, ring_radius(projection.radius) + 4)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        group = scene.batch
        steps = group.g_values.tolist() if group and group.size <= _MOST_MARKED else []
        return [
            badge_entry("adds a step", _draw_stepping).only_if(any(steps)),
            badge_entry("in the batch, adds none", _draw_resting).only_if(not all(steps)),
        ]

    def notes(self, scene: Scene, projection: Projection) -> list[str]:
        if scene.batch and scene.batch.size > _MOST_MARKED:
            return [f"This batch’s {scene.batch.size:,} points are too many to mark."]
        return []


def _draw_stepping(ink: Ink, at: Point, radius: float) -> None:
    ink.circle(at, radius, ink.theme.accent, 2, faded(ink.theme.accent, 0.35))


def _draw_resting(ink: Ink, at: Point, radius: float) -> None:
    ink.circle(at, radius, None, fill=faded(ink.theme.muted, 0.2))
