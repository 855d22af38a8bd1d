"""Lines with many corners, which Qt alone strokes slowly.

pyqtgraph takes a quarter of a second to import, so that waits until it is needed, or `load`.
"""

import importlib
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from perceptron_gui.learning.data.dataset import Floats


class _Kept(threading.local):
    """Making an item takes longer than painting it, so each thread uses one for all its curves."""

    def __init__(self) -> None:
        self.item: Any = None


_kept = _Kept()


def load() -> None:
    importlib.import_module("pyqtgraph")


def long_polygon(points: Floats | Sequence[Sequence[float]]) -> QPolygonF:
    import pyqtgraph as pg

    corners: QPolygonF = pg.functions.create_qpolygonf(len(points))
    pg.functions.ndarray_from_qpolygonf(corners)[:] = points
    return corners


def draw_curves(painter: QPainter, curves: Sequence[Floats], in_segments: bool) -> None:
    """With the painter's pen. The item has no view, since a view is a widget.

    On screen, segments are several times as quick as one long path. In a file they are twice
    its size.
    """
    import pyqtgraph as pg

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
