"""The mistake bound of Block and Novikoff."""

import math
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.fixed_point import EPSILON
from perceptron_gui.learning.progress import Progress, cancel_check_of, ignore_progress
from perceptron_gui.learning.separability.in_floats.checks import gap_in_tolerances, widest_line
from perceptron_gui.learning.separability.in_floats.cloud import Cloud
from perceptron_gui.learning.separability.in_floats.corral import length
from perceptron_gui.learning.separability.in_floats.nearest import nearest


@dataclass(frozen=True, eq=False)
class Bound:
    """From a zero start at a constant rate, a run makes at most `updates` = (R/γ)² updates.

    `direction` is w*, of length 1, and R is the length of the vector `longest`.
    """

    radius: float
    gamma: float
    updates: float
    direction: Floats
    longest: Floats


def mistake_bound(
    points: Floats, labels: Labels, *, bias: bool = True, progress: Progress = ignore_progress
) -> Bound | None:
    """The bound for the vectors as trained, to which `bias` appends the constant 1.

    None if they are not separable, or if γ can't be found reliably.
    """
    if not len(labels):
        return None
    vectors = np.column_stack([points, np.ones(len(points))]) if bias else points
    with np.errstate(all="ignore"):  # what overflows fails its check
        cloud = Cloud(vectors, labels, bias=False, origin=np.zeros(vectors.shape[1]))
        scale = cloud.common_scale()
        corral = nearest(cloud, scale, cancel_check_of(progress, len(scale)))
        plane, direction = widest_line(corral), corral.direction()
        if not (plane and plane.widest and gap_in_tolerances(cloud, direction) > 1):
            return None
        squares = np.einsum("ij,ij,j->i", cloud.signed, cloud.signed, scale**2)
        longest = vectors[squares.argmax()].copy()  # a view would keep all the rows
        radius = length(longest)
        cancellation = (np.abs(direction) @ cloud.extent) / (cloud.signed @ direction).min()

    # γ is the margin of a real plane, so only rounding could make the bound too low.
    ratio = radius / plane.margin
    updates = ratio * ratio
    doubt = updates * 4 * (len(scale) + 4) * EPSILON * float(cancellation)
    if not math.isfinite(updates + doubt):
        return None
    whole = abs(updates - round(updates)) <= doubt < 1e-4
    updates = float(round(updates)) if whole else updates + doubt
    best = plane.weights / length(plane.weights)
    return Bound(radius, plane.margin, updates, best, longest)
