"""Chooses the numbers that a run computes with: whole ones wherever it can be exact."""

import math
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.lifts import largest_feature
from perceptron_gui.learning.exact.bounds import LARGEST_SUM, kernel_bounds, line_bounds
from perceptron_gui.learning.exact.task import Task
from perceptron_gui.learning.exact.units import Numbers, RawUnits
from perceptron_gui.learning.exact.whole import (
    decimal_places,
    divided,
    integers,
    made_integers,
)
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.settings import Settings

MOST_INTEGER_ROWS = 200  # Python's integers are a hundred times slower than compiled floats


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """The task's numbers made raw, and the sizes that an exact run stays within."""

    units: RawUnits
    start: Floats
    rate: float
    margin: float
    largest_input: float = math.inf
    largest_weight: float = math.inf


def choose_arithmetic(plain: RawUnits, task: Task) -> Arithmetic:
    start = divided(task.start, 10 ** (task.start_places or 0))
    in_float = Arithmetic(plain, plain.array(start), task.rate, task.settings.margin)
    return _exact(plain, task, start) or in_float


def _allows_exact(settings: Settings) -> bool:
    if settings.arithmetic != "exact" or not LEARNERS[settings.learner].is_perceptron:
        return False
    if settings.schedule != "constant" or settings.scale != "none" or settings.kernel == "rbf":
        return False
    return settings.kernel != "poly" or decimal_places([settings.gamma, settings.coef0]) is not None


def _exact(plain: RawUnits, task: Task, start: Floats) -> Arithmetic | None:
    """None if a number has too many decimal places, or the run's could grow too large."""
    settings = task.settings
    point_places = decimal_places(task.points) if _allows_exact(settings) else None
    if point_places is None:
        return None
    rate_places, margin_places = decimal_places(task.rate), decimal_places(settings.margin)
    start_places = decimal_places(start) if task.start_places is None else task.start_places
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

    reach = largest_feature(task.points, settings.lift) * units.feature_unit
    bounds_of = kernel_bounds if settings.kernel == "poly" else line_bounds
    bounds = bounds_of(task, units, start, reach)
    if bounds.fit_floats:
        units = replace(units, numbers=Numbers.WHOLE_FLOATS)
    elif task.rows <= MOST_INTEGER_ROWS and bounds.largest_score * task.most_visits < LARGEST_SUM:
        units = replace(units, numbers=Numbers.INTEGERS)
    else:
        return None

    def raw(value: float, places: int, unit: int) -> float:
        return units.number(made_integers(np.array([value]), places)[0] * unit // 10**places)

    whole = integers(task.start) if task.start_places else made_integers(start, start_places)
    start_unit = units.weight_unit if settings.kernel == "none" else units.rate_unit
    return Arithmetic(
        units,
        start=units.array(whole * (start_unit // 10**start_places)),
        rate=raw(task.rate, rate_places, units.rate_unit),
        margin=raw(settings.margin, margin_places, bounds.score_unit),
        largest_input=reach,
        largest_weight=bounds.largest_weight,
    )
