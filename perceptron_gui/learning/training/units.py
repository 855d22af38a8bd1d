"""Between the file's numbers and the loop's.

Exact arithmetic needs no loop of its own: features and weights are multiplied by powers of ten
until they are whole, and float64 is exact on whole numbers under 2⁵³. "Raw" names such values.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, frozen
from perceptron_gui.learning.data.lifts import lifted
from perceptron_gui.learning.data.scaling import Scaler
from perceptron_gui.learning.training.loop import score

MAX_PLACES = 6
_CHUNK_CELLS = 1 << 16  # fits the processor's cache


def decimal_places(values: Any) -> int | None:
    """The fewest decimal places that write every value, or None if that is more than six."""
    flat = np.asarray(values, np.float64).reshape(-1)
    places, first, size = 0, 0, 16
    while first < len(flat):
        chunk = flat[first : first + size]
        chunk = np.where(np.abs(chunk) < 2**53, chunk, 0)  # the larger ones are all whole
        while not np.array_equal(np.rint(chunk * 10.0**places) / 10.0**places, chunk):
            places += 1
            if places > MAX_PLACES:
                return None
        first, size = first + size, _CHUNK_CELLS
    return places


def made_whole(values: Any, places: int) -> Any:
    if not places:
        return values
    scaled = np.multiply(values, 10.0**places)
    return np.rint(scaled, out=scaled if scaled.ndim else None)


def scores_of(points: Floats, weights: Floats, constant: float) -> Floats:
    """Every row's score, with the very bits that the loop gets."""
    scores = np.empty(len(points))
    rows = max(_CHUNK_CELLS // points.shape[1], 1024)
    with np.errstate(all="ignore"):
        for first in range(0, len(points), rows):
            scores[first : first + rows] = score(points[first : first + rows].T, weights, constant)
    return scores


@dataclass(frozen=True, eq=False)
class Units:
    """`places` makes the features whole and `weight_places` the weights; both are 0 in float."""

    lift: str = "none"
    scaler: Scaler | None = None
    bias: bool = True
    exact: bool = False
    places: int = 0
    weight_places: int = 0

    @property
    def feature_places(self) -> int:
        return self.places if self.lift == "none" else 2 * self.places

    @property
    def feature_unit(self) -> float:
        return 10.0**self.feature_places

    @property
    def weight_unit(self) -> float:
        return 10.0**self.weight_places

    @property
    def constant(self) -> float:
        return self.feature_unit if self.bias else 0.0

    def encode(self, points: Floats) -> Floats:
        """The raw rows for points in the file's units. Plain data is not copied."""
        raw = lifted(made_whole(points, self.places), self.lift, 10.0**self.places)
        return frozen(self.scaler.apply(raw) if self.scaler else raw, np.float64)


@dataclass(frozen=True, eq=False)
class Model:
    """Weights, or a stack of them, as `raw` / `divisor`. A mean is kept as its sum and count,
    so that a score of exactly 0 stays exactly 0."""

    units: Units
    raw: Floats
    divisor: float = 1.0

    @cached_property
    def trained(self) -> Floats:
        """In the units being trained on, bias last."""
        return self.raw / (self.divisor * self.units.weight_unit) + 0.0  # no −0

    @cached_property
    def weights(self) -> Floats:
        """In the file's own units, bias last."""
        scaler = self.units.scaler
        with np.errstate(all="ignore"):
            return scaler.weights_in_file_units(self.trained) if scaler else self.trained

    @property
    def score_unit(self) -> float:
        return self.divisor * self.units.weight_unit * self.units.feature_unit

    def scores(self, points: Floats) -> Floats:
        """The scores of any points, given in the file's units before the lift."""
        scores = self._scores(points, 0)
        if not self.units.exact:
            return scores
        short = (made_whole(points, MAX_PLACES) / 10.0**MAX_PLACES == points).all(axis=1)
        if places := decimal_places(points[short]):  # each row is exact if its own digits allow
            scores[short] = self._scores(points[short], places)
        return scores

    def _scores(self, points: Floats, places: int) -> Floats:
        model = replace(self, units=replace(self.units, places=places))
        raw = scores_of(model.units.encode(points), self.raw, model.units.constant)
        return raw / model.score_unit + 0.0


def slope_length(weights: Floats) -> float:
    """The length of w without the bias. No square is taken, so none can overflow."""
    return float(np.hypot.reduce(np.abs(weights[:-1])))


def named_classes(scores: Any) -> Any:
    """Where a class must be named, a score of 0 gives +1."""
    return np.where(scores >= 0, 1, -1)
