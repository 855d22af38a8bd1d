"""Many classes: where each is predicted, its w and, for one against the rest, its own line."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.ui.figures.drawing.hatching import Slants, hatch
from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.drawing.painter import Painter, Point, Polyline
from perceptron_gui.ui.figures.plot.layer import Layer2D
from perceptron_gui.ui.figures.plot.layers.line import boundary_names, draw_boundaries, gliding_foot
from perceptron_gui.ui.figures.plot.legend import Entry
from perceptron_gui.ui.figures.plot.notes import Name, boxes_along, dots_along
from perceptron_gui.ui.figures.plot.planes.lanes import Lanes
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.regions import regions_of
from perceptron_gui.ui.figures.plot.side_arrow import (
    ARROW_LENGTH,
    points_along_w,
    side_arrow,
    uphill,
)
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.notation import class_title, label_title

_LANE_NAME_ROOM = 0.15  # of the plot's width


class ManyClassLayer(Layer2D):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.is_multiclass


def has_regions(scene: Scene, flat: Projection2D) -> bool:
    return flat.plane.holds_any_line and not scene.no_line_yet


class ClassTints(ManyClassLayer):
    gives_answer = True

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        labels = scene.problem.dataset.class_labels
        if isinstance(flat.plane, Lanes):
            for label, lane in zip(labels, _lanes(flat), strict=True):
                painter.block(lane, painter.theme.tint_of(label))
        elif has_regions(scene, flat):
            won = regions_of(flat, scene.drawn.reported.weights).won
            for label, outlines in zip(labels, won, strict=True):
                painter.fill(outlines, painter.theme.tint_of(label))

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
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

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if isinstance(flat.plane, Lanes):
            _draw_lane_borders(painter, scene, flat)
        if has_regions(scene, flat):
            draw_boundaries(painter, scene, flat, partial(_borders, flat))

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        return (
            boundary_names(scene, flat, partial(_borders, flat)) if has_regions(scene, flat) else []
        )

    def covers(self, scene: Scene, flat: Projection2D) -> list[QRectF]:
        return [_name_column(flat)] if isinstance(flat.plane, Lanes) else []


def _borders(flat: Projection2D, model: Classifier) -> list[Polyline]:
    return regions_of(flat, model.weights).borders()


def _lanes(flat: Projection2D) -> list[QRectF]:
    def height(lane: int) -> float:
        return float(flat.viewport.to_pixels(0.0, -float(lane))[1])

    rect = flat.rect
    return [
        QRectF(rect.left(), height(lane), rect.width(), height(lane + 1) - height(lane))
        for lane in range(flat.plane.problem.model.output_count)
    ]


def _draw_lane_borders(painter: Painter, scene: Scene, flat: Projection2D) -> None:
    """Each name keeps to one line, since a lane may be no higher than that."""
    names = [class_title(name) for name in scene.problem.dataset.class_names]
    in_full = [f"predicted {name}" for name in names]
    if max(painter.width(text, 13) for text in in_full) <= _name_column(flat).width() - 12:
        names = in_full
    for name, lane in zip(names, _lanes(flat), strict=True):
        floor: list[Point] = [(lane.left(), lane.bottom()), (lane.right(), lane.bottom())]
        painter.lines([floor], painter.theme.muted, 1)
        height = min(lane.top() + 10, lane.center().y())  # a long name passes above the points
        painter.text((lane.left() + 6, height), name, 13)


def _name_column(flat: Projection2D) -> QRectF:
    rect = flat.rect
    return QRectF(rect.left(), rect.top(), _LANE_NAME_ROOM * rect.width(), rect.height())


Arrow = tuple[Point, Point]
_OUTWARDS = 0.2, 0.35, 0.5, 0.65  # shares of the way from a region's middle to its rim
_ROOM_ENOUGH, _MOST_AVOIDED = 60, 400


class ClassArrows(ManyClassLayer):
    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        with painter.dimmed(scene.fade_in):
            for arrow, name, box in _named_arrows(scene, flat):
                painter.arrow(*arrow, painter.theme.text)
                left, y = box.left(), box.center().y()
                left += painter.text((left, y - 2), _letter(flat), 15, bold=True)
                painter.text((left, y + 2), name, 12, bold=True)

    def obstacles(self, scene: Scene, flat: Projection2D) -> list[QRectF]:
        boxes = []
        for arrow, _, box in _named_arrows(scene, flat):
            boxes += [*boxes_along(*np.array(arrow)), box]
        return boxes


def _named_arrows(scene: Scene, flat: Projection2D) -> Iterator[tuple[Arrow, str, QRectF]]:
    """Each name keeps clear of the other arrows, their names and the axes' names, if it can."""
    taken, arrows = flat.axes.name_boxes(), _arrows(scene, flat)
    shafts = {label: boxes_along(*np.array(arrow)) for label, arrow in arrows.items()}
    for label, arrow in arrows.items():
        others = [box for other in shafts if other != label for box in shafts[other]]
        name = label_title(scene.problem.dataset, label)
        boxes = list(_name_boxes(flat, arrow, name))
        costs = [[sum(map(box.intersects, each)) for each in (taken, others)] for box in boxes]
        taken.append(boxes[costs.index(min(costs))])
        yield arrow, name, taken[-1]


