"""What charts have in common: a legend, axes, and curves, dots or bars on any painter."""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.axes import short, x_ticks, y_ticks
from perceptron_gui.ui.figures.drawing.ink import CENTRE, DASHED, RIGHT, SOLID, Colour, Ink, Point
from perceptron_gui.ui.figures.drawing.key import Mark, Meaning, boxes_around, draw_key, draw_mark
from perceptron_gui.ui.figures.drawing.viewport import Place, Viewport, round_step
from perceptron_gui.ui.theme import Theme, faded
from perceptron_gui.wording.numbers import signed

LIFE_SIZE = 560, 340  # with more room than this, a chart is drawn larger
_MOST_BOLD = 80  # wide antialiased curves are slow beyond a few points
_LEAST_DOT_GAP = 12
_TYPE, _NAME_TYPE = 12, 13
_LEAST_NUMBERS_WIDTH = 24  # so that the axis stays put as the numbers change
_LEAST_AREA_HEIGHT = 44
_PADDING = 0.04
_LARGEST = 1e306  # pyqtgraph shows no more
_MOST_ZOOM = 200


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
        """Where the values lie along it: at themselves, or at their logarithms."""
        return np.log10(values) if self.scale is Scale.LOGARITHMIC else values

    @property
    def span(self) -> tuple[float, float]:
        """The places of its ends, with a little room for a mark at either."""
        low, high = (min(float(self.place(end)), _LARGEST) for end in (self.low, self.high))
        room = _PADDING * (high - low) or 1
        return low - room, high + room

    def step(self, length: float, most: float) -> float:
        """A round distance between ticks, of which at most `most` fit in `length`."""
        least = length / (1 + 2 * _PADDING) / max(most, 3 if self.scale is Scale.LOGARITHMIC else 2)
        return round_step(0.999 * (least if self.scale is Scale.FRACTIONAL else max(least, 1)))

    def text_at(self, place: float) -> str:
        return _compact(10.0 ** min(place, 308) if self.scale is Scale.LOGARITHMIC else place)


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
        self.viewport = Viewport(QRectF(0, 0, 20, 20), self.whole, one_scale=False)

    @property
    def whole(self) -> Extent:
        """What it shows until it is zoomed."""
        return *self.across.span, *self.up.span

    def to_pixels(self, x: float | Floats, y: float | Floats) -> Floats:
        return self.viewport.to_pixels(
            self.across.place(np.asarray(x)), self.up.place(np.asarray(y))
        )

    def value_across(self, x: float) -> float:
        """Under a pixel, where the axis is not logarithmic."""
        return self.viewport.to_data(x, 0)[0]

    def value_near(self, at: Point) -> tuple[Point, str] | None:
        """The plotted value that is nearest to a pixel: its own pixel, and its text."""
        found = []
        for series in self.series:
            if len(series.x):
                pixels = self.to_pixels(series.x, series.y)
                distances = np.hypot(*((pixels - at) * (4, 1)).T)  # mostly, it goes by x
                index = int(np.argmin(np.nan_to_num(distances, nan=np.inf)))
                if self.viewport.rect.contains(*pixels[index]):
                    found.append((distances[index], series, index, pixels[index].tolist()))
        if not found:
            return None
        _, series, index, (x, y) = min(found, key=lambda each: each[0])
        value = _readable(series.y[index])
        if series.low is not None:
            value = f"{_readable(series.low[index])} to {value}"
        return (x, y), f"{series.name} ({_readable(series.x[index])}, {value})".lstrip()

    def draw(self, ink: Ink, rect: QRectF) -> None:
        listed = [one for one in self.series if one.name and one.named_at is None]
        meanings = [Meaning(one.name, _mark_of(one), one.colour) for one in listed]
        above = draw_key(ink, meanings, rect) + 6
        below = 21 + ink.measure(self._name, _TYPE, rect.width()).height()
        self.least_height = above + below + _LEAST_AREA_HEIGHT
        extent = ink.charts.add(self, ink.painter) if isinstance(ink, ChartInk) else self.whole
        area = rect.adjusted(0, above, -8, -below)
        area.setHeight(max(area.height(), 20))
        step = self.up.step(extent[3] - extent[2], area.height() / 34)
        ticks = y_ticks(Viewport(area, extent, one_scale=False), step)
        up = {tick.offset: self.up.text_at(tick.value) for tick in ticks}
        beside = max([_LEAST_NUMBERS_WIDTH, *(ink.width(text, _TYPE) for text in up.values())])
        area.setLeft(area.left() + beside + 8)
        area.setWidth(max(area.width(), 20))
        self.viewport = Viewport(area, extent, one_scale=False)
        self._draw_axes(ink, up)
        name_box = QRectF(rect.left(), area.bottom() + 21, rect.width(), 0)
        ink.paragraph(name_box, self._name, _TYPE, ink.theme.muted, CENTRE)
        with nullcontext() if extent == self.whole else ink.clipped(area):
            for series in reversed(self.series):
                self._draw_series(ink, series)
        self._draw_names(ink)

    def _draw_names(self, ink: Ink) -> None:
        """Each goes to the nearest place beside its series that hides the least."""
        area, drawn = self.viewport.rect, [one for one in self.series if len(one.x)]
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
        """`up` has the numbers of the vertical axis, by their distance from the top."""
        muted, (low, high, _, _) = ink.theme.muted, self.viewport.extent
        (left, top), _, (right, bottom), _ = self.viewport.corners
        room = max(ink.width(_compact(self.across.high), _TYPE) + 16, 44)
        for tick in x_ticks(self.viewport, self.across.step(high - low, (right - left) / room)):
            text = self.across.text_at(tick.value)
            last = right + 8 - ink.width(text, _TYPE) / 2  # so that it stays whole
            ink.text((min(left + tick.offset, last), bottom + 12), text, _TYPE, muted, CENTRE)
        for offset, text in up.items():
            ink.text((left - 7, top + offset), text, _TYPE, muted, RIGHT)
        lines = [QRectF(left - 1, top, 1, bottom - top + 1), QRectF(left, bottom, right - left, 1)]
        ink.blocks(lines, faded(muted, 0.4))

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


