"""Many equal markers on screen: one small image, copied to each place."""

import math
from functools import lru_cache
from typing import cast

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPixmap, QTransform
from shiboken6 import wrapInstance

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.drawing.shapes import draw_marker, reach_of
from perceptron_gui.ui.theme import Theme

_Fragment = QPainter.PixmapFragment


def stamp(ink: Ink, pixels: Floats, shape: int, radius: float, hollow: bool) -> None:
    """On the device's own pixels, where Qt copies an image without scaling it."""
    painter = ink.painter
    world, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
    image = _image_of(ink.theme, shape, radius, hollow, world.m11() * ratio)
    # A row is a fragment: its middle, the part of the image, two scales, a turn, an opacity.
    fragments = np.empty((len(pixels), 10))
    fragments[:, :2] = np.rint(pixels * world.m11() * ratio)
    fragments[:, 2:] = 0, 0, image.width(), image.height(), 1, 1, 0, 1
    first = cast(_Fragment, wrapInstance(fragments.ctypes.data, _Fragment))
    painter.setWorldTransform(QTransform(1 / ratio, 0, 0, 1 / ratio, world.dx(), world.dy()))
    painter.drawPixmapFragments(first, len(fragments), QPixmap.fromImage(image))
    painter.setWorldTransform(world)


@lru_cache(maxsize=128)
def _image_of(theme: Theme, shape: int, radius: float, hollow: bool, zoom: float) -> QImage:
    half = math.ceil((reach_of(shape, radius) + 1.5) * zoom)
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.translate(half, half)
        painter.scale(zoom, zoom)
        draw_marker(Ink(painter, theme), (0, 0), shape, radius, hollow)
    return image
