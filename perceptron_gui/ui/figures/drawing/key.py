"""What explains a figure: its quiet title, names beside its marks, and a legend for the rest."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.painter import DASHED, SOLID, Colour, Painter, Point

_TYPE, _TITLE_TYPE = 12, 13
_SAMPLE, _INDENT, _GAP = 16, 21, 12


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


def draw_title(painter: Painter, text: str, box: QRectF, longest: str = "") -> None:
    """Write it at the top of the box, and move that top past it.

    Room is kept for the `longest` title of the run, so that the picture below holds still.
    """
    height = painter.paragraph(QRectF(box), text, _TITLE_TYPE, painter.theme.muted)
    box.setTop(
        box.top() + max(height, painter.measure(longest, _TITLE_TYPE, box.width()).height()) + 4
    )


def boxes_around(spot: Floats, size: QSizeF, area: QRectF) -> Iterator[QRectF]:
    """Places for a name inside the area, the nearest to the spot first."""
    width, height = size.width(), size.height()
    for gap in (5, 9, 14, 20, 28):
        for dx, dy in ((0, -1), (1, 0), (-1, -1), (1, 1), (0, 1), (1, -1), (-1, 0), (-1, 1)):
            left = spot[0] + dx * (gap + width / 2) - width / 2
            top = spot[1] + dy * (gap + height / 2) - height / 2
            left = max(min(left, area.right() - width), area.left() + 3)
            yield QRectF(left, max(min(top, area.bottom() - height), area.top()), width, height)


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
