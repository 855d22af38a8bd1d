"""Very many points, counted in small cells of the view, and the image that those counts make."""

import math
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from perceptron_gui.learning.data.dataset import Floats, Mask, Rows, class_indices
from perceptron_gui.learning.progress import chunks
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.figures.plot.planes import Plane
from perceptron_gui.ui.theme import Theme

MOST_SHAPES = 2500  # more points than this, in view, are drawn as an image
_CHUNK = 1 << 17  # each numpy call may have to wait for a busy job to let go of the interpreter
_MOST_LOTS = 1 << 14


class Cells:
    """A border of cells catches everything that is out of view. Each has a slot for each class."""

    def __init__(self, plane: Plane, viewport: Viewport, theme: Theme) -> None:
        self._plane, self._theme, dataset = plane, theme, plane.problem.dataset
        self._classes = dataset.class_labels
        rect, side = viewport.rect, _side_for(len(plane.x))
        height, width = math.ceil(rect.height() / side), math.ceil(rect.width() / side)
        self.rect = QRectF(rect.left(), rect.top(), width * side, height * side)
        (left, _, _, top), (along_x, along_y) = viewport.extent, viewport.pixel
        indices, classes = class_indices(plane.of_rows(dataset.labels)), len(self._classes)
        self._slots = np.empty(len(indices), np.intp)  # of each row
        for part in chunks(len(indices), _CHUNK):
            column = _cells_along(plane.x[part], left, along_x * side, width)
            row = _cells_along(plane.y[part], top, -along_y * side, height)
            self._slots[part] = classes * (row * (width + 2) + column) + indices[part]
        shape = height + 2, width + 2, classes
        self._counts = np.bincount(self._slots, minlength=math.prod(shape)).reshape(shape)
        self.are_crowded = bool(self._counts[1:-1, 1:-1].sum() > MOST_SHAPES)

    def rows_in_view(self) -> Rows:
        """Among those which the plane places."""
        in_view = np.zeros(self._counts.shape, bool)
        in_view[1:-1, 1:-1] = True
        return np.flatnonzero(in_view.take(self._slots))

    def image(self, ringed: Mask | None) -> QImage:
        """To fill `rect`, with the cells of `ringed` rows in strong colours."""
        pixels = self._shades.copy()
        if ringed is not None:
            slots = self._slots.take(self._standing_out(self._plane.of_rows(ringed)))
            strong = [QColor(self._theme.strong_of(label)).rgba() for label in self._classes]
            cells = slots // len(strong)
            pixels.put(cells, np.array(strong, np.uint32).take(slots - cells * len(strong)))
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
        return image.copy(1, 1, width - 2, height - 2)

    @cached_property
    def _shades(self) -> np.ndarray:
        """For each cell, the classes’ colours mixed by their counts, and stronger where denser."""
        counts, most = self._counts, self._counts[1:-1, 1:-1].max()
        colours = [QColor(self._theme.of(label)).getRgb() for label in self._classes]
        sums = counts.reshape(-1, len(colours)).astype(np.float32) @ np.array(colours, np.float32)
        occupied = np.flatnonzero(sums[:, 3])
        sums = sums.take(occupied, axis=0).T
        total = sums[3] / 255
        opacity = np.minimum(0.3 + 0.4 * np.log1p(total) / math.log1p(most), 0.7)
        red, green, blue, alpha = (sums * (opacity / total)).astype(np.uint32)
        shades = np.zeros(counts.shape[:2], np.uint32)
        shades.put(occupied, alpha << 24 | red << 16 | green << 8 | blue)
        return shades

    def _standing_out(self, ringed: Mask) -> Rows:
        """All of a few ringed rows. Many would cover every crowded cell, however small their share
        of it, so then one row speaks for each cell."""
        if np.count_nonzero(ringed) <= MOST_SHAPES:
            return np.flatnonzero(ringed)
        speakers = self._row_for_each_cell
        return speakers[ringed[speakers]]

    @cached_property
    def _row_for_each_cell(self) -> Rows:
        """Runs of rows take turns by lot, so that a file that is sorted by class favours neither.

        Single rows would be read from all over the memory, which takes several frames.
        """
        count = len(self._slots)
        run = count // _MOST_LOTS + 1
        starts = run * np.random.default_rng(0).permutation(math.ceil(count / run))
        last = np.full(self._shades.size, -1)
        for part in chunks(len(starts), _CHUNK // run):
            rows = np.minimum(starts[part, None] + np.arange(run), count - 1).ravel()
            last[self._slots.take(rows) // len(self._classes)] = rows
        return last[last >= 0]


def _side_for(count: int) -> int:
    """Of a cell, in pixels."""
    if count < 30_000:
        return 4
    return 3 if count < 300_000 else 2


def _cells_along(values: Floats, edge: float, size: float, count: int) -> np.ndarray:
    """From 1 to `count` in view, and one less or more outside it."""
    with np.errstate(all="ignore"):
        places = values - (edge - size)
        places *= 1 / size
    return np.clip(places, 0, count + 1, out=places).astype(np.int32)
