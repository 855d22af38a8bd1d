"""A pyqtgraph `ViewBox` with its two `AxisItem`s, and the plot's look for them."""

import math
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.ui.figures.drawing.items import ChildItem, PartItem
from perceptron_gui.ui.figures.drawing.lettering import wrapped_box
from perceptron_gui.ui.figures.drawing.painter import CENTRE, RIGHT, Painter, Point
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import signed

_TYPE, _NAME_TYPE = 12, 14
_INSET, _NUMBERS_HEIGHT = 8, 22
_SHORT = 3  # letters
_CORNER = 10  # its radius


class Tick(NamedTuple):
    value: float
    pixel: float  # its x or its y
    text: str


class AxisItem(pg.AxisItem):
    """A subclass draws its `ticks` itself. pyqtgraph's own painting misplaces them in SVG."""

    gap = 56.0  # between ticks, in pixels. It is from 0.8 to 2 times this.

    def __init__(self, orientation: str, axes: "Axes") -> None:
        self.axes, self.is_across = axes, orientation == "bottom"
        self._ticks: tuple[object, float, list[float]] = None, 1, []
        self._texts: list[str] = []
        super().__init__(orientation, linkView=axes.view_box, parent=axes)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0)

    def spaced_values(self) -> tuple[float, list[float]]:
        """The spacing of the ticks in view, and their values."""
        length = self.linkedView().width() if self.is_across else self.linkedView().height()
        if (asked := (*self.range, length, self.gap)) != self._ticks[0]:
            # At a density of 1, pyqtgraph wants 2.25 × √(length / 300) intervals or more.
            self.setTickDensity(math.sqrt(300 * length) / (4.5 * self.gap))
            ((spacing, values),) = self.tickValues(*self.range, length)
            self._ticks = asked, spacing, [round(value / spacing) * spacing for value in values]
            self._texts = self.tickStrings(self._ticks[2], 1, spacing)
        return self._ticks[1:]

    def ticks(self) -> list[Tick]:
        (_, values), (low, high) = self.spaced_values(), self.range
        rect = self.linkedView().geometry()
        start, length = (
            (rect.left(), rect.width()) if self.is_across else (rect.bottom(), -rect.height())
        )
        return [
            Tick(value, start + (value - low) / (high - low) * length, text)
            for value, text in zip(values, self._texts, strict=True)
        ]

    def boundingRect(self) -> QRectF:
        return self.axes.rect()

    def paint(self, qt_painter: QPainter, *_: object) -> None:
        self.axes.figure.paint_item(qt_painter, self.boundingRect(), self.draw)

    def draw(self, painter: Painter) -> None:
        raise NotImplementedError


class Axes(ChildItem):
    """The `view_box` holds the range. The view, which takes the mouse, tells it to zoom or pan."""

    def __init__(self, part: PartItem) -> None:
        super().__init__(part)
        self.view_box = pg.ViewBox(self, enableMenu=False, enableMouse=False, defaultPadding=0)
        self.view_box.hide()  # it has nothing to paint, since all that is in it is in pixels

    @property
    def extent(self) -> Extent:
        (left, right), (bottom, top) = self.view_box.viewRange()
        return left, right, bottom, top

    def set_extent(self, extent: Extent) -> None:
        if self.view_box.targetRange() != [list(extent[:2]), list(extent[2:])]:
            self.view_box.setRange(xRange=extent[:2], yRange=extent[2:], padding=0)


class PlotAxis(AxisItem):
    """A faint grid, with numbers inside the plot's edge and the axis's name in its corner."""

    title = ""
    least = -math.inf  # no tick is below it

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return _texts(values, spacing, "")[0]

    def name_in_box(self) -> tuple[str, QRectF]:
        """The name, with any offset that the numbers leave out, and its place."""
        (spacing, values), rect = self.spaced_values(), self.linkedView().geometry()
        name = _texts(values[:1], spacing, self.title)[1]
        box = QRectF(wrapped_box(name or " ", _NAME_TYPE, max(0.7 * rect.width(), 60)))
        if self.is_across:
            rise = 3 if len(name) <= _SHORT else _NUMBERS_HEIGHT  # a long one is above the numbers
            box.moveBottomRight(rect.bottomRight() - QPointF(_INSET + 2, rise))
        else:
            box.moveTopLeft(rect.topLeft() + QPointF(_INSET, 6))
        return name, box

    def draw(self, painter: Painter) -> None:
        rect, muted = self.linkedView().geometry(), painter.theme.muted
        named = self.title or self.is_across
        ticks = [
            one for one in self.ticks() if one.value >= self.least and (named or not one.value)
        ]
        lines = {
            tick.value: QRectF(tick.pixel - 0.5, rect.top(), 1, rect.height())
            if self.is_across
            else QRectF(rect.left(), tick.pixel - 0.5, rect.width(), 1)
            for tick in ticks
        }
        painter.blocks([line for value, line in lines.items() if value], faded(muted, 0.1))
        painter.blocks([line for value, line in lines.items() if not value], faded(muted, 0.35))
        name, box = self.name_in_box()
        if self.is_across:
            free, end = rect.left() + _INSET, box.left() if len(name) <= _SHORT else rect.right()
            for _, x, text in ticks:
                half = painter.width(text, _TYPE) / 2
                if free < x - half and x + half < end - _INSET:
                    painter.text(
                        (x, rect.bottom() - _NUMBERS_HEIGHT / 2), text, _TYPE, muted, CENTRE
                    )
                    free = x + half + _INSET
            painter.paragraph(box, name, _NAME_TYPE, None, RIGHT)
        elif named:
            for _, y, text in ticks:
                if box.bottom() + _INSET < y < rect.bottom() - _NUMBERS_HEIGHT - 4:
                    painter.text((rect.left() + _INSET, y), text, _TYPE, muted)
            painter.paragraph(box, name, _NAME_TYPE)


