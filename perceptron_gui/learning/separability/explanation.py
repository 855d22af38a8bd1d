"""A witness put into words."""

import numpy as np

from perceptron_gui.learning.data.dataset import Labels
from perceptron_gui.learning.separability.proofs import MOST_EXACT_FEATURES, Inseparable

# By the number of witness rows in each class, the smaller first.
_OVERLAPS = {
    (1, 1): "One point has both labels",
    (1, 2): "A point of one class lies between two points of the other",
    (1, 3): "A point of one class lies inside a triangle of the other",
    (2, 2): "A segment within one class crosses a segment within the other",
}


def boundary_name(width: int, bias: bool, origin: str = "the origin") -> str:
    name = {1: "threshold", 2: "line", 3: "plane"}.get(width, "hyperplane")
    if bias:
        return name
    return f"{name} at {origin}" if width == 1 else f"{name} through {origin}"


def explain(
    verdict: Inseparable, labels: Labels, width: int, bias: bool, origin: str = "the origin"
) -> str:
    """One plain sentence on why the witness can't be split. `labels` are those of all rows."""
    boundary = boundary_name(width, bias, origin)
    if verdict.touching:
        return (
            f"No {boundary} splits the classes by more than the tolerance, and with more than "
            f"{MOST_EXACT_FEATURES} features a thinner gap is not ruled out."
        )

    positives = int(np.count_nonzero(labels[verdict.rows] > 0))
    fewer, more = sorted((positives, len(verdict.rows) - positives))
    if bias:
        reason = _OVERLAPS.get((fewer, more), "The two classes' convex hulls share a point")
        return f"{reason}, so no {boundary} can split the classes."
    if (fewer, more) == (0, 1):
        return f"A point lies at {origin}, so no {boundary} can put it on either side."
    if fewer == 0:
        reason = f"{origin.capitalize()} lies among points of one class"
        return f"{reason}, so no {boundary} has them on one side."
    if more == 1:
        reason = f"Points of both classes lie in the same direction from {origin}"
    elif fewer == 1:
        reason = f"Seen from {origin}, a point of one class lies between points of the other"
    else:
        reason = f"Seen from {origin}, the two classes overlap"
    return f"{reason}, so no {boundary} can split them."
