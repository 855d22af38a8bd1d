"""How large a run's whole numbers can grow. No raw input is larger than `reach`."""

import math
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.exact.checked_line import MOST_DOUBT, doubt_of
from perceptron_gui.learning.exact.number_format import NumberFormat
from perceptron_gui.learning.exact.task import Task
from perceptron_gui.learning.exact.whole import FLOAT_LIMIT, ROUNDING_LIMIT
from perceptron_gui.learning.exact.whole_kernel import whole_kernel
from perceptron_gui.learning.models.kernels import Polynomial

LARGEST_SUM = 1e300  # every result must still fit a float


class Bounds(NamedTuple):
    largest_weight: float
    largest_score: float
    score_scale: int
    fit_floats: bool  # whether floats can keep the run exact


def line_bounds(task: Task, units: NumberFormat, start: Floats, reach: float) -> Bounds:
    settings, longest = task.settings, reach * math.sqrt(task.feature_count + 1)
    score_scale = units.weight_scale * units.feature_scale
    if settings.kernel == "linear":
        first = float(np.abs(start).sum()) * units.rate_scale * longest
    else:
        first = math.hypot(*start) * units.weight_scale
    margin = slack = settings.margin * score_scale
    if settings.fixed_bias:  # it holds the rows off, as a margin does
        slack += 2 * first * units.feature_scale
    weight = first + _growth(task, task.rate * units.rate_scale, longest, slack)

    doubt = doubt_of(task.feature_count, weight, reach)
    # A checked line can tell only a score's sign, and not which of many is the highest.
    can_decide = doubt < MOST_DOUBT if task.line_count == 1 else doubt == 0
    fit = can_decide and max(reach, margin) < ROUNDING_LIMIT and weight < FLOAT_LIMIT
    return Bounds(weight, weight * reach * len(start), score_scale, fit)


def kernel_bounds(task: Task, units: NumberFormat, start: Floats, reach: float) -> Bounds:
    """For the polynomial kernel. One bound serves its αs and its scores."""
    settings = task.settings
    kernel = Polynomial(settings.gamma, settings.coef0, settings.degree)
    (gamma, coef0, degree), unit = whole_kernel(kernel, units.places)
    score_scale = units.weight_scale * unit
    if score_scale > LARGEST_SUM:
        return Bounds(math.inf, math.inf, score_scale, fit_floats=False)
    largest = (
        Polynomial(float(gamma), float(coef0), degree).largest(task.feature_count, reach) + unit
    )
    rate, margin = task.rate * units.rate_scale, settings.margin * score_scale
    first = float(np.abs(start).sum()) * units.rate_scale * largest
    all_steps = 2 * rate * task.most_visits
    if settings.coef0 < 0:  # then it is no dot product in any space, and the proof fails
        size = first + margin + all_steps * largest
    else:
        grown = _growth(task, rate, math.sqrt(largest), margin + first) * math.sqrt(largest)
        size = first + margin + all_steps + grown
    return Bounds(size, size, score_scale, size < ROUNDING_LIMIT and reach < ROUNDING_LIMIT)


def _growth(task: Task, rate: float, longest: float, slack: float) -> float:
    """How much ‖w‖ can grow, if no row is longer, and no update is made where y·z > slack.

    As in the proof of the mistake bound, an update adds at most step² + 2·rate·slack to ‖w‖².
    """
    step = 2 * rate * longest * math.sqrt(task.settings.batch_size(task.rows))
    return math.sqrt(task.most_visits * (step * step + 4 * rate * slack))