class PlotAxes(Axes):
    """For the plot and for weight space. The axes are hidden until they are given names."""

    def __init__(self, part: PartItem) -> None:
        super().__init__(part)
        self._both = self._along_x, self._along_y = PlotAxis("bottom", self), PlotAxis("left", self)

    def clear(self) -> None:
        super().clear()
        for axis in self._both:
            axis.setOpacity(0)  # hiding it would lay it out again

    def show_range(self, extent: Extent, rect: QRectF, one_scale: bool = True) -> Viewport:
        """All of `extent`, and more along one axis if both are to have `one_scale`."""
        edges = []
        for low, high in (extent[:2], extent[2:]):
            lacking = max(max(1e-13 * abs(high), 1e-300) - (high - low), 0)  # for floats to resolve
            edges += [low - lacking / 2, high + lacking / 2]
        self.view_box.setGeometry(rect)
        self.view_box.setAspectLocked(one_scale)
        self.set_extent((edges[0], edges[1], edges[2], edges[3]))
        grid = self._along_x.spaced_values()[0], self._along_y.spaced_values()[0]
        return Viewport(rect, self.extent, one_scale, grid)

    def show_axes(self, names: tuple[str, str], least_x: float = -math.inf) -> None:
        """With no second name, only the line at 0 is drawn. No tick is left of `least_across`."""
        self._along_x.least = least_x
        for axis, name in zip(self._both, names, strict=True):
            axis.title = name
            axis.setOpacity(1)

    def name_boxes(self) -> list[QRectF]:
        """The places of the axes' names, for other words to keep clear of."""
        return [axis.name_in_box()[1] for axis in self._both if axis.title]

    def zoomed(self, start: Viewport, at: Point, factor: float) -> Extent:
        """Zoom about a pixel, as far as floats allow, and return the new range."""
        x, y = start.to_data(*at)
        self.set_extent(start.extent)
        self.view_box.scaleBy((factor, factor), center=(x, y))
        left, right, bottom, top = self.extent
        spans = right - left, top - bottom
        too_near = spans[0] < 1e-11 * abs(x) or spans[1] < 1e-11 * abs(y) or min(spans) < 1e-290
        if (too_near and factor < 1) or (max(spans) > 1e102 and factor > 1):
            return start.extent
        return self.extent

    def panned(self, start: Viewport, dx: float, dy: float) -> Extent:
        """Pan by so many pixels, and return the new range."""
        self.set_extent(start.extent)
        self.view_box.translateBy(x=-dx * start.pixel[0], y=dy * start.pixel[1])
        return self.extent


def round_corners(painter: Painter, rect: QRectF, behind: str | None = None) -> None:
    """Covers the corners of a finished plot, which is far quicker than a round clip."""
    qt_painter, size = painter.use(fill=behind or painter.theme.paper), 2 * _CORNER
    corners = rect.topRight(), rect.topLeft(), rect.bottomLeft(), rect.bottomRight()
    for quarter, corner in enumerate(corners):
        dx, dy = (1 if quarter in (1, 2) else -1), (1 if quarter < 2 else -1)
        circle = QRectF(corner, corner + QPointF(dx, dy) * size).normalized()
        outside = corner - QPointF(dx, dy)
        path = QPainterPath(outside)
        path.arcTo(circle, 90 * quarter, 90)
        qt_painter.drawPath(path)
    painter.use(painter.theme.grid).drawRoundedRect(rect, _CORNER, _CORNER)


def axis_ticks(low: float, high: float, step: float, name: str) -> tuple[dict[float, str], str]:
    """For an edge of the 3-D box: each tick's text, and the name with any offset."""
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
