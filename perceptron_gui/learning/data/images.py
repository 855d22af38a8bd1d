"""Whether a dataset's rows are square pictures."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset

_LEAST_SIDE, _LEAST_GREY_SIDE = 3, 5
_LEAST_BACKGROUND = 0.2  # of all values
_SAMPLED_CELLS = 20_000


class ImageShape(NamedTuple):
    """A row holds `side` lines of `side` pixels, from the top left, of about `low` to `high`."""

    side: int
    low: float
    high: float


def image_shape_of(dataset: Dataset) -> ImageShape | None:
    """A square number of features is not enough: four measurements of a flower are no picture.

    The columns' names must differ only in their numbers. Unless they say "pixel", the values must
    look the part too: a plain background, and in a very small picture only one other shade.
    """
    side = math.isqrt(dataset.feature_count)
    if side < _LEAST_SIDE or side * side != dataset.feature_count or not len(dataset):
        return None
    stem = _common_stem(dataset.feature_names)
    if stem is None:
        return None
    sample = dataset.points[:: dataset.points.size // _SAMPLED_CELLS + 1]
    picture = ImageShape(side, float(sample.min()), float(sample.max()))
    if stem.startswith(("pix", "px")):
        return picture
    lowest, highest = sample == picture.low, sample == picture.high
    if side < _LEAST_GREY_SIDE and not np.all(lowest | highest):
        return None
    return picture if max(lowest.mean(), highest.mean()) >= _LEAST_BACKGROUND else None


@lru_cache(maxsize=4)  # every repaint asks again
def _common_stem(names: tuple[str, ...]) -> str | None:
    stems = {re.sub(r"[\d₀-₉]", "", name).casefold() for name in names}
    return stems.pop() if len(stems) == 1 else None
