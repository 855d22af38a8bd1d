"""The two verdicts, each holding its proof."""

from dataclasses import dataclass
from decimal import Decimal

from perceptron_gui.learning.data.dataset import Floats, Rows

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
