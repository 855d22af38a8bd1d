"""Fits square tiles into a box. It draws nothing."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QRectF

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
