"""Puts notes on the plot where they hide the fewest points."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import Ink

_CORNERS = ((0, 1), (0, 0), (1, 0), (1, 1))
_WIDTHS = (1, 0.36, 0.26)  # of the plot's
_CLEARANCE = 14


class Notes:
    """The choice rests on the points alone, so that notes stay put while the line moves."""

    def __init__(self, ink: Ink, area: QRectF, pixels: Floats, taken: list[QRectF]) -> None:
        self._ink, self._area, self._pixels = ink, area.adjusted(4, 4, -4, -4), pixels
        self._placed = list(taken)

    def add(self, text: str, size: int = 13, colour: str | None = None, top: bool = False) -> None:
        best: tuple[float, QRectF] | None = None
        for share in _WIDTHS:
            box = self._ink.card_box(text, size, max(share * self._area.width(), 150))
            for corner in ((0.5, 0), *_CORNERS) if top else _CORNERS:
                spot = self._free_spot(box, *corner)
                hidden = hidden_by(spot, self._pixels) if self._area.contains(spot) else np.inf
                if best is None or hidden < best[0]:
                    best = hidden, spot
            if best and not best[0]:
                break
        assert best
        self._placed.append(best[1])
        self._ink.card_in(best[1], text, size, colour)

    def _free_spot(self, box: QRectF, across: float, down: float) -> QRectF:
        area, spot = self._area, QRectF(box)
        spot.moveTo(
            area.left() + across * (area.width() - box.width()),
            area.top() + down * (area.height() - box.height()),
        )
        for other in sorted(self._placed, key=QRectF.top, reverse=bool(down)):
            if spot.intersects(other):
                spot.moveTop(other.top() - box.height() - 3 if down else other.bottom() + 3)
        return spot


def hidden_by(spot: QRectF, pixels: Floats) -> int:
    offsets = np.abs(pixels - (spot.center().x(), spot.center().y())) - _CLEARANCE
    across, down = offsets.T
    return int(np.count_nonzero((across < spot.width() / 2) & (down < spot.height() / 2)))