def _arrows(scene: Scene, flat: Projection2D) -> dict[int, Arrow]:
    if not has_regions(scene, flat) or not flat.plane.straight or flat.small:
        return {}
    problem, arrows = scene.problem, {}
    for index, weights in enumerate(scene.drawn.reported.weights):
        if problem.is_one_vs_rest:
            arrow = side_arrow(flat, weights, gliding_foot(scene, flat, index))
        else:
            arrow = _in_region(scene, flat, index)
        if arrow:
            arrows[problem.dataset.class_labels[index]] = arrow
    return arrows


def _in_region(scene: Scene, flat: Projection2D, index: int) -> Arrow | None:
    """In a swing, it goes the straight way from its old place to its new one."""
    weights = scene.drawn.reported.weights
    a, b, _ = flat.plane.line(weights[index])
    frames = [scene.frame] if scene.swing == 1 else [scene.swing_start, scene.frame]
    regions = (regions_of(flat, frame.reported.weights).won[index] for frame in frames)
    found = (_clear_place(flat, won[0]) for won in regions if won)
    places = [place for place in found if place is not None]
    if not places or not (a or b) or not regions_of(flat, weights).won[index]:
        return None
    middle = places[0] + scene.swing * (places[-1] - places[0])
    direction = uphill(flat, a, b)
    half = direction * (ARROW_LENGTH / 2 / math.hypot(*direction))
    return tuple(middle - half), tuple(middle + half)


def _clear_place(flat: Projection2D, outline: Polyline) -> Floats | None:
    """Near the middle of a region, as clear of the points and of its borders as can be."""
    middle = _centroid(outline)
    if middle is None:
        return None
    corners = np.array(outline)
    rim = np.vstack([corners, (corners + np.roll(corners, 1, axis=0)) / 2])
    places = np.vstack([middle, *(middle + share * (rim - middle) for share in _OUTWARDS)])
    avoided = np.vstack(
        [flat.spots[:_MOST_AVOIDED], dots_along([corners[[*range(len(corners)), 0]]])]
    )
    room = np.abs((places @ [1, 1j])[:, None] - avoided @ [1, 1j]).min(axis=1)
    return places[np.minimum(room, _ROOM_ENOUGH).argmax()]


def _centroid(outline: Polyline) -> Floats | None:
    """None for a region too small to stand an arrow in."""
    corners = np.array(outline)
    following = np.roll(corners, -1, axis=0)
    doubled = corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]
    if abs(doubled.sum()) < ARROW_LENGTH**2:
        return None
    return doubled @ (corners + following) / (3 * doubled.sum())


def _letter(flat: Projection2D) -> str:
    return "w" if points_along_w(flat) else ""


def _name_boxes(flat: Projection2D, arrow: Arrow, name: str) -> Iterator[QRectF]:
    """For a w with the class's name below its right: beyond the tip, or else beside the arrow."""
    width = text_width(_letter(flat), 15, True) + text_width(name, 12, True)
    ahead = np.subtract(arrow[1], arrow[0]) / math.dist(*arrow)
    aside, middle = ahead[::-1] * (1, -1), np.mean(arrow, axis=0)
    for start, way in (arrow[1], ahead), (middle, aside), (middle, -aside), (arrow[0], -ahead):
        x, y = (start + way * (width / 2 + 6, 14)).tolist()
        left = min(max(x - width / 2, flat.rect.left() + 3), flat.rect.right() - width - 3)
        y = min(max(y, flat.rect.top() + 10), flat.rect.bottom() - 10)
        yield QRectF(left, y - 10, width, 20)


_HATCH_PITCH = 14
_NONE, _SEVERAL = (1,), (1, -1)  # the slants of the hatching


class Claims(Layer2D):
    gives_answer = True

    def applies(self, scene: Scene) -> bool:
        return scene.problem.is_one_vs_rest

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not has_regions(scene, flat):
            return
        regions = regions_of(flat, scene.drawn.reported.weights)
        hatch(painter, regions.unclaimed(), _NONE, _HATCH_PITCH)
        hatch(painter, regions.contested(), _SEVERAL, _HATCH_PITCH)
        labels, weights = scene.problem.dataset.class_labels, scene.drawn.reported.weights
        for label, own in zip(labels, weights, strict=True):
            painter.lines(flat.trace(own), painter.theme.of(label), 1.5)

    def legend(self, scene: Scene, flat: Projection2D) -> list[Entry]:
        if not has_regions(scene, flat):
            return []
        return [
            _hatched_entry("no score above 0", _NONE),
            _hatched_entry("several above 0", _SEVERAL),
        ]


def _hatched_entry(text: str, slants: Slants) -> Entry:
    def sample(painter: Painter, at: Point) -> None:
        x, y = at
        patch = [(x, y - 7), (x + 16, y - 7), (x + 16, y + 7), (x, y + 7)]
        painter.outline(patch, faded(painter.theme.muted, 0.4), 1)
        hatch(painter, [patch], slants, _HATCH_PITCH // 2)

    return Entry(text, sample)
