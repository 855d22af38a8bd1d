"""The two verdicts, each holding its proof."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows

# Up to this many features, every verdict is exact.
MOST_EXACT_FEATURES = 10


@dataclass(frozen=True)
class LongLine:
    """A line with more digits than a float holds."""

    weights: tuple[Decimal, ...]
    bias: Decimal


@dataclass(frozen=True, eq=False)
class Separable:
    """A line with every row strictly on its own side.

    `margin` is the distance to the nearest row, and `support` holds rows at that distance.
    Where the gap is too thin for floats, `long_line` is the proof and they are its rounding.
    """

    weights: Floats
    bias: float
    margin: float
    widest: bool
    support: Rows
    long_line: LongLine | None = None


@dataclass(frozen=True, eq=False)
class Inseparable:
    """At most d + 2 rows that no line splits.

    With a bias, each class's coefficients sum to 1 and mix its rows into `meeting`.
    Without, they sum to 1 over all the rows, and Σ cᵢyᵢxᵢ is zero, with x measured from
    `meeting`, the origin. If `touching`, all that is known to hold only within the tolerance.
    """

    rows: Rows
    coefficients: Floats
    meeting: Floats
    touching: bool = False


Verdict = Separable | Inseparable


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
