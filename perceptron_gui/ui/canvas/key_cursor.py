"""The cursor that the keyboard moves over the plot, in place of the mouse's pointer."""

import numpy as np
from PySide6.QtCore import QPointF

from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.drawing.viewport import Viewport, round_step
from perceptron_gui.wording.numbers import vector

_LEAST_STEP = 12  # pixels, so that one step leaves a point
_RADIUS, _ARM = 15, 26


class KeyCursor:
    """Its `place` is in the data, so a zoom takes it along. That is None while it is hidden."""

    def __init__(self) -> None:
        self.place: Point | None = None

    def pixel(self, viewport: Viewport) -> Point:
        """Where it is. One that is hidden or out of view comes to the middle first."""
        if self.place is None or not viewport.rect.contains(*viewport.to_pixels(*self.place)):
            middle = viewport.rect.center()
            self.place = viewport.short_decimals((middle.x(), middle.y()), snap=True)
        x, y = viewport.to_pixels(*self.place).tolist()
        return x, y

    def move(self, viewport: Viewport, direction: Point, snap: bool) -> Point:
        """Take one round step, unless that leaves the view. Returns the new pixel."""
        steps = viewport.grid if snap else [round_step(_LEAST_STEP * p) for p in viewport.pixel]
        start = viewport.to_data(*self.pixel(viewport))
        x, y = viewport.to_pixels(*np.add(start, np.multiply(direction, steps))).tolist()
        if viewport.rect.contains(x, y):
            self.place = viewport.short_decimals((x, y), snap)
        return self.pixel(viewport)

    @property
    def text(self) -> str:
        return vector(np.array(self.place))

    def draw(self, painter: Painter, viewport: Viewport, zoom: float) -> None:
        """A ring with four arms, on a halo that sets it off from anything below."""
        if self.place is None:
            return
        x, y = viewport.to_pixels(*self.place).tolist()
        if not viewport.rect.contains(QPointF(x, y)):
            return
        x, y = x * zoom, y * zoom
        arms = [
            [(x + dx * _RADIUS, y + dy * _RADIUS), (x + dx * _ARM, y + dy * _ARM)]
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
        ]
        for colour, width in (painter.theme.paper, 6), (painter.theme.accent, 2.5):
            painter.circle((x, y), _RADIUS, colour, width)
            painter.lines(arms, colour, width)
