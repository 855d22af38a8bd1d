"""Keep the weights with the least squared error, Σ ½(z − y)².

Less a constant, twice that is w·Gw − 2 w·t, where G = Σ x xᵀ and t = Σ y x. So no check passes
over the rows.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_gui.learning import fixed_point
from perceptron_gui.learning.data.dataset import Floats, frozen
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.rules.best import Best, KeepsBest
from perceptron_gui.learning.speed import compiling


def squared_errors(candidates: Floats, gram: Floats, target: Floats, errors: Floats) -> None:
    """Fill `errors` with w·Gw − 2 w·t for each candidate."""
    for k in range(len(candidates)):
        w = candidates[k]
        error = 0 * w[0]
        for i in range(len(w)):
            inner = -2 * target[i]
            for j in range(len(w)):
                inner += gram[i][j] * w[j]
            error += w[i] * inner
        errors[k] = error


@dataclass(frozen=True, eq=False)
class _Moments:
    """G and t for rows measured from the first, `centre`, so that far-off data doesn't cancel."""

    gram: Floats
    target: Floats
    centre: Floats
    weight_size: float


class LowestError(KeepsBest):
    def work_per_update(self) -> float:
        return (self.problem.feature_count + 1) ** 2 / self.problem.settings.check_every

    def start_cost(self) -> float:
        return math.inf

    def costs(self, candidates: Floats, kept: Best) -> Floats:
        moments = self._moments
        scaled = self.problem.numbers.floats(candidates) / moments.weight_size
        moved = scaled.copy()
        moved[:, -1] = Line(moments.centre[-1]).score(scaled.T, moments.centre[:-1])
        errors = _errors(moved, moments.gram, moments.target)
        if not self.problem.numbers.exact:
            return errors

        # Only those that rounding leaves a chance are worked out in whole numbers.
        error_bound = self._rounding(np.abs(scaled))
        hopeful = np.flatnonzero(
            errors - error_bound <= np.minimum.accumulate(errors + error_bound)
        )
        first_of_equals = {tuple(candidates[k].tolist()): k for k in hopeful[::-1].tolist()}
        chosen = list(first_of_equals.values())
        exact = np.full(len(candidates), math.inf, object)
        exact[chosen] = _errors(fixed_point.integers(candidates[chosen]), *self._exact_moments)
        return exact

    def _rounding(self, sizes: Floats) -> Floats:
        """A bound on the float errors' rounding, for weights of these sizes."""
        moments, rows = self._moments, len(self.problem.train)
        lengths = np.sqrt(moments.gram.diagonal()) + 2 * math.sqrt(rows) * np.abs(moments.centre)
        label = math.sqrt(rows) * self._label_size(moments.weight_size)
        reach = sizes @ lengths
        return (rows + 4 * len(lengths) + 16) * fixed_point.EPSILON * reach * (reach + 2 * label)

    def _label_size(self, weight_size: float) -> float:
        return self.problem.model.float_scale / self._row_size / weight_size

    @cached_property
    def _row_size(self) -> float:
        """Powers of two keep the squares finite, and round nothing."""
        return _power_of_two(max(fixed_point.largest(self.problem.train.points), 1.0))

    @cached_property
    def _moments(self) -> _Moments:
        problem, train = self.problem, self.problem.train
        largest_input = max(fixed_point.largest(train.points), 1.0)
        step = (
            problem.model.run_numbers.rate
            / problem.numbers.denominator
            * problem.learner.delta
            * largest_input
        )
        weight_size = _power_of_two(
            max(step, fixed_point.largest(problem.numbers.floats(problem.start)), 1.0)
        )
        rows = np.ones((len(train), problem.feature_count + 1))
        np.subtract(train.points, train.points[0], out=rows[:, :-1])
        rows[:, :-1] /= self._row_size
        centre = np.append(train.points[0], float(problem.numbers.constant)) / self._row_size
        target = train.labels @ rows * self._label_size(weight_size)
        return _Moments(rows.T @ rows, target, centre, weight_size)

    @cached_property
    def _exact_moments(self) -> tuple[Floats, Floats]:
        train, units = self.problem.train, self.problem.numbers
        table = np.empty((len(train), self.problem.feature_count + 2), train.inputs.dtype)
        table[:, :-2], table[:, -2], table[:, -1] = train.inputs, units.constant, train.labels
        products = fixed_point.column_products(table)
        return products[:-1, :-1], products[-1, :-1] * units.feature_scale * units.weight_scale


def _errors(candidates: Floats, gram: Floats, target: Floats) -> Floats:
    errors, kind = np.empty(len(candidates), candidates.dtype), candidates.dtype.type
    given = frozen(candidates, kind), frozen(gram, kind), frozen(target, kind)
    compiling.call(squared_errors, *given, errors)
    return errors


def _power_of_two(size: float) -> float:
    return math.ldexp(0.5, math.frexp(min(size, 1e308))[1])
