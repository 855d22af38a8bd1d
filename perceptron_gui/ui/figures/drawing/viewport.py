"""Between data and pixels: a record of the range that a `ViewBox` shows, for drawing in it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.geometry.lines import clip
from perceptron_gui.ui.figures.drawing.painter import Point

Place = TypeVar("Place", float, Floats)
EMPTY: Extent = (-5.0, 5.0, -5.0, 5.0)
_ORDINARY_SHAPES = 0.8, 2.5  # widths for a height of 1, which span about half of any usual plot
_FAR = 1e6  # Qt can't draw much further off


def extent_around(x: Floats, y: Floats, padding: float = 0.1) -> Extent:
    if not len(x):
        return EMPTY
    ranges = [(float(values.min()), float(values.max())) for values in (x, y)]
    widest = max(high - low for low, high in ranges)
    edges = []
    for low, high in ranges:
        room = (high - low) * padding or widest / 4 or 5.0
        room = max(room, 1e-11 * abs(high), 1e-290)
        edges += [low - room, high + room]
    return edges[0], edges[1], edges[2], edges[3]


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, … times a power of ten that is no less."""
    power = math.floor(math.log10(least))
    return next(step for m in (1, 2, 5, 10, 20) if (step := float(f"{m}e{power}")) >= least)


def suits_one_scale(extent: Extent, rect: QRectF) -> bool:
    """Whether, with one scale on both axes, `extent` would span about half of each or more."""
    left, right, bottom, top = extent
    shape, room = (right - left) / max(top - bottom, 1e-300), rect.width() / rect.height()
    return _ORDINARY_SHAPES[0] <= shape <= _ORDINARY_SHAPES[1] or room / 2 <= shape <= 2 * room


@dataclass(frozen=True)
class Viewport:
    """The data's `extent` as it fills `rect`."""

    rect: QRectF
    extent: Extent
    one_scale: bool
    grid: Point = (1, 1)  # the spacing of the ticks, in data

    def __hash__(self) -> int:
        return hash(self.extent)  # a QRectF has none

    @cached_property
    def pixel(self) -> Point:
        """The width and height of a pixel, in data."""
        left, right, bottom, top = self.extent
        return (right - left) / self.rect.width(), (top - bottom) / self.rect.height()

    @property
    def corners(self) -> list[Point]:
        rect = self.rect
        left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def to_pixels(self, x: float | Floats, y: float | Floats) -> Floats:
        """A point, or a row for each of many."""
        along_x, along_y = self.pixel
        with np.errstate(over="ignore"):
            pixels = [
                self.rect.left() + (x - self.extent[0]) / along_x,
                self.rect.top() + (self.extent[3] - y) / along_y,
            ]
        return np.minimum(np.maximum(np.array(pixels).T, -_FAR), _FAR)  # np.clip is slow to start

    def to_data(self, x: Place, y: Place) -> tuple[Place, Place]:
        along_x, along_y = self.pixel
        return (
            self.extent[0] + (x - self.rect.left()) * along_x,
            self.extent[3] - (y - self.rect.top()) * along_y,
        )

    def short_decimals(self, at: Point, snap: bool = False, pixels: float = 8) -> Point:
        """The data under a pixel, on the grid or with as few digits as the zoom needs."""
        values = []
        for value, pixel, step in zip(self.to_data(*at), self.pixel, self.grid, strict=True):
            places = -math.floor(math.log10(step if snap else pixel * pixels))
            value = round(round(value / step) * step if snap else float(value), places) + 0.0
            values.append(min(max(value, -1e100), 1e100))
        return values[0], values[1]

    def split(
        self, a: float, b: float, c: float, outline: list[Point] | None = None
    ) -> tuple[list[Point], list[Point]]:
        """`clip` the view, or an `outline` in pixels, by a line given in data."""
        size = max(abs(a), abs(b), abs(c))
        if not 0 < size < math.inf:
            return [], []
        a, b, c = a / size, b / size, c / size
        (x, y), (along_x, along_y) = self.to_data(0, 0), self.pixel
        outline = self.corners if outline is None else outline
        return clip(outline, a * along_x, -b * along_y, a * x + b * y + c)
