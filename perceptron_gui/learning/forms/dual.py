"""The dual form: a weight αᵢ for each row, and a kernel between the rows."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Mask, Rows
from perceptron_gui.learning.exact import whole
from perceptron_gui.learning.exact.whole_kernel import whole_kernel
from perceptron_gui.learning.forms.form import CHUNK_CELLS, Form, PointSet
from perceptron_gui.learning.forms.one_line import OneLine
from perceptron_gui.learning.models.kernel_sum import KernelSum, TalliedLine
from perceptron_gui.learning.models.kernels import Kernel, Polynomial
from perceptron_gui.learning.progress import chunks
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.speed.running_sums import DOUBT, SUMS, TOTAL, RunningSums

_FEW_PAIRS = 20_000  # so few kernel values are worked out to the last digit
_KERNEL_WORK = 6  # of one value, beside that for each feature


@dataclass(frozen=True, eq=False)
class LinearDual(OneLine):
    """The ordinary run, with each row's α noted. `inputs` are all the dataset's raw rows."""

    inputs: Floats

    def model(self) -> TalliedLine:
        return TalliedLine(super().model(), self.inputs)

    def model_inputs(self, rows: PointSet) -> Rows:
        return rows.indices

    def signed_alphas(self, weights: Floats) -> Floats:
        return weights[..., self.feature_count + 1 :]

    def start(self, signed_alphas: Floats, bias: float) -> Floats:
        """Both are in the rate's unit."""
        line = [
            *signed_alphas @ self.inputs,
            bias * self.numbers.number(self.numbers.feature_scale),
        ]
        return self.numbers.array(np.array([*line, *signed_alphas], self.inputs.dtype))


