"""Between data and pixels. pyqtgraph's `ViewBox` fits, zooms and pans the range in view."""

import math
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import TypeVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.geometry.lines import clip
from perceptron_gui.ui.figures.drawing.ink import Point

Place = TypeVar("Place", float, Floats)
EMPTY: Extent = (-5.0, 5.0, -5.0, 5.0)
_ORDINARY_SHAPES = 0.8, 2.5  # widths for a height of 1, which span about half of any usual plot
_TICK_PIXELS = 56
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


@cache
def _view_box() -> pg.ViewBox:
    """One serves all, since a range is kept in the lesson or by a chart's item."""
    return pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)


def _box_showing(extent: Extent) -> pg.ViewBox:
    box = _view_box()
    box.setAspectLocked(False)
    box.setRange(xRange=extent[:2], yRange=extent[2:], padding=0)
    return box


def _extent_of(box: pg.ViewBox) -> Extent:
    (left, right), (bottom, top) = box.viewRange()
    return left, right, bottom, top


@lru_cache(maxsize=16)
def _at_one_scale(extent: Extent, width: float, height: float) -> Extent:
    box = _view_box()
    box.resize(width, height)
    box.setAspectLocked(True)
    box.setRange(xRange=extent[:2], yRange=extent[2:], padding=0)
    return _extent_of(box)


@dataclass(frozen=True)
class Viewport:
    """The data's `extent` as it fills `rect`."""

    rect: QRectF
    extent: Extent
    one_scale: bool

    def __hash__(self) -> int:
        return hash(self.extent)  # a QRectF has none

    @classmethod
    def showing(cls, extent: Extent, rect: QRectF, one_scale: bool = True) -> "Viewport":
        """All of `extent`, and more along one axis if both are to have `one_scale`."""
        edges = []
        for low, high in (extent[:2], extent[2:]):
            lacking = max(max(1e-13 * abs(high), 1e-300) - (high - low), 0)  # for floats to resolve
            edges += [low - lacking / 2, high + lacking / 2]
        extent = edges[0], edges[1], edges[2], edges[3]
        if one_scale:
            extent = _at_one_scale(extent, rect.width(), rect.height())
        return cls(rect, extent, one_scale)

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
        box = _box_showing(self.extent)
        box.scaleBy((factor, factor), center=(x, y))
        left, right, bottom, top = _extent_of(box)
        spans = right - left, top - bottom
        too_near = spans[0] < 1e-11 * abs(x) or spans[1] < 1e-11 * abs(y) or min(spans) < 1e-290
        if (too_near and factor < 1) or (max(spans) > 1e102 and factor > 1):
            return self.extent
        return left, right, bottom, top

    def panned(self, dx: float, dy: float) -> Extent:
        box = _box_showing(self.extent)
        box.translateBy(x=-dx * self.pixel[0], y=dy * self.pixel[1])
        return _extent_of(box)
