"""The legend: the classes, and the few marks that can't be named where they are."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from perceptron_gui.ui.figures.drawing.key import flow
from perceptron_gui.ui.figures.drawing.painter import Colour, Painter, Point
from perceptron_gui.ui.figures.drawing.shapes import RING, draw_marker
from perceptron_gui.ui.theme import faded

_TYPE, _PAD = 13, 10
_ROW_TYPE, ROW_HEIGHT = 12, 21  # of a legend that stands above the plot
_SAMPLE, _INDENT = 16, 23  # the width of a sample, and of the room for it
_LONGEST = 0.4  # of the plot's width. A longer entry wraps.


class Entry(NamedTuple):
    """`sample` draws the mark, rightwards from a place."""

    text: str
    sample: Callable[[Painter, Point], None]


def marker_entry(text: str, shape: int, hollow: bool = False) -> Entry:
    radius = 4 if shape == RING else 6
    return badge_entry(text, lambda painter, at, _: draw_marker(painter, at, shape, radius, hollow))


def badge_entry(text: str, draw: Callable[[Painter, Point, float], None]) -> Entry:
    """For a mark that `draw` puts around a point, with a given radius."""
    return Entry(text, lambda painter, at: draw(painter, (at[0] + _SAMPLE / 2, at[1]), _SAMPLE / 2))


def line_entry(text: str, *colours: Colour) -> Entry:
    """A thin line in each colour, one above the other."""

    def sample(painter: Painter, at: Point) -> None:
        for index, colour in enumerate(colours):
            y = at[1] + 3 * (len(colours) - 1) - 6 * index
            painter.lines([[(at[0], y), (at[0] + _SAMPLE, y)]], colour, 1.5)

    return Entry(text, sample)


def area_entry(text: str, *colours: Colour) -> Entry:
    """A patch of each colour, side by side."""

    def sample(painter: Painter, at: Point) -> None:
        width = _SAMPLE / len(colours)
        for index, colour in enumerate(colours):
            painter.block(QRectF(at[0] + index * width, at[1] - 6, width, 12), colour)

    return Entry(text, sample)


def legend_layouts(painter: Painter, entries: list[Entry], room: float) -> list[list[QRectF]]:
    """Each entry's cell: in one column, in two, and in one row, as far as those fit the room."""
    widest = max(_LONGEST * room, 120)
    texts = [painter.measure(entry.text, _TYPE, widest) for entry in entries]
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


def draw_legend(painter: Painter, entries: list[Entry], cells: list[QRectF], box: QRectF) -> None:
    painter.use(painter.theme.grid, fill=faded(painter.theme.paper, 0.9)).drawRoundedRect(box, 7, 7)
    for entry, cell in zip(entries, cells, strict=True):
        placed = cell.translated(box.topLeft())
        entry.sample(painter, (placed.left(), placed.top() + 10))
        painter.paragraph(placed.adjusted(_INDENT, 2, 0, 0), entry.text, _TYPE)


def cells_in_rows(painter: Painter, entries: list[Entry], room: float) -> list[QRectF]:
    texts = [painter.measure(entry.text, _ROW_TYPE, room - _INDENT) for entry in entries]
    sizes = [(_INDENT + text.width(), max(text.height() + 4, ROW_HEIGHT)) for text in texts]
    return flow(sizes, room, _PAD + 3)


def draw_in_rows(painter: Painter, entries: list[Entry], box: QRectF) -> list[Entry]:
    """Returns the entries that the box has no room for."""
    cells = cells_in_rows(painter, entries, box.width())
    for index, (entry, cell) in enumerate(zip(entries, cells, strict=True)):
        if cell.bottom() > box.height() + 0.01:
            return entries[index:]
        placed = cell.translated(box.topLeft())
        entry.sample(painter, (placed.left(), placed.top() + 9))
        painter.paragraph(placed.adjusted(_INDENT - 3, 1.5, 0, 0), entry.text, _ROW_TYPE)
    return []
