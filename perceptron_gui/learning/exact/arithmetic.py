"""Chooses the numbers that a run computes with: whole ones wherever it can be exact."""

import math
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.lifts import largest_feature, lifted_names
from perceptron_gui.learning.exact.checked_line import MOST_DOUBT, doubt_of
from perceptron_gui.learning.exact.units import Numbers, RawUnits
from perceptron_gui.learning.exact.whole import (
    FLOAT_LIMIT,
    ROUNDING_LIMIT,
    decimal_places,
    divided,
    integers,
    made_integers,
)
from perceptron_gui.learning.exact.whole_kernel import whole_kernel
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.models.kernels import Polynomial
from perceptron_gui.learning.settings import Settings

MOST_INTEGER_ROWS = 200  # Python's integers are a hundred times slower than compiled floats
_LARGEST_SUM = 1e300  # every result must still fit a float


@dataclass(frozen=True, eq=False)
class Task:
    """What is to be computed, in the units trained on.

    `start` is the weights times 10**`start_places`, or as they are where that is None. In dual
    form it is each row's αᵢ·yᵢ, and then the bias.
    """

    settings: Settings
    points: Floats
    rows: int  # those that train
    many_classes: bool
    rate: float
    start: Floats
    start_places: int | None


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
    if settings.kernel == "poly":
        size, score_unit = _kernel_size(task, units, start, reach)
        score, fits = size, size < ROUNDING_LIMIT and reach < ROUNDING_LIMIT
    else:
        size, score_unit = _line_size(task, units, start, reach)
        score, fits = size * reach * len(start), _fits_floats(task, size, reach, score_unit)
    if fits:
        units = replace(units, numbers=Numbers.WHOLE_FLOATS)
    elif task.rows <= MOST_INTEGER_ROWS and score * _most_visits(task) < _LARGEST_SUM:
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
        margin=raw(settings.margin, margin_places, score_unit),
        largest_input=reach,
        largest_weight=size,
    )


def _most_visits(task: Task) -> int:
    return max(task.rows, 1) * task.settings.epochs


def _width(task: Task) -> int:
    inputs = task.points.shape[1]
    return inputs + len(lifted_names(task.settings.lift, inputs))


def _growth(task: Task, rate: float, longest: float, slack: float) -> float:
    """How much ‖w‖ can grow, if no row is longer, and no update is made where y·z > slack.

    As in the proof of the mistake bound, an update adds at most step² + 2·rate·slack to ‖w‖².
    """
    step = 2 * rate * longest * math.sqrt(task.settings.group_size(task.rows))
    return math.sqrt(_most_visits(task) * (step * step + 4 * rate * slack))


def _line_size(task: Task, units: RawUnits, start: Floats, reach: float) -> tuple[float, int]:
    """The most that a raw weight can be, and the unit of the scores."""
    settings, longest = task.settings, reach * math.sqrt(_width(task) + 1)
    score_unit = units.weight_unit * units.feature_unit
    if settings.kernel == "linear":
        first = float(np.abs(start).sum()) * units.rate_unit * longest
    else:
        first = math.hypot(*start) * units.weight_unit
    slack = settings.margin * score_unit
    if settings.fixed_bias:  # it holds the rows off, as a margin does
        slack += 2 * first * units.feature_unit
    return first + _growth(task, task.rate * units.rate_unit, longest, slack), score_unit


def _fits_floats(task: Task, size: float, reach: float, score_unit: int) -> bool:
    doubt = doubt_of(_width(task), size, reach)
    if task.many_classes and doubt:  # a checked line can tell only a score's sign
        return False
    margin = task.settings.margin * score_unit
    return max(reach, margin) < ROUNDING_LIMIT and size < FLOAT_LIMIT and doubt < MOST_DOUBT


def _kernel_size(task: Task, units: RawUnits, start: Floats, reach: float) -> tuple[float, int]:
    """The most that a raw score or α can be, and the unit of the scores."""
    settings = task.settings
    kernel = Polynomial(settings.gamma, settings.coef0, settings.degree)
    (gamma, coef0, degree), unit = whole_kernel(kernel, units.places)
    score_unit = units.weight_unit * unit
    if score_unit > _LARGEST_SUM:
        return math.inf, score_unit
    largest = Polynomial(float(gamma), float(coef0), degree).largest(_width(task), reach) + unit
    rate, margin = task.rate * units.rate_unit, settings.margin * score_unit
    first = float(np.abs(start).sum()) * units.rate_unit * largest
    all_steps = 2 * rate * _most_visits(task)
    if settings.coef0 < 0:  # then it is no dot product in any space, and the proof fails
        return first + margin + all_steps * largest, score_unit
    grown = _growth(task, rate, math.sqrt(largest), margin + first) * math.sqrt(largest)
    return first + margin + all_steps + grown, score_unit
