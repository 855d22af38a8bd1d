"""Each point's row, as near to it as there is room."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.painter import CENTRE, Painter, Point
from perceptron_gui.ui.figures.drawing.shapes import ring_radius
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer, Switch
from perceptron_gui.ui.figures.plot.projection_3d import Projection3D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_MOST_NUMBERED = 200
_TYPE, _HALF_HEIGHT = 12, 5.5
_MOST_TOGETHER = 3
_SIDES = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)])
_FURTHER = np.array([0, 12, 26, 42, 60])  # in a crowd, a number moves out along a thin line


class _Place(NamedTuple):
    middle: Point
    leader: list[Point]


class RowNumbers(SharedLayer):
    switch = Switch("numbers", "Point &numbers", "I", "the points’ numbers")

    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        labels = _labels(projection)
        if not labels:
            return
        widths = tuple(painter.width(text, _TYPE) for text in labels.values())
        rect, reach = projection.rect, ring_radius(projection.markers.radius)
        bounds = rect.left(), rect.top(), rect.right(), rect.bottom()
        places = _places(tuple(labels), widths, reach, bounds)
        painter.lines([place.leader for place in places if place.leader], painter.theme.muted, 0.6)
        patches = [  # so that a number can be read where it crosses the line
            QRectF(x - width / 2, y - _HALF_HEIGHT, width, 2 * _HALF_HEIGHT)
            for ((x, y), _), width in zip(places, widths, strict=True)
        ]
        painter.blocks(patches, faded(painter.theme.paper, 0.75))
        for place, text in zip(places, labels.values(), strict=True):
            painter.text(place.middle, text, _TYPE, None, CENTRE)

    def notes(self, scene: Scene, projection: Projection) -> list[str]:
        if _labels(projection) is None:
            return [f"Numbers are shown while at most {_MOST_NUMBERED} points are in view."]
        return []


def _labels(projection: Projection) -> dict[Point, str] | None:
    """By pixel, so that points in one place share a label. None if there are too many."""
    if projection.dense:
        return None
    rows, pixels, rect = projection.markers.rows, projection.markers.pixels, projection.rect
    if isinstance(projection, Projection3D):
        rows = np.concatenate([rows, projection.far_markers.rows])
        pixels = np.concatenate([pixels, projection.far_markers.pixels])
    inside = (pixels >= (rect.left(), rect.top())) & (pixels <= (rect.right(), rect.bottom()))
    seen = inside.all(axis=1)
    if seen.sum() > _MOST_NUMBERED:
        return None
    together: dict[Point, list[int]] = {}
    for row, (x, y) in sorted(zip(rows[seen].tolist(), pixels[seen].tolist(), strict=True)):
        together.setdefault((x, y), []).append(row + 1)
    return {at: _listed(numbers) for at, numbers in together.items()}


def _listed(numbers: list[int]) -> str:
    text = ",".join(map(str, numbers[:_MOST_TOGETHER]))
    return f"{text},…" if len(numbers) > _MOST_TOGETHER else text


@lru_cache(maxsize=4)
def _places(
    points: tuple[Point, ...], widths: tuple[float, ...], reach: float, bounds: tuple[float, ...]
) -> list[_Place]:
    """Each label in turn takes the nearest of the places where it covers least."""
    spots, count = np.array(points), len(points)
    halves = np.column_stack([np.array(widths) / 2 + 2, np.full(count, _HALF_HEIGHT)])
    sides, further = np.tile(_SIDES, (len(_FURTHER), 1)), np.repeat(_FURTHER, len(_SIDES))
    corners = spots[:, None] + sides * ((reach + further) / np.hypot(*sides.T))[:, None]
    middles = corners + sides * halves[:, None]  # by point and choice
    boxes = np.concatenate([middles - halves[:, None], middles + halves[:, None]], axis=2)
    outside = 4 * halves.prod(axis=1)[:, None] - _overlaps(boxes, np.array([bounds]))
    marks = np.hstack([spots - 0.6 * reach, spots + 0.6 * reach])
    taken = np.vstack([marks, np.zeros((count, 4))])  # the points, and then the labels
    places = []
    for index, (x, y) in enumerate(points):
        covered = _overlaps(boxes[index], taken[: count + index]) + 2 * outside[index]
        choice = covered.round(3).argmin()
        taken[count + index] = boxes[index, choice]
        leader = [(x, y), tuple(corners[index, choice].tolist())] if further[choice] else []
        places.append(_Place(tuple(middles[index, choice].tolist()), leader))
    return places


def _overlaps(boxes: Floats, others: Floats) -> Floats:
    """The area that each box shares with the others. A box is its left, top, right and bottom."""
    left, top, right, bottom = (boxes[..., side, None] for side in range(4))
    along_x = np.minimum(right, others[:, 2]) - np.maximum(left, others[:, 0])
    down = np.minimum(bottom, others[:, 3]) - np.maximum(top, others[:, 1])
    return (np.maximum(along_x, 0) * np.maximum(down, 0)).sum(axis=-1)
