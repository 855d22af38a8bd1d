"""Weights as the rest of the program sees them: in the file's units, and able to score a point."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.exact.whole import divided, integers
from perceptron_gui.learning.forms.form import Form


@dataclass(frozen=True, eq=False)
class Classifier:
    """Weights, or a stack of them, as `fixed_point` / `divisor`.

    A mean is kept as its sum and its count, so that a score of exactly 0 stays exactly 0.
    """

    form: Form
    fixed_point: Floats
    divisor: float = 1

    @cached_property
    def trained(self) -> Floats:
        """In the units being trained on, bias last; with many classes, a row for each.

        A curved kernel has none: ask `Problem.has_weights` first.
        """
        lines = self.form.lines(self.fixed_point)
        assert lines is not None
        return divided(lines, self.divisor * self.form.numbers.weight_scale)

    @cached_property
    def weights(self) -> Floats:
        """As `trained`, in the file's own units."""
        scaler = self.form.numbers.scaler
        with np.errstate(all="ignore"):
            return scaler.weights_in_file_units(self.trained) if scaler else self.trained

    @cached_property
    def signed_alphas(self) -> Floats:
        """In dual form: αᵢ·yᵢ for each row of the dataset. Those of test rows are 0."""
        fixed_point = self.form.signed_alphas(self.fixed_point)
        assert fixed_point is not None
        return divided(fixed_point, self.divisor * self.form.numbers.rate_scale)

    @property
    def alphas(self) -> Floats:
        return np.abs(self.signed_alphas)

    @property
    def bias(self) -> float:
        """For two classes, in the units being trained on. Every form has one."""
        return divided(
            self.form.bias(self.fixed_point), self.divisor * self.form.numbers.weight_scale
        ).item()

    def as_fractions(self) -> Floats:
        """An exact run's weights, or in dual form its αs and then the bias, as `Fraction`s."""
        form, numbers = self.form, self.form.numbers
        weight = Fraction(1, int(self.divisor) * numbers.weight_scale)
        alphas = form.signed_alphas(self.fixed_point)
        if alphas is None:
            return integers(self.fixed_point) * weight  # type: ignore[operator]
        alpha = Fraction(1, int(self.divisor) * numbers.rate_scale)
        bias = integers(form.bias(self.fixed_point))
        return np.append(abs(integers(alphas)) * alpha, bias * weight)  # type: ignore[operator]

    @property
    def float_scale(self) -> float:
        """What `PointSet.float_scores` are to be divided by."""
        return self.divisor * self.form.float_scale

    def scores(self, points: Floats) -> Floats:
        """For any points, given in the file's units; with many classes, a column for each.

        In an exact run, each point of up to six decimal places is scored exactly.
        """
        return self.form.scores(self.fixed_point, self.divisor, points)

    def classes(self, points: Floats) -> Labels:
        return self.form.predict(self.fixed_point, self.divisor, points)


def slope_length(weights: Floats) -> float:
    """The length of w without the bias. No square is taken, so none can overflow."""
    return float(np.hypot.reduce(np.abs(weights[:-1])))
