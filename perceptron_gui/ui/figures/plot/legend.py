"""The legend: the classes, and the few marks that can't be named where they are."""

import math
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from perceptron_gui.ui.figures.drawing.ink import SOLID, Colour, Ink, Point
from perceptron_gui.ui.figures.drawing.shapes import RING, draw_marker
from perceptron_gui.ui.theme import Theme, faded

_TYPE, _PAD = 13, 10
_SAMPLE, _INDENT = 16, 23  # the width of a sample, and of the room for it
_LONGEST = 0.4  # of the plot's width. A longer entry wraps.


class Group(IntEnum):
    """In the legend's order."""

    CLASSES = 0
    POINTS = 1
    LINES = 2
    ARROWS = 3


class Entry(NamedTuple):
    """`sample` draws the mark, rightwards from a place.

    A mark that comes and goes is listed all the while, and is `present` only while it is drawn.
    The legend keeps room for it, so the plot keeps its size from step to step.
    """

    text: str
    group: Group
    sample: Callable[[Ink, Point], None]
    present: bool = True

    def only_if(self, present: object) -> "Entry":
        return self._replace(present=bool(present))


def marker_entry(text: str, group: Group, shape: int, hollow: bool = False) -> Entry:
    def sample(ink: Ink, at: Point) -> None:
        draw_marker(ink, (at[0] + 8, at[1]), shape, 4 if shape == RING else 6, hollow)

    return Entry(text, group, sample)


def badge_entry(text: str, draw: Callable[[Ink, Point, float], None]) -> Entry:
    """For a mark that `draw` puts around a point, with a given radius."""
    return Entry(text, Group.POINTS, lambda ink, at: draw(ink, (at[0] + 8, at[1]), 8))


def line_entry(text: str, colour: Colour, style: Qt.PenStyle = SOLID, width: float = 2) -> Entry:
    def sample(ink: Ink, at: Point) -> None:
        ink.lines([[at, (at[0] + _SAMPLE, at[1])]], colour, width, style)

    return Entry(text, Group.LINES, sample)


def class_lines_entry(text: str, width: float, opacity: float = 1) -> Entry:
    """For lines that have their class's colour."""

    def sample(ink: Ink, at: Point) -> None:
        x, y = at
        for colour, rise in zip(ink.theme.classes, (3, -3), strict=True):
            ink.lines([[(x, y + rise), (x + _SAMPLE, y + rise)]], faded(colour, opacity), width)

    return Entry(text, Group.LINES, sample)


def area_entry(text: str, *looks: tuple[Colour, Colour]) -> Entry:
    """A patch for each pair of a fill and an edge, side by side."""

    def sample(ink: Ink, at: Point) -> None:
        width = _SAMPLE / len(looks)
        for index, (fill, edge) in enumerate(looks):
            patch = QRectF(at[0] + index * width, at[1] - 6, width - 1, 12)
            ink.use(edge, 1, fill=fill).drawRect(patch)

    return Entry(text, Group.LINES, sample)


def tints_entry(text: str, theme: Theme, labels: Sequence[int] = (-1, 1)) -> Entry:
    return area_entry(text, *((theme.tint_of(label), faded(theme.muted, 0.4)) for label in labels))


def arrow_entry(text: str, colour: Colour, width: float = 2) -> Entry:
    def sample(ink: Ink, at: Point) -> None:
        ink.arrow(at, (at[0] + _SAMPLE, at[1]), colour, width)

    return Entry(text, Group.ARROWS, sample)


def legend_layouts(ink: Ink, entries: list[Entry], room: float) -> list[list[QRectF]]:
    """Each entry's cell: in one column, in two, and in one row, as far as those fit the room."""
    widest = max(_LONGEST * room, 120)
    texts = [ink.measure(entry.text, _TYPE, widest) for entry in entries]
    layouts = []
    for rows in sorted({len(texts), math.ceil(len(texts) / 2), 1}, reverse=True):
        cells: list[QRectF] = []
        for index, text in enumerate(texts):
            if index % rows:
                corner = cells[-1].bottomLeft()
            else:
                corner = QPointF(max((cell.right() for cell in cells), default=0) + _PAD, _PAD / 2)
            cells.append(text.adjusted(0, 0, _INDENT, 4).translated(corner))
        layouts.append(cells)
    return [cells for cells in layouts if box_around(cells).width() <= room] or layouts[:1]


def box_around(cells: list[QRectF]) -> QRectF:
    right, bottom = max(cell.right() for cell in cells), max(cell.bottom() for cell in cells)
    return QRectF(0, 0, right + _PAD, bottom + _PAD / 2)


def draw_legend(ink: Ink, entries: list[Entry], cells: list[QRectF], box: QRectF) -> None:
    ink.use(ink.theme.grid, fill=faded(ink.theme.paper, 0.9)).drawRoundedRect(box, 7, 7)
    for entry, cell in zip(entries, cells, strict=True):
        placed = cell.translated(box.topLeft())
        entry.sample(ink, (placed.left(), placed.top() + 10))
        ink.paragraph(placed.adjusted(_INDENT, 2, 0, 0), entry.text, _TYPE)
