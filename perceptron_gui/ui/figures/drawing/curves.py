"""Lines with many corners, which Qt alone strokes slowly."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from perceptron_gui.learning.data.dataset import Floats


@cache
def _curve_item() -> pg.PlotCurveItem:
    """Making an item takes longer than painting it, so one serves all curves."""
    return pg.PlotCurveItem(antialias=True, skipFiniteCheck=True)


def draw_curves(painter: QPainter, curves: Sequence[Floats], in_segments: bool) -> None:
    """In pixels, with the painter's pen.

    On screen, segments are several times as quick as one long path. In a file they are twice
    its size.
    """
    pen = QPen(painter.pen())
    if pen.brush().isOpaque():  # square ends close the gaps, but would show through each other
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
    corners = np.concatenate(curves)
    joined_to_next = np.ones(len(corners), bool)
    joined_to_next[np.cumsum([len(curve) for curve in curves]) - 1] = False
    item = _curve_item()
    item.setSegmentedLineMode("on" if in_segments else "off")
    item.setData(*corners.T, pen=pen, connect=joined_to_next)
    item.paint(painter, None, None)
