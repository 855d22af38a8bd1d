"""Features made from the two that there are, so that the boundary can curve."""

from typing import Literal

import numpy as np

from perceptron_gui.learning.data.dataset import Floats

Lift = Literal["none", "product", "radius", "quadratic"]
_LIFTED_NAMES: dict[Lift, tuple[str, ...]] = {
    "none": (),
    "product": ("x₁x₂",),
    "radius": ("x₁² + x₂²",),
    "quadratic": ("x₁²", "x₁x₂", "x₂²"),
}


def lifted_names(lift: Lift) -> tuple[str, ...]:
    return _LIFTED_NAMES[lift]


def lifted(points: Floats, lift: Lift, unit: float = 1.0) -> Floats:
    """`points` with the lift's features appended. Points in `unit`s come out in `unit`²s."""
    if lift == "none":
        return points
    a, b = points.T
    if lift == "quadratic":
        extra = [a * a, a * b, b * b]
    else:
        extra = [a * b if lift == "product" else a * a + b * b]
    return np.column_stack([a * unit, b * unit, *extra])
