"""Between the file's numbers and the loop's, which are called raw.

Exact arithmetic needs no loop of its own: features and weights are multiplied by powers of ten
until they are whole.
"""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, frozen
from perceptron_gui.learning.data.preprocessing import Lift, Scaler, lifted
from perceptron_gui.learning.exact.whole import divided, made_integers, made_whole


class NumberKind(Enum):
    """What the loop computes with."""

    FLOATS = auto()
    WHOLE_FLOATS = auto()  # whole numbers under 2⁵³
    INTEGERS = auto()  # Python's own, which are never compiled


@dataclass(frozen=True, eq=False)
class NumberFormat:
    """`places` makes the file's values whole, and the others the weights and rate. 0 in float.

    With a decaying rate, the weights and the rate are multiplied by `denominator` as well.
    """

    lift: Lift = "none"
    scaler: Scaler | None = None
    bias: bool = True
    kind: NumberKind = NumberKind.FLOATS
    places: int = 0
    weight_places: int = 0
    rate_places: int = 0
    denominator: int = 1

    @property
    def exact(self) -> bool:
        return self.kind is not NumberKind.FLOATS

    @property
    def compiles(self) -> bool:
        return self.kind is not NumberKind.INTEGERS

    @property
    def feature_places(self) -> int:
        return self.places if self.lift == "none" else 2 * self.places

    @property
    def feature_scale(self) -> int:
        return 10**self.feature_places

    @property
    def weight_scale(self) -> int:
        return 10**self.weight_places * self.denominator

    @property
    def rate_scale(self) -> int:
        return 10**self.rate_places * self.denominator

    @property
    def constant(self) -> float:
        """The raw input that the bias multiplies."""
        return self.number(self.feature_scale if self.bias else 0)

    def number(self, value: float) -> float:
        """In the type that the loop computes with."""
        return int(value) if self.kind is NumberKind.INTEGERS else float(value)

    def array(self, values: Floats) -> Floats:
        return frozen(values, object if self.kind is NumberKind.INTEGERS else np.float64)

    def floats(self, raw: Floats) -> Floats:
        """Raw weights or scores as floats, without the `denominator`, which no float can hold."""
        return raw.astype(np.float64) if self.denominator == 1 else divided(raw, self.denominator)

    def encode(self, points: Floats) -> Floats:
        """The raw rows for points in the file's units. Plain data is not copied."""
        make_whole = made_integers if self.kind is NumberKind.INTEGERS else made_whole
        raw = lifted(make_whole(points, self.places), self.lift, 10**self.places)
        return self.array(self.scaler.apply(raw) if self.scaler else raw)
