"""Lines with many corners, which Qt alone strokes slowly."""

import threading
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from perceptron_gui.learning.data.dataset import Floats


class _Kept(threading.local):
    """Making an item takes longer than painting it, so each thread uses one for all its curves."""

    def __init__(self) -> None:
        self.item: pg.PlotCurveItem | None = None


_kept = _Kept()


def draw_curves(painter: QPainter, curves: Sequence[Floats], in_segments: bool) -> None:
    """With the painter's pen. The item has no view, since a view is a widget.

    On screen, segments are several times as quick as one long path. In a file they are twice
    its size.
    """
    pen = QPen(painter.pen())
    if pen.brush().isOpaque():  # square ends close the gaps, but would show through each other
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
    corners = np.concatenate(curves)
    joined_to_next = np.ones(len(corners), bool)
    joined_to_next[np.cumsum([len(curve) for curve in curves]) - 1] = False
    item = _kept.item = _kept.item or pg.PlotCurveItem(antialias=True, skipFiniteCheck=True)
    item.setSegmentedLineMode("on" if in_segments else "off")
    item.setData(*corners.T, pen=pen, connect=joined_to_next)
    item.paint(painter, None, None)
