"""Ticks, which pyqtgraph's `AxisItem` places, and the plot's grid, numbers and frame."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from perceptron_gui.ui.figures.drawing.ink import CENTRE, RIGHT, Ink
from perceptron_gui.ui.figures.drawing.lettering import wrapped_box
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import signed

_TYPE, _NAME_TYPE = 12, 14
_INSET, _NUMBERS_HEIGHT = 8, 22
_SHORT = 3  # letters
_CORNER = 10  # its radius


class Tick(NamedTuple):
    value: float
    offset: float  # in pixels, from the left or from the top


class _AxisItem(pg.AxisItem):
    """It only places the ticks. Its own painting would land in the wrong place in SVG and PDF."""

    def mapToDevice(self, point: QPointF) -> QPointF:
        return point  # it is laid out in pixels, so it needs no view to measure it

    def ticks(self, low: float, high: float, step: float, length: float) -> list[Tick]:
        self.setGeometry(0, 0, length, length)
        self.setRange(low, high)
        self.setTickSpacing(levels=[(step, 0)])
        _, lines, _ = self.generateDrawSpecs(QPainter()) or (None, [], None)
        across = self.orientation == "bottom"
        ticks = []
        for _, start, _ in lines:
            offset = start.x() if across else start.y()
            share = offset / length if across else 1 - offset / length
            ticks.append(Tick(round((low + share * (high - low)) / step) * step, offset))
        return ticks


@cache
def _axis_item(side: str) -> _AxisItem:
    item = _AxisItem(side, showValues=False)
    item.enableAutoSIPrefix(False)
    for limit in (item.setMinimumSize, item.setMaximumSize):
        limit(-1, -1)  # no layout decides its size
    return item


@lru_cache(maxsize=64)
def _ticks(side: str, low: float, high: float, step: float, length: float) -> list[Tick]:
    return _axis_item(side).ticks(low, high, step, length)


def x_ticks(viewport: Viewport, step: float) -> list[Tick]:
    """The multiples of `step` that are in view, from left to right."""
    return _ticks("bottom", *viewport.extent[:2], step, viewport.rect.width())


def y_ticks(viewport: Viewport, step: float) -> list[Tick]:
    """The multiples of `step` that are in view, from the bottom up."""
    return _ticks("left", *viewport.extent[2:], step, viewport.rect.height())


class _Numbers(NamedTuple):
    """One axis's ticks with their texts, and its name with the place of that."""

    ticks: list[tuple[Tick, str]]
    name: str
    name_box: QRectF


def draw_axes(
    ink: Ink, viewport: Viewport, names: tuple[str, str], least_across: float = -math.inf
) -> None:
    """A faint grid, with numbers inside its edges and the axes' names in its corners.

    An axis with no name is left out, and so are ticks left of `least_across`.
    """
    rect, muted = viewport.rect, ink.theme.muted
    across, up = _numbers(viewport, names, least_across)
    lines = [
        (tick.value, QRectF(rect.left() + tick.offset - 0.5, rect.top(), 1, rect.height()))
        for tick, _ in across.ticks
    ] + [
        (tick.value, QRectF(rect.left(), rect.top() + tick.offset - 0.5, rect.width(), 1))
        for tick, _ in up.ticks
    ]
    ink.blocks([line for value, line in lines if value], faded(muted, 0.1))
    ink.blocks([line for value, line in lines if not value], faded(muted, 0.35))
    free = rect.left() + _INSET
    end = across.name_box.left() if len(across.name) <= _SHORT else rect.right()
    for tick, text in across.ticks:
        x, half = rect.left() + tick.offset, ink.width(text, _TYPE) / 2
        if free < x - half and x + half < end - _INSET:
            ink.text((x, rect.bottom() - _NUMBERS_HEIGHT / 2), text, _TYPE, muted, CENTRE)
            free = x + half + _INSET
    for tick, text in up.ticks if up.name else []:
        y = rect.top() + tick.offset
        if up.name_box.bottom() + _INSET < y < rect.bottom() - _NUMBERS_HEIGHT - 4:
            ink.text((rect.left() + _INSET, y), text, _TYPE, muted)
    ink.paragraph(across.name_box, across.name, _NAME_TYPE, None, RIGHT)
    if up.name:
        ink.paragraph(up.name_box, up.name, _NAME_TYPE)


def name_boxes(viewport: Viewport, names: tuple[str, str]) -> list[QRectF]:
    """The places of the axes' names, for other words to keep clear of."""
    return [axis.name_box for axis in _numbers(viewport, names) if axis.name]


def round_corners(ink: Ink, rect: QRectF) -> None:
    """Covers the corners of a finished plot with paper, which is far quicker than a round clip."""
    painter, size = ink.use(fill=ink.theme.paper), 2 * _CORNER
    corners = rect.topRight(), rect.topLeft(), rect.bottomLeft(), rect.bottomRight()
    for quarter, corner in enumerate(corners):
        dx, dy = (1 if quarter in (1, 2) else -1), (1 if quarter < 2 else -1)
        circle = QRectF(corner, corner + QPointF(dx, dy) * size).normalized()
        outside = corner - QPointF(dx, dy)
        path = QPainterPath(outside)
        path.arcTo(circle, 90 * quarter, 90)
        painter.drawPath(path)
    ink.use(ink.theme.grid).drawRoundedRect(rect, _CORNER, _CORNER)


def _numbers(
    viewport: Viewport, names: tuple[str, str], least_across: float = -math.inf
) -> tuple[_Numbers, _Numbers]:
    rect, (x_step, y_step) = viewport.rect, viewport.grid
    xs = [tick for tick in x_ticks(viewport, x_step) if tick.value >= least_across]
    ys = [tick for tick in y_ticks(viewport, y_step) if names[1] or not tick.value]
    x_texts, x_name = _texts([tick.value for tick in xs], x_step, names[0])
    y_texts, y_name = _texts([tick.value for tick in ys], y_step, names[1])
    x_box, y_box = (
        QRectF(wrapped_box(name or " ", _NAME_TYPE, max(0.7 * rect.width(), 60)))
        for name in (x_name, y_name)
    )
    rise = 3 if len(x_name) <= _SHORT else _NUMBERS_HEIGHT  # a long name stands above the numbers
    x_box.moveBottomRight(rect.bottomRight() - QPointF(_INSET + 2, rise))
    y_box.moveTopLeft(rect.topLeft() + QPointF(_INSET, 6))
    return (
        _Numbers(list(zip(xs, x_texts, strict=True)), x_name, x_box),
        _Numbers(list(zip(ys, y_texts, strict=True)), y_name if names[1] else "", y_box),
    )


def axis_ticks(low: float, high: float, step: float, name: str) -> tuple[dict[float, str], str]:
    """Each tick's text, and the axis's name with any offset that the ticks leave out."""
    values = [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
    texts, name = _texts(values, step, name)
    return dict(zip(values, texts, strict=True)), name


def _texts(values: list[float], step: float, name: str) -> tuple[list[str], str]:
    counts, offset = [round(value / step) for value in values], 0
    if counts and abs(counts[0]) > 10_000:  # far from the origin, all ticks would read the same
        offset = round(counts[0], -2)
        name = f"{name} {'−' if offset > 0 else '+'} {abs(offset * step):,.14g}"
    return [short((count - offset) * step) for count in counts], name


def short(value: float) -> str:
    if abs(value) >= 1e6 or 0 < abs(value) < 1e-3:
        mantissa, power = f"{value:.5e}".split("e")
        return signed(f"{float(mantissa):g}e{int(power)}")
    return signed(f"{value:g}")
