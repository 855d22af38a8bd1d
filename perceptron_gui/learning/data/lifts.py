"""Features made from the two that there are, so that the boundary can curve."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats

_LIFTED_NAMES = {
    "none": (),
    "product": ("x₁x₂",),
    "radius": ("x₁² + x₂²",),
    "quadratic": ("x₁²", "x₁x₂", "x₂²"),
}


def lifted_names(lift: str) -> tuple[str, ...]:
    return _LIFTED_NAMES[lift]


def lifted(points: Floats, lift: str, unit: float = 1.0) -> Floats:
    """`points` with the lift's features appended. Points in `unit`s come out in `unit`²s."""
    if lift == "none":
        return points
    a, b = points.T
    if lift == "quadratic":
        extra = [a * a, a * b, b * b]
    else:
        extra = [a * b if lift == "product" else a * a + b * b]
    return np.column_stack([a * unit, b * unit, *extra])
