"""What a line can do: the labellings of the points on screen, counted and as small pictures."""

import itertools
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.labellings import (
    Labellings,
    count_labellings,
    why_uncounted,
)
from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.painter import CENTRE, Painter, Point
from perceptron_gui.ui.figures.drawing.shapes import draw_marker
from perceptron_gui.ui.figures.drawing.viewport import Viewport, extent_around
from perceptron_gui.ui.figures.figure import Click, Figure, Relabel, TurnTo
from perceptron_gui.ui.figures.plot.bands import Outlines
from perceptron_gui.ui.figures.plot.planes.features import Curved, Plane
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.labellings import count_words, headline, short_count, uncounted_words

_GAP = 5
_LARGEST = 150
_NEARLY = 0.85


@dataclass(frozen=True)
class Grid:
    """`pitch` is the side of a tile with the gap after it."""

    box: QRectF
    columns: int
    rows: int
    pitch: float

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def tile(self, place: int) -> QRectF:
        row, column = divmod(place, self.columns)
        left = self.box.center().x() + (column - self.columns / 2) * self.pitch + _GAP / 2
        side = self.pitch - _GAP
        return QRectF(left, self.box.top() + row * self.pitch + _GAP / 2, side, side)


def grid_for_all(count: int, box: QRectF) -> Grid:
    """With the largest tiles that show them all. Full rows are worth slightly smaller tiles."""
    grids = [_grid(box, columns, math.ceil(count / columns)) for columns in range(1, count + 1)]
    largest = max(grid.pitch for grid in grids)
    large = [grid for grid in grids if grid.pitch >= _NEARLY * largest]
    return min(large or grids, key=lambda grid: (grid.size, -grid.pitch))


