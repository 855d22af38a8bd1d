"""What happens to the points before training: the test split, added features, and scaling."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats, Mask
from perceptron_gui.learning.errors import InputError


def held_out_counts(dataset: Dataset, share: float) -> dict[int, int]:
    """How many rows of each class a test share holds out: always at least one, never all."""
    counts = {}
    for label in dataset.class_labels:
        size = int(np.count_nonzero(dataset.labels == label))
        counts[label] = max(1, round(share * size)) if size else 0
        if size and counts[label] >= size:
            raise InputError(
                f"A test share of {share:g} leaves class {dataset.class_name(label)} empty for "
                f"training: it has only {size} {'points' if size > 1 else 'point'}."
            )
    return counts


def held_out_rows(dataset: Dataset, share: float, seed: int) -> Mask:
    """The test set: a seeded share of each class's rows."""
    random = np.random.RandomState([seed, 0])
    held_out = np.zeros(len(dataset), bool)
    for label, count in held_out_counts(dataset, share).items():
        held_out[random.permutation(np.flatnonzero(dataset.labels == label))[:count]] = True
    return held_out


Lift = Literal["none", "product", "radius", "quadratic"]
_LIFTED_NAMES: dict[Lift, tuple[str, ...]] = {
    "none": (),
    "product": ("x₁x₂",),
    "radius": ("x₁² + x₂²",),
    "quadratic": ("x₁²", "x₁x₂", "x₂²"),
}


def lifted_names(lift: Lift, inputs: int) -> tuple[str, ...]:
    """The names of the features that a lift adds to so many `inputs`."""
    return ("x₁²",) if inputs == 1 and lift == "quadratic" else _LIFTED_NAMES[lift]


def lifted(points: Floats, lift: Lift, unit: float = 1.0) -> Floats:
    """The points with the lift's features appended: the feature map.

    For fixed-point numbers, `unit` is their scale, and the result has that scale squared.

    >>> lifted(np.array([[2.0, 3.0]]), "quadratic")
    array([[2., 3., 4., 6., 9.]])
    """
    if lift == "none":
        return points
    if points.shape[1] == 1:
        return np.column_stack([points * unit, points * points])
    a, b = points.T
    if lift == "product":
        extra = [a * b]
    elif lift == "radius":
        extra = [a * a + b * b]
    else:
        extra = [a * a, a * b, b * b]
    return np.column_stack([a * unit, b * unit, *extra])


def largest_feature(points: Floats, lift: Lift) -> float:
    """An upper bound, of at least 1, on the size of any feature after the lift."""
    size = float(max(points.max(initial=1), -points.min(initial=0)))
    return size if lift == "none" else float(lifted(np.full((1, 2), size), lift).max())


Scale = Literal["none", "minmax", "zscore", "magnitude"]


@dataclass(frozen=True, eq=False)
class Scaler:
    """Scales each feature for training, to (x − offset) / divisor."""

    offset: Floats
    divisor: Floats

    @classmethod
    def fit(cls, points: Floats, scale: Scale) -> "Scaler":
        """The scaler for these points. A feature that never varies is not divided."""
        low = np.array([column.min() for column in points.T])
        high = np.array([column.max() for column in points.T])
        largest = np.maximum(-low, high)
        if scale == "magnitude":
            return cls(np.zeros(len(low)), np.array([_power_above(size) for size in largest]))
        offset, divisor = low, high - low
        if scale == "zscore":
            size = np.ldexp(1.0, np.frexp(largest)[1])  # keeps the squares finite, at no rounding
            offset, divisor = points.mean(axis=0), (points / size).std(axis=0) * size
        varies = (high > low) & (divisor > 0)
        return cls(np.where(varies, offset, low), np.where(varies, divisor, 1.0))

    def apply(self, points: Floats) -> Floats:
        scaled = points - self.offset
        scaled /= self.divisor  # in place, since a million points take much memory
        return scaled

    def weights_in_file_units(self, weights: Floats) -> Floats:
        """The weights, bias last, that give unscaled points the same scores."""
        slopes = weights[..., :-1] / self.divisor
        bias = weights[..., -1] - (slopes * self.offset).sum(axis=-1)
        return np.concatenate([slopes, bias[..., None]], axis=-1)

    def weights_as_trained(self, weights: Floats) -> Floats:
        """The inverse of `weights_in_file_units`."""
        return np.append(weights[:-1] * self.divisor, weights[-1] + weights[:-1] @ self.offset)


def _power_above(size: float) -> float:
    """The smallest power of ten that is at least `size`."""
    if size == 0:
        return 1.0
    exponent = math.floor(math.log10(size)) - 1  # from below, since the logarithm is rounded
    while float(f"1e{exponent}") < size:
        exponent += 1
    return float(f"1e{exponent}")
