"""Lays out paragraphs and ruled tables on printed pages."""

from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np
from PySide6.QtCore import QLocale, QRectF
from PySide6.QtGui import QPainter

from perceptron_gui.ui.export.formats import A4, LETTER, Size
from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.drawing.painter import CENTRE, RIGHT, Painter, Point
from perceptron_gui.ui.figures.stage.text import Prose
from perceptron_gui.ui.theme import LIGHT

Cells = Sequence[str]
_CELL_TYPE, _PADDING = 13, 6
_LEAST_TEXT = 2 * _CELL_TYPE
_MARGIN, _TYPE, _GAP = 60, 14, 6


class RuledTable:
    """A table with lines between its cells. A cell that is too long for its column wraps.

    The first of the `rows` is the heading. In a table to fill in, `like` is a sample row, and spare
    width goes to the columns where it is longer.
    """

    def __init__(
        self, rows: Sequence[Cells], width: float, row_height: float, like: Cells | None = None
    ) -> None:
        needed = [_width_of(column) for column in zip(*rows, strict=True)]
        if sum(needed) > width:
            self._widths = np.minimum(needed, _widest_within(width, needed)).tolist()
        else:
            shares = np.array(needed)
            if like:
                shares = [_width_of(pair) for pair in zip(rows[0], like, strict=True)] - shares
            self._widths = (needed + (width - sum(needed)) * shares / shares.sum()).tolist()
        self._rows = [self._wrapped(cells, bold=row == 0) for row, cells in enumerate(rows)]
        self.heights = [max(row_height, *(cell.height for cell in row)) for row in self._rows]

    def draw(self, painter: Painter, top_left: Point, rows: Sequence[int]) -> None:
        """Draw the given rows, one below another."""
        lefts = list(accumulate(self._widths, initial=top_left[0]))
        tops = list(accumulate((self.heights[row] for row in rows), initial=top_left[1]))
        for row, top in zip(rows, tops, strict=False):
            for cell, left in zip(self._rows[row], lefts, strict=False):
                corner = left + _PADDING, top + (self.heights[row] - cell.height) / 2
                cell.draw(painter, corner, painter.theme.text, CENTRE)
        horizontal = [(lefts[0], top, lefts[-1], top) for top in tops]
        vertical = [(left, tops[0], left, tops[-1]) for left in lefts]
        painter.segments(horizontal + vertical, painter.theme.muted, 0.6)

    def _wrapped(self, cells: Cells, bold: bool) -> list[Prose]:
        rooms = (width - 2 * _PADDING + 0.01 for width in self._widths)  # a hair, for rounding
        return [
            Prose(cell, _CELL_TYPE, room, bold) for cell, room in zip(cells, rooms, strict=True)
        ]


def _width_of(column: Cells) -> float:
    widths = [text_width(cell, _CELL_TYPE, row == 0) for row, cell in enumerate(column)]
    return max(_LEAST_TEXT, *widths) + 2 * _PADDING


def _widest_within(total: float, needed: list[float]) -> float:
    """The greatest column width at which all fit in `total`. Only the widest are narrowed."""
    for done, width in enumerate(sorted(needed)):
        limit = total / (len(needed) - done)
        if width > limit:
            break
        total -= width
    return limit


def paper_size() -> Size:
    in_america = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    return LETTER if in_america else A4


class PageWriter:
    """Fills pages from the top down, and begins another when `free` has too little room."""

    def __init__(self, new_page: Callable[[], QPainter], title: str, corner: str = "") -> None:
        self._new_page, self._title = new_page, title
        self._begin(title, corner)

    def paragraph(self, text: str) -> None:
        height = self.painter.measure(text, _TYPE, self.free.width()).height()
        self.painter.paragraph(self.take(height), text, _TYPE)

    def take(self, height: float) -> QRectF:
        """Reserve a strip across the page, for the caller to draw in."""
        if height > self.free.height():
            self._begin(f"{self._title}, continued")
        strip = QRectF(self.free.left(), self.free.top(), self.free.width(), height)
        self.free.setTop(strip.bottom() + _GAP)
        return strip

    def table(self, table: RuledTable) -> None:
        """Draw a table, and repeat its heading on each page that it reaches."""
        heights, first = table.heights, 1
        while first < len(heights):
            end = min(first + 2, len(heights))  # no page begins it for a single row
            strip = self.take(heights[0] + sum(heights[first:end]))
            while end < len(heights) and heights[end] <= self.free.height() + _GAP:
                self.free.setTop(self.free.top() + heights[end])
                end += 1
            table.draw(self.painter, (strip.left(), strip.top()), [0, *range(first, end)])
            first = end

    def rows_that_fit(self, row_height: float) -> int:
        """How many rows still fit on this page, below a heading."""
        return int(self.free.height() // row_height) - 1

    def _begin(self, title: str, corner: str = "") -> None:
        width, height = paper_size()
        self.painter = Painter(self._new_page(), LIGHT, vector=True)
        self.free = QRectF(_MARGIN, _MARGIN - 16, width - 2 * _MARGIN, height - 2 * _MARGIN + 16)
        strip = self.take(36)
        self.painter.text((strip.left(), strip.center().y()), title, 22, bold=True)
        self.painter.text((strip.right(), strip.center().y()), corner, _TYPE, align=RIGHT)
