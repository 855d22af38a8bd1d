"""What charts have in common: a legend, axes that zoom and pan, and curves, dots or bars."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.axes import Axes, AxisItem, short
from perceptron_gui.ui.figures.drawing.items import PartItem
from perceptron_gui.ui.figures.drawing.key import (
    LegendSymbol,
    Meaning,
    draw_key,
    draw_mark,
    place_name,
)
from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.drawing.painter import (
    CENTRE,
    DASHED,
    RIGHT,
    SOLID,
    Colour,
    Painter,
    Point,
    distances_along,
    places_along,
)
from perceptron_gui.ui.figures.drawing.viewport import Place, Viewport
from perceptron_gui.ui.theme import faded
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
_SPOTS = LegendSymbol.DOT, LegendSymbol.TRIANGLE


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
    is left out of the legend too. A formula's curve has a `pen` of some width, and no dots.
    """

    name: str
    x: Floats
    y: Floats
    colour: Colour
    mark: LegendSymbol = LegendSymbol.LINE
    width: float = 1
    low: Floats | None = None
    named_at: float | None = None
    pen: float | None = None


class Chart:
    """`name` says what runs across, and the legend what runs up. Drawing it lays it out."""

    def __init__(self, series: Sequence[Series], along_x: Axis, along_y: Axis, name: str) -> None:
        self.series, self.along_x, self.along_y, self._name = series, along_x, along_y, name
        self.least_height = 0.0
        self.present: tuple[Point, Colour] | None = None  # a value to mark with a dot
        self.marks: Callable[[Painter], None] | None = None  # draws more, above the series
        self.viewport = Viewport(QRectF(0, 0, 20, 20), self.whole, one_scale=False)

    @property
    def whole(self) -> Extent:
        """What it shows until it is zoomed."""
        return *self.along_x.span, *self.along_y.span

    def to_pixels(self, x: float | Floats, y: float | Floats) -> Floats:
        return self.viewport.to_pixels(
            self.along_x.place(np.asarray(x)), self.along_y.place(np.asarray(y))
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

    def draw(self, painter: Painter, rect: QRectF) -> None:
        listed = [one for one in self.series if one.name and one.named_at is None]
        meanings = [Meaning(one.name, _mark_of(one), one.colour) for one in listed]
        above = draw_key(painter, meanings, rect) + 6
        named = painter.measure(self._name, _TYPE, rect.width()).height() if self._name else 0
        below = 21 + named
        self.least_height = above + below + _LEAST_AREA_HEIGHT
        area = rect.adjusted(0, above, -8, -below)
        area.setHeight(max(area.height(), 20))
        axes = ChartAxes.placed_by(painter)
        self.viewport = axes.show_chart(self, area)
        name_box = QRectF(rect.left(), area.bottom() + 21, rect.width(), 0)
        painter.paragraph(name_box, self._name, _TYPE, painter.theme.muted, CENTRE)
        with painter.clipped(axes.clip):
            for series in reversed(self.series):
                self._draw_series(painter, series, axes)
        if self.marks:
            axes.draw_above(self.marks)
        axes.draw_above(self._draw_names)
        axes.draw_above(self._draw_present)

    def _draw_present(self, painter: Painter) -> None:
        if self.present:
            (x, y), colour = self.present
            spot = self.to_pixels(x, y).tolist()
            if self.viewport.rect.adjusted(-1, -1, 1, 1).contains(*spot):
                draw_mark(painter, spot, LegendSymbol.DOT, colour)

    def _draw_names(self, painter: Painter) -> None:
        """Each goes to the nearest place beside its series that hides the least."""
        area, drawn = self.viewport.rect, [one for one in self.series if len(one.x)]
        if all(series.named_at is None for series in drawn):
            return
        paths = [_evenly_along(self.to_pixels(series.x, series.y)) for series in drawn]
        covered = np.concatenate(paths)
        taken: list[QRectF] = []
        for series, path in zip(drawn, paths, strict=True):
            if series.name and series.named_at is not None:
                spot = path[round(series.named_at * (len(path) - 1))]
                size = painter.measure(series.name, _NAME_TYPE, area.width()).size()
                box = place_name(spot, size, area, covered, taken)
                painter.paragraph(box, series.name, _NAME_TYPE, "#" + series.colour[-6:])
                taken.append(box)
                if series.pen and area.contains(*spot):  # such curves run close together
                    edge = np.clip(spot, (box.left(), box.top()), (box.right(), box.bottom()))
                    painter.lines([[spot.tolist(), edge.tolist()]], series.colour, 1)
                    painter.dots([spot.tolist()], 2, "#" + series.colour[-6:])

    def _draw_series(self, painter: Painter, series: Series, axes: "ChartAxes") -> None:
        if series.low is not None:
            edges = self.to_pixels(series.x, series.y), self.to_pixels(series.x, series.low)[::-1]
            painter.fill([np.concatenate(edges)], series.colour)
        elif series.mark is LegendSymbol.PATCH:
            corners = self.to_pixels(series.x - 0.45 * series.width, series.y).tolist()
            ends = self.to_pixels(series.x + 0.45 * series.width, 0 * series.y).tolist()
            bars = [
                QRectF(left, top, right - left, bottom - top)
                for (left, top), (right, bottom) in zip(corners, ends, strict=True)
            ]
            painter.blocks(bars, series.colour)
        elif len(series.x):
            pixels = self.to_pixels(series.x, series.y)
            if series.mark not in _SPOTS and len(pixels) > 1:
                width = series.pen or (2 if len(pixels) <= _MOST_BOLD else 1)
                style = DASHED if _mark_of(series) is LegendSymbol.DASHES else SOLID
                axes.add_curve(pixels, series.colour, width, style)
            if not series.pen:
                axes.draw_above(partial(_draw_dots, series, pixels, axes.clip))


class ChartAxis(AxisItem):
    """A line along the chart's edge, with its numbers outside."""

    scale_of = Axis(0, 1)

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        ((spacing, _),) = super().tickSpacing(low, high, size)
        return [(spacing if self.scale_of.scale is Scale.FRACTIONAL else max(spacing, 1), 0)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self.scale_of.text_at(value) for value in values]

    def set_axis(self, axis: Axis, gap: float) -> None:
        if axis.scale is not self.scale_of.scale:
            self._ticks = None, 1, []
        self.scale_of, self.gap = axis, gap

    def draw(self, painter: Painter) -> None:
        rect, muted = self.linkedView().geometry(), painter.theme.muted
        if self.is_across:
            line, free = QRectF(rect.left(), rect.bottom(), rect.width(), 1), -math.inf
            for _, x, text in self.ticks():
                half = painter.width(text, _TYPE) / 2
                middle = min(x, rect.right() + 8 - half)  # so that it stays whole
                if free < middle - half:
                    painter.text((middle, rect.bottom() + 12), text, _TYPE, muted, CENTRE)
                    free = middle + half + 4
        else:
            line, free = QRectF(rect.left() - 1, rect.top(), 1, rect.height() + 1), math.inf
            for _, y, text in self.ticks():
                if y < free:
                    painter.text((rect.left() - 7, y), text, _TYPE, muted, RIGHT)
                    free = y - _TYPE - 2
        painter.block(line, faded(muted, 0.4))


class CurveItem(pg.PlotCurveItem):
    """Its data is in pixels, because a curve with values near 10⁹ would vanish from an SVG."""

    def __init__(self, axes: "ChartAxes") -> None:
        self._axes = axes
        super().__init__(parent=axes, antialias=True, skipFiniteCheck=True)

    def boundingRect(self) -> QRectF:
        return self._axes.clip

    def paint(self, qt_painter: QPainter, *_: object) -> None:
        paint_curve = partial(super().paint, qt_painter, None, None)
        self._axes.figure.paint_item(qt_painter, self._axes.clip, lambda _: paint_curve())


class ChartAxes(Axes):
    """A chart's items. A figure makes its charts anew for each painting, but these last."""

    def __init__(self, part: PartItem) -> None:
        super().__init__(part)
        self.chart: Chart | None = None
        self.is_zoomed = False
        self.clip = QRectF()  # of the series
        self._along_x, self._along_y = ChartAxis("bottom", self), ChartAxis("left", self)
        self._curves: list[CurveItem] = []
        self._curves_used = 0
        self._whole: Extent | None = None

    def clear(self) -> None:
        super().clear()
        self.chart, self._curves_used = None, 0
        for curve in self._curves:
            curve.setOpacity(0)

    def show_chart(self, chart: Chart, area: QRectF) -> Viewport:
        """Lay the axes out in `area`, which includes the numbers at the left."""
        self.chart, whole = chart, chart.whole
        if whole != self._whole:
            left, right, bottom, top = self._whole = whole
            self.view_box.setLimits(xMin=left, xMax=right, yMin=bottom, yMax=top)
        if not self.is_zoomed:
            self.set_extent(whole)
        self._along_y.set_axis(chart.along_y, 34)
        self._along_x.set_axis(
            chart.along_x, max(text_width(_compact(chart.along_x.high), _TYPE, False) + 16, 44)
        )
        self.view_box.resize(self.view_box.width(), area.height())
        widths = [text_width(tick.text, _TYPE, False) for tick in self._along_y.ticks()]
        rect = area.adjusted(max([_LEAST_NUMBERS_WIDTH, *widths]) + 8, 0, 0, 0)
        rect.setWidth(max(rect.width(), 20))
        self.view_box.setGeometry(rect)
        self.clip = rect if self.is_zoomed else self.rect()
        return Viewport(rect, self.extent, one_scale=False)

    def add_curve(self, corners: Floats, colour: Colour, width: float, style: Qt.PenStyle) -> None:
        if self._curves_used == len(self._curves):
            self._curves.append(CurveItem(self))
        curve = self._curves[self._curves_used]
        self._curves_used += 1
        # Segments are much quicker on screen, but each would begin its dashes anew,
        # and the ends of wide ones would show.
        in_segments = style == SOLID and width <= 2 and not self.figure.vector
        pen = QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)
        if in_segments and pen.brush().isOpaque():
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)  # to close the gaps between them
        curve.setSegmentedLineMode("on" if in_segments else "off")
        curve.setData(*corners.T, pen=pen)
        curve.setOpacity(1)

    def holds(self, position: QPointF) -> bool:
        """Positions are in the pixels of the view."""
        return bool(self.view_box.geometry().contains(self.mapFromScene(position)))

    def zoom(self, position: QPointF, factor: float) -> bool:
        """Returns whether the wheel has any use here."""
        assert self._whole
        (left, right, _, _), was_zoomed = self.extent, self.is_zoomed
        share = factor * (right - left) / (self._whole[1] - self._whole[0])
        self.is_zoomed = share < 0.999
        if self.is_zoomed and share * _MOST_ZOOM > 1:
            self.view_box.scaleBy((factor, factor), center=self._value_at(position))
        return self.is_zoomed or was_zoomed

    def pan(self, start: QPointF, end: QPointF) -> None:
        self.view_box.translateBy(self._value_at(start) - self._value_at(end))

    def draw_value(self, painter: Painter, position: QPointF) -> None:
        """Mark the value that is nearest to the pointer, and write it out."""
        at = self.mapFromScene(position)
        if self.chart and (value := self.chart.value_near((at.x(), at.y()))):
            (x, y), text = value
            area = self.view_box.geometry()
            painter.qt_painter.save()
            painter.qt_painter.setWorldTransform(self.sceneTransform())
            painter.circle((x, y), 4, painter.theme.paper, 1.5, painter.theme.accent)
            above = y > area.center().y()
            within = area.adjusted(-_LEAST_NUMBERS_WIDTH, 0, 8, 20)
            painter.card((x, y - 9 if above else y + 9), text, within, _TYPE, anchor=(0.5, above))
            painter.qt_painter.restore()

    def _value_at(self, position: QPointF) -> QPointF:
        at, viewport = (
            self.mapFromScene(position),
            Viewport(self.view_box.geometry(), self.extent, False),
        )
        return QPointF(*viewport.to_data(at.x(), at.y()))


