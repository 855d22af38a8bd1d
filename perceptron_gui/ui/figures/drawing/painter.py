"""A painter with the few strokes that the pictures are made of."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing import lettering
from perceptron_gui.ui.theme import Theme, faded

Point = tuple[float, float]
Polyline = Sequence[Point] | Floats  # an array has a row for each corner
Colour = str  # "#rrggbb", or "#aarrggbb" with an opacity
SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
LEFT, CENTRE, RIGHT = lettering.LEFT, lettering.CENTRE, lettering.RIGHT
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()
_SMOOTH = QPainter.RenderHint.Antialiasing
_FEW_CORNERS = 12  # a solid line with more is drawn as segments
_PIECE = 24  # segments


def polygon(points: Polyline) -> QPolygonF:
    corners: QPolygonF = create_qpolygonf(len(points))
    if len(points):
        ndarray_from_qpolygonf(corners)[:] = points
    return corners


def distances_along(line: Floats) -> Floats:
    """From a polyline's start to each of its corners."""
    distances = np.zeros(len(line))
    np.hypot(*(line[1:] - line[:-1]).T).cumsum(out=distances[1:])
    return distances


def places_along(line: Floats, distances: Floats, stops: Floats) -> Floats:
    """The places that are `stops` from the start of a line whose corners have these `distances`."""
    return np.array([np.interp(stops, distances, values) for values in line.T]).T


@lru_cache(maxsize=256)
def _pen_of(colour: Colour, width: float = 1, style: Qt.PenStyle = SOLID) -> QPen:
    pen = QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)
    pen.dashPattern()  # Qt works it out at its first use, which two threads must not share
    return pen


@lru_cache(maxsize=256)
def _brush_of(colour: Colour) -> QBrush:
    return QBrush(QColor(colour))


def _draw_in_pieces(qt_painter: QPainter, lines: list[Polyline]) -> None:
    """Qt strokes a long line slowly. The dashes of each piece go on from those of the last."""
    first_pen = qt_painter.pen()
    for line in lines:
        qt_painter.drawPolyline(polygon(line[: _PIECE + 1]))
        if len(line) > _PIECE + 1:
            pen, distances = QPen(first_pen), distances_along(np.asarray(line))
            for start in range(_PIECE, len(line) - 1, _PIECE):
                pen.setDashOffset(distances[start] / pen.widthF())
                qt_painter.setPen(pen)
                qt_painter.drawPolyline(polygon(line[start : start + _PIECE + 1]))
            qt_painter.setPen(first_pen)


def _draw_segments(qt_painter: QPainter, curves: list[Floats]) -> None:
    """On screen, this is several times as quick as a path."""
    pen = qt_painter.pen()
    ends = np.hstack([np.concatenate([one[part] for one in curves]) for part in np.s_[:-1, 1:]])
    if pen.brush().isOpaque():  # square ends close the gaps, but would show through each other
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
    segments = PrimitiveArray(QLineF, 4)
    segments.resize(len(ends))
    segments.ndarray()[:] = ends
    qt_painter.setPen(pen)
    qt_painter.drawLines(*segments.drawargs())


