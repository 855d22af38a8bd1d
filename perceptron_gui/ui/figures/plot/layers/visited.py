"""A spotlight on the point whose turn it is."""

import numpy as np

from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.drawing.markers import Markers, draw_points
from perceptron_gui.ui.figures.drawing.shapes import ring_radius
from perceptron_gui.ui.figures.plot.emphasis import (
    lit_batch,
    lit_visit,
    proof_rows,
)
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer, Projection, SharedLayer
from perceptron_gui.ui.figures.plot.legend import Entry, badge_entry
from perceptron_gui.ui.figures.plot.notes import Name, point_name
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import vector

_LIT_SIZE = 1.3  # of a lit point, beside the others
_MOST_COORDINATES = 3


class ProofPoints(FlatLayer):
    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        draw_points(ink, _lit(scene, flat, proof_rows(scene), _LIT_SIZE), scene.problem)


class BatchPoints(SharedLayer):
    """The points of the batch are lit, and those that add a step have a halo."""

    def applies(self, scene: Scene) -> bool:
        return scene.problem.batch_size > 1

    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if batch := lit_batch(scene):
            points = _lit(scene, projection, batch.rows, 1)
            for at in points.pixels[batch.g_values != 0].tolist():
                _draw_halo(ink, at, scene.light * (ring_radius(points.radius) + 3))
            draw_points(ink, points, scene.problem)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        batch = lit_batch(scene)
        return [badge_entry("adds a step", _draw_halo)] if batch and batch.g_values.any() else []

    def notes(self, scene: Scene, projection: Projection) -> list[str]:
        if scene.batch and not lit_batch(scene):
            return [f"This batch’s {scene.batch.size:,} points are too many to mark."]
        return []


class Visited(SharedLayer):
    """The point whose turn it is lights up."""

    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        if visit := lit_visit(scene):
            size = 1 + (_LIT_SIZE - 1) * scene.light
            point = _lit(scene, projection, np.array([visit.row]), size)
            halo = scene.light * _halo_radius(projection, visit.row)
            _draw_halo(ink, point.pixels[0].tolist(), halo)
            draw_points(ink, point, scene.problem)

    def names(self, scene: Scene, projection: Projection) -> list[Name]:
        visit = lit_visit(scene)
        if visit is None:
            return []
        point = scene.problem.points[visit.row]
        text = vector(point) if len(point) <= _MOST_COORDINATES else f"point {visit.row + 1:,}"
        at, radius = projection.place(point[None])[0], _halo_radius(projection, visit.row)
        return [point_name(text, scene.theme.accent, at, radius)]


def _lit(scene: Scene, projection: Projection, rows: Rows, size: float) -> Markers:
    """These points, to be drawn again at full strength and over any crowd."""
    pixels = projection.place(scene.problem.points[rows])
    return Markers(rows, pixels, size * projection.radius, projection.markers.scales)


def _halo_radius(projection: Projection, row: int) -> float:
    return ring_radius(projection.markers.radius_of(row)) + 9


def _draw_halo(ink: Ink, at: Point, radius: float) -> None:
    ink.circle(at, radius, None, fill=faded(ink.theme.accent, 0.3))
