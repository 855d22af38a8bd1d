"""Slanting lines over an area. A slant of 1 rises to the right, and one of −1 falls."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.ui.figures.drawing.painter import Painter, Polyline
from perceptron_gui.ui.theme import Theme, faded

Slants = tuple[int, ...]


def hatch(painter: Painter, outlines: Sequence[Polyline], slants: Slants, pitch: int) -> None:
    """A tile is quick. SVG gets single lines, since Qt's patterns and clip paths fail there."""
    if not painter.vector:
        painter.tile(outlines, _tile(painter.theme, slants, pitch))
    elif outlines:
        ends = [line for slant in slants for line in _lines(outlines, slant, pitch)]
        painter.segments(ends, faded(painter.theme.muted, 0.35), 1)


def _lines(outlines: Sequence[Polyline], slant: int, pitch: int) -> list[list[float]]:
    """Each line is inside from its first crossing of an outline to its second, and so on."""
    starts = np.concatenate(outlines)
    ends = np.concatenate([np.roll(outline, -1, axis=0) for outline in outlines])
    first, last = starts @ (1, slant) / pitch, ends @ (1, slant) / pitch
    lines = []
    for level in range(math.floor(first.min()), math.ceil(first.max())):
        crossing = (first > level) != (last > level)
        share = (level - first[crossing]) / (last - first)[crossing]
        points = starts[crossing] + share[:, None] * (ends - starts)[crossing]
        lines += points[points[:, 0].argsort()].reshape(-1, 4).tolist()
    return lines


@cache
def _tile(theme: Theme, slants: Slants, pitch: int) -> QImage:
    tile = QImage(pitch, pitch, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(0)
    low, high = -pitch, 2 * pitch
    with QPainter(tile) as qt_painter:
        around = [(low, low), (high, low), (high, high), (low, high)]
        hatch(Painter(qt_painter, theme, vector=True), [around], slants, pitch)
    return tile
