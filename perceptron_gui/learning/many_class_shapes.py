"""Seeded shapes in the plane for three classes or more. Rows take the classes in turn."""

import math

import numpy as np

from perceptron_gui.learning.data.classes import LETTERS
from perceptron_gui.learning.data.dataset import Dataset, labels_of

MANY_CLASS_SHAPES = ("separable", "clouds", "rings")


def generate_many(
    shape: str, *, classes: int, count: int, gap: float, noise: float, seed: int
) -> Dataset:
    """Discs or clouds around a circle, or rings. A larger gap makes each of them smaller."""
    random = np.random.RandomState([seed, 0])
    start = random.uniform(0, math.tau)
    depth, turn = random.random_sample((max(count, classes), 2)).T
    index = np.arange(len(depth)) % classes
    # Points are complex numbers here, so that turning one is a product.
    direction, filled = np.exp(1j * math.tau * turn), 1 / (1 + gap / 3)
    if shape == "rings":
        points = 4.5 * (index + depth * filled) / classes * direction
    else:
        touching = math.sin(math.pi / classes)  # the radius at which neighbouring discs meet
        reach = np.sqrt(depth) if shape == "separable" else np.sqrt(-np.log1p(-depth))
        centres = np.exp(1j * (start + math.tau * index / classes))
        points = (centres + 0.98 * touching * filled * reach * direction) * 4.5 / (1 + touching)
    rows = np.column_stack([points.real, points.imag])
    if noise:
        rows += noise * np.random.RandomState([seed, 1]).standard_normal(rows.shape)
    places = 2 if count <= 2_000 else 4
    return Dataset(rows.round(places) + 0.0, labels_of(index), class_names=LETTERS[:classes])
