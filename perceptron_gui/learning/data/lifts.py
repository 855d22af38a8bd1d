"""Features made from the one or two that there are, so that the boundary can curve."""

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


def lifted_names(lift: Lift, inputs: int) -> tuple[str, ...]:
    return ("x₁²",) if inputs == 1 and lift == "quadratic" else _LIFTED_NAMES[lift]


def lifted(points: Floats, lift: Lift, unit: float = 1.0) -> Floats:
    """`points` with the lift's features appended. Points in `unit`s come out in `unit`²s."""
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
    """No feature is larger after the lift, and nor is 1."""
    size = float(max(points.max(initial=1), -points.min(initial=0)))
    return size if lift == "none" else float(lifted(np.full((1, 2), size), lift).max())