def grid_for_page(most: int, least_pitch: float, box: QRectF) -> Grid:
    """Full rows that fill the box's width, with as many tiles as stay readable, up to `most`."""
    for columns in range(min(int(box.width() // least_pitch), most), 1, -1):
        pitch = max(min(box.width() / columns, box.height()), least_pitch)
        rows = max(1, int(box.height() // pitch))
        if columns * rows <= most:
            return Grid(box, columns, rows, pitch)
    return Grid(box, 1, 1, least_pitch)


def _grid(box: QRectF, columns: int, rows: int) -> Grid:
    return Grid(box, columns, rows, min(box.width() / columns, box.height() / rows, _LARGEST))


PAGER_HEIGHT = 38
_ARROW_WIDTH = 30


class Pager:
    """Two arrows, and between them a bar of all the labellings, with the separable ones first."""

    def __init__(self, box: QRectF, total: int, page_size: int, wanted: int) -> None:
        self._box, self._total, self._page_size = box, total, page_size
        self._bar = QRectF(box.left(), box.top() + 23, box.width(), 9)
        self._bar.adjust(_ARROW_WIDTH, 0, -_ARROW_WIDTH, 0)
        first = self._page_of(wanted)
        self.shown = range(first, min(first + page_size, total))

    def draw(self, painter: Painter, separable: int, current: int | None) -> None:
        """`current` is the place of the labelling on screen."""
        theme, bar, shown = painter.theme, self._bar, self.shown
        text = f"Showing {shown.start + 1:,} to {shown.stop:,}, separable first"
        painter.text((bar.center().x(), self._box.top() + 10), text, 12, theme.muted, CENTRE)
        painter.block(self._part(0, separable), theme.good)
        painter.block(self._part(separable, self._total), faded(theme.muted, 0.3))
        if current is not None:
            painter.circle(
                (self._x(current + 0.5), bar.center().y()), 4, theme.paper, 1, theme.accent
            )
        painter.frame(self._part(shown.start, shown.stop).adjusted(-1, -3, 1, 3), theme.text, 1.5)
        self._draw_arrow(painter, self._box.left() + 4, 1, shown.start > 0)
        self._draw_arrow(painter, self._box.right() - 4, -1, shown.stop < self._total)

    def click(self, at: Point) -> TurnTo | None:
        if not self._box.contains(*at):
            return None
        if at[0] < self._bar.left():
            return self.turn(-1)
        if at[0] > self._bar.right():
            return self.turn(1)
        share = (at[0] - self._bar.left()) / max(self._bar.width(), 1)
        return TurnTo(self._page_of(int(share * self._total)))

    def turn(self, direction: int) -> TurnTo:
        return TurnTo(self._page_of(self.shown.start + direction * self._page_size))

    def _page_of(self, place: int) -> int:
        """The first place on its page."""
        return min(max(place, 0), self._total - 1) // self._page_size * self._page_size

    def _x(self, place: float) -> float:
        return self._bar.left() + self._bar.width() * place / self._total

    def _part(self, start: int, stop: int) -> QRectF:
        left, right = self._x(start), self._x(stop)
        return QRectF(left, self._bar.top(), right - left, self._bar.height())

    def _draw_arrow(self, painter: Painter, tip: float, inwards: int, leads_on: bool) -> None:
        y, base = self._bar.center().y(), tip + 13 * inwards
        colour = painter.theme.text if leads_on else painter.theme.grid
        painter.fill([[(tip, y), (base, y - 8), (base, y + 8)]], colour)


_SIDE = 200  # each is worked out at this size, and scaled to its tile
_SQUARE = QRectF(0, 0, _SIDE, _SIDE)
_PADDING = 0.25
# Where the three axes of a unit box point on the paper, and where its first corner is.
_BOX_AXES = np.array([[95.0, 0], [45, -34], [0, -100]])
_BOX_CORNER = np.array([30.0, 167])


class Thumbnails:
    """Up to two features are drawn as they are, three in a box, and more in a ring."""

    def __init__(self, labellings: Labellings) -> None:
        self.labellings = labellings
        problem = labellings.problem
        points = problem.points[labellings.rows]
        self._plane: Plane | None = None
        self._edges: list[list[float]] = []
        self._boundaries: dict[int, tuple[Outlines, Outlines]] = {}
        if points.shape[1] <= 2:
            self._plane = Plane(problem) if problem.settings.lift == "none" else Curved(problem)
            self._viewport = _viewport_around(self._plane, points)
            spots = self._viewport.to_pixels(*self._plane.place(points))
        elif points.shape[1] == 3:
            spots, self._edges = _in_box(points), _box_edges()
        else:
            spots = _in_ring(len(points))
        self._spots: list[Point] = [(x, y) for x, y in spots.tolist()]
        self._radius = _radius_for(len(points))

    def draw(self, painter: Painter, index: int, tile: QRectF, current: bool) -> None:
        theme, separable = painter.theme, self.labellings.separable[index]
        painter.qt_painter.save()
        painter.qt_painter.translate(tile.topLeft())
        painter.qt_painter.scale(tile.width() / _SIDE, tile.height() / _SIDE)
        pixel = _SIDE / tile.width()
        if not separable:
            painter.block(_SQUARE, theme.grid)
        elif self._plane:
            side, boundary = self._boundary(self._plane, index)
            painter.block(_SQUARE, theme.tint_of(-1))
            painter.fill(side, theme.tint_of(1))
            painter.lines(boundary, theme.text, 1.6 * pixel)
        if self._edges:
            painter.segments(self._edges, faded(theme.muted, 0.5), 0.7 * pixel)
        for spot, label in zip(self._spots, self.labellings.labels[index].tolist(), strict=True):
            draw_marker(painter, spot, label, self._radius)
        painter.qt_painter.restore()
        painter.frame(tile, theme.grid, 1)
        if current:
            painter.frame(tile.adjusted(-1, -1, 1, 1), theme.accent, 3)
        if not separable:
            _draw_cross(painter, tile)

    def _boundary(self, plane: Plane, index: int) -> tuple[Outlines, Outlines]:
        if index not in self._boundaries:
            weights, viewport = self.labellings.weights[index], self._viewport
            self._boundaries[index] = plane.side(weights, viewport), plane.trace(weights, viewport)
        return self._boundaries[index]


def _radius_for(count: int) -> float:
    if count <= 4:
        return 15
    return 12 if count <= 8 else 9.5


def _draw_cross(painter: Painter, tile: QRectF) -> None:
    """On the top edge, where no point can be."""
    arm = max(3.2, tile.width() / 14)
    x, y = tile.center().x(), tile.top() + 0.6 * arm
    painter.circle((x, y), 1.6 * arm, None, fill=painter.theme.paper)
    strokes = [(x - arm, y - arm, x + arm, y + arm), (x - arm, y + arm, x + arm, y - arm)]
    painter.segments(strokes, painter.theme.text, 0.6 * arm)


def _viewport_around(plane: Plane, points: Floats) -> Viewport:
    x, y = plane.place(points)
    if plane.problem.settings.no_bias:
        x, y = np.append(x, plane.origin[0]), np.append(y, plane.origin[1])
    padding = _PADDING if points.shape[1] == 2 else _PADDING / 2
    return Viewport(_SQUARE, extent_around(x, y, padding), one_scale=False)


def _in_box(points: Floats) -> Floats:
    spans = np.ptp(points, axis=0)
    shares = (points - points.min(axis=0)) / np.where(spans > 0, spans, 1)
    return np.asarray(_BOX_CORNER + shares @ _BOX_AXES)


def _box_edges() -> list[list[float]]:
    corners = np.array(list(itertools.product((0.0, 1.0), repeat=3)))
    spots = _in_box(corners).tolist()
    pairs = itertools.combinations(range(len(corners)), 2)
    return [spots[a] + spots[b] for a, b in pairs if (corners[a] != corners[b]).sum() == 1]


def _in_ring(count: int) -> Floats:
    angles = 2 * np.pi * (np.arange(count) + 0.5) / count
    return _SIDE * (0.5 + 0.32 * np.column_stack([np.sin(angles), -np.cos(angles)]))


_ALWAYS_WHOLE = 16  # so few labellings are never split into pages
_MOST_MARKERS, _MOST_CURVES = 288, 16  # on a page, so that it is drawn within a frame
_HEADLINE = 24


class AllLabellings(BackgroundResult[Labellings]):
    def compute(self, progress: Progress) -> Labellings:
        return count_labellings(self.problem, progress)


class LabellingSheet(Figure):
    name = "labellings"
    title = "What a line can do"
    subtitle = "Every labelling of a few points"
    requirement = "Needs one line between two classes"
    takes_clicks = True

    def __init__(self) -> None:
        self.tiles: dict[int, QRectF] = {}  # of the last drawing, by the index of their labelling
        self.pager: Pager | None = None
        self._thumbnails: Thumbnails | None = None

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [AllLabellings(scene.problem)] if _countable(scene) else []

    def description(self, scene: Scene) -> str:
        if found := _labellings_of(scene):
            marks = "Those with a × are impossible, and the framed one is on the plot."
            return f"{headline(found)} {count_words(found)} {marks}"
        return "Counting…" if _countable(scene) else uncounted_words(scene.problem)

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        self.tiles, self.pager = {}, None
        box, found = rect.adjusted(8, 6, -8, -4), _labellings_of(scene)
        if found is None:
            self.least_height = 10 + painter.paragraph(box, self.description(scene), 13)
            return
        if scene.standalone:
            box.setTop(box.top() + painter.paragraph(box, short_count(found), 14, None, CENTRE) + 6)
        else:
            box.setTop(box.top() + _draw_heading(painter, found, box))
        self.least_height = box.top() - rect.top() + _least_room(found, box.width()) + 5
        current = found.index_of(scene.problem.train.labels)
        grid, shown = self._draw_page(painter, scene, found, box, current)
        self.tiles = {index: grid.tile(place) for place, index in enumerate(shown.tolist())}
        if self._thumbnails is None or self._thumbnails.labellings is not found:
            self._thumbnails = Thumbnails(found)
        for index, tile in self.tiles.items():
            self._thumbnails.draw(painter, index, tile, index == current)

    def click(self, at: Point) -> Click | None:
        for index, tile in self.tiles.items():
            if self._thumbnails and tile.contains(*at):
                return Relabel(self._thumbnails.labellings.labels[index])
        return self.pager.click(at) if self.pager else None

    def turn(self, direction: int) -> Click | None:
        return self.pager.turn(direction) if self.pager else None

    def _draw_page(
        self, painter: Painter, scene: Scene, found: Labellings, box: QRectF, current: int | None
    ) -> tuple[Grid, Rows]:
        """Draws the pager if one is needed. Returns the grid, and the labellings for it.

        Where all fit, each keeps its place while a point is dragged.
        """
        total, points = found.labels.shape
        most = _MOST_MARKERS // points
        if found.problem.settings.lift != "none":
            most = min(most, _MOST_CURVES)
        if total <= most:
            grid = grid_for_all(total, box)
            if scene.standalone:
                spare = max(box.height() - grid.rows * grid.pitch, 0)
                grid = replace(grid, box=box.translated(0, spare / 2))
            if total <= _ALWAYS_WHOLE or grid.pitch >= _least_pitch(found):
                return grid, np.arange(total)
        grid = grid_for_page(most, _least_pitch(found), box.adjusted(0, PAGER_HEIGHT, 0, 0))
        order = np.argsort(~found.separable, kind="stable")
        strip = QRectF(box.left(), box.top(), box.width(), PAGER_HEIGHT)
        self.pager = Pager(strip, total, grid.size, scene.view.labelling)
        place = None if current is None else int(np.argmax(order == current))
        self.pager.draw(painter, found.count, place)
        return grid, order[self.pager.shown]


def _countable(scene: Scene) -> bool:
    return not why_uncounted(scene.problem)


def _labellings_of(scene: Scene) -> Labellings | None:
    return scene.results.get(AllLabellings(scene.problem)) if _countable(scene) else None


def _draw_heading(painter: Painter, found: Labellings, box: QRectF) -> float:
    """Returns its height."""
    with painter.enlarged(box, 560, 340) as whole:
        painter.text((0, _HEADLINE / 2), headline(found), _HEADLINE, bold=True)
        rest = whole.adjusted(0, _HEADLINE + 3, 0, 0)
        height = (
            rest.top() + painter.paragraph(rest, count_words(found), 13, painter.theme.muted) + 6
        )
        return height * max(box.width(), 1) / max(whole.width(), 1)


def _least_pitch(found: Labellings) -> float:
    return 34 + 2.5 * len(found.rows)


def _least_room(found: Labellings, width: float) -> float:
    """The height for all of a few labellings, or for two rows of many."""
    pitch, total = _least_pitch(found), len(found.labels)
    columns = max(1, int(width // pitch))
    if total <= _ALWAYS_WHOLE:
        return pitch * math.ceil(total / columns)
    return PAGER_HEIGHT + 2 * max(pitch, width / columns)
