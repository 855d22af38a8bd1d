"""The linear model: one hyperplane between two classes.

Most of this file scores and counts many points at once, with the very bits that the loop gets.
numpy's `@` sums in another order, and would count differently near 0.
"""

import math
from dataclasses import replace
from typing import NamedTuple, Protocol

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows, frozen
from perceptron_gui.learning.data.preprocessing import largest_feature
from perceptron_gui.learning.fixed_point import (
    EPSILON,
    FLOAT_LIMIT,
    ROUNDING_LIMIT,
    NumberFormat,
    NumberKind,
    decimal_places,
    divided,
    integers,
    is_short,
    largest,
)
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.mistakes import is_right
from perceptron_gui.learning.models.line import WIDE, CheckedLine, Line, LineOfTwo, WideLine
from perceptron_gui.learning.models.model import (
    CHUNK_CELLS,
    AnyLoopModel,
    LoopModel,
    Model,
    Parameter,
    PointSet,
    UnitLayer,
)
from perceptron_gui.learning.models.number_choice import (
    LARGEST_ERROR,
    Bounds,
    RunNumbers,
    StartWeights,
    error_bound,
    exact_numbers,
    most_growth,
)
from perceptron_gui.learning.models.setup import Setup
from perceptron_gui.learning.progress import chunks
from perceptron_gui.learning.speed import compiling

_FEW_POINTS = 200  # so few are scored to the last digit, even where that takes Python's integers
_STRIP = 128  # points counted between looks at whether counting can stop


