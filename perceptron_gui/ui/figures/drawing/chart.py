"""What charts have in common: a legend, axes, and curves, dots or bars on any painter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSize

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.axes import short
from perceptron_gui.ui.figures.drawing.ink import CENTRE, DASHED, RIGHT, SOLID, Colour, Ink
from perceptron_gui.ui.figures.drawing.key import Mark, Meaning, boxes_around, draw_key, draw_mark
from perceptron_gui.ui.figures.drawing.viewport import Place, Viewport, round_step

LIFE_SIZE = 560, 340  # with more room than this, a chart is drawn larger
_MOST_BOLD = 80  # wide antialiased curves are slow beyond a few points
_LEAST_DOT_GAP = 12
_TYPE, _NAME_TYPE = 12, 13
_LEAST_NUMBERS_WIDTH = 24  # so that the axis stays put as the numbers change
_LEAST_AREA_HEIGHT = 44
_PADDING = 0.04


class Scale(Enum):
    WHOLE = auto()
    FRACTIONAL = auto()
    LOGARITHMIC = auto()


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    scale: Scale = Scale.WHOLE

    def place(self, values: Place) -> Place:
        """How far along it the values lie: 0 at `low`, and 1 at `high`."""
        if self.scale is Scale.LOGARITHMIC:
            low, high = math.log10(self.low), math.log10(self.high)
            return (np.log10(values) - low) / (high - low)
        return (values - self.low) / (self.high - self.low)

    def ticks(self, most: float) -> dict[float, str]:
        """Round values with their texts, no closer than `most` steps to the axis."""
        low, high = self.low, self.high
        if self.scale is Scale.LOGARITHMIC:
            low, high = math.log10(low), math.log10(high)
        least = (high - low) / max(most, 3 if self.scale is Scale.LOGARITHMIC else 2)
        step = round_step(least if self.scale is Scale.FRACTIONAL else max(least, 1))
        counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        values = [count * step for count in counts]
        if self.scale is Scale.LOGARITHMIC:
            values = [10.0**power for power in values]
        return {value: _compact(value) for value in values}


def powers_around(values: Floats) -> Axis:
    """A logarithmic axis from one power of ten to another, for values above 0."""
    low = max(math.floor(math.log10(values.min())), -307)
    high = min(max(math.ceil(math.log10(values.max())), low + 1), 308)
    return Axis(10.0**low, 10.0**high, Scale.LOGARITHMIC)


class Series(NamedTuple):
    """A curve, some dots or triangles, or with `Mark.PATCH` bars that are `width` wide.

    With `low`, it is a band that is filled from those values up to `y`. With `named_at`, its name
    is written beside it, that share of the way along it, and not in the legend. One with no name
    is left out of the legend too.
    """

    name: str
    x: Floats
    y: Floats
    colour: Colour
    mark: Mark = Mark.LINE
    width: float = 1
    low: Floats | None = None
    named_at: float | None = None


class Chart:
    """`name` says what runs across, and the legend what runs up. Drawing it lays it out."""

    def __init__(self, series: Sequence[Series], across: Axis, up: Axis, name: str) -> None:
        self.series, self.across, self.up, self._name = series, across, up, name
        self.least_height = 0.0
        self._viewport = _viewport_in(QRectF())

    def to_pixels(self, x: float | Floats, y: float | Floats) -> Floats:
        return self._viewport.to_pixels(
            self.across.place(np.asarray(x)), self.up.place(np.asarray(y))
        )

    def value_across(self, x: float) -> float:
        """Under a pixel, where the axis is not logarithmic."""
        share = self._viewport.to_data(x, 0)[0]
        return self.across.low + share * (self.across.high - self.across.low)

    def draw(self, ink: Ink, rect: QRectF) -> None:
        listed = [one for one in self.series if one.name and one.named_at is None]
        meanings = [Meaning(one.name, _mark_of(one), one.colour) for one in listed]
        above = draw_key(ink, meanings, rect) + 6
        below = 21 + ink.measure(self._name, _TYPE, rect.width()).height()
        self.least_height = above + below + _LEAST_AREA_HEIGHT
        up = self.up.ticks((rect.height() - above - below) / 24)
        beside = max([_LEAST_NUMBERS_WIDTH, *(ink.width(text, _TYPE) for text in up.values())])
        self._viewport = _viewport_in(rect.adjusted(beside + 10, above, -8, -below))
        self._draw_axes(ink, up)
        name_box = QRectF(rect.left(), self._viewport.rect.bottom() + 21, rect.width(), 0)
        ink.paragraph(name_box, self._name, _TYPE, ink.theme.muted, CENTRE)
        for series in reversed(self.series):
            self._draw_series(ink, series)
        self._draw_names(ink)

    def _draw_names(self, ink: Ink) -> None:
        """Each goes to the nearest place beside its series that hides the least."""
        area, drawn = self._viewport.rect, [one for one in self.series if len(one.x)]
        if all(series.named_at is None for series in drawn):
            return
        paths = [_evenly_along(self.to_pixels(series.x, series.y)) for series in drawn]
        xs, ys = np.concatenate(paths).T
        taken: list[QRectF] = []

        def hidden_by(box: QRectF) -> int:
            covered = (abs(xs - box.center().x()) < box.width() / 2 + 2) & (
                abs(ys - box.center().y()) < box.height() / 2 + 2
            )
            return int(covered.sum()) + 1000 * sum(box.intersects(other) for other in taken)

        for series, path in zip(drawn, paths, strict=True):
            if series.name and series.named_at is not None:
                spot = path[round(series.named_at * (len(path) - 1))]
                size = ink.measure(series.name, _NAME_TYPE, area.width()).size()
                box = min(boxes_around(spot, size, area), key=hidden_by)
                ink.paragraph(box, series.name, _NAME_TYPE, "#" + series.colour[-6:])
                taken.append(box)

    def _draw_axes(self, ink: Ink, up: dict[float, str]) -> None:
        muted = ink.theme.muted
        (left, top), _, (right, bottom), _ = self._viewport.corners
        bars = [QRectF(left - 1, top, 1, bottom - top), QRectF(left, bottom, right - left, 1)]
        room = max(ink.width(_compact(self.across.high), _TYPE) + 16, 44)
        across = self.across.ticks((right - left) / room)
        xs = self.to_pixels(np.array([*across]), np.full(len(across), self.up.low))[:, 0]
        ys = self.to_pixels(np.full(len(up), self.across.low), np.array([*up]))[:, 1]
        for x, text in zip(xs.tolist(), across.values(), strict=True):
            bars.append(QRectF(x - 0.5, bottom, 1, 5))
            middle = min(x, right + 8 - ink.width(text, _TYPE) / 2)  # the last one stays whole
            ink.text((middle, bottom + 13), text, _TYPE, muted, CENTRE)
        for y, text in zip(ys.tolist(), up.values(), strict=True):
            bars.append(QRectF(left - 5, y - 0.5, 5, 1))
            ink.text((left - 9, y), text, _TYPE, muted, RIGHT)
        ink.blocks(bars, muted)

    def _draw_series(self, ink: Ink, series: Series) -> None:
        if series.low is not None:
            edges = self.to_pixels(series.x, series.y), self.to_pixels(series.x, series.low)[::-1]
            ink.fill([np.concatenate(edges)], series.colour)
        elif series.mark is Mark.PATCH:
            corners = self.to_pixels(series.x - 0.45 * series.width, series.y).tolist()
            ends = self.to_pixels(series.x + 0.45 * series.width, 0 * series.y).tolist()
            bars = [
                QRectF(left, top, right - left, bottom - top)
                for (left, top), (right, bottom) in zip(corners, ends, strict=True)
            ]
            ink.blocks(bars, series.colour)
        elif series.mark in (Mark.DOT, Mark.TRIANGLE):
            for spot in self.to_pixels(series.x, series.y).tolist():
                draw_mark(ink, spot, series.mark, series.colour)
        elif len(series.x):
            _draw_curve(ink, series, self.to_pixels(series.x, series.y))


def _viewport_in(area: QRectF) -> Viewport:
    area.setSize(area.size().expandedTo(QSize(20, 20)))
    return Viewport(area, (-_PADDING, 1 + _PADDING, -_PADDING, 1 + _PADDING), one_scale=False)


def _evenly_along(pixels: Floats) -> Floats:
    """Places at equal distances along a polyline."""
    lengths = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(pixels, axis=0).T))])
    stops = np.linspace(0, lengths[-1], 200)
    return np.column_stack([np.interp(stops, lengths, values) for values in pixels.T])


def _mark_of(series: Series) -> Mark:
    """Dashes can't be told apart in a dense curve."""
    if series.low is not None:
        return Mark.PATCH
    dense = series.mark is Mark.DASHES and len(series.x) > _MOST_BOLD
    return Mark.LINE if dense else series.mark


def _draw_curve(ink: Ink, series: Series, pixels: Floats) -> None:
    """Where there is room, a small dot stands at each value."""
    if len(pixels) > 1:
        width = 2 if len(pixels) <= _MOST_BOLD else 1
        style = DASHED if _mark_of(series) is Mark.DASHES else SOLID
        ink.curve(pixels, series.colour, width, style)
    if np.ptp(pixels[:, 0]) >= _LEAST_DOT_GAP * (len(pixels) - 1):
        ink.dots(pixels.tolist(), 2.2, series.colour)


def _compact(value: float) -> str:
    if 1e6 <= value < 1e9:
        return f"{value / 1e6:.9g}M"
    if 1e4 <= value < 1e6:
        return f"{value / 1e3:g}k"
    return short(value)
