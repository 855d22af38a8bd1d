"""Whether a dataset's rows are square images, such as handwritten digits."""

import math
import re
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset

_LEAST_SIDE, _LEAST_GREY_SIDE = 3, 5
_LEAST_BACKGROUND = 0.2  # of all values
_SAMPLED_CELLS = 20_000


class ImageShape(NamedTuple):
    """An image of `side` × `side` pixels, from the top left, of about `low` to `high`."""

    side: int
    low: float
    high: float


def image_shape_of(dataset: Dataset) -> ImageShape | None:
    """The shape of the dataset's images, or None if its rows don't seem to be images.

    A square number of features is not enough: four measurements of a flower are no image. The
    columns' names must differ only in their numbers. Unless they say "pixel", the values must
    also have a plain background, and in a very small image only one other shade.
    """
    side = math.isqrt(dataset.feature_count)
    if side < _LEAST_SIDE or side * side != dataset.feature_count or not len(dataset):
        return None
    stem = _common_stem(dataset.feature_names)
    if stem is None:
        return None
    sample = dataset.points[:: dataset.points.size // _SAMPLED_CELLS + 1]
    image = ImageShape(side, float(sample.min()), float(sample.max()))
    if stem.startswith(("pix", "px")):
        return image
    lowest, highest = sample == image.low, sample == image.high
    if side < _LEAST_GREY_SIDE and not np.all(lowest | highest):
        return None
    return image if max(lowest.mean(), highest.mean()) >= _LEAST_BACKGROUND else None


def _common_stem(names: tuple[str, ...]) -> str | None:
    """What the names have in common once their digits are gone, if that is all of each."""
    stems = {re.sub(r"[\d₀-₉]", "", name).casefold() for name in names}
    return stems.pop() if len(stems) == 1 else None