class LinearModel(Model):
    """`w` holds a weight for each feature, and then the bias."""

    name = "line"
    update_formula = "w ← w + {gain}·x"
    is_linear = True

    @classmethod
    def is_chosen(cls, setup: Setup) -> bool:
        return True

    def initial_weights(self) -> Floats:
        settings = self.settings
        if isinstance(settings.init, tuple):
            return np.array(settings.init)
        w = np.zeros((self.output_count, self.feature_count + 1))
        if settings.init == "random":
            # Three places, so that the run can be exact and be followed by hand.
            w = np.random.RandomState([settings.seed, 0, 1]).normal(0, 0.1, w.shape).round(3)
            if settings.no_bias:
                w[:, -1] = 0
        return w.ravel()

    def for_loop(self) -> AnyLoopModel:
        run_numbers = self.run_numbers
        error = error_bound(
            self.feature_count, run_numbers.largest_weight, run_numbers.largest_input
        )
        if self.numbers.kind is NumberKind.WHOLE_FLOATS and error:
            return CheckedLine(self._plain_line(), error + run_numbers.margin)
        if LEARNERS[self.settings.learner].is_perceptron:
            return self._line_for_signs()
        return self._plain_line()

    def parameters(self, w: Floats) -> list[Parameter]:
        line = self.hyperplanes(w)
        return [Parameter("w", line[..., :-1]), Parameter("b", line[..., -1:], "bias")]

    def layers(self, w: Floats, x: Floats | None) -> list[UnitLayer]:
        lines, names = np.atleast_2d(self.hyperplanes(w)), self.setup.feature_names
        return [UnitLayer("w·x", lines[:, :-1], lines[:, -1], names.__getitem__, x)]

    def hyperplanes(self, w: Floats) -> Floats:
        return w[..., : self.feature_count + 1]

    @property
    def visit_work(self) -> int:
        return self.output_count * (self.feature_count + 1)

    # Scores for new points.

    def scores(self, fixed_point: Floats, divisor: float, points: Floats) -> Floats:
        lines = self.hyperplanes(fixed_point)
        if not self.numbers.exact:
            return self._scores_in(NumberKind.FLOATS, 0, lines, divisor, points)
        if (places := decimal_places(points)) is not None:
            return self._exact_scores(places, lines, divisor, points)
        scores = self._scores_in(NumberKind.FLOATS, 0, lines, divisor, points)
        short = is_short(points).all(axis=1)
        scores[short] = self.scores(fixed_point, divisor, points[short])
        return scores

    def predict(self, fixed_point: Floats, divisor: float, points: Floats) -> Labels:
        """A matrix product is far quicker, and decides wherever it is clear of its rounding."""
        if len(points) <= _FEW_POINTS:
            return super().predict(fixed_point, divisor, points)
        numbers = replace(self.numbers, kind=NumberKind.FLOATS, places=0)
        lines, rows = numbers.floats(self.hyperplanes(fixed_point)), numbers.encode(points)
        with np.errstate(all="ignore"):
            scores = rows @ lines[..., :-1].T
            scores += lines[..., -1] * numbers.constant
            flat = rows.reshape(-1)  # no point is longer than all of them together
            size = np.hypot.reduce(lines, axis=None) * np.sqrt(flat @ flat + 1)
            clear = self._lead(scores) > 4 * (self.feature_count + 8) * EPSILON * size + 1e-300
        classes = self.classes(scores)
        if not clear.all():
            classes[~clear] = super().predict(fixed_point, divisor, points[~clear])
        return classes

    def _exact_scores(self, places: int, lines: Floats, divisor: float, points: Floats) -> Floats:
        numbers = replace(self.numbers, places=places)
        largest_input = largest_feature(points, numbers.lift) * numbers.feature_scale
        error = self._error_bound(lines, largest_input)
        if error and len(points) <= _FEW_POINTS:
            return self._scores_in(NumberKind.INTEGERS, places, lines, divisor, points)
        scores = self._scores_in(NumberKind.WHOLE_FLOATS, places, lines, divisor, points)
        if error:  # the others name the right class, and have nearly all their digits
            scale = divisor * 10**numbers.weight_places * numbers.feature_scale
            near = ~(self._lead(scores) > 4 * error / scale)
            scores[near] = self._scores_in(
                NumberKind.INTEGERS, places, lines, divisor, points[near]
            )
        return scores

    def _scores_in(
        self, kind: NumberKind, places: int, lines: Floats, divisor: float, points: Floats
    ) -> Floats:
        """Worked out in this kind of number, with the points made whole by 10**`places`."""
        numbers = replace(self.numbers, kind=kind, places=places)
        scale = divisor * numbers.weight_scale * numbers.feature_scale
        if kind is NumberKind.INTEGERS:
            lines = integers(lines)
        elif kind is NumberKind.FLOATS or len(points) > _FEW_POINTS:
            lines = numbers.floats(lines)
            scale = float(divisor * 10**numbers.weight_places * numbers.feature_scale)
        scores = line_scores(numbers.encode(points), numbers.array(lines), numbers.constant)
        return self._by_point(divided(scores, scale))

    # Scores and counts for the run's own points.

    def visit_scores(self, points: PointSet, stack: Floats, rows: Rows) -> Floats:
        lines, x, constant = self.hyperplanes(stack), points.inputs[rows], self.numbers.constant
        if self._error_bound(lines, self.run_numbers.largest_input):
            lines, x, constant = integers(lines), integers(x), int(constant)
        with np.errstate(all="ignore"):
            return np.asarray(Line(constant).score(lines.T, x.T)).T

    def float_scores(self, points: PointSet, stack: Floats) -> Floats:
        lines = self.numbers.floats(self.hyperplanes(stack))
        return self._by_point(line_scores(points.points, lines, float(self.numbers.constant)))

    def loss_scores(self, points: PointSet, stack: Floats) -> Floats:
        lines = self.numbers.floats(self.hyperplanes(stack))
        # A product for each of the stack. In one for all, its height would change the last digits.
        slopes = lines[..., :-1].reshape(len(stack), -1, self.feature_count)
        scores = (slopes @ points.points.T).reshape(*lines.shape[:-1], len(points))
        scores += lines[..., -1:] * float(self.numbers.constant)
        return self._by_point(scores)

    def wrong(self, points: PointSet, stack: Floats) -> Mask:
        scores = self.float_scores(points, stack)
        wrong = self.wrong_by(scores, points.labels)
        if error := self._error_bound(self.hyperplanes(stack), self.run_numbers.largest_input):
            for which, near in enumerate(self._lead(scores) < 2 * error):
                if near.any():
                    w, x = integers(self.hyperplanes(stack[which])), integers(points.inputs[near])
                    exact = line_scores(x, w, int(self.numbers.constant)).T
                    wrong[which, near] = self.wrong_by(exact, points.labels[near])
        return wrong

    def count_wrong(self, points: PointSet, stack: Floats, to_beat: int) -> tuple[Rows, Mask]:
        judge = None
        if object not in (stack.dtype, points.inputs.dtype):
            largest_input = self.run_numbers.largest_input
            judge = self._judge(self._error_bound(self.hyperplanes(stack), largest_input))
        if judge is None or not compiling.is_in_use(_count_wrong, judge):
            return super().count_wrong(points, stack, to_beat)  # numpy beats the plain loop
        counts, wrong = np.empty(len(stack), np.int64), np.empty(len(points), bool)
        given = points.inputs, points.labels, frozen(stack, np.float64)
        compiling.call(_count_wrong, judge, *given, to_beat, counts, wrong)
        return counts, wrong

    def _judge(self, error: float) -> "Judge | None":
        """For the compiled count. None where only numpy can count exactly."""
        if not error:
            return _TwoClassJudge(self._line_for_signs(), self.tie)
        if error < LARGEST_ERROR:
            return _TwoClassJudge(CheckedLine(self._plain_line(), error), self.tie)
        return None

    def _by_point(self, scores: Floats) -> Floats:
        """From the layout of `line_scores` to that which callers get."""
        return scores

    def _lead(self, scores: Floats) -> Floats:
        """How far each point's score is from naming another class."""
        return np.abs(scores)

    # The loop's numbers.

    def _plain_line(self) -> Line:
        kind = LineOfTwo if self.feature_count == 2 else Line
        return kind(self.numbers.constant, not self.settings.fixed_bias)

    def _line_for_signs(self) -> Line | WideLine:
        """For scores that are only compared with 0 and the margin, or that can't round."""
        if self.feature_count >= WIDE and self.numbers.compiles:
            return WideLine(self._plain_line(), self.run_numbers.margin)
        return self._plain_line()

    def _error_bound(self, lines: Floats, largest_input: float) -> float:
        """How far rounding can move an exact run's float scores under these weights."""
        if not self.numbers.exact:
            return 0.0
        if self.numbers.denominator == 1:
            return error_bound(self.feature_count, largest(lines), largest_input)
        # Fractions are rounded as they become floats, however small they are.
        largest_sum = (self.feature_count + 1) * largest(self.numbers.floats(lines)) * largest_input
        return (self.feature_count + 3) * EPSILON * largest_sum + 1e-300

    def _exact_numbers(self, start: StartWeights) -> RunNumbers | None:
        return exact_numbers(self.setup, start, self._bounds, dual=self.is_dual)

    def _bounds(self, numbers: NumberFormat, start: Floats, largest_input: float) -> Bounds:
        setup, longest = self.setup, largest_input * math.sqrt(self.feature_count + 1)
        score_scale = numbers.weight_scale * numbers.feature_scale
        first = self._start_length(numbers, start, longest)
        margin = slack = self.settings.margin * score_scale
        if self.settings.fixed_bias:  # it holds the points off, as a margin does
            slack += 2 * first * numbers.feature_scale
        weight = first + self._most_growth(setup.rate * numbers.rate_scale, longest, slack)

        error = error_bound(self.feature_count, weight, largest_input)
        # A checked line can tell only a score's sign, and not which of many is the highest.
        can_decide = error < LARGEST_ERROR if self.output_count == 1 else error == 0
        fit = can_decide and max(largest_input, margin) < ROUNDING_LIMIT and weight < FLOAT_LIMIT
        return Bounds(weight, weight * largest_input * len(start), score_scale, fit)

    def _most_growth(self, rate: float, longest: float, slack: float) -> float:
        return most_growth(self.setup, rate, longest, slack)

    def _start_length(self, numbers: NumberFormat, start: Floats, longest_input: float) -> float:
        """‖w‖ at the start, in fixed-point, at most."""
        return math.hypot(*start) * numbers.weight_scale


