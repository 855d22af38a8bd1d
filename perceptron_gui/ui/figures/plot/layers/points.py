"""The points, as shapes or as a density, with rings on the misclassified and a few of them lit."""

from functools import lru_cache

import numpy as np

from perceptron_gui.learning.data.dataset import Mask, Rows
from perceptron_gui.learning.runs.visit import Batch
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.markers import Markers, draw_points, draw_rings, is_crowd
from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.drawing.shapes import RING, ring_radius
from perceptron_gui.ui.figures.plot.emphasis import (
    line_opacity,
    lit_batch,
    lit_visit,
    point_opacity,
    proof_rows,
)
from perceptron_gui.ui.figures.plot.layer import Layer2D, Layer3D, Projection, SharedLayer
from perceptron_gui.ui.figures.plot.legend import Entry, area_entry, badge_entry, marker_entry
from perceptron_gui.ui.figures.plot.notes import Name, point_name
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.projection_3d import Projection3D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.notation import label_title
from perceptron_gui.wording.numbers import number, vector


class Points(SharedLayer):
    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        with painter.dimmed(point_opacity(scene)):
            draw_points(painter, projection.markers, scene.problem)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        has_hollow = scene.problem.test and not projection.dense
        return [marker_entry("test point", 1, hollow=True)] if has_hollow else []

    def notes(self, scene: Scene, projection: Projection) -> list[str]:
        problem = scene.problem
        if not problem.is_multiclass or not len(problem.dataset):
            return []
        names = [label_title(problem.dataset, label) for label in _untrained(problem)]
        if len(names) > 1:
            return [f"Classes {', '.join(names)} have no point to train on."]
        return [f"Class {name} has no point to train on." for name in names]


@lru_cache(maxsize=1)
def _untrained(problem: Problem) -> list[int]:
    labels = problem.train.labels
    return [label for label in problem.dataset.class_labels if not (labels == label).any()]


class FarPoints(Layer3D):
    """Those behind the plane, with their rings."""

    def draw(self, painter: Painter, scene: Scene, cube: Projection3D) -> None:
        markers, ringed = cube.far_markers, scene.ringed
        crowded = is_crowd(markers, ringed)
        draw_rings(painter, markers, ringed if crowded else None)
        with painter.dimmed(point_opacity(scene)):
            draw_points(painter, markers, scene.problem)
        draw_rings(painter, markers, None if crowded else ringed)


class Density(Layer2D):
    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if flat.cells:
            with painter.dimmed(point_opacity(scene)):
                painter.image(flat.cells.rect, flat.cells.image(scene.ringed))

    def legend(self, scene: Scene, flat: Projection2D) -> list[Entry]:
        is_marked = flat.dense and scene.ringed is not None
        return [area_entry(scene.ring_meaning, *scene.theme.strong)] if is_marked else []


class Rings(SharedLayer):
    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        if not is_crowd(projection.markers, scene.ringed):
            with painter.dimmed(line_opacity(scene)):
                draw_rings(painter, projection.markers, scene.ringed)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        has_rings = not projection.dense and scene.ringed is not None and scene.ringed.any()
        return [marker_entry(scene.ring_meaning, RING)] if has_rings else []


class CrowdedRings(SharedLayer):
    """A crowd of rings goes under the points, or it would hide their classes."""

    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        if is_crowd(projection.markers, scene.ringed):
            with painter.dimmed(point_opacity(scene)):
                draw_rings(painter, projection.markers, scene.ringed)


_LIT_SIZE = 1.3  # of a lit point, beside the others
_MOST_COORDINATES = 3


class ProofPoints(Layer2D):
    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        draw_points(painter, _lit(scene, flat, proof_rows(scene), _LIT_SIZE), scene.problem)


class BatchPoints(SharedLayer):
    """The points of the batch are lit, and those that add a step have a halo."""

    def applies(self, scene: Scene) -> bool:
        return scene.problem.batch_size > 1

    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        if batch := lit_batch(scene):
            points = _lit(scene, projection, batch.rows, 1)
            for at in points.pixels[_haloed(scene, batch)].tolist():
                draw_halo(painter, at, scene.light * (ring_radius(points.radius) + 3))
            draw_points(painter, points, scene.problem)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        batch = lit_batch(scene)
        has_halos = batch and _haloed(scene, batch).any()
        return [badge_entry("adds a step", draw_halo)] if has_halos else []

    def notes(self, scene: Scene, projection: Projection) -> list[str]:
        if scene.batch and not lit_batch(scene):
            return [f"This batch’s {scene.batch.size:,} points are too many to mark."]
        return []


def _haloed(scene: Scene, batch: Batch) -> Mask:
    """Where every training point adds a step at once, halos would tell none apart."""
    stepping = batch.g_values != 0
    is_all = scene.view.unit != "sample" and stepping.sum() == len(scene.problem.train)
    return stepping & (not is_all or scene.problem.is_perceptron)


class Visited(SharedLayer):
    """The point whose turn it is lights up."""

    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        if visit := lit_visit(scene):
            size = 1 + (_LIT_SIZE - 1) * scene.light
            point = _lit(scene, projection, np.array([visit.row]), size)
            halo = scene.light * _halo_radius(projection, visit.row)
            draw_halo(painter, point.pixels[0].tolist(), halo)
            draw_points(painter, point, scene.problem)

    def names(self, scene: Scene, projection: Projection) -> list[Name]:
        visit = lit_visit(scene)
        if visit is None:
            return []
        point = scene.problem.points[visit.row]
        text = vector(point) if len(point) <= _MOST_COORDINATES else f"point {visit.row + 1:,}"
        if len(point) == 1:
            text = f"x = {number(point[0])}"
        at, radius = projection.place(point[None])[0], _halo_radius(projection, visit.row)
        return [point_name(text, scene.theme.accent, at, radius)]


def _lit(scene: Scene, projection: Projection, rows: Rows, size: float) -> Markers:
    """These points, to be drawn again at full strength and over any crowd."""
    pixels = projection.place(scene.problem.points[rows])
    return Markers(rows, pixels, size * projection.radius, projection.markers.scales)


def _halo_radius(projection: Projection, row: int) -> float:
    return ring_radius(projection.markers.radius_of(row)) + 9


def draw_halo(painter: Painter, at: Point, radius: float) -> None:
    painter.circle(at, radius, None, fill=faded(painter.theme.accent, 0.3))
