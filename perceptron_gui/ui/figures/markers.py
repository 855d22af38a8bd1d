"""Points as shapes: squares for −1, discs for +1, hollow if held out, ringed if misclassified."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask
from perceptron_gui.ui.figures.ink import Ink, Point
from perceptron_gui.ui.theme import Theme

RING = 0  # a shape beside the labels −1 and +1
_MOST_DRAWN_SINGLY = 40
_RING_CROWD = 30


def radius_for(count: int) -> float:
    return 8.0 if count <= 12 else 6.0 if count <= 150 else 4.5 if count <= 600 else 3.0


def ring_radius(radius: float) -> float:
    return 1.7 * radius + 0.5


def draw_marker(ink: Ink, at: Point, shape: int, radius: float, hollow: bool = False) -> None:
    theme = ink.theme
    if shape == RING:
        ink.circle(at, ring_radius(radius), theme.text, 0.4 + radius / 4.6)
        return
    edge, width, fill = theme.paper, radius / 7, theme.of(shape)
    if hollow:
        edge, width, fill, radius = fill, radius / 3, theme.paper, radius * 0.85
    if shape > 0:
        ink.circle(at, radius, edge, width, fill)
    else:
        half = radius * 0.92
        ink.use(edge, width, fill=fill).drawRect(
            QRectF(at[0] - half, at[1] - half, 2 * half, 2 * half)
        )


def draw_markers(
    ink: Ink,
    pixels: Floats,
    labels: Labels,
    held_out: Mask | None,
    wrong: Mask | None,
    radius: float,
) -> None:
    """Squares go first, so that a point with both labels shows both."""
    hollow = np.zeros(len(labels), bool) if held_out is None else held_out
    stamp = _stamper(ink, radius, len(pixels))
    layers = [
        (pixels[(labels == label) & (hollow == is_hollow)], label, is_hollow)
        for label in (-1, 1)
        for is_hollow in (False, True)
    ]
    if wrong is not None:  # a crowd of rings goes underneath, or it would hide the classes
        layers.insert(0 if wrong.sum() > _RING_CROWD else len(layers), (pixels[wrong], RING, False))
    for layer in layers:
        stamp(*layer)


def _stamper(ink: Ink, radius: float, count: int) -> Callable[[Floats, int, bool], None]:
    def singly(pixels: Floats, shape: int, hollow: bool) -> None:
        for at in pixels.tolist():
            draw_marker(ink, at, shape, radius, hollow)

    def by_sprite(pixels: Floats, shape: int, hollow: bool) -> None:
        painter = ink.painter
        zoom, ratio = painter.worldTransform().m11(), painter.device().devicePixelRatioF()
        sprite = _sprite(ink.theme, shape, radius, hollow, zoom * ratio)
        corners = np.rint(pixels * zoom * ratio - sprite.width() / 2).astype(int).tolist()
        painter.save()
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        for x, y in corners:
            painter.drawImage(x, y, sprite)
        painter.restore()

    return singly if ink.vector or count <= _MOST_DRAWN_SINGLY else by_sprite


@lru_cache(maxsize=32)
def _sprite(theme: Theme, shape: int, radius: float, hollow: bool, zoom: float) -> QImage:
    half = math.ceil(((ring_radius(radius) if shape == RING else radius) + 1.5) * zoom)
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.translate(half, half)
        painter.scale(zoom, zoom)
        draw_marker(Ink(painter, theme), (0, 0), shape, radius, hollow)
    return image
