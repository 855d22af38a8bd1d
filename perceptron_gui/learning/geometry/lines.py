"""Lines and convex polygons in the plane. A line is a, b and c of a·x + b·y + c = 0."""

from fractions import Fraction
from typing import TypeVar

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.fixed_point import EPSILON, as_written

Number = TypeVar("Number", float, Fraction)
Handles = tuple[float, float, float, float]  # x and y of one point of a line, then of another
ExactLine = tuple[Fraction, Fraction, Fraction]
ExactPolygon = list[tuple[Fraction, Fraction]]


def line_through(handles: Handles) -> ExactLine:
    """The line through two points. It scores above 0 on the right of the way from the first.

    >>> [float(number) for number in line_through((1, 0, 1, 2))]  # x = 1
    [2.0, 0.0, -2.0]
    """
    x0, y0, x1, y1 = map(as_written, handles)
    return y1 - y0, x0 - x1, x1 * y0 - x0 * y1


def line_scores(points: Floats, line: ExactLine) -> Floats:
    """Each point's score, with the sign that it has for the decimals as written.

    A score that rounding could have put on the wrong side of 0 is given as just −1, 0 or 1.
    """
    slopes, bias = np.array(line[:2], float), float(line[2])
    with np.errstate(all="ignore"):
        scores = points @ slopes + bias
        error_bounds = 8 * EPSILON * (np.abs(points) @ np.abs(slopes) + abs(bias))
    rows = np.flatnonzero(np.abs(scores) < error_bounds)
    places, place_of_row = np.unique(points[rows] @ [1, 1j], return_inverse=True)
    a, b, c = line
    true = [a * as_written(at.real) + b * as_written(at.imag) + c for at in places.tolist()]
    scores[rows] = np.array([(score > 0) - (score < 0) for score in true])[place_of_row]
    return scores


def clip(
    polygon: list[tuple[Number, Number]], a: Number, b: Number, c: Number
) -> tuple[list[tuple[Number, Number]], list[tuple[Number, Number]]]:
    """The part of a convex polygon where a·x + b·y + c ≥ 0, and the ends of the cut."""
    kept, cut = [], []
    for (x0, y0), (x1, y1) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        z0, z1 = a * x0 + b * y0 + c, a * x1 + b * y1 + c
        if z0 >= 0:
            kept.append((x0, y0))
        if (z0 >= 0) != (z1 >= 0):
            share = z0 / (z0 - z1)
            cut.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
            kept.append(cut[-1])
    return kept, cut


def area(polygon: ExactPolygon) -> Fraction:
    """The area of a polygon, by the shoelace formula."""
    twice = Fraction(0)
    for (x0, y0), (x1, y1) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        twice += x0 * y1 - x1 * y0
    return abs(twice) / 2


def hull(points: Floats) -> Rows:
    """The rows at the hull's corners, anticlockwise. Points on one line give its two ends."""
    if not len(points):
        return np.empty(0, np.int64)
    columns = np.array(points.T, np.float64, order="C")
    columns -= columns.min(axis=1, keepdims=True)
    spread = columns.max(axis=1, keepdims=True)
    if not spread.any():
        return np.zeros(1, np.int64)
    columns /= np.where(spread > 0, spread, 1)  # Qhull has one tolerance for both axes

    from scipy.spatial import ConvexHull, QhullError

    try:
        return ConvexHull(columns.T).vertices.astype(np.int64)
    except QhullError:  # they span no area
        along = columns[spread.argmax()]
        return np.array([along.argmin(), along.argmax()], np.int64)


def slope_length(weights: Floats) -> float:
    """The length of w without the bias. No square is taken, so none can overflow."""
    return float(np.hypot.reduce(np.abs(weights[:-1])))