@dataclass(frozen=True, eq=False)
class KernelDual(Form):
    """`kernel` is in the units trained on. `points` are all the dataset's rows, as in the file."""

    kernel: Kernel
    points: Floats
    inputs: Floats

    @property
    def score_scale(self) -> int:
        return self.numbers.weight_scale * self._raw_kernel()[1]

    @property
    def most_visit_work(self) -> int:
        return len(self.points) * (self.feature_count + _KERNEL_WORK)

    def model(self) -> RunningSums:
        rounding = self.numbers.number(self._rounding())
        return RunningSums(self._dual(), self.arithmetic.margin, rounding)

    def model_inputs(self, rows: PointSet) -> Rows:
        return rows.indices

    def lines(self, weights: Floats) -> None:
        return None

    def signed_alphas(self, weights: Floats) -> Floats:
        return weights[..., : len(self.points)]

    def bias(self, weights: Floats) -> Floats:
        return weights[..., len(self.points) : len(self.points) + 1]

    def start(self, signed_alphas: Floats, bias: float) -> Floats:
        rows = len(self.points)
        weights = np.zeros(2 * rows + SUMS, self.inputs.dtype)
        weights[:rows], weights[rows] = signed_alphas, bias
        total = weights[rows + TOTAL] = np.abs(signed_alphas).sum()
        weights[rows + DOUBT] = self.numbers.number(self._rounding()) * 2 * rows * total
        kernel = self._raw_kernel()[0]
        weights[rows + SUMS :] = kernel_sums(kernel, self.inputs, signed_alphas, self.inputs)
        return self.numbers.array(weights)

    def scores(self, weights: Floats, divisor: float, points: Floats) -> Floats:
        units, rows = self.numbers, len(self.points)
        if not units.exact:
            return self._by_definition(weights, units.encode(points)) / divisor + 0.0
        *_, bias = trained = whole.divided(weights[: rows + 1], divisor * units.weight_scale)
        with np.errstate(all="ignore"):
            scores = kernel_sums(self.kernel, self.points, trained[:-1], points) + bias
        near = whole.is_short(points).all(axis=1)
        if len(points) * np.count_nonzero(trained) > _FEW_PAIRS:
            size = max(whole.largest(points), whole.largest(self.points))
            sizes = np.abs(trained).sum() * max(self.kernel.largest(self.feature_count, size), 1)
            near &= ~(np.abs(scores) > sizes * self._relative_rounding() * rows)
        scores[near] = self._exact_scores(weights, divisor, points[near])
        return scores

    def true_scores(self, rows: PointSet, weights: Floats, row: int) -> Floats:
        number = int(rows.indices[row])
        if not self.numbers.exact:
            return self._by_definition(weights, self.inputs[[number]])
        count = len(self.points)
        kernel_sum, bias = whole.integers(weights[[count + SUMS + number, count]])
        return np.array([kernel_sum + bias * self._raw_kernel()[1]], object)

    def float_scores(self, rows: PointSet, stack: Floats) -> Floats:
        return self._running_scores(rows, self.numbers.floats(stack), float(self._raw_kernel()[1]))

    def wrong(self, rows: PointSet, stack: Floats) -> Mask:
        unit, count = self._raw_kernel()[1], len(self.points)
        size = whole.largest(stack[:, count + SUMS :]) + whole.largest(stack[:, count]) * unit
        if self.numbers.exact and (size >= whole.FLOAT_LIMIT or self.numbers.denominator > 1):
            scores = self._running_scores(rows, whole.integers(stack), unit)
            return self.wrong_by(scores, rows.labels)
        scores = self.float_scores(rows, stack)
        near = np.abs(scores) < stack[:, count + DOUBT, None].astype(np.float64)
        for which in np.flatnonzero(near.any(axis=1)):
            scores[which, near[which]] = self._by_definition(stack[which], rows.inputs[near[which]])
        return self.wrong_by(scores, rows.labels)

    def _running_scores(self, rows: PointSet, stack: Floats, constant: float) -> Floats:
        return stack[:, len(self.points) + SUMS + rows.indices] + self.bias(stack) * constant

    def _dual(self) -> KernelSum:
        kernel, unit = self._raw_kernel()
        moves = self.bias_moves and self.numbers.bias
        return KernelSum(kernel, self.numbers.array(self.inputs), self.numbers.number(unit), moves)

    def _by_definition(self, weights: Floats, inputs: Floats) -> Floats:
        scores, array = np.empty(len(inputs)), self.numbers.array
        compiling.call(_score_points, self._dual(), array(weights), array(inputs), scores)
        return scores

    def _exact_scores(self, weights: Floats, divisor: float, points: Floats) -> Floats:
        assert isinstance(self.kernel, Polynomial)
        places = max(whole.decimal_places(points) or 0, self.numbers.places)
        kernel, unit = whole_kernel(self.kernel, places)
        support = np.flatnonzero(self.signed_alphas(weights))
        us, vs = (whole.made_integers(each, places) for each in (self.points[support], points))
        sums = kernel_sums(kernel, us, whole.integers(weights[support]), vs)
        raw = sums + whole.integers(self.bias(weights)) * unit
        return whole.divided(raw, divisor * self.numbers.weight_scale * unit)

    def _raw_kernel(self) -> tuple[Kernel, int]:
        """The kernel for raw rows, and the unit of its values."""
        if not (self.numbers.exact and isinstance(self.kernel, Polynomial)):
            return self.kernel, 1
        (gamma, coef0, degree), unit = whole_kernel(self.kernel, self.numbers.places)
        return Polynomial(self.numbers.number(gamma), self.numbers.number(coef0), degree), unit

    def _rounding(self) -> float:
        if self.numbers.exact:
            return 0.0
        largest = self.kernel.largest(self.feature_count, whole.largest(self.inputs))
        return self._relative_rounding() * min(max(largest, 1.0), 1e300)

    def _relative_rounding(self) -> float:
        degree = self.kernel.degree if isinstance(self.kernel, Polynomial) else 1
        return (self.feature_count + 4) * degree * whole.EPSILON


def kernel_sums(kernel: Kernel, rows: Floats, signed_alphas: Floats, points: Floats) -> Floats:
    """Σ αᵢ·yᵢ·K(xᵢ, x) for each of the points, summed in any order."""
    support = np.flatnonzero(signed_alphas)
    rows, signed_alphas = rows[support], signed_alphas[support]
    sums = np.zeros(len(points), points.dtype)
    if len(support):
        with np.errstate(all="ignore"):
            for part in chunks(len(points), CHUNK_CELLS // len(support) + 1):
                sums[part] = signed_alphas @ kernel.table(rows, points[part])
    return sums


def _score_points(dual: KernelSum, w: Floats, points: Floats, scores: Floats) -> None:
    for row in range(len(points)):
        scores[row] = dual.score_point(w, points[row])
