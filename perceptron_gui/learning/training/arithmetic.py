"""Chooses the numbers that a run computes with: whole ones wherever it can be exact."""

import math
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.lifts import Lift, lifted
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.checked_line import MOST_DOUBT, doubt_of
from perceptron_gui.learning.training.encoding import Encoding, Numbers
from perceptron_gui.learning.training.whole import (
    FLOAT_LIMIT,
    ROUNDING_LIMIT,
    decimal_places,
    divided,
    integers,
    largest,
    made_integers,
)

MOST_INTEGER_ROWS = 200  # Python's integers are a hundred times slower than compiled floats
_LARGEST_SUM = 1e300  # every result must still fit a float


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """The start weights and the rate as raw numbers, and the sizes that the run stays within."""

    encoding: Encoding
    start: Floats
    rate: float
    largest_input: float = math.inf
    largest_weight: float = math.inf

    @property
    def doubt(self) -> float:
        """How far rounding can move a score of the working weights, in a run on whole floats."""
        return doubt_of(len(self.start) - 1, self.largest_weight, self.largest_input)


def choose_arithmetic(
    plain: Encoding,
    settings: Settings,
    points: Floats,
    rows: int,
    start: Floats,
    places: int | None,
) -> Arithmetic:
    """`start` is the weights times 10**`places`, or as they are where `places` is None."""
    weights = divided(start, 10 ** (places or 0))
    in_float = Arithmetic(plain, plain.array(weights), settings.rate)
    if (settings.arithmetic, settings.schedule, settings.scale) != ("exact", "constant", "none"):
        return in_float
    point_places = decimal_places(points)
    rate_places = decimal_places(settings.rate)
    start_places = decimal_places(weights) if places is None else places
    if point_places is None or rate_places is None or start_places is None:
        return in_float

    encoding = replace(plain, places=point_places)
    weight_places = max(encoding.feature_places + rate_places, start_places)
    encoding = replace(encoding, weight_places=weight_places)
    reach = _largest_feature(points, settings.lift) * encoding.feature_unit
    most_visits = max(rows, 1) * settings.epochs
    step = 2 * settings.rate * encoding.rate_unit * reach * math.sqrt(len(start))
    # An update on a mistake adds at most step² to ‖w‖², as in the proof of the mistake bound.
    growth = math.hypot(*weights) * encoding.weight_unit + step * math.sqrt(most_visits)

    doubt = doubt_of(len(start) - 1, growth, reach)
    if reach < ROUNDING_LIMIT and growth < FLOAT_LIMIT and doubt < MOST_DOUBT:
        encoding = replace(encoding, numbers=Numbers.WHOLE_FLOATS)
    elif rows <= MOST_INTEGER_ROWS and growth * reach * most_visits * len(start) < _LARGEST_SUM:
        encoding = replace(encoding, numbers=Numbers.INTEGERS)
    else:
        return in_float
    whole = made_integers(weights, start_places) if places is None else integers(start)
    (rate,) = made_integers(np.array([settings.rate]), weight_places - encoding.feature_places)
    raw_start = encoding.array(whole * 10 ** (weight_places - start_places))
    return Arithmetic(encoding, raw_start, encoding.number(rate), reach, growth)


def _largest_feature(points: Floats, lift: Lift) -> float:
    """No feature is larger, after the lift, and nor is the bias's input."""
    size = max(largest(points), 1.0)
    return size if lift == "none" else largest(lifted(np.full((1, 2), size), lift))
