"""A painter with the few strokes that the pictures are made of."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem

from perceptron_gui.ui.figures.lettering import font_of, text_width, wrapped_box, wrapping
from perceptron_gui.ui.theme import Theme, faded

Point = tuple[float, float]
Colour = str | QColor
SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()
_SMOOTH = QPainter.RenderHint.Antialiasing
_FEW_CORNERS = 12  # more are quicker to copy as an array
_UNCLIPPED = int(Qt.TextFlag.TextDontClip)
_ALIGNMENTS = {
    LEFT: int(Qt.AlignmentFlag.AlignLeft),
    CENTRE: int(Qt.AlignmentFlag.AlignHCenter),
    RIGHT: int(Qt.AlignmentFlag.AlignRight),
}


def polygon(points: Sequence[Point]) -> QPolygonF:
    if len(points) <= _FEW_CORNERS:
        return QPolygonF([QPointF(x, y) for x, y in points])
    corners: QPolygonF = create_qpolygonf(len(points))
    ndarray_from_qpolygonf(corners)[:] = points
    return corners


def _path(outlines: Iterable[Sequence[Point]]) -> QPainterPath:
    path = QPainterPath()
    for outline in outlines:
        path.addPolygon(polygon(outline))
    return path


@lru_cache(maxsize=256)
def _pen_of(width: float, style: Qt.PenStyle) -> QPen:
    """To be copied, which is far quicker than passing Qt its enums again."""
    return QPen(QColor(), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


class Ink:
    """Text is always plain, and pens are never cosmetic, so that exports look like the window."""

    def __init__(self, painter: QPainter, theme: Theme, vector: bool = False) -> None:
        self.painter, self.theme, self.vector = painter, theme, vector
        self._fonts: dict[tuple[int, bool], QFont] = {}
        painter.setRenderHint(_SMOOTH)

    @contextmanager
    def clipped(self, rect: QRectF) -> Iterator[None]:
        self.painter.save()
        self.painter.setClipRect(rect)
        try:
            yield
        finally:
            self.painter.restore()
            if self.vector and self.painter.hasClipping():
                # Qt's SVG writer doesn't go back to an outer clip by itself.
                self.painter.setClipRect(self.painter.clipBoundingRect())

    @contextmanager
    def enlarged(self, rect: QRectF, width: float, height: float) -> Iterator[QRectF]:
        """Where `rect` has more room than this, draw larger than life. Gives the box to draw in."""
        zoom = max(1.0, min(rect.width() / width, rect.height() / height))
        self.painter.save()
        self.painter.translate(rect.topLeft())
        self.painter.scale(zoom, zoom)
        try:
            yield QRectF(0, 0, rect.width() / zoom, rect.height() / zoom)
        finally:
            self.painter.restore()

    def use(
        self,
        stroke: Colour | None = None,
        width: float = 1,
        style: Qt.PenStyle = SOLID,
        fill: Colour | None = None,
    ) -> QPainter:
        pen = _NO_PEN
        if stroke:
            pen = QPen(_pen_of(width, style))
            pen.setColor(QColor(stroke))
        self.painter.setPen(pen)
        self.painter.setBrush(QColor(fill) if fill else _NO_BRUSH)
        return self.painter

    def lines(
        self,
        lines: Iterable[Sequence[Point]],
        colour: Colour,
        width: float,
        style: Qt.PenStyle = SOLID,
    ) -> None:
        painter = self.use(colour, width, style)
        for line in lines:
            if len(line) == 2 and style == SOLID and not self.vector:  # ten times as quick
                painter.drawLine(QLineF(*line[0], *line[1]))
            else:
                painter.drawPolyline(polygon(line))

    def segments(self, ends: Iterable[Sequence[float]], colour: Colour, width: float) -> None:
        """Very many short lines in one call, each as x and y of its start and of its end."""
        self.use(colour, width).drawLines([QLineF(*line) for line in ends])

    def fill(
        self, outlines: Iterable[Sequence[Point]], colour: Colour, smooth: bool = True
    ) -> None:
        """An outline inside another is a hole. Edges under a line need not be `smooth`."""
        self.painter.setRenderHint(_SMOOTH, smooth)
        self.painter.fillPath(_path(outlines), QColor(colour))
        self.painter.setRenderHint(_SMOOTH)

    def tile(self, outlines: Iterable[Sequence[Point]], image: QImage) -> None:
        """As `fill`, with an image that repeats."""
        self.painter.fillPath(_path(outlines), QBrush(image))

    def blocks(self, rects: Iterable[QRectF], colour: Colour) -> None:
        """Rectangles with crisp edges."""
        painter, fill = self.painter, QColor(colour)
        painter.setRenderHint(_SMOOTH, False)
        for rect in rects:
            painter.fillRect(rect, fill)
        painter.setRenderHint(_SMOOTH)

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

    def square(self, at: Point, half: float, stroke: Colour, width: float, fill: Colour) -> None:
        rect = QRectF(at[0] - half, at[1] - half, 2 * half, 2 * half)
        self.use(stroke, width, fill=fill).drawRect(rect)

    def shape(self, corners: Sequence[Point], stroke: Colour, width: float, fill: Colour) -> None:
        self.use(stroke, width, fill=fill).drawPolygon(polygon(corners))

    def frame(self, rect: QRectF, colour: Colour, width: float) -> None:
        self.use(colour, width).drawRect(rect)

    def image(self, rect: QRectF, image: QImage) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # no JPEG in a PDF
        self.painter.drawImage(rect, image)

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
        return text_width(text, size, bold)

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
        width = text_width(text, size, bold)
        self._use_type(size, bold, colour)
        self.painter.drawText(QPointF(at[0] - align * width, at[1] + 0.36 * size), text)
        return width

    def measure(self, text: str, size: int, room: float) -> QRectF:
        """The box that wrapped text takes."""
        return wrapped_box(text, size, room)

    def paragraph(
        self, box: QRectF, text: str, size: int, colour: Colour | None = None, align: float = LEFT
    ) -> float:
        """Text wrapped to the box's width, from its top and as far down as it takes: its height."""
        self._use_type(size, False, colour)
        flags = wrapping(text, size, box.width()).flag | _UNCLIPPED | _ALIGNMENTS[align]
        return self.painter.drawText(box.adjusted(0, 0, 1, 1), flags, text).height()

    def item(self, item: QGraphicsItem) -> None:
        """One of pyqtgraph's items, with its data in pixels."""
        self.painter.save()
        self.painter.setBrush(_NO_BRUSH)  # or a curve is filled with the last one used
        item.paint(self.painter, QStyleOptionGraphicsItem(), None)
        self.painter.restore()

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

    def _use_type(self, size: int, bold: bool, colour: Colour | None) -> None:
        if (size, bold) not in self._fonts:
            self._fonts[size, bold] = font_of(size, bold)
        self.painter.setFont(self._fonts[size, bold])
        self.painter.setPen(QColor(colour or self.theme.text))
