"""Very many equal markers, drawn in the way that suits each device.

On screen, one small image is copied to each place. A PDF has no circle, and Qt spells one out in 26
numbers of nine decimals. So there a disc is a very short line with round ends, and all coordinates
are whole numbers on a fine grid.
"""

import math
from functools import lru_cache
from typing import cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QTransform
from shiboken6 import wrapInstance

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.painter import SOLID, Painter
from perceptron_gui.ui.figures.drawing.shapes import (
    RING,
    SQUARE,
    Look,
    draw_marker,
    look_of,
    reach_of,
)
from perceptron_gui.ui.theme import Theme, mixed

_Fragment = QPainter.PixmapFragment


def stamp(painter: Painter, pixels: Floats, shape: int, radius: float, hollow: bool) -> None:
    """On the device's own pixels, where Qt copies an image without scaling it."""
    qt_painter = painter.qt_painter
    world, ratio = qt_painter.worldTransform(), qt_painter.device().devicePixelRatioF()
    image = _image_of(painter.theme, shape, radius, hollow, world.m11() * ratio)
    # A row is a fragment: its middle, the part of the image, two scales, a turn, an opacity.
    fragments = np.empty((len(pixels), 10))
    fragments[:, :2] = np.rint(pixels * world.m11() * ratio)
    fragments[:, 2:] = 0, 0, image.width(), image.height(), 1, 1, 0, 1
    first = cast(_Fragment, wrapInstance(fragments.ctypes.data, _Fragment))
    qt_painter.setWorldTransform(QTransform(1 / ratio, 0, 0, 1 / ratio, world.dx(), world.dy()))
    qt_painter.drawPixmapFragments(first, len(fragments), QPixmap.fromImage(image))
    qt_painter.setWorldTransform(world)


@lru_cache(maxsize=128)
def _image_of(theme: Theme, shape: int, radius: float, hollow: bool, zoom: float) -> QImage:
    half = math.ceil((reach_of(shape, radius) + 1.5) * zoom)
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as qt_painter:
        qt_painter.translate(half, half)
        qt_painter.scale(zoom, zoom)
        draw_marker(Painter(qt_painter, theme), (0, 0), shape, radius, hollow)
    return image


_FINE = 12  # lines of the grid in a pixel
Spots = tuple[tuple[int, int], ...]  # on the grid


def draw_crowd(painter: Painter, pixels: Floats, shape: int, radius: float, hollow: bool) -> None:
    look = _opaque(look_of(painter.theme, shape, radius, hollow), painter)
    painter.qt_painter.save()
    painter.qt_painter.setOpacity(1)
    painter.use().drawPath(QPainterPath())  # Qt must pass on the opacity before the next pen
    painter.qt_painter.scale(1 / _FINE, 1 / _FINE)
    if shape == RING:
        _draw_rings(painter, pixels, look)
    elif shape < 0:
        _draw_squares(painter, _spots(pixels), look)
    else:
        _draw_discs(painter, _spots(pixels), look)
    painter.qt_painter.restore()


def draw_with_one_pen(
    painter: Painter, pixels: Floats, shape: int, radius: float, hollow: bool
) -> None:
    """For an SVG, which has circles, and in which each point stays a shape of its own."""
    look = look_of(painter.theme, shape, radius, hollow)
    qt_painter = painter.use(look.edge, look.edge_width, fill=look.fill)
    half = SQUARE * look.radius if shape < 0 else look.radius
    draw = qt_painter.drawRect if shape < 0 else qt_painter.drawEllipse
    for left, top in (pixels - half).tolist():
        draw(QRectF(left, top, 2 * half, 2 * half))


def _opaque(look: Look, painter: Painter) -> Look:
    """Dimmed by paler colours. Qt writes a translucent stroke as an outline, ten times as long."""
    paper, opacity = painter.theme.paper, painter.qt_painter.opacity()
    fill = look.fill and mixed(look.fill, paper, opacity)
    return look._replace(edge=mixed(look.edge, paper, opacity), fill=fill)


def _draw_discs(painter: Painter, spots: Spots, look: Look) -> None:
    outer, inner = (_FINE * (2 * look.radius + side * look.edge_width) for side in (1, -1))
    pens = [
        QPen(QColor(colour), diameter, SOLID, Qt.PenCapStyle.RoundCap)
        for colour, diameter in ((look.edge, outer), (look.fill, inner))
        if colour
    ]
    for dots in _dots(spots, outer):
        for pen in pens:
            painter.qt_painter.strokePath(dots, pen)


def _draw_squares(painter: Painter, spots: Spots, look: Look) -> None:
    half, width = round(_FINE * SQUARE * look.radius), _FINE * look.edge_width
    qt_painter = painter.use(look.edge, width, fill=look.fill)
    for squares in _squares(spots, half, width):
        qt_painter.drawRects(squares)


def _draw_rings(painter: Painter, pixels: Floats, look: Look) -> None:
    """One circle, moved from place to place, since what repeats is compressed away."""
    circle = QPainterPath()
    circle.addEllipse(QPointF(), _FINE * look.radius, _FINE * look.radius)
    for index in range(circle.elementCount()):
        corner = QPointF(circle.elementAt(index).x, circle.elementAt(index).y).toPoint()
        circle.setElementPositionAt(index, corner.x(), corner.y())
    qt_painter = painter.use(look.edge, _FINE * look.edge_width)
    grid = qt_painter.worldTransform()
    zoom, origin = grid.m11(), np.array([grid.dx(), grid.dy()])
    for x, y in (origin + _FINE * zoom * pixels).round(1).tolist():
        qt_painter.setWorldTransform(QTransform(zoom, 0, 0, zoom, x, y))
        qt_painter.drawPath(circle)


def _spots(pixels: Floats) -> Spots:
    xs, ys = np.rint(_FINE * pixels).astype(int).T.tolist()
    return tuple(zip(xs, ys, strict=True))


@lru_cache(maxsize=16)
def _dots(spots: Spots, diameter: float) -> list[QPainterPath]:
    paths = []
    for layer in _layers(spots, diameter):
        paths.append(QPainterPath())
        for x, y in layer:
            paths[-1].moveTo(x, y)
            paths[-1].lineTo(x, y + 1)
    return paths


@lru_cache(maxsize=16)
def _squares(spots: Spots, half: int, width: float) -> list[list[QRectF]]:
    return [
        [QRectF(x - half, y - half, 2 * half, 2 * half) for x, y in layer]
        for layer in _layers(spots, 2 * half + width)
    ]


def _layers(spots: Spots, size: float) -> list[list[tuple[int, int]]]:
    """Shapes of one layer don't touch, so each still covers the earlier ones with its edge."""
    xs, ys = np.array(spots, float).reshape(-1, 2).T
    depths = np.zeros(len(spots), int)
    for index, (x, y) in enumerate(spots):
        touched = (abs(xs[:index] - x) < size) & (abs(ys[:index] - y) < size)
        depths[index] = depths[:index][touched].max(initial=-1) + 1
    layers = [np.flatnonzero(depths == depth) for depth in np.unique(depths)]
    return [sorted(spots[index] for index in layer) for layer in layers]  # sorted, they pack better
