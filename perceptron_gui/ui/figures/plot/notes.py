"""Finds room for words on a plot: cards in its corners, and names beside their marks."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.ui.figures.drawing.painter import (
    CENTRE,
    Colour,
    Painter,
    Polyline,
    distances_along,
    places_along,
)
from perceptron_gui.ui.theme import faded

Corner = tuple[float, float]  # as shares of the way across and down
_NOTE_CORNERS = ((0, 1), (0, 0), (1, 0), (1, 1), (0.5, 0), (0.5, 1))
_WIDTHS = (0.6, 0.36, 0.26)  # of the plot's
_CLEARANCE, _NAME_CLEARANCE = 14, 9
_POINT_COST, _GAP_COST = 10, 0.07  # a name would sooner cross a line or move out than touch a point
_MOST_AVOIDED = 400  # points, by a name
_ALONG = np.array([0.05, 0.95, 0.12, 0.88, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6, 0.5])
_AROUND = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])


class Name(NamedTuple):
    """A mark's name. It may stand off any of the `anchors`, in the direction that `ways` gives.

    Other names keep clear of the `lines` that it names.
    """

    text: str
    colour: Colour
    anchors: Floats
    ways: Floats
    lines: Sequence[Polyline] = ()
    bold: bool = False
    gaps: tuple[float, ...] = (0,)  # in a crowd, it may move this far out along a thin line


def point_name(text: str, colour: Colour, at: Floats, radius: float) -> Name:
    ways = _AROUND / np.hypot(*_AROUND.T)[:, None]
    return Name(text, colour, at + radius * ways, ways, bold=True, gaps=(0, 25, 50, 80, 115))


def line_names(text: str, colour: Colour, lines: Sequence[Polyline]) -> list[Name]:
    """One name for the longest of these lines, near its top end if there is room, or none."""
    if not len(lines):
        return []
    _, distances, firsts, lasts = _joined(lines)
    line = np.asarray(lines[int(np.argmax(distances[lasts] - distances[firsts]))])
    line = line if line[0, 1] <= line[-1, 1] else line[::-1]
    distances = distances_along(line)
    anchors, ahead = (
        places_along(line, distances, shares * distances[-1]) for shares in (_ALONG, _ALONG + 0.01)
    )
    x, y = (ahead - anchors).T
    normals = np.column_stack([-y, x]) / np.maximum(np.hypot(x, y), 1e-9)[:, None]
    ways = np.stack([normals, -normals], axis=1).reshape(-1, 2)
    return [Name(text, colour, np.repeat(anchors, 2, axis=0), ways, lines)]


def dots_along(lines: Sequence[Polyline], apart: float = _CLEARANCE) -> Floats:
    """Pixels that are close enough together to stand for the lines."""
    if not len(lines):
        return np.empty((0, 2))
    corners, distances, firsts, lasts = _joined(lines)
    lengths = distances[lasts] - distances[firsts]
    gaps = (lengths / apart).astype(int) + 1
    line = np.repeat(np.arange(len(lines)), gaps + 1)  # of each dot
    place = np.arange(len(line)) - np.searchsorted(line, line)
    stops = distances[firsts][line] + place * (lengths / gaps)[line]
    return places_along(corners, distances, stops)


def _joined(lines: Sequence[Polyline]) -> tuple[Floats, Floats, Rows, Rows]:
    """Many short lines are quicker to measure as one.

    Gives its corners, their distances along it, and which are each line's first and last.
    """
    corners, counts = np.concatenate(lines), np.array([len(line) for line in lines])
    ends = counts.cumsum()
    return corners, distances_along(corners), ends - counts, ends - 1


def boxes_along(start: Floats, end: Floats) -> list[QRectF]:
    """Small squares that stand for an arrow."""
    return [QRectF(x - 7, y - 7, 14, 14) for x, y in dots_along([np.array([start, end])]).tolist()]


class Notes:
    """A card's place rests on the points alone, so that it stays put while the line moves."""

    def __init__(self, painter: Painter, area: QRectF, pixels: Floats, taken: list[QRectF]) -> None:
        self._painter, self._area, self._pixels = painter, area.adjusted(4, 4, -4, -4), pixels
        self._placed = list(taken)

    def add(self, text: str, size: int = 13, colour: str | None = None, top: bool = False) -> None:
        rooms = [max(share * self._area.width(), 150) for share in _WIDTHS]
        boxes = [self._painter.card_box(text, size, room) for room in rooms]
        _, spot = self.reserve(boxes, ((0.5, 0), *_NOTE_CORNERS) if top else _NOTE_CORNERS)
        self._painter.card_in(spot, text, size, colour)

    def reserve(self, boxes: list[QRectF], corners: Sequence[Corner]) -> tuple[int, QRectF]:
        """Which of a card's shapes hides the fewest points, and where."""
        best: tuple[float, int, QRectF] | None = None
        for (index, box), corner in product(enumerate(boxes), corners):
            spot = self._free_spot(box, *corner)
            hidden = hidden_by(spot, self._pixels) if self._area.contains(spot) else np.inf
            if best is None or hidden < best[0]:
                best = hidden, index, spot
            if not hidden:
                break
        assert best
        self._placed.append(best[2])
        return best[1:]

    def avoid(self, boxes: list[QRectF]) -> None:
        self._placed += boxes

    def name(self, name: Name, within: QRectF, strokes: Floats) -> None:
        """At its first place that is clear of the points, other words and the `strokes`."""
        size = 15 if name.bold else 14
        half = np.array([self._painter.width(name.text, size, name.bold) / 2, 8])
        anchors, ways = (np.tile(each, (len(name.gaps), 1)) for each in (name.anchors, name.ways))
        gaps = np.repeat(name.gaps, len(name.ways))
        ends = anchors + ways * gaps[:, None]
        middles = ends + ways * np.where(
            gaps[:, None], half + 7, (np.abs(ways) @ half + 5)[:, None]
        )
        width, height = (2 * half).tolist()
        boxes = [QRectF(left, top, width, height) for left, top in (middles - half).tolist()]
        on_points = _covered(middles, half, self._pixels[:_MOST_AVOIDED])
        on_strokes = _covered(middles, half, strokes)
        costs = _POINT_COST * on_points + on_strokes + _GAP_COST * gaps
        choices = sorted(
            (not self._area.contains(box), cost, index)
            for index, (box, cost) in enumerate(zip(boxes, costs.tolist(), strict=True))
            if within.contains(box)
        )
        if not choices:  # the mark is out of view
            return
        free = (each for each in choices if not any(map(boxes[each[-1]].intersects, self._placed)))
        *_, index = next(free, choices[0])
        self._placed.append(boxes[index].adjusted(-4, -2, 4, 2))
        if gaps[index]:
            self._painter.lines([np.array([anchors[index], ends[index]])], name.colour, 1)
        if on_strokes[index] and not on_points[index]:  # a patch must never hide a point
            patch = self._painter.use(fill=faded(self._painter.theme.paper, 0.8))
            patch.drawRoundedRect(self._placed[-1], 4, 4)
        self._painter.text(middles[index].tolist(), name.text, size, name.colour, CENTRE, name.bold)

    def _free_spot(self, box: QRectF, along_x: float, down: float) -> QRectF:
        area, spot = self._area, QRectF(box)
        spot.moveTo(
            area.left() + along_x * (area.width() - box.width()),
            area.top() + down * (area.height() - box.height()),
        )
        for other in sorted(self._placed, key=QRectF.top, reverse=bool(down)):
            if spot.intersects(other):
                spot.moveTop(other.top() - box.height() - 3 if down else other.bottom() + 3)
        return spot


def _covered(middles: Floats, half: Floats, pixels: Floats) -> Rows:
    """How many of the pixels a name would touch, at each of these places."""
    x, y = (np.abs(middles[:, [axis]] - pixels[:, axis]) - half[axis] for axis in (0, 1))
    return ((x < _NAME_CLEARANCE) & (y < _NAME_CLEARANCE)).sum(axis=1)


def hidden_by(spot: QRectF, pixels: Floats) -> int:
    offsets = np.abs(pixels - (spot.center().x(), spot.center().y())) - _CLEARANCE
    along_x, down = offsets.T
    return int(np.count_nonzero((along_x < spot.width() / 2) & (down < spot.height() / 2)))
