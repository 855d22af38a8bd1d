"""Chooses the numbers that a run computes with: whole ones wherever it can be exact."""

import math
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.preprocessing import largest_feature
from perceptron_gui.learning.exact.bounds import LARGEST_SUM, kernel_bounds, line_bounds
from perceptron_gui.learning.exact.number_format import NumberFormat, NumberKind
from perceptron_gui.learning.exact.task import Task
from perceptron_gui.learning.exact.whole import (
    MAX_PLACES,
    decimal_places,
    divided,
    integers,
    made_integers,
)
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.settings import Settings

MOST_INTEGER_ROWS = 200  # Python's integers are a hundred times slower than compiled floats
# Every epoch up to the default limit divides it, so rate / epoch is a whole number of its parts.
# The rates of later epochs are rounded to such parts, which leaves over 400 digits.
DECAY_DENOMINATOR = math.lcm(*range(1, Settings.epochs + 1))


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """The task's numbers made raw, and the sizes that an exact run stays within."""

    numbers: NumberFormat
    start: Floats
    rate: float
    margin: float
    largest_input: float = math.inf
    largest_weight: float = math.inf


def choose_arithmetic(plain: NumberFormat, task: Task) -> Arithmetic:
    places = task.start_places
    start = (
        task.start.astype(np.float64) + 0.0 if places is None else divided(task.start, 10**places)
    )
    in_float = Arithmetic(plain, plain.array(start), task.rate, task.settings.margin)
    return _exact(plain, task, start) or in_float


def _allows_exact(settings: Settings) -> bool:
    if settings.arithmetic != "exact" or not LEARNERS[settings.learner].is_perceptron:
        return False
    if settings.schedule == "random" or settings.scale != "none" or settings.kernel == "rbf":
        return False
    return settings.kernel != "poly" or decimal_places([settings.gamma, settings.coef0]) is not None


def _exact(plain: NumberFormat, task: Task, start: Floats) -> Arithmetic | None:
    """None if a number has too many decimal places, or the run's could grow too large."""
    settings = task.settings
    point_places = decimal_places(task.points) if _allows_exact(settings) else None
    if point_places is None:
        return None
    rate_places, margin_places = decimal_places(task.rate), decimal_places(settings.margin)
    denominator = DECAY_DENOMINATOR if settings.schedule == "decay" else 1
    whole_start, start_places = _whole_start(task, denominator)
    if rate_places is None or margin_places is None or start_places is None:
        return None

    # A step is rate·x, so a line's weights have the places of both. An α has only the rate's.
    units = replace(plain, places=point_places)
    x_places = 0 if settings.kernel == "poly" else units.feature_places
    if settings.kernel == "none":
        weight_places = max(x_places + rate_places, start_places, margin_places - x_places)
    else:
        weight_places = x_places + max(rate_places, start_places, margin_places)
    units = replace(units, weight_places=weight_places, rate_places=weight_places - x_places)

    reach = largest_feature(task.points, settings.lift) * units.feature_scale
    bounds_of = kernel_bounds if settings.kernel == "poly" else line_bounds
    bounds = bounds_of(task, units, start, reach)
    if bounds.fit_floats and denominator == 1:
        units = replace(units, kind=NumberKind.WHOLE_FLOATS)
    elif task.rows <= MOST_INTEGER_ROWS and bounds.largest_score * task.most_visits < LARGEST_SUM:
        units = replace(units, kind=NumberKind.INTEGERS, denominator=denominator)
    else:
        return None

    def raw(value: float, places: int, unit: int) -> float:
        return units.number(made_integers(np.array([value]), places)[0] * unit // 10**places)

    start_unit = units.weight_scale if settings.kernel == "none" else units.rate_scale
    return Arithmetic(
        units,
        start=units.array(whole_start * (start_unit // 10**start_places // denominator)),
        rate=raw(task.rate, rate_places, units.rate_scale),
        margin=raw(settings.margin, margin_places, bounds.score_scale * denominator),
        largest_input=reach,
        largest_weight=bounds.largest_weight,
    )


def _whole_start(task: Task, denominator: int) -> tuple[Floats, int | None]:
    """The start times `denominator` and a power of ten, and that power. None if none will do."""
    start, places = task.start, task.start_places
    if places is not None:
        return integers(start) * denominator, places
    if start.dtype != object:
        places = decimal_places(start)
        return start if places is None else made_integers(start, places) * denominator, places
    for places in range(3 * MAX_PLACES + 1):  # fractions, from a run with a decaying rate
        scaled = start * (denominator * 10**places)
        if all(value.denominator == 1 for value in scaled):
            return integers(scaled), places
    return start, None