class Painter:
    """Text is always plain, and pens are never cosmetic, so that exports look like the window."""

    def __init__(self, qt_painter: QPainter, theme: Theme, vector: bool = False) -> None:
        self.qt_painter, self.theme, self.vector = qt_painter, theme, vector
        qt_painter.setRenderHint(_SMOOTH)

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        self.qt_painter.save()
        self.qt_painter.setClipRect(rect)
        try:
            yield
        finally:
            self.qt_painter.restore()
            if self.vector and self.qt_painter.hasClipping():
                # Qt's SVG writer doesn't go back to an outer clip by itself.
                self.qt_painter.setClipRect(self.qt_painter.clipBoundingRect())

    @contextmanager
    def dimmed(self, opacity: float) -> Iterator[None]:
        before = self.qt_painter.opacity()
        self.qt_painter.setOpacity(before * opacity)
        try:
            yield
        finally:
            self.qt_painter.setOpacity(before)

    @contextmanager
    def enlarged(self, rect: QRectF, width: float, height: float) -> Iterator[QRectF]:
        """Where `rect` has more room than this, draw larger than life. Gives the box to draw in."""
        zoom = max(1.0, min(rect.width() / width, rect.height() / height))
        self.qt_painter.save()
        self.qt_painter.translate(rect.topLeft())
        self.qt_painter.scale(zoom, zoom)
        try:
            yield QRectF(0, 0, rect.width() / zoom, rect.height() / zoom)
        finally:
            self.qt_painter.restore()

    def use(
        self,
        stroke: Colour | None = None,
        width: float = 1,
        style: Qt.PenStyle = SOLID,
        fill: Colour | None = None,
    ) -> QPainter:
        self.qt_painter.setPen(_pen_of(stroke, width, style) if stroke else _NO_PEN)
        self.qt_painter.setBrush(_brush_of(fill) if fill else _NO_BRUSH)
        return self.qt_painter

    def lines(
        self,
        lines: Iterable[Polyline],
        colour: Colour,
        width: float,
        style: Qt.PenStyle = SOLID,
    ) -> None:
        qt_painter = self.use(colour, width, style)
        curves, others = [], []
        for line in lines:
            if self.vector:
                corners = polygon(line)
                box = corners.boundingRect()
                if box.width() + box.height() > 1e-6:  # a line of no length is an error in a PDF
                    qt_painter.drawPolyline(corners)
            elif len(line) == 2:  # several times as quick
                qt_painter.drawLine(QLineF(*line[0], *line[1]))
            elif style == SOLID and len(line) > _FEW_CORNERS:
                curves.append(np.asarray(line))
            else:
                others.append(line)
        if others:
            _draw_in_pieces(qt_painter, others)
        if curves:
            _draw_segments(qt_painter, curves)

    def outline(self, corners: Sequence[Point], colour: Colour, width: float) -> None:
        self.lines([[*corners, corners[0]]], colour, width)

    def segments(self, ends: Iterable[Sequence[float]], colour: Colour, width: float) -> None:
        """Very many short lines in one call, each as x and y of its start and of its end."""
        self.use(colour, width).drawLines([QLineF(*line) for line in ends])

    def fill(self, outlines: Iterable[Polyline], colour: Colour, smooth: bool = True) -> None:
        """An outline inside another is a hole. Edges under a line need not be `smooth`."""
        self._fill(outlines, _brush_of(colour), smooth)

    def tile(self, outlines: Iterable[Polyline], image: QImage) -> None:
        """As `fill`, with an image that repeats, and edges that are not smooth."""
        self._fill(outlines, QBrush(image), smooth=False)

    def blocks(self, rects: Iterable[QRectF], colour: Colour) -> None:
        """Rectangles with crisp edges."""
        qt_painter, fill = self.qt_painter, _brush_of(colour)
        qt_painter.setRenderHint(_SMOOTH, False)
        for rect in rects:
            qt_painter.fillRect(rect, fill)
        qt_painter.setRenderHint(_SMOOTH)

    def block(self, rect: QRectF, colour: Colour) -> None:
        self.blocks([rect], colour)

    def circle(
        self,
        at: Point,
        radius: float,
        stroke: Colour | None,
        width: float = 2,
        fill: Colour | None = None,
    ) -> None:
        self.use(stroke, width, fill=fill).drawEllipse(QPointF(*at), radius, radius)

    def dots(self, spots: Iterable[Point], radius: float, colour: Colour) -> None:
        qt_painter = self.use(fill=colour)
        for x, y in spots:
            qt_painter.drawEllipse(QPointF(x, y), radius, radius)

    def square(
        self, at: Point, half: float, stroke: Colour, width: float, fill: Colour | None
    ) -> None:
        rect = QRectF(at[0] - half, at[1] - half, 2 * half, 2 * half)
        self.use(stroke, width, fill=fill).drawRect(rect)

    def shape(
        self, corners: Sequence[Point], stroke: Colour, width: float, fill: Colour | None
    ) -> None:
        self.use(stroke, width, fill=fill).drawPolygon(polygon(corners))

    def frame(self, rect: QRectF, colour: Colour, width: float) -> None:
        self.use(colour, width).drawRect(rect)

    def image(self, rect: QRectF, image: QImage) -> None:
        self.qt_painter.setRenderHint(
            QPainter.RenderHint.LosslessImageRendering
        )  # no JPEG in a PDF
        self.qt_painter.drawImage(rect, image)

    def arrow(self, start: Point, end: Point, colour: Colour, width: float = 2.5) -> None:
        length = math.dist(start, end)
        if length < 1:
            return
        head = min(4.5 * width, length) / length
        dx, dy = (end[0] - start[0]) * head, (end[1] - start[1]) * head
        x, y = end[0] - dx, end[1] - dy
        self.lines([[start, (x, y)]], colour, width)
        self.fill([[end, (x - 0.42 * dy, y + 0.42 * dx), (x + 0.42 * dy, y - 0.42 * dx)]], colour)

    def width(self, text: str, size: int, bold: bool = False) -> float:
        return lettering.text_width(text, size, bold)

    def text(
        self,
        at: Point,
        text: str,
        size: int = 13,
        colour: Colour | None = None,
        align: float = LEFT,
        bold: bool = False,
    ) -> float:
        """One line, centred on the height of `at`. Returns its width."""
        width, line = self.width(text, size, bold), lettering.one_line(text, size, bold)
        self.qt_painter.setPen(_pen_of(colour or self.theme.text))
        line.draw(self.qt_painter, at[0] - align * width, at[1] + 0.36 * size - line.baseline)
        return width

    def measure(self, text: str, size: int, room: float) -> QRectF:
        """The box that wrapped text takes."""
        return lettering.wrapped_box(text, size, room)

    def paragraph(
        self,
        box: QRectF,
        text: str,
        size: int,
        colour: Colour | None = None,
        align: float = LEFT,
        bold: bool = False,
    ) -> float:
        """Text wrapped to the box's width, from its top and as far down as it takes: its height."""
        lines = lettering.wrapped(text, size, box.width() + 1, align, bold)  # the 1 is for rounding
        self.qt_painter.setPen(_pen_of(colour or self.theme.text))
        lines.draw(self.qt_painter, box.left(), box.top())
        return lines.height

    def rich_text(self, at: Point, text: lettering.RichText, colour: Colour | None = None) -> None:
        """From its top left corner. The `colour` is for the parts that have none of their own."""
        self.qt_painter.setPen(_pen_of(colour or self.theme.text))
        text.draw(self.qt_painter, *at)

    def card(
        self,
        at: Point,
        text: str,
        within: QRectF,
        size: int = 13,
        colour: Colour | None = None,
        anchor: Point = (0, 0),
    ) -> None:
        """Wrapped text on a patch of paper, kept `within`. `anchor` is its spot that lies `at`."""
        box = self.card_box(text, size, within.width() - 8)
        left = min(at[0] - anchor[0] * box.width(), within.right() - box.width() - 4)
        top = min(at[1] - anchor[1] * box.height(), within.bottom() - box.height() - 4)
        box.moveTo(max(left, within.left() + 4), max(top, within.top() + 4))
        self.card_in(box, text, size, colour)

    def card_box(self, text: str, size: int, room: float) -> QRectF:
        return self.measure(text, size, room - 18).adjusted(-8, -4, 8, 4)

    def card_in(self, box: QRectF, text: str, size: int, colour: Colour | None) -> None:
        self.use(self.theme.grid, fill=faded(self.theme.paper, 0.9)).drawRoundedRect(box, 5, 5)
        self.paragraph(box.adjusted(8, 4, -8, -4), text, size, colour)

    def _fill(self, outlines: Iterable[Polyline], brush: QBrush, smooth: bool) -> None:
        path = QPainterPath()
        for outline in outlines:
            path.addPolygon(polygon(outline))
        self.qt_painter.setRenderHint(_SMOOTH, smooth)
        self.qt_painter.fillPath(path, brush)
        self.qt_painter.setRenderHint(_SMOOTH)
