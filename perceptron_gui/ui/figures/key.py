"""The legend of a chart or a diagram: a sample of each mark and its meaning, wrapped into rows."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.ink import DASHED, SOLID, Colour, Ink, Point

_TYPE = 12
_SAMPLE, _INDENT, _GAP = 16, 21, 12


class Mark(Enum):
    LINE = auto()
    DASHES = auto()
    ARROW = auto()
    DOT = auto()
    TRIANGLE = auto()
    PATCH = auto()
    FRAME = auto()


class Meaning(NamedTuple):
    text: str
    mark: Mark
    colour: Colour


def draw_key(ink: Ink, meanings: Sequence[Meaning], box: QRectF) -> float:
    """From the top of the box. Returns the height that it took."""
    x, top, bottom = box.left(), box.top(), box.top()
    for text, mark, colour in meanings:
        size = ink.measure(text, _TYPE, box.width() - _INDENT)
        if x > box.left() and x + _INDENT + size.width() > box.right():
            x, top = box.left(), bottom
        draw_mark(ink, (x + _SAMPLE / 2, top + 0.62 * _TYPE), mark, colour)
        ink.paragraph(QRectF(x + _INDENT, top, size.width(), size.height()), text, _TYPE)
        x += _INDENT + size.width() + _GAP
        bottom = max(bottom, top + size.height() + 2)
    return bottom - box.top()


def draw_mark(ink: Ink, at: Point, mark: Mark, colour: Colour) -> None:
    x, y = at
    left, right = x - _SAMPLE / 2, x + _SAMPLE / 2
    if mark is Mark.DOT:
        ink.circle(at, 4, None, fill=colour)
    elif mark is Mark.TRIANGLE:
        ink.fill([[(x - 4.5, y - 3), (x + 4.5, y - 3), (x, y + 5)]], colour)
    elif mark is Mark.PATCH:
        ink.block(QRectF(left, y - 5, _SAMPLE, 10), colour)
    elif mark is Mark.FRAME:
        ink.square(at, 5, colour, 2, ink.theme.paper)
    elif mark is Mark.ARROW:
        ink.arrow((left, y), (right, y), colour, 2)
    else:
        ink.lines([[(left, y), (right, y)]], colour, 2, DASHED if mark is Mark.DASHES else SOLID)
