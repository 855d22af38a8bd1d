"""Features brought to a like size for training, and weights brought back."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from perceptron_gui.learning.data.dataset import Floats

Scale = Literal["none", "minmax", "zscore", "magnitude"]


@dataclass(frozen=True, eq=False)
class Scaler:
    """Training sees (x − offset) / divisor."""

    offset: Floats
    divisor: Floats

    @classmethod
    def fit(cls, points: Floats, scale: Scale) -> "Scaler":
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
        return (points - self.offset) / self.divisor

    def weights_in_file_units(self, weights: Floats) -> Floats:
        slopes = weights[..., :-1] / self.divisor
        bias = weights[..., -1] - (slopes * self.offset).sum(axis=-1)
        return np.concatenate([slopes, bias[..., None]], axis=-1)

    def weights_as_trained(self, weights: Floats) -> Floats:
        return np.append(weights[:-1] * self.divisor, weights[-1] + weights[:-1] @ self.offset)


def _power_above(size: float) -> float:
    """The smallest power of ten that is at least `size`."""
    if size == 0:
        return 1.0
    exponent = math.floor(math.log10(size)) - 1  # from below, since the logarithm is rounded
    while float(f"1e{exponent}") < size:
        exponent += 1
    return float(f"1e{exponent}")
