"""The convex hull of points in the plane, for drawing."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows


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
