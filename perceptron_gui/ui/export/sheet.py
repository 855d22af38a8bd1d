"""Paper that is filled from the top down, and goes on to a new page when it is full."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLocale, QRectF
from PySide6.QtGui import QPainter

from perceptron_gui.ui.export.contract import A4, LETTER, Size
from perceptron_gui.ui.figures.ink import CENTRE, RIGHT, Ink
from perceptron_gui.ui.theme import LIGHT

Table = Sequence[Sequence[str]]  # the heading, and then the rows
_MARGIN, _TYPE, _GAP, _PADDING = 60, 14, 6, 6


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

    def table(self, table: Table, row_height: float, like: Table = ()) -> None:
        """Each page repeats the heading. The columns have room for the cells of `like` too."""
        heading, *rows = table
        while rows:
            if self.free.height() < 3 * row_height:
                self._begin(f"{self._title}, continued")
            fitting = min(len(rows), self.rows_that_fit(row_height))
            strip = self.take((fitting + 1) * row_height)
            draw_table(self.ink, [heading, *rows[:fitting]], strip, [*table, *like])
            rows = rows[fitting:]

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


def draw_table(ink: Ink, table: Table, rect: QRectF, like: Table = ()) -> None:
    """It fills `rect`, in the largest type at which every cell fits."""
    columns = [set(column) for column in zip(*table, *like, strict=True)]
    widths = [max(ink.width(cell, _TYPE) for cell in cells) + 2 * _PADDING for cells in columns]
    stretch, row_height = rect.width() / sum(widths), rect.height() / len(table)
    size = int(min(_TYPE, _TYPE * stretch, row_height - 2))
    left = rect.left()
    tops = [rect.top() + row * row_height for row in range(len(table) + 1)]
    rules = [(rect.left(), top, rect.right(), top) for top in tops]
    for column, width in enumerate(widths):
        for row, cells in enumerate(table):
            if cells[column]:
                middle = (left + width * stretch / 2, tops[row] + row_height / 2)
                ink.text(middle, cells[column], size, align=CENTRE, bold=row == 0)
        rules.append((left, rect.top(), left, rect.bottom()))
        left += width * stretch
    ink.segments([*rules, (left, rect.top(), left, rect.bottom())], ink.theme.muted, 0.6)
