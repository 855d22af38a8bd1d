"""The flat view: where the points fall, as shapes while few are in view, and as a density."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.ui.figures.drawing.axes import PlotAxes
from perceptron_gui.ui.figures.drawing.markers import Markers, radius_for
from perceptron_gui.ui.figures.drawing.painter import Point, Polyline
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.figures.plot.cells import MOST_SHAPES, Cells
from perceptron_gui.ui.figures.plot.planes import Plane
from perceptron_gui.ui.theme import Theme

_SPOTS_IF_DENSE = 300


class Projection2D:
    """Where one plane's rows fall in one viewport. It is kept until either changes.

    `spots` are the pixels that notes keep clear of. Where it is `dense`, it has `cells`, and no
    `markers`.
    """

    axes: PlotAxes  # the plot's items, which the viewport was read from

    def __init__(self, plane: Plane, viewport: Viewport, theme: Theme, small: bool = False) -> None:
        self.plane, self.viewport, self.theme = plane, viewport, theme
        self.small = small  # as `Plot.small`
        self.cells: Cells | None = None
        rows = np.arange(min(len(plane.x), MOST_SHAPES))
        if len(plane.x) > MOST_SHAPES:
            cells = Cells(plane, viewport, theme)
            self.cells = cells if cells.are_crowded else None
            rows = rows[:0] if cells.are_crowded else cells.rows_in_view()
        self.radius = radius_for(len(plane.x) if self.dense else len(rows)) * (0.7 if small else 1)
        self.markers = Markers(self._in_dataset(rows), self.pixels(rows), self.radius)
        self.spots = self.pixels(np.arange(_SPOTS_IF_DENSE)) if self.dense else self.markers.pixels

    @property
    def dense(self) -> bool:
        return self.cells is not None

    @property
    def rect(self) -> QRectF:
        return self.viewport.rect

    def place(self, points: Floats) -> Floats:
        """The pixels of points that are given by their features."""
        return self.viewport.to_pixels(*self.plane.place(points))

    def trace(self, weights: Floats) -> list[Polyline]:
        """The boundary of these weights in pixels, as polylines."""
        return self.plane.trace(weights, self.viewport)

    def side(self, weights: Floats) -> list[Polyline]:
        """Outlines of where their score is above 0."""
        return self.plane.side(weights, self.viewport)

    def notes(self) -> list[str]:
        plane, notes = self.plane, [self.plane.note]
        if not self.viewport.one_scale and plane.holds_any_line and plane.names[1]:
            notes.append("The axes differ in scale, so angles look wrong.")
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
        x, along_x = self.viewport.to_data(*at)[0], self.viewport.pixel[0] * furthest
        rows = np.flatnonzero((self.plane.x >= x - along_x) & (self.plane.x <= x + along_x))[::-1]
        distances = np.hypot(*(self.pixels(rows) - at).T)
        grown = 0 if scales is None else np.maximum(scales[self._in_dataset(rows)] - 1, 0)
        close = np.flatnonzero(distances <= reach + self.radius * grown)
        return self._in_dataset(rows[close[np.argsort(distances[close], kind="stable")]])

    def _in_dataset(self, rows: Rows) -> Rows:
        return rows if self.plane.rows is None else self.plane.rows[rows]
