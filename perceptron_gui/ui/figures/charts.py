"""What charts have in common: a legend, counted axes, and pyqtgraph's items on any painter.

The items are painted directly, with no view around them, because a view is a widget and an export
runs in a thread. They get their data in pixels, so that they can have ordinary pens: SVG readers
turn cosmetic ones into bands.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.ui.figures.ink import CENTRE, RIGHT, SOLID, Ink
from perceptron_gui.ui.figures.viewport import Viewport, round_step

_COLUMNS = 150
_MOST_BOLD = 80  # wide antialiased curves are slow beyond a few points
_LEGEND, _LEFT, _BOTTOM, _TYPE = 32, 48, 22, 12
_PADDING = 0.04


class Series(NamedTuple):
    name: str
    x: Floats
    y: Floats
    colour: str
    style: Qt.PenStyle = SOLID


def thinned(values: Rows | Floats, first: int) -> tuple[Floats, Floats]:
    """x, counting from `first`, and y of a few hundred points that keep every peak and dip."""
    size = len(values) // _COLUMNS
    if size < 2:
        return np.arange(len(values), dtype=float) + first, values.astype(float)
    starts = np.arange(0, len(values), size)
    peaks, dips = np.maximum.reduceat(values, starts), np.minimum.reduceat(values, starts)
    x = np.append(np.repeat(starts, 2), len(values) - 1) + float(first)
    return x, np.append(np.column_stack([peaks, dips]), values[-1]).astype(float)


class Chart:
    """Curves on axes that start at 0, laid out in `rect`. `across` says what runs along x.

    A figure keeps one for as long as its curves and its rectangle stay the same, and draws what
    moves on top, by way of `viewport`.
    """

    def __init__(self, rect: QRectF, series: Sequence[Series], across: str) -> None:
        self.rect, self.series, self._across = rect, series, across
        right = max(one.x.max(initial=1) for one in series)
        self.top = max(one.y.max(initial=0) for one in series) or 1.0
        area = rect.adjusted(_LEFT, _LEGEND, -14, -_BOTTOM)
        area.setSize(area.size().expandedTo(QSize(20, 20)))
        low, high = -_PADDING, 1 + _PADDING
        extent = low * right, high * right, low * self.top, high * self.top
        self.viewport = Viewport(area, extent, one_scale=False)
        self._image = QImage()

    def draw(self, ink: Ink) -> None:
        """On pixels, it is drawn once and then copied."""
        if ink.vector:
            self._draw_afresh(ink)
            return
        scale = ink.painter.deviceTransform().m11()
        if self._image.isNull() or self._image.devicePixelRatio() != scale:
            self._image = QImage((self.rect.size() * scale).toSize(), QImage.Format.Format_RGB32)
            self._image.setDevicePixelRatio(scale)
            self._image.fill(ink.theme.paper)
            with QPainter(self._image) as painter:
                painter.translate(-self.rect.topLeft())
                self._draw_afresh(Ink(painter, ink.theme))
        ink.painter.drawImage(self.rect.topLeft(), self._image)

    def _draw_afresh(self, ink: Ink) -> None:
        self._draw_legend(ink)
        self._draw_axes(ink)
        for series in reversed(self.series):
            self._draw_curve(ink, series)

    def _draw_legend(self, ink: Ink) -> None:
        x, y = self.rect.left() + 8, self.rect.top() + 14
        for series in self.series:
            ink.lines([[(x, y), (x + 16, y)]], series.colour, 2, series.style)
            x += ink.text((x + 20, y), series.name, _TYPE, series.colour) + 30
        if x + ink.width(self._across, _TYPE) < self.rect.right():
            ink.text((self.rect.right() - 8, y), self._across, _TYPE, ink.theme.muted, RIGHT)

    def _draw_axes(self, ink: Ink) -> None:
        viewport, muted = self.viewport, ink.theme.muted
        (left, top), _, (right, bottom), _ = viewport.corners
        bars = [QRectF(left - 1, top, 1, bottom - top), QRectF(left, bottom, right - left, 1)]
        for value in _whole_ticks(viewport.extent[1], 60 * viewport.pixel[0]):
            x = viewport.to_pixels(value, 0)[0]
            bars.append(QRectF(x - 0.5, bottom, 1, 5))
            ink.text((x, bottom + 13), compact(value), _TYPE, muted, CENTRE)
        for value in _whole_ticks(viewport.extent[3], 24 * viewport.pixel[1]):
            y = viewport.to_pixels(0, value)[1]
            bars.append(QRectF(left - 5, y - 0.5, 5, 1))
            ink.text((left - 9, y), compact(value), _TYPE, muted, RIGHT)
        ink.blocks(bars, muted)

    def _draw_curve(self, ink: Ink, series: Series) -> None:
        pixels = self.viewport.to_pixels(series.x, series.y)
        if len(pixels) == 1:
            ink.circle(pixels[0].tolist(), 2, None, fill=series.colour)
        if len(pixels) < 2:
            return
        width, style = (2, series.style) if len(pixels) <= _MOST_BOLD else (1, SOLID)
        pen = pg.mkPen(series.colour, width=width, style=style, cosmetic=False)
        curve = pg.PlotCurveItem(*pixels.T, pen=pen, antialias=True)
        curve.setSegmentedLineMode("on")  # one long antialiased path is far slower
        ink.item(curve)


def _whole_ticks(high: float, least_step: float) -> range:
    return range(0, int(high) + 1, int(round_step(max(least_step, 1))))


def compact(value: float) -> str:
    if abs(value) >= 1e6:
        return f"{value / 1e6:g}M"
    if abs(value) >= 1e3:
        return f"{value / 1e3:g}k"
    return f"{value:g}"