class ShownCharts:
    """The charts in one figure of the window, which the pointer reads and the wheel zooms.

    A figure makes its charts anew for each painting, so they are told apart by their order.
    Positions are in the widget's pixels.
    """

    def __init__(self) -> None:
        self.drawn: list[tuple[Chart, QTransform]] = []
        self._zoomed: dict[int, Extent] = {}

    def add(self, chart: Chart, painter: QPainter) -> Extent:
        """Note a chart that is being drawn. Returns the part of it to show."""
        self.drawn.append((chart, painter.worldTransform()))
        extent = self._zoomed.get(len(self.drawn) - 1)
        return _kept_within(extent, chart.whole) if extent else chart.whole

    def holds(self, position: QPointF) -> bool:
        return self._find(position) is not None

    def zoom(self, position: QPointF, factor: float) -> bool:
        """Returns whether that changed anything."""
        if not (found := self._find(position)):
            return False
        index, chart, at = found
        whole, old = chart.whole, self._zoomed.get(index, chart.whole)
        new = Viewport(chart.viewport.rect, old, one_scale=False).zoomed(at, factor)
        share = (new[1] - new[0]) / (whole[1] - whole[0])
        if share > 0.999:
            return self.reset(position)
        if share * _MOST_ZOOM > 1:
            self._zoomed[index] = _kept_within(new, whole)
        return True

    def reset(self, position: QPointF) -> bool:
        """Returns whether the chart there was zoomed."""
        found = self._find(position)
        return found is not None and self._zoomed.pop(found[0], None) is not None

    def draw_value(self, ink: Ink, position: QPointF) -> None:
        """Mark the value that is nearest to the pointer, and write it out."""
        if (found := self._find(position)) and (value := found[1].value_near(found[2])):
            (x, y), text = value
            area = found[1].viewport.rect
            ink.painter.save()
            ink.painter.setWorldTransform(self.drawn[found[0]][1])
            ink.circle((x, y), 4, ink.theme.paper, 1.5, ink.theme.accent)
            above = y > area.center().y()
            within = area.adjusted(-_LEAST_NUMBERS_WIDTH, 0, 8, 20)
            ink.card((x, y - 9 if above else y + 9), text, within, _TYPE, anchor=(0.5, above))
            ink.painter.restore()

    def _find(self, position: QPointF) -> tuple[int, Chart, Point] | None:
        for index, (chart, transform) in enumerate(self.drawn):
            at = transform.inverted()[0].map(position)
            if chart.viewport.rect.contains(at):
                return index, chart, (at.x(), at.y())
        return None


class ChartInk(Ink):
    """The ink of one painting in the window, which notes the charts that are drawn with it."""

    def __init__(self, painter: QPainter, theme: Theme, charts: ShownCharts) -> None:
        super().__init__(painter, theme)
        self.charts = charts
        charts.drawn.clear()


def _kept_within(extent: Extent, whole: Extent) -> Extent:
    edges = []
    for (low, high), (least, most) in ((extent[:2], whole[:2]), (extent[2:], whole[2:])):
        length = min(high - low, most - least)
        start = min(max(low, least), most - length)
        edges += [start, start + length]
    return edges[0], edges[1], edges[2], edges[3]


def _readable(value: float) -> str:
    """A count in full, and anything else to four digits."""
    whole = abs(value) < 1e15 and value == round(value)
    return signed(f"{value:.0f}") if whole else short(float(f"{value:.4g}"))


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
