"""The rows of a dataset as shapes, each set of equal ones in the way that suits the device."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QPaintEngine

from perceptron_gui.learning.data.dataset import Floats, Mask, Rows
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.crowds import draw_crowd, draw_with_one_pen, stamp
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.drawing.shapes import OUTLINES, RING, draw_marker

_MOST_DRAWN_SINGLY = 40
_RING_CROWD = 30
_CROWDS = {QPaintEngine.Type.Pdf: draw_crowd, QPaintEngine.Type.SVG: draw_with_one_pen}


class Markers(NamedTuple):
    """Rows of the dataset that are drawn as shapes, and where.

    `scales`, if given, multiplies the radius of each row of the dataset.
    """

    rows: Rows
    pixels: Floats
    radius: float
    scales: Floats | None = None

    @property
    def are_few(self) -> bool:
        return len(self.rows) <= _MOST_DRAWN_SINGLY

    def radius_of(self, row: int) -> float:
        return self.radius if self.scales is None else self.radius * float(self.scales[row])

    def by_size(self) -> list[tuple[float, Mask]]:
        """Each radius and which markers have it, largest first. Many are rounded to share one."""
        if self.scales is None:
            return [(self.radius, np.ones(len(self.rows), bool))]
        radii = self.radius * self.scales[self.rows]
        if not self.are_few:
            radii = np.round(2 * radii) / 2
        return [(radius, radii == radius) for radius in np.unique(radii)[::-1].tolist()]


def radius_for(count: int) -> float:
    for most, radius in (12, 8.0), (150, 6.0), (600, 4.5):
        if count <= most:
            return radius
    return 3.0


def draw_points(painter: Painter, markers: Markers, problem: Problem) -> None:
    """Squares go first, so that a point with both labels shows both."""
    labels, held_out = problem.dataset.labels[markers.rows], problem.held_out
    kinds = []
    for label in problem.dataset.class_labels:
        if held_out is None:
            kinds.append((label, False, labels == label))
        else:
            kinds.append((label, False, (labels == label) & ~held_out[markers.rows]))
            kinds.append((label, True, (labels == label) & held_out[markers.rows]))
    for radius, of_size in markers.by_size():
        for label, hollow, of_kind in kinds:
            _draw_alike(painter, markers, of_size & of_kind, label, radius, hollow)


def draw_rings(painter: Painter, markers: Markers, ringed: Mask | None) -> None:
    """`ringed` is over all the rows of the dataset."""
    if ringed is not None:
        for radius, of_size in markers.by_size():
            _draw_alike(
                painter, markers, of_size & ringed[markers.rows], RING, radius, hollow=False
            )


def is_crowd(markers: Markers, ringed: Mask | None) -> bool:
    return ringed is not None and int(ringed[markers.rows].sum()) > _RING_CROWD


def _draw_alike(
    painter: Painter, markers: Markers, chosen: Mask, shape: int, radius: float, hollow: bool
) -> None:
    pixels = markers.pixels.compress(chosen, axis=0)
    if not len(pixels):
        return
    engine = painter.qt_painter.paintEngine().type()
    if not painter.vector and not markers.are_few:
        stamp(painter, pixels, shape, radius, hollow)
    elif len(pixels) > _MOST_DRAWN_SINGLY and shape not in OUTLINES and engine in _CROWDS:
        _CROWDS[engine](painter, pixels, shape, radius, hollow)
    else:
        for at in pixels.tolist():
            draw_marker(painter, at, shape, radius, hollow)
