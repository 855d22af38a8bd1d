"""Paper that is filled from the top down, and goes on to a new page when it is full."""

from collections.abc import Callable

from PySide6.QtCore import QLocale, QRectF
from PySide6.QtGui import QPainter

from perceptron_gui.ui.export.contract import A4, LETTER, Size
from perceptron_gui.ui.export.handouts.table import Table
from perceptron_gui.ui.figures.drawing.ink import RIGHT, Ink
from perceptron_gui.ui.theme import LIGHT

_MARGIN, _TYPE, _GAP = 60, 14, 6


def paper_size() -> Size:
    in_america = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    return LETTER if in_america else A4


class Sheet:
    """`free` is what is left of the page."""

    def __init__(self, new_page: Callable[[], QPainter], title: str, corner: str = "") -> None:
        self._new_page, self._title = new_page, title
        self._begin(title, corner)

    def paragraph(self, text: str) -> None:
        height = self.ink.measure(text, _TYPE, self.free.width()).height()
        self.ink.paragraph(self.take(height), text, _TYPE)

    def take(self, height: float) -> QRectF:
        """A strip across the page, for the caller to draw in."""
        if height > self.free.height():
            self._begin(f"{self._title}, continued")
        strip = QRectF(self.free.left(), self.free.top(), self.free.width(), height)
        self.free.setTop(strip.bottom() + _GAP)
        return strip

    def table(self, table: Table) -> None:
        """Each page repeats the heading."""
        heights, first = table.heights, 1
        while first < len(heights):
            end = min(first + 2, len(heights))  # no page begins it for a single row
            strip = self.take(heights[0] + sum(heights[first:end]))
            while end < len(heights) and heights[end] <= self.free.height() + _GAP:
                self.free.setTop(self.free.top() + heights[end])
                end += 1
            table.draw(self.ink, (strip.left(), strip.top()), [0, *range(first, end)])
            first = end

    def rows_that_fit(self, row_height: float) -> int:
        """Below a heading."""
        return int(self.free.height() // row_height) - 1

    def _begin(self, title: str, corner: str = "") -> None:
        width, height = paper_size()
        self.ink = Ink(self._new_page(), LIGHT, vector=True)
        self.free = QRectF(_MARGIN, _MARGIN - 16, width - 2 * _MARGIN, height - 2 * _MARGIN + 16)
        strip = self.take(36)
        self.ink.text((strip.left(), strip.center().y()), title, 22, bold=True)
        self.ink.text((strip.right(), strip.center().y()), corner, _TYPE, align=RIGHT)