def _readable(value: float) -> str:
    """A count in full, and anything else to four digits."""
    whole = abs(value) < 1e15 and value == round(value)
    return signed(f"{value:.0f}") if whole else short(float(f"{value:.4g}"))


def _evenly_along(pixels: Floats) -> Floats:
    """Places at equal distances along a polyline."""
    distances = distances_along(pixels)
    return places_along(pixels, distances, np.linspace(0, distances[-1], 200))


def _mark_of(series: Series) -> LegendSymbol:
    """Dashes can't be told apart in a dense curve."""
    if series.low is not None:
        return LegendSymbol.PATCH
    dense = series.mark is LegendSymbol.DASHES and len(series.x) > _MOST_BOLD
    return LegendSymbol.LINE if dense else series.mark


def _draw_dots(series: Series, pixels: Floats, clip: QRectF, painter: Painter) -> None:
    """A curve has a small dot at each value, where there is room."""
    with painter.clipped(clip):
        if series.mark in _SPOTS:
            for spot in pixels.tolist():
                draw_mark(painter, spot, series.mark, series.colour)
        elif np.ptp(pixels[:, 0]) >= _LEAST_DOT_GAP * (len(pixels) - 1):
            painter.dots(pixels.tolist(), 2.2, series.colour)


def _compact(value: float) -> str:
    if 1e6 <= value < 1e9:
        return f"{value / 1e6:.9g}M"
    if 1e4 <= value < 1e6:
        return f"{value / 1e3:g}k"
    return short(value)
