"""Between data and pixels."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.geometry.lines import clip
from perceptron_gui.ui.figures.drawing.ink import Point

Place = TypeVar("Place", float, Floats)
EMPTY: Extent = (-5.0, 5.0, -5.0, 5.0)
_ONE_SCALE_RATIO = 12  # past it, one scale would squeeze a feature flat
_TICK_PIXELS = 50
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


@dataclass(frozen=True)
class Viewport:
    """The data's `extent` as it fills `rect`."""

    rect: QRectF
    extent: Extent
    one_scale: bool

    def __hash__(self) -> int:
        return hash(self.extent)  # a QRectF has none

    @classmethod
    def showing(cls, extent: Extent, rect: QRectF, even: bool = True) -> "Viewport":
        """At least `extent`, with one scale on both axes if `even` and its two spans allow."""
        left, right, bottom, top = extent
        across, up = max(right - left, 1e-300), max(top - bottom, 1e-300)
        one_scale = even and max(across, up) <= _ONE_SCALE_RATIO * min(across, up)
        if one_scale:
            pixel = max(across / rect.width(), up / rect.height())
            across, up = pixel * rect.width(), pixel * rect.height()
        x, y = (left + right) / 2, (bottom + top) / 2
        across, up = max(across, 1e-13 * abs(x)), max(up, 1e-13 * abs(y))
        return cls(rect, (x - across / 2, x + across / 2, y - up / 2, y + up / 2), one_scale)

    @cached_property
    def pixel(self) -> Point:
        """The width and height of a pixel, in data."""
        left, right, bottom, top = self.extent
        return (right - left) / self.rect.width(), (top - bottom) / self.rect.height()

    @cached_property
    def grid(self) -> Point:
        across, up = self.pixel
        return round_step(across * _TICK_PIXELS), round_step(up * _TICK_PIXELS)

    @property
    def corners(self) -> list[Point]:
        rect = self.rect
        left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def to_pixels(self, x: float | Floats, y: float | Floats) -> Floats:
        """A point, or a row for each of many."""
        across, up = self.pixel
        with np.errstate(over="ignore"):
            pixels = [
                self.rect.left() + (x - self.extent[0]) / across,
                self.rect.top() + (self.extent[3] - y) / up,
            ]
        return np.minimum(np.maximum(np.array(pixels).T, -_FAR), _FAR)  # np.clip is slow to start

    def to_data(self, x: Place, y: Place) -> tuple[Place, Place]:
        across, up = self.pixel
        return (
            self.extent[0] + (x - self.rect.left()) * across,
            self.extent[3] - (y - self.rect.top()) * up,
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
        (x, y), (across, up) = self.to_data(0, 0), self.pixel
        outline = self.corners if outline is None else outline
        return clip(outline, a * across, -b * up, a * x + b * y + c)

    def zoomed(self, at: Point, factor: float) -> Extent:
        x, y = self.to_data(*at)
        left, right, bottom, top = (
            middle + (edge - middle) * factor
            for edge, middle in zip(self.extent, (x, x, y, y), strict=True)
        )
        spans = right - left, top - bottom
        too_near = spans[0] < 1e-11 * abs(x) or spans[1] < 1e-11 * abs(y) or min(spans) < 1e-290
        if (too_near and factor < 1) or (max(spans) > 1e102 and factor > 1):
            return self.extent
        return left, right, bottom, top

    def panned(self, dx: float, dy: float) -> Extent:
        left, right, bottom, top = self.extent
        x, y = dx * self.pixel[0], dy * self.pixel[1]
        return left - x, right - x, bottom + y, top + y
