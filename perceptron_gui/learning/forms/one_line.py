"""The ordinary form: one line for two classes."""

from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows, frozen
from perceptron_gui.learning.data.preprocessing import largest_feature
from perceptron_gui.learning.exact.checked_line import MOST_DOUBT, CheckedLine, doubt_of
from perceptron_gui.learning.exact.number_format import NumberKind
from perceptron_gui.learning.exact.whole import (
    EPSILON,
    decimal_places,
    divided,
    integers,
    is_short,
    largest,
)
from perceptron_gui.learning.forms.counting import Judge, TwoClasses, count_mistakes, scores_of
from perceptron_gui.learning.forms.form import Form, PointSet
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.models.model import AnyModel
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.speed.quick_lines import WIDE, LineOfTwo, WideLine

FEW_POINTS = 200  # so few are scored to the last digit, even where that takes Python's integers


@dataclass(frozen=True, eq=False)
class OneLine(Form):
    def model(self) -> AnyModel:
        arithmetic = self.arithmetic
        doubt = doubt_of(self.feature_count, arithmetic.largest_weight, arithmetic.largest_input)
        if self.numbers.kind is NumberKind.WHOLE_FLOATS and doubt:
            return CheckedLine(self._plain_line(), doubt + arithmetic.margin)
        if LEARNERS[self.settings.learner].is_perceptron:
            return self._line_for_signs()
        return self._plain_line()

    def lines(self, weights: Floats) -> Floats:
        return weights[..., : self.feature_count + 1]

    def scores(self, weights: Floats, divisor: float, points: Floats) -> Floats:
        lines = self.lines(weights)
        if not self.numbers.exact:
            return self._scores(lines, divisor, points, NumberKind.FLOATS, 0)
        if (places := decimal_places(points)) is not None:
            return self._exact_scores(lines, divisor, points, places)
        scores = self._scores(lines, divisor, points, NumberKind.FLOATS, 0)
        short = is_short(points).all(axis=1)
        scores[short] = self.scores(weights, divisor, points[short])
        return scores

    def predict(self, weights: Floats, divisor: float, points: Floats) -> Labels:
        """A matrix product is far quicker, and decides wherever it is clear of its rounding."""
        if len(points) <= FEW_POINTS:
            return super().predict(weights, divisor, points)
        units = replace(self.numbers, kind=NumberKind.FLOATS, places=0)
        lines, rows = units.floats(self.lines(weights)), units.encode(points)
        with np.errstate(all="ignore"):
            scores = rows @ lines[..., :-1].T
            scores += lines[..., -1] * units.constant
            flat = rows.reshape(-1)  # no row is longer than all of them together
            size = np.hypot.reduce(lines, axis=None) * np.sqrt(flat @ flat + 1)
            clear = self._clearance(scores) > 4 * (self.feature_count + 8) * EPSILON * size + 1e-300
        classes = self.classes(scores)
        if not clear.all():
            classes[~clear] = super().predict(weights, divisor, points[~clear])
        return classes

    def true_scores(self, rows: PointSet, weights: Floats, row: int) -> Floats:
        lines, x, constant = self.lines(weights), rows.inputs[row], self.numbers.constant
        if self.numbers.exact:
            lines, x, constant = integers(lines), integers(x), int(constant)
        each = lines.reshape(-1, self.feature_count + 1)
        return np.array([Line(constant).score(w, x) for w in each], lines.dtype)

    def float_scores(self, rows: PointSet, stack: Floats) -> Floats:
        lines = self.numbers.floats(self.lines(stack))
        return self._by_row(scores_of(rows.points, lines, float(self.numbers.constant)))

    def quick_scores(self, rows: PointSet, stack: Floats) -> Floats:
        lines = self.numbers.floats(self.lines(stack))
        # A product for each of the stack. In one for all, its height would change the last digits.
        slopes = lines[..., :-1].reshape(len(stack), -1, self.feature_count)
        scores = (slopes @ rows.points.T).reshape(*lines.shape[:-1], len(rows))
        scores += lines[..., -1:] * float(self.numbers.constant)
        return self._by_row(scores)

    def wrong(self, rows: PointSet, stack: Floats) -> Mask:
        scores = self.float_scores(rows, stack)
        wrong = self.wrong_by(scores, rows.labels)
        if doubt := self._doubt(self.lines(stack), self.arithmetic.largest_input):
            which, near = np.nonzero(np.abs(scores) < doubt)
            w, x = integers(self.lines(stack)[which]), integers(rows.inputs[near])
            exact = np.asarray(Line(int(self.numbers.constant)).score(w.T, x.T))
            wrong[which, near] = self.wrong_by(exact, rows.labels[near])
        return wrong

    def tally(self, rows: PointSet, stack: Floats, to_beat: int) -> tuple[Rows, Mask]:
        in_floats = object not in (stack.dtype, rows.inputs.dtype)
        largest_input = self.arithmetic.largest_input
        judge = self._judge(self._doubt(self.lines(stack), largest_input)) if in_floats else None
        if judge is None or not compiling.is_in_use(count_mistakes, judge):
            return super().tally(rows, stack, to_beat)  # numpy is far quicker than the plain loop
        counts, wrong = np.empty(len(stack), np.int64), np.empty(len(rows), bool)
        given = rows.inputs, rows.labels, frozen(stack, np.float64)
        compiling.call(count_mistakes, judge, *given, to_beat, counts, wrong)
        return counts, wrong

    def _judge(self, doubt: float) -> Judge | None:
        """None where only numpy can count exactly."""
        if not doubt:
            return TwoClasses(self._line_for_signs(), self.tie)
        if doubt < MOST_DOUBT:
            return TwoClasses(CheckedLine(self._plain_line(), doubt), self.tie)
        return None

    def _plain_line(self) -> Line:
        kind = LineOfTwo if self.feature_count == 2 else Line
        return kind(self.numbers.constant, self.bias_moves)

    def _line_for_signs(self) -> Line | WideLine:
        """For scores that are only compared with 0 and the margin, or that can't round."""
        if self.feature_count >= WIDE and self.numbers.compiles:
            return WideLine(self._plain_line(), self.arithmetic.margin)
        return self._plain_line()

    def _doubt(self, lines: Floats, largest_input: float) -> float:
        """How far rounding can move an exact run's float scores under these weights."""
        if not self.numbers.exact:
            return 0.0
        if self.numbers.denominator == 1:
            return doubt_of(self.feature_count, largest(lines), largest_input)
        # Fractions are rounded as they become floats, however small they are.
        largest_sum = (self.feature_count + 1) * largest(self.numbers.floats(lines)) * largest_input
        return (self.feature_count + 3) * EPSILON * largest_sum + 1e-300

    def _by_row(self, scores: Floats) -> Floats:
        """From the order of `scores_of` to that which callers get."""
        return scores

    def _clearance(self, scores: Floats) -> Floats:
        """How far each point's score is from naming another class."""
        return np.abs(scores)

    def _exact_scores(self, lines: Floats, divisor: float, points: Floats, places: int) -> Floats:
        units = replace(self.numbers, places=places)
        size = largest_feature(points, units.lift) * units.feature_scale
        doubt = self._doubt(lines, size)
        if doubt and len(points) <= FEW_POINTS:
            return self._scores(lines, divisor, points, NumberKind.INTEGERS, places)
        scores = self._scores(lines, divisor, points, NumberKind.WHOLE_FLOATS, places)
        if doubt:  # the others name the right class, and have nearly all their digits
            unit = divisor * 10**units.weight_places * units.feature_scale
            near = ~(self._clearance(scores) > 4 * doubt / unit)
            scores[near] = self._scores(lines, divisor, points[near], NumberKind.INTEGERS, places)
        return scores

    def _scores(
        self, lines: Floats, divisor: float, points: Floats, numbers: NumberKind, places: int
    ) -> Floats:
        units = replace(self.numbers, kind=numbers, places=places)
        unit = divisor * units.weight_scale * units.feature_scale
        if numbers is NumberKind.INTEGERS:
            lines = integers(lines)
        elif numbers is NumberKind.FLOATS or len(points) > FEW_POINTS:
            lines, unit = (
                units.floats(lines),
                float(divisor * 10**units.weight_places * units.feature_scale),
            )
        raw = scores_of(units.encode(points), units.array(lines), units.constant)
        return self._by_row(divided(raw, unit))
