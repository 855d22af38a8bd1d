"""The two verdicts, each holding its proof, and the witness put into words."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows


@dataclass(frozen=True, eq=False)
class Separable:
    """A line with every row strictly on its own side.

    `margin` is the distance to the nearest row, and `support` holds rows at that distance.
    """

    weights: Floats
    bias: float
    margin: float
    widest: bool
    support: Rows


@dataclass(frozen=True, eq=False)
class Inseparable:
    """At most d + 2 rows that no line splits.

    With a bias, each class's coefficients sum to 1 and mix its rows into `meeting`.
    Without, they sum to 1 over all the rows, and Σ cᵢyᵢxᵢ is `meeting`, the origin.
    """

    rows: Rows
    coefficients: Floats
    meeting: Floats


Verdict = Separable | Inseparable

# By the number of witness rows in each class, the smaller first.
_OVERLAPS = {
    (1, 1): "One point has both labels",
    (1, 2): "A point of one class lies between two points of the other",
    (1, 3): "A point of one class lies inside a triangle of the other",
    (2, 2): "A segment within one class crosses a segment within the other",
}


def explain(verdict: Inseparable, labels: Labels, width: int, bias: bool) -> str:
    """One plain sentence on why the witness can't be split. `labels` are those of all rows."""
    boundary = {1: "threshold", 2: "line", 3: "plane"}.get(width, "hyperplane")
    positives = int(np.count_nonzero(labels[verdict.rows] > 0))
    fewer, more = sorted((positives, len(verdict.rows) - positives))
    if bias:
        reason = _OVERLAPS.get((fewer, more), "The two classes' convex hulls share a point")
        return f"{reason}, so no {boundary} can split the classes."

    boundary += " at zero" if width == 1 else " through the origin"
    if (fewer, more) == (0, 1):
        return f"A point lies at the origin, so no {boundary} can put it on either side."
    if fewer == 0:
        return f"The origin lies among points of one class, so no {boundary} has them on one side."
    if more == 1:
        reason = "Points of both classes lie in the same direction from the origin"
    elif fewer == 1:
        reason = "Seen from the origin, a point of one class lies between points of the other"
    else:
        reason = "Seen from the origin, the two classes overlap"
    return f"{reason}, so no {boundary} can split them."
