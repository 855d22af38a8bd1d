"""What explains a figure: its quiet title, names beside its marks, and a legend for the rest."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.ui.figures.drawing.painter import DASHED, SOLID, Colour, Painter, Point

_TYPE, _TITLE_TYPE = 12, 13
_SAMPLE, _INDENT, _GAP = 16, 21, 12
_GAPS = np.array([5, 9, 14, 20, 28])  # between a spot and its name
_WAYS = np.array([(0, -1), (1, 0), (-1, -1), (1, 1), (0, 1), (1, -1), (-1, 0), (-1, 1)])


class LegendSymbol(Enum):
    LINE = auto()
    DASHES = auto()
    ARROW = auto()
    DOT = auto()
    TRIANGLE = auto()
    PATCH = auto()
    FRAME = auto()


class Meaning(NamedTuple):
    text: str
    mark: LegendSymbol
    colour: Colour


def draw_title(painter: Painter, text: str, box: QRectF, *others: str) -> None:
    """Write it at the top of the box, and move that top past it.

    Room is kept for the `others` that the run may show, so that the picture below holds still.
    """
    heights = [painter.measure(other, _TITLE_TYPE, box.width()).height() for other in others]
    heights.append(painter.paragraph(QRectF(box), text, _TITLE_TYPE, painter.theme.muted))
    box.setTop(box.top() + max(heights) + 4)


def place_name(
    spot: Floats, size: QSizeF, area: QRectF, covered: Floats, taken: list[QRectF]
) -> QRectF:
    """The nearest box beside the spot that is not `taken`, and hides the least of `covered`."""
    half = np.array([size.width(), size.height()]) / 2
    middles = spot + (_WAYS * (_GAPS[:, None, None] + half)).reshape(-1, 2)
    middles = np.minimum(middles, np.subtract((area.right(), area.bottom()), half))
    middles = np.maximum(middles, np.add((area.left() + 3, area.top()), half))

    def near(others: Floats, reach: Floats) -> Rows:
        is_across = abs(middles[:, :1] - others[:, 0]) < reach[0]
        return np.count_nonzero(is_across & (abs(middles[:, 1:] - others[:, 1]) < reach[1]), axis=1)

    hidden = near(covered, half + 2)
    for box in taken:
        reach = half + np.array([box.width(), box.height()]) / 2
        hidden += 1000 * near(np.array([[box.center().x(), box.center().y()]]), reach)
    left, top = (middles[hidden.argmin()] - half).tolist()
    return QRectF(left, top, size.width(), size.height())


def draw_key(painter: Painter, meanings: Sequence[Meaning], box: QRectF) -> float:
    """From the top of the box. Returns the height that it took."""
    height = 0.0
    for meaning, place in zip(meanings, _places(painter, meanings, box.width()), strict=True):
        height = max(height, place.bottom() + 2)
        place.translate(box.topLeft())
        sample = place.left() - _INDENT + _SAMPLE / 2, place.top() + 0.62 * _TYPE
        draw_mark(painter, sample, meaning.mark, meaning.colour)
        painter.paragraph(place, meaning.text, _TYPE)
    return height


def _places(painter: Painter, meanings: Sequence[Meaning], width: float) -> list[QRectF]:
    """The box of each text, from the legend's corner."""
    texts = [painter.measure(meaning.text, _TYPE, width - _INDENT) for meaning in meanings]
    cells = flow([(_INDENT + text.width(), text.height() + 2) for text in texts], width, _GAP)
    return [cell.adjusted(_INDENT, 0, 0, -2) for cell in cells]


def flow(sizes: Sequence[tuple[float, float]], room: float, gap: float) -> list[QRectF]:
    """Boxes of these widths and heights, set like words in lines that are `room` wide."""
    boxes = []
    left = top = bottom = 0.0
    for width, height in sizes:
        if left and left + width > room:
            left, top = 0.0, bottom
        boxes.append(QRectF(left, top, width, height))
        left, bottom = left + width + gap, max(bottom, top + height)
    return boxes


def draw_mark(painter: Painter, at: Point, mark: LegendSymbol, colour: Colour) -> None:
    x, y = at
    left, right = x - _SAMPLE / 2, x + _SAMPLE / 2
    if mark is LegendSymbol.DOT:
        painter.circle(at, 4, None, fill=colour)
    elif mark is LegendSymbol.TRIANGLE:
        painter.fill([[(x - 4.5, y - 3), (x + 4.5, y - 3), (x, y + 5)]], colour)
    elif mark is LegendSymbol.PATCH:
        painter.block(QRectF(left, y - 5, _SAMPLE, 10), colour)
    elif mark is LegendSymbol.FRAME:
        painter.frame(QRectF(left, y - 5, _SAMPLE, 10), colour, 1)
    elif mark is LegendSymbol.ARROW:
        painter.arrow((left, y), (right, y), colour, 2)
    else:
        painter.lines(
            [[(left, y), (right, y)]], colour, 2, DASHED if mark is LegendSymbol.DASHES else SOLID
        )
