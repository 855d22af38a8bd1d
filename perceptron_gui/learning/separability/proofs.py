"""The two verdicts, each holding its proof, and the sentence that explains a witness."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows

# Up to this many features, every verdict is exact.
MOST_EXACT_FEATURES = 10
# A margin counts as the widest if it is within this share of the best possible.
MARGIN_PRECISION = 1e-6
# A coefficient, a weight or a bias under this share of the others may be a rounding error.
NEGLIGIBLE_SHARE = 1e-12
SUPPORT_PER_CLASS = 150


@dataclass(frozen=True)
class LongLine:
    """A line with more digits than a float holds."""

    weights: tuple[Decimal, ...]
    bias: Decimal


@dataclass(frozen=True, eq=False)
class Separable:
    """The verdict that a line has every row strictly on its own side.

    `margin` is the distance to the nearest row, and `support` holds rows at that distance.
    `widest` says that no line has a wider margin. Where the gap is too thin for floats,
    `long_line` is the proof, and `weights` and `bias` are its rounding.
    """

    weights: Floats
    bias: float
    margin: float
    widest: bool
    support: Rows
    long_line: LongLine | None = None


@dataclass(frozen=True, eq=False)
class Inseparable:
    """The verdict that no line splits the classes, with at most d + 2 rows as its witness.

    With a bias, each class's coefficients sum to 1, and their Σ cᵢxᵢ is the point `meeting`.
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


def boundary_name(feature_count: int, bias: bool, origin: str = "the origin") -> str:
    """What a straight boundary is called with so many features, such as “line” or “plane”."""
    name = {1: "threshold", 2: "line", 3: "plane"}.get(feature_count, "hyperplane")
    if bias:
        return name
    return f"{name} at {origin}" if feature_count == 1 else f"{name} through {origin}"


def explain(
    verdict: Inseparable, labels: Labels, feature_count: int, bias: bool, origin: str = "the origin"
) -> str:
    """One plain sentence on why the witness can't be split. `labels` are those of all rows.

    >>> witness = Inseparable(np.array([0, 1]), np.array([1.0, 1.0]), np.array([2.0, 3.0]))
    >>> explain(witness, np.array([-1, 1]), feature_count=2, bias=True)
    'One point has both labels, so no line can split the classes.'
    """
    boundary = boundary_name(feature_count, bias, origin)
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
