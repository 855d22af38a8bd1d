"""Chooses the numbers that a run computes with: whole ones wherever it can be exact.

That depends on how large they can grow, which the proof of the mistake bound tells in advance.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.preprocessing import largest_feature
from perceptron_gui.learning.fixed_point import (
    EPSILON,
    FLOAT_LIMIT,
    MAX_PLACES,
    NumberFormat,
    NumberKind,
    decimal_places,
    divided,
    integers,
    made_integers,
)
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.models.setup import Setup
from perceptron_gui.learning.settings import Settings

MOST_INTEGER_ROWS = 200  # Python's integers are a hundred times slower than compiled floats
LARGEST_SUM = 1e300  # every result must still fit a float
LARGEST_ERROR = 2.0**61  # that `CheckedLine` can put right
# Every epoch up to the default limit divides it, so rate / epoch is a whole number of its parts.
# The rates of later epochs are rounded to such parts, which leaves over 400 digits.
DECAY_DENOMINATOR = math.lcm(*range(1, Settings.epochs + 1))


class StartWeights(NamedTuple):
    """A run's first weights times 10**`places`, or as they are where that is None."""

    weights: Floats
    places: int | None

    def in_floats(self) -> Floats:
        if self.places is None:
            return self.weights.astype(np.float64) + 0.0
        return divided(self.weights, 10**self.places)


@dataclass(frozen=True, eq=False)
class RunNumbers:
    """A run's start, rate and margin in fixed-point, and the sizes that an exact run keeps to."""

    numbers: NumberFormat
    start: Floats
    rate: float
    margin: float
    largest_input: float = math.inf
    largest_weight: float = math.inf

    @classmethod
    def in_floats(cls, setup: Setup, start: StartWeights) -> "RunNumbers":
        numbers = _float_format(setup)
        return cls(numbers, numbers.array(start.in_floats()), setup.rate, setup.settings.margin)


class Bounds(NamedTuple):
    """How large a run's fixed-point numbers can grow."""

    largest_weight: float
    largest_score: float
    score_scale: int
    fit_floats: bool  # whether floats can keep the run exact


def exact_numbers(
    setup: Setup,
    start: StartWeights,
    bounds_of: Callable[[NumberFormat, Floats, float], Bounds],
    *,
    adds_points: bool = True,
    dual: bool = False,
) -> RunNumbers | None:
    """None if a number has too many decimal places, or the run's could grow too large.

    `bounds_of` takes the format, the start and the largest fixed-point input. With `adds_points`,
    an update adds rate·x to the weights. A `dual` start holds αs, which are multiples of the rate.
    """
    settings = setup.settings
    point_places = decimal_places(setup.points) if allows_exact(settings) else None
    if point_places is None:
        return None
    rate_places, margin_places = decimal_places(setup.rate), decimal_places(settings.margin)
    denominator = DECAY_DENOMINATOR if settings.schedule == "decay" else 1
    whole_start, start_places = _made_whole(start, denominator)
    if rate_places is None or margin_places is None or start_places is None:
        return None

    numbers = replace(_float_format(setup), places=point_places)
    x_places = numbers.feature_places if adds_points else 0
    if dual:
        weight_places = x_places + max(rate_places, start_places, margin_places)
    else:
        weight_places = max(x_places + rate_places, start_places, margin_places - x_places)
    numbers = replace(numbers, weight_places=weight_places, rate_places=weight_places - x_places)

    largest_input = largest_feature(setup.points, settings.lift) * numbers.feature_scale
    bounds = bounds_of(numbers, start.in_floats(), largest_input)
    is_small = setup.training_count <= MOST_INTEGER_ROWS
    if bounds.fit_floats and denominator == 1:
        numbers = replace(numbers, kind=NumberKind.WHOLE_FLOATS)
    elif is_small and bounds.largest_score * setup.most_visits < LARGEST_SUM:
        numbers = replace(numbers, kind=NumberKind.INTEGERS, denominator=denominator)
    else:
        return None

    def encoded(value: float, places: int, scale: int) -> float:
        return numbers.number(made_integers(np.array([value]), places)[0] * scale // 10**places)

    start_scale = numbers.rate_scale if dual else numbers.weight_scale
    return RunNumbers(
        numbers,
        start=numbers.array(whole_start * (start_scale // 10**start_places // denominator)),
        rate=encoded(setup.rate, rate_places, numbers.rate_scale),
        margin=encoded(settings.margin, margin_places, bounds.score_scale * denominator),
        largest_input=largest_input,
        largest_weight=bounds.largest_weight,
    )


def most_growth(setup: Setup, rate: float, longest: float, slack: float) -> float:
    """How much ‖w‖ can grow, if no point is longer, and no update is made where y·z > slack.

    As in the proof of the mistake bound, an update adds at most step² + 2·rate·slack to ‖w‖².
    """
    step = 2 * rate * longest * math.sqrt(setup.settings.batch_size(setup.training_count))
    return math.sqrt(setup.most_visits * (step * step + 4 * rate * slack))


def error_bound(feature_count: int, largest_weight: float, largest_input: float) -> float:
    """How far rounding can move a float score of whole numbers: 0 where it is exact."""
    largest_sum = (feature_count + 1) * largest_weight * largest_input
    return 0.0 if largest_sum < FLOAT_LIMIT else (feature_count + 3) * EPSILON * largest_sum


def _float_format(setup: Setup) -> NumberFormat:
    return NumberFormat(setup.settings.lift, setup.scaler, not setup.settings.no_bias)


def allows_exact(settings: Settings) -> bool:
    whole_steps = LEARNERS[settings.learner].is_perceptron and settings.schedule != "random"
    return settings.arithmetic == "exact" and whole_steps and settings.scale == "none"


def _made_whole(start: StartWeights, denominator: int) -> tuple[Floats, int | None]:
    """The start times `denominator` and a power of ten, and that power. None if none will do."""
    weights, places = start
    if places is not None:
        return integers(weights) * denominator, places
    if weights.dtype != object:
        places = decimal_places(weights)
        return weights if places is None else made_integers(weights, places) * denominator, places
    for places in range(3 * MAX_PLACES + 1):  # fractions, from a run with a decaying rate
        scaled = weights * (denominator * 10**places)
        if all(value.denominator == 1 for value in scaled):
            return integers(scaled), places
    return weights, None
