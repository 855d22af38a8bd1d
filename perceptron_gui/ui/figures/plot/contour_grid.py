"""Heights on a grid, and where they pass a level."""

from itertools import pairwise
from typing import cast

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.ui.figures.drawing.painter import Polyline
from perceptron_gui.ui.figures.drawing.viewport import Viewport


def grid_over(viewport: Viewport, cell: float) -> tuple[Floats, Floats]:
    """The pixels across and down, at most `cell` apart."""
    (left, top), _, (right, bottom), _ = viewport.corners
    xs = np.linspace(left, right, int((right - left) / cell) + 2)
    ys = np.linspace(top, bottom, int((bottom - top) / cell) + 2)
    return xs, ys


class ContourGrid:
    """`heights` has a row for each of the `ys`. `in_triangles` makes each cell four flat ones."""

    def __init__(self, xs: Floats, ys: Floats, heights: Floats, in_triangles: bool = False) -> None:
        from contourpy import contour_generator

        self._contours = contour_generator(xs, ys, heights, quad_as_tri=in_triangles)

    def lines(self, level: float) -> list[Polyline]:
        return cast(list[Polyline], self._contours.lines(level))

    def above(self, level: float) -> list[Polyline]:
        """Outlines. One that lies inside another is a hole."""
        filled = cast(tuple[list[Floats], list[Rows]], self._contours.filled(level, np.inf))
        outlines: list[Polyline] = []
        for corners, starts in zip(*filled, strict=True):
            outlines += [corners[start:end] for start, end in pairwise(starts.tolist())]
        return outlines
