"""Where each of many classes is predicted: its tint, and the borders between them."""

from functools import partial

from PySide6.QtCore import QRectF

from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.ui.figures.drawing.ink import Ink, Point, Polyline
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.layers.line import boundary_names, draw_boundaries
from perceptron_gui.ui.figures.plot.notes import Name
from perceptron_gui.ui.figures.plot.planes.lanes import Lanes
from perceptron_gui.ui.figures.plot.regions import regions_of
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.notation import class_title

_LANE_NAME_ROOM = 0.15  # of the plot's width


class ManyClassLayer(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.is_multiclass


def has_regions(scene: Scene, flat: Flat) -> bool:
    return flat.plane.holds_any_line and not scene.no_line_yet


class ClassTints(ManyClassLayer):
    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        labels = scene.problem.dataset.class_labels
        if isinstance(flat.plane, Lanes):
            for label, lane in zip(labels, _lanes(flat), strict=True):
                ink.block(lane, ink.theme.tint_of(label))
        elif has_regions(scene, flat):
            won = regions_of(flat, scene.drawn.reported.weights).won
            for label, outlines in zip(labels, won, strict=True):
                ink.fill(outlines, ink.theme.tint_of(label))

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        if not has_regions(scene, flat) or not len(scene.problem.train):
            return []
        weights = scene.drawn.reported.weights
        if (weights == weights[0]).all():
            return ["No boundary: all classes have the same weights, so every score is a tie."]
        if sum(map(bool, regions_of(flat, scene.drawn.reported.weights).won)) == 1:
            return ["One class scores highest all over this view."]
        return []


class ClassBorders(ManyClassLayer):
    """With the working ones where those differ, and the ones before an update."""

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if isinstance(flat.plane, Lanes):
            _draw_lane_borders(ink, scene, flat)
        if has_regions(scene, flat):
            draw_boundaries(ink, scene, flat, partial(_borders, flat))

    def names(self, scene: Scene, flat: Flat) -> list[Name]:
        return (
            boundary_names(scene, flat, partial(_borders, flat)) if has_regions(scene, flat) else []
        )

    def covers(self, scene: Scene, flat: Flat) -> list[QRectF]:
        return [_name_column(flat)] if isinstance(flat.plane, Lanes) else []


def _borders(flat: Flat, model: Classifier) -> list[Polyline]:
    return regions_of(flat, model.weights).borders()


def _lanes(flat: Flat) -> list[QRectF]:
    def height(lane: int) -> float:
        return float(flat.viewport.to_pixels(0.0, -float(lane))[1])

    rect = flat.rect
    return [
        QRectF(rect.left(), height(lane), rect.width(), height(lane + 1) - height(lane))
        for lane in range(flat.plane.problem.model.output_count)
    ]


def _draw_lane_borders(ink: Ink, scene: Scene, flat: Flat) -> None:
    """Each name keeps to one line, since a lane may be no higher than that."""
    names = [class_title(name) for name in scene.problem.dataset.class_names]
    in_full = [f"predicted {name}" for name in names]
    if max(ink.width(text, 13) for text in in_full) <= _name_column(flat).width() - 12:
        names = in_full
    for name, lane in zip(names, _lanes(flat), strict=True):
        floor: list[Point] = [(lane.left(), lane.bottom()), (lane.right(), lane.bottom())]
        ink.lines([floor], ink.theme.muted, 1)
        height = min(lane.top() + 10, lane.center().y())  # a long name passes above the points
        ink.text((lane.left() + 6, height), name, 13)


def _name_column(flat: Flat) -> QRectF:
    rect = flat.rect
    return QRectF(rect.left(), rect.top(), _LANE_NAME_ROOM * rect.width(), rect.height())
