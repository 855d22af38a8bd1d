"""The points as shapes, while they are few enough."""

from functools import lru_cache

from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.drawing.markers import draw_points, draw_rings, is_crowd
from perceptron_gui.ui.figures.plot.cube import Cube
from perceptron_gui.ui.figures.plot.emphasis import (
    point_opacity,
)
from perceptron_gui.ui.figures.plot.layer import CubeLayer, Projection, SharedLayer
from perceptron_gui.ui.figures.plot.legend import Entry, marker_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.notation import label_title


class Points(SharedLayer):
    def draw(self, ink: Ink, scene: Scene, projection: Projection) -> None:
        with ink.dimmed(point_opacity(scene)):
            draw_points(ink, projection.markers, scene.problem)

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


class FarPoints(CubeLayer):
    """Those behind the plane, with their rings."""

    def draw(self, ink: Ink, scene: Scene, cube: Cube) -> None:
        markers, ringed = cube.far_markers, scene.ringed
        crowded = is_crowd(markers, ringed)
        draw_rings(ink, markers, ringed if crowded else None)
        with ink.dimmed(point_opacity(scene)):
            draw_points(ink, markers, scene.problem)
        draw_rings(ink, markers, None if crowded else ringed)
