"""A ruled table on paper. A cell that is too long for its column wraps."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from perceptron_gui.ui.figures.drawing.ink import CENTRE, Ink, Point
from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.stage.prose import Prose

Cells = Sequence[str]
_TYPE, _PADDING = 13, 6
_LEAST_TEXT = 2 * _TYPE


class Table:
    """The first of the `rows` is the heading. Spare width goes where `like` has longer cells."""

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

    def draw(self, ink: Ink, top_left: Point, rows: Sequence[int]) -> None:
        """Those rows, one below another."""
        lefts = list(accumulate(self._widths, initial=top_left[0]))
        tops = list(accumulate((self.heights[row] for row in rows), initial=top_left[1]))
        for row, top in zip(rows, tops, strict=False):
            for cell, left in zip(self._rows[row], lefts, strict=False):
                corner = left + _PADDING, top + (self.heights[row] - cell.height) / 2
                cell.draw(ink, corner, ink.theme.text, CENTRE)
        across = [(lefts[0], top, lefts[-1], top) for top in tops]
        down = [(left, tops[0], left, tops[-1]) for left in lefts]
        ink.segments(across + down, ink.theme.muted, 0.6)

    def _wrapped(self, cells: Cells, bold: bool) -> list[Prose]:
        rooms = (width - 2 * _PADDING + 0.01 for width in self._widths)  # a hair, for rounding
        return [Prose(cell, _TYPE, room, bold) for cell, room in zip(cells, rooms, strict=True)]


def _width_of(column: Cells) -> float:
    widths = [text_width(cell, _TYPE, row == 0) for row, cell in enumerate(column)]
    return max(_LEAST_TEXT, *widths) + 2 * _PADDING


def _widest_within(total: float, needed: list[float]) -> float:
    """The limit on each column at which they fill `total`. So only the widest give way."""
    for done, width in enumerate(sorted(needed)):
        limit = total / (len(needed) - done)
        if width > limit:
            break
        total -= width
    return limit
