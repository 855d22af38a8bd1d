"""Fixed-point numbers, which make a run exact.

Exact arithmetic needs no loop of its own. Features and weights are multiplied by powers of ten
until they are whole, and results are divided by the same *scales*. A float holds any whole number
under 2⁵³ exactly, and is fast. Larger ones are Python's integers, in arrays of type `object`.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from perceptron_gui.learning.data.dataset import Floats, frozen
from perceptron_gui.learning.data.preprocessing import Lift, Scaler, lifted

MAX_PLACES = 6
FLOAT_LIMIT = 2.0**53
ROUNDING_LIMIT = 2.0**50  # under it, a decimal times its power of ten rounds to the right number
EPSILON = 2.0**-52
_CHUNK_CELLS = 1 << 16  # fits the processor's cache
_SAMPLE = 8
_LIMB = 15  # bits; five million products of two limbs add up to less than 2⁵³


def as_written(value: float) -> Fraction:
    """0.1 is a tenth, and not the float nearest to it."""
    return Fraction(repr(float(value)))


def decimal_places(values: ArrayLike) -> int | None:
    """The fewest decimal places that write every value, or None if that is more than six."""
    flat = np.asarray(values, np.float64).reshape(-1)
    places = 0
    for value in flat[:_SAMPLE].tolist():  # measured data mostly gives itself away at once
        while round(value, places) != value:
            places += 1
            if places > MAX_PLACES:
                return None
    for first in range(_SAMPLE, len(flat), _CHUNK_CELLS):
        chunk = flat[first : first + _CHUNK_CELLS]
        while not is_short(chunk, places).all():
            places += 1
            if places > MAX_PLACES:
                return None
    return places


def is_short(values: Floats, places: int = MAX_PLACES) -> np.ndarray:
    """Which values have no more than so many decimal places, as `repr` writes them."""
    with np.errstate(over="ignore"):
        scaled = values * 10.0**places
    short = np.rint(scaled) / 10.0**places == values
    if places and largest(scaled) >= ROUNDING_LIMIT:
        long = np.abs(scaled) >= ROUNDING_LIMIT
        short[long] = [round(value, places) == value for value in values[long].tolist()]
    return short


def made_whole(values: Floats, places: int) -> Floats:
    """The values times 10**places, as floats. Exact while the results are under 2⁵⁰."""
    if not places:
        return values
    scaled = values * 10.0**places
    return np.rint(scaled, out=scaled)


def made_integers(values: Floats, places: int) -> Floats:
    """The values as written, times 10**places, as Python's integers."""
    scaled = made_whole(values, places)
    if largest(scaled) < ROUNDING_LIMIT:
        return integers(scaled)
    whole = [int(Decimal(repr(value)).scaleb(places)) for value in values.ravel().tolist()]
    return np.array(whole, object).reshape(values.shape)


def integers(whole: Floats) -> Floats:
    """Whole numbers as Python's integers, however they are held."""
    if whole.dtype != object and largest(whole) < FLOAT_LIMIT:
        return whole.astype(np.int64).astype(object)
    return np.asarray(np.frompyfunc(int, 1, 1)(whole))


def largest(values: Floats) -> float:
    """The greatest absolute value, or infinity for an integer that no float can hold."""
    try:
        return float(max(values.max(initial=0), -values.min(initial=0)))
    except OverflowError:
        return math.inf


def divided(values: Floats, divisor: float) -> Floats:
    """The floats nearest to the true quotients."""
    if values.dtype == object or divisor > 1e308 or float(divisor) != divisor:
        return (integers(values) / int(divisor)).astype(np.float64) + 0.0
    with np.errstate(all="ignore"):
        return values / float(divisor) + 0.0  # adding 0 turns −0 into 0


def column_products(table: Floats) -> Floats:
    """table.T @ table for whole numbers, exactly. Floats are cut into limbs that can't round."""
    if table.dtype == object:
        return table.T @ table
    limbs: list[Floats] = []
    while not limbs or table.any():
        limbs.append(np.fmod(table, 2**_LIMB))
        table = (table - limbs[-1]) / 2**_LIMB
    parts = [
        integers(left.T @ right) * 2 ** (_LIMB * (i + j))
        for i, left in enumerate(limbs)
        for j, right in enumerate(limbs)
    ]
    return np.sum(parts, axis=0)


class NumberKind(Enum):
    """What the loop computes with."""

    FLOATS = auto()
    WHOLE_FLOATS = auto()  # whole numbers under 2⁵³
    INTEGERS = auto()  # Python's own, which are never compiled


@dataclass(frozen=True, eq=False)
class NumberFormat:
    """How points, weights and the rate become the loop's numbers.

    Each is multiplied by ten to the power of its `places`, which are all 0 in a float run.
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
        """The fixed-point input that the bias multiplies."""
        return self.number(self.feature_scale if self.bias else 0)

    def number(self, value: float) -> float:
        """In the type that the loop computes with."""
        return int(value) if self.kind is NumberKind.INTEGERS else float(value)

    def array(self, values: Floats) -> Floats:
        return frozen(values, object if self.kind is NumberKind.INTEGERS else np.float64)

    def floats(self, values: Floats) -> Floats:
        """Fixed-point values as floats, without the `denominator`, which no float can hold."""
        if self.denominator == 1:
            return values.astype(np.float64)
        return divided(values, self.denominator)

    def fractions(self, values: Floats, scale: int) -> Floats:
        """An exact run's fixed-point values, each as a `Fraction`."""
        return np.array([Fraction(int(value), scale) for value in values], object)

    def encode(self, points: Floats) -> Floats:
        """The loop's inputs for points in the file's units. Plain data is not copied."""
        make_whole = made_integers if self.kind is NumberKind.INTEGERS else made_whole
        features = lifted(make_whole(points, self.places), self.lift, 10**self.places)
        return self.array(self.scaler.apply(features) if self.scaler else features)

    def as_trained(self, points: Floats) -> Floats:
        """Points in the file's units, with their added features and scaling, as plain floats."""
        return NumberFormat(self.lift, self.scaler).encode(points)
