"""The mistake bound of Block and Novikoff."""

import math
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.fixed_point import EPSILON
from perceptron_gui.learning.progress import Progress, cancel_check_of, ignore_progress
from perceptron_gui.learning.separability.float_proofs import gap_in_tolerances, widest_line
from perceptron_gui.learning.separability.float_solver import ScaledPoints, nearest_points, norm
from perceptron_gui.learning.separability.points import LabelledPoints


@dataclass(frozen=True, eq=False)
class Bound:
    """From a zero start at a constant rate, a run makes at most `updates` = (R/γ)² updates.

    R, the `radius`, is the length of the `longest` vector. γ is the widest margin of a plane
    through the origin, and `direction` is that plane's w*, of length 1.
    """

    radius: float
    gamma: float
    updates: float
    direction: Floats
    longest: Floats


def mistake_bound(
    points: Floats, labels: Labels, *, bias: bool = True, progress: Progress = ignore_progress
) -> Bound | None:
    """The most updates that the perceptron can need on these points.

    With a `bias`, each vector gets the constant 1 appended. Returns None if the points are not
    separable, or if γ can't be found reliably. AND has R² = 3 and γ² = 1/17:

    >>> square = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
    >>> mistake_bound(square, np.array([-1, -1, -1, 1])).updates
    51.0
    """
    if not len(labels):
        return None
    vectors = np.column_stack([points, np.ones(len(points))]) if bias else points
    with np.errstate(all="ignore"):  # what overflows fails its check
        scaled = ScaledPoints(LabelledPoints(vectors, vectors, labels, bias=False))
        scale = scaled.common_scale()
        active = nearest_points(scaled, scale, cancel_check_of(progress, len(scale)))
        plane, direction = widest_line(active), active.direction()
        if not (plane and plane.widest and gap_in_tolerances(scaled, direction) > 1):
            return None
        squares = np.einsum("ij,ij,j->i", scaled.signed, scaled.signed, scale**2)
        longest = vectors[squares.argmax()].copy()  # a view would keep all the rows
        radius = norm(longest)
        cancellation = (np.abs(direction) @ scaled.extent) / (scaled.signed @ direction).min()

    # γ is the margin of a real plane, so only rounding could make the bound too low.
    ratio = radius / plane.margin
    updates = ratio * ratio
    error_bound = updates * 4 * (len(scale) + 4) * EPSILON * float(cancellation)
    if not math.isfinite(updates + error_bound):
        return None
    whole = abs(updates - round(updates)) <= error_bound < 1e-4
    updates = float(round(updates)) if whole else updates + error_bound
    best = plane.weights / norm(plane.weights)
    return Bound(radius, plane.margin, updates, best, longest)