def line_scores(points: Floats, lines: Floats, constant: float) -> Floats:
    """Every point's w·x + b·constant. For several lines, a row of scores for each."""
    scores = np.empty((*lines.shape[:-1], len(points)), lines.dtype)
    line, columns = Line(constant), np.moveaxis(lines, -1, 0)[..., None]
    with np.errstate(all="ignore"):
        for part in chunks(len(points), max(CHUNK_CELLS // lines.size, 1024)):
            scores[..., part] = line.score(columns, points[part].T)
    return scores


class Judge(Protocol):
    """A `NamedTuple` that says whether the weights classify one point correctly."""

    def gets_right(self, w: Floats, x: Floats, y: int) -> bool: ...


class _TwoClassJudge(NamedTuple):
    line: LoopModel[Floats, float]
    tie: int

    def gets_right(self, w: Floats, x: Floats, y: int) -> bool:
        return is_right(self.line.score(w, x), y, self.tie)


def _count_wrong(
    judge: Judge,
    points: Floats,
    labels: Labels,
    stack: Floats,
    to_beat: int,
    counts: Rows,
    wrong: Mask,
) -> None:
    """Fill in the `counts` for each of the stack, and which points the last gets `wrong`.

    With `to_beat` of 0 or more, a count stops early once it can't be the lowest so far.
    """
    for k in range(len(stack)):
        w, count = stack[k], 0
        for first in range(0, len(labels), _STRIP):
            if 0 <= to_beat <= count:
                break
            last = first + _STRIP
            strip, strip_labels, marks = points[first:last], labels[first:last], wrong[first:last]
            for row in range(len(strip_labels)):
                mistake = not judge.gets_right(w, strip[row], strip_labels[row])
                marks[row] = mistake
                count += mistake
        counts[k] = count
        to_beat = min(to_beat, count)
