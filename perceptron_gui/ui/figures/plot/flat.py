"""The flat view: where the points fall, as shapes while few are in view, and as a density."""

import math
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from perceptron_gui.learning.data.dataset import Floats, Mask, Rows, class_indices
from perceptron_gui.ui.figures.ink import Point
from perceptron_gui.ui.figures.markers import Markers, radius_for
from perceptron_gui.ui.figures.plot.planes import Plane
from perceptron_gui.ui.figures.viewport import Viewport
from perceptron_gui.ui.theme import Theme

MOST_SHAPES = 2500
_CHUNK = 1 << 17  # each numpy call may have to wait for a busy job to let go of the interpreter
_LEVELS = 16


class Flat:
    """Where one plane's rows fall in one viewport. It is kept until either changes.

    `spots` are the pixels that notes keep clear of. Where it is `dense`, it has no `markers`.
    """

    def __init__(self, plane: Plane, viewport: Viewport, theme: Theme) -> None:
        self.plane, self.viewport, self.theme = plane, viewport, theme
        self._labels = plane.of_rows(plane.problem.dataset.labels)
        self._classes = plane.problem.dataset.class_labels
        rect, count = viewport.rect, len(plane.x)
        self._cell = 4 if count < 30_000 else 3 if count < 300_000 else 2
        # A border of cells catches everything that is out of view.
        self._shape = tuple(
            math.ceil(side / self._cell) + 2 for side in (rect.height(), rect.width())
        )
        self._rows = np.arange(count) if count <= MOST_SHAPES else self._rows_if_few()
        self.dense = self._rows is None
        self.spots = self.pixels(np.arange(300) if self._rows is None else self._rows)
        self.radius = radius_for(count if self._rows is None else len(self._rows))
        if self._rows is None:
            self.markers = Markers(np.arange(0), self.spots[:0], self.radius)
        else:
            self.markers = Markers(self._in_dataset(self._rows), self.spots, self.radius)

    @property
    def rect(self) -> QRectF:
        return self.viewport.rect

    def place(self, points: Floats) -> Floats:
        """The pixels of points that are given by their features."""
        return self.viewport.to_pixels(*self.plane.place(points))

    def trace(self, weights: Floats) -> list[list[Point]]:
        """The boundary of these weights in pixels, as polylines."""
        return self.plane.trace(weights, self.viewport)

    def side(self, weights: Floats) -> list[list[Point]]:
        """Outlines of where their score is above 0."""
        return self.plane.side(weights, self.viewport)

    def notes(self) -> list[str]:
        plane, notes = self.plane, [self.plane.note]
        if not self.viewport.one_scale and plane.holds_any_line and plane.names[1]:
            notes.append("The axes differ in scale, so angles and distances are not as they look.")
        return notes

    def pixels(self, rows: Rows | int) -> Floats:
        """Of rows that count among those which the plane places."""
        return self.viewport.to_pixels(self.plane.x[rows], self.plane.y[rows])

    def near(self, at: Point, reach: float) -> Rows:
        """The rows within so many pixels, nearest first, and the topmost of equals.

        A point that is drawn larger than the rest is reached from that much further.
        """
        scales = self.markers.scales
        furthest = reach if scales is None else reach + self.radius * scales.max(initial=0)
        x, across = self.viewport.to_data(*at)[0], self.viewport.pixel[0] * furthest
        rows = np.flatnonzero((self.plane.x >= x - across) & (self.plane.x <= x + across))[::-1]
        distances = np.hypot(*(self.pixels(rows) - at).T)
        grown = 0 if scales is None else np.maximum(scales[self._in_dataset(rows)] - 1, 0)
        close = np.flatnonzero(distances <= reach + self.radius * grown)
        return self._in_dataset(rows[close[np.argsort(distances[close], kind="stable")]])

    def density(self, ringed: Mask | None) -> tuple[QRectF, QImage]:
        """Where a dense view's image goes, and the image, with the `ringed` rows made strong."""
        (height, width), cell, rect = self._shape, self._cell, self.rect
        pixels = self._image.copy()
        if ringed is not None:
            slots = self._slots.take(self._standing_out(self.plane.of_rows(ringed)))
            strong = [QColor(self.theme.strong_of(label)).rgba() for label in self._classes]
            cells = slots // len(strong)
            pixels.reshape(-1)[cells] = np.array(strong, np.uint32).take(
                slots - cells * len(strong)
            )
        image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
        target = QRectF(rect.left(), rect.top(), (width - 2) * cell, (height - 2) * cell)
        return target, image.copy(1, 1, width - 2, height - 2)

    def _standing_out(self, ringed: Mask) -> Rows:
        """All of a few ringed rows. Many would cover every crowded cell, however small their share
        of it, so then one row speaks for each cell."""
        if np.count_nonzero(ringed) <= MOST_SHAPES:
            return np.flatnonzero(ringed)
        speakers = self._row_for_each_cell
        return speakers[ringed[speakers]]

    @cached_property
    def _row_for_each_cell(self) -> Rows:
        """Drawn by lot, so that a file that is sorted by class favours neither."""
        mixed = _shuffled(len(self._slots))
        last = np.full(self._shape[0] * self._shape[1], -1)
        last[self._slots[mixed] // len(self._classes)] = mixed
        return last[last >= 0]

    def _in_dataset(self, rows: Rows) -> Rows:
        return rows if self.plane.rows is None else self.plane.rows[rows]

    def _rows_if_few(self) -> Rows | None:
        """Sort the rows into cells. Returns those in view, unless they are too many to draw."""
        plane, (height, width) = self.plane, self._shape
        (left, _, _, top), (across, up) = self.viewport.extent, self.viewport.pixel
        indices, classes = class_indices(self._labels), len(self._classes)
        self._slots = np.empty(len(indices), np.intp)  # each cell has a slot for each class
        for first in range(0, len(indices), _CHUNK):
            part = slice(first, first + _CHUNK)
            column = _cells(plane.x[part], left, across * self._cell, width)
            row = _cells(plane.y[part], top, -up * self._cell, height)
            self._slots[part] = classes * (row * width + column) + indices[part]
        counts = np.bincount(self._slots, minlength=classes * height * width)
        counts = counts.reshape(height, width, classes)
        inside = counts[1:-1, 1:-1]
        if inside.sum() > MOST_SHAPES:
            if classes == 2:
                self._image = _shades(self.theme, counts, inside.max())
            else:
                self._image = _many_shades(
                    [*map(self.theme.of, self._classes)], counts, inside.max()
                )
            return None
        visible = np.zeros(counts.shape, bool)
        visible[1:-1, 1:-1] = True
        return np.flatnonzero(visible.reshape(-1)[self._slots])


@lru_cache(maxsize=1)
def _shuffled(count: int) -> Rows:
    return np.random.default_rng(0).permutation(count)


def _cells(values: np.ndarray, edge: float, size: float, count: int) -> np.ndarray:
    with np.errstate(all="ignore"):
        places = values - (edge - size)
        places *= 1 / size
    return np.clip(places, 0, count - 1, out=places).astype(np.int32)


def _many_shades(colours: list[str], counts: np.ndarray, most: int) -> np.ndarray:
    """As `_shades`, where a table of every mixture would be too large."""
    channels = np.array([QColor(colour).getRgb() for colour in colours], np.float32)
    sums = counts.reshape(-1, len(colours)).astype(np.float32) @ channels
    occupied = np.flatnonzero(sums[:, 3])
    sums = sums.take(occupied, axis=0).T
    total = sums[3] / 255
    opacity = np.minimum(0.3 + 0.4 * np.log1p(total) / math.log1p(most), 0.7)
    red, green, blue, alpha = (sums * (opacity / total)).astype(np.uint32)
    image = np.zeros(counts.shape[:2], np.uint32)
    image.reshape(-1)[occupied] = alpha << 24 | red << 16 | green << 8 | blue
    return image


def _shades(theme: Theme, counts: np.ndarray, most: int) -> np.ndarray:
    """A colour for each cell: the classes mixed by their counts, and more solid where denser."""
    level_of = np.ceil(np.log1p(np.arange(most + 1)) / np.log1p(most) * (_LEVELS - 1))
    levels = level_of.astype(np.uint8).take(counts, mode="clip")
    amounts = np.expm1(
        np.indices((_LEVELS, _LEVELS)).reshape(2, -1).T * np.log1p(most) / (_LEVELS - 1)
    )
    total = amounts.sum(axis=1, keepdims=True)
    colours = np.array([QColor(colour).getRgb() for colour in theme.classes], float)
    opacity = np.minimum(0.3 + 0.4 * np.log1p(total) / np.log1p(most), 0.7)
    red, green, blue, alpha = (
        (amounts @ colours / np.maximum(total, 1e-9) * opacity).astype(np.uint32).T
    )
    table = alpha << 24 | red << 16 | green << 8 | blue
    return table.take(levels[..., 0] * _LEVELS + levels[..., 1])
