"""The dual form: z = Σ αᵢ·yᵢ·K(xᵢ, x) + b. A mistake on point i makes its αᵢ grow."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Mask, Rows
from perceptron_gui.learning.fixed_point import (
    EPSILON,
    FLOAT_LIMIT,
    ROUNDING_LIMIT,
    NumberFormat,
    decimal_places,
    divided,
    integers,
    is_short,
    largest,
    made_integers,
)
from perceptron_gui.learning.models.kernel_functions import (
    Gaussian,
    Kernel,
    Polynomial,
    kernel_of,
    whole_kernel,
)
from perceptron_gui.learning.models.linear import LinearModel
from perceptron_gui.learning.models.model import (
    CHUNK_CELLS,
    FeatureGrid,
    LoopModel,
    Model,
    Parameter,
    PointSet,
    UnitLayer,
)
from perceptron_gui.learning.models.number_choice import (
    LARGEST_SUM,
    Bounds,
    RunNumbers,
    StartWeights,
    exact_numbers,
    most_growth,
)
from perceptron_gui.learning.models.setup import Setup, WarmStart
from perceptron_gui.learning.progress import chunks
from perceptron_gui.learning.speed import compiling

_KERNEL_FORMULAS = {"linear": "u·v", "poly": "(γ·u·v + c)^d", "rbf": "exp(−γ‖u − v‖²)"}
_FEW_PAIRS = 20_000  # so few kernel values are worked out to the last digit
_KERNEL_WORK = 6  # of one value, beside that for each feature
_FAR_HEIGHT = 100.0  # where Gaussians have died away, a height near 0 would leave a stepped edge
# After the αs and the bias come Σ α, the error bound of a running sum, and the running sums.
_TOTAL, _ERROR, _SUMS = 1, 2, 3


class KernelSum(NamedTuple):
    """`w` holds αᵢ·yᵢ for each of the points, and then the bias. x is a point's index."""

    kernel: Kernel
    points: Floats
    constant: float  # the input that the bias multiplies
    bias_moves: bool

    def score_point(self, w: Floats, x: Floats) -> float:
        z = 0 * self.constant
        for i in range(len(self.points)):
            if w[i] != 0:
                z += w[i] * self.kernel.between(self.points[i], x)
        return z + w[len(self.points)] * self.constant

    def score(self, w: Floats, x: int) -> float:
        return self.score_point(w, self.points[x])

    def update(self, w: Floats, rate: float, g: float, x: int) -> bool:
        if g == 0:
            return False
        w[x] += rate * g
        if self.bias_moves:
            w[len(self.points)] += rate * g
        return True


class RunningSums(NamedTuple):
    """Stands in for `KernelSum`. It keeps every point's sum up to date, so a visit is quick.

    Those sums round differently from the definition's. So they decide only where they are clear of
    their error bound, and the definition decides the rest.
    """

    dual: KernelSum
    margin: float
    rounding: float  # of one kernel value, at most; 0 in an exact run

    def score(self, w: Floats, x: int) -> float:
        count = len(self.dual.points)
        z = w[count + _SUMS + x] + w[count] * self.dual.constant
        error = w[count + _ERROR]
        if abs(z) < error or abs(abs(z) - self.margin) < error:
            return self.dual.score(w, x)
        return z

    def update(self, w: Floats, rate: float, g: float, x: int) -> bool:
        if not self.dual.update(w, rate, g, x):
            return False
        points, gain = self.dual.points, rate * g
        count = len(points)
        for i in range(count):
            w[count + _SUMS + i] += gain * self.dual.kernel.between(points[x], points[i])
        w[count + _TOTAL] += abs(gain)
        w[count + _ERROR] += self.rounding * (w[count + _TOTAL] + count * abs(gain))
        return True


class DualModel(Model):
    """What all kernels share. A run starts from each point's αᵢ·yᵢ, and then the bias."""

    name = "kernel"
    update_formula = "α ← α + {size} for that point"
    is_dual = True

    def __init__(self, setup: Setup) -> None:
        self.kernel, self._count = kernel_of(setup.settings), len(setup.points)
        self.points = setup.points.copy()  # a fitted model goes on using them
        super().__init__(setup)
        self.inputs = self.numbers.encode(self.points)

    def initial_weights(self) -> Floats:
        return np.zeros(self._count + 1)

    def layers(self, w: Floats, x: Floats | None) -> list[UnitLayer]:
        """Points whose α is 0 add nothing, and are left out."""
        alphas = self.signed_alphas(w)
        support = np.flatnonzero(alphas)
        inputs = None
        if x is not None:
            points = self.numbers.as_trained(self.points[support])
            inputs = self.kernel.table(points, x[None])[:, 0]
        layer = UnitLayer(
            formula="Σ αᵢ·yᵢ·K(xᵢ, x)",
            weights=alphas[None, support],
            biases=self.parameters(w)[-1].values,
            input_name=lambda place: f"K(point\u00a0{support[place] + 1:,})",
            inputs=inputs,
            note="K is the kernel between this point and a training point, "
            "and its weight is that point’s α × label.",
        )
        return [layer]

    @property
    def definitions(self) -> list[str]:
        return [f"K(u, v) = {_KERNEL_FORMULAS[self.settings.kernel]}"]

    def loop_inputs(self, points: PointSet) -> Rows:
        return points.indices

    def warm_start_from(self, fixed_point: Floats) -> WarmStart:
        numbers = self.numbers
        to_values = numbers.fractions if numbers.denominator > 1 else divided
        alphas = to_values(self.signed_alphas(fixed_point), numbers.rate_scale)
        bias = to_values(self.parameters(fixed_point)[-1].values, numbers.weight_scale)
        return WarmStart(np.append(np.abs(alphas), bias), None, dual=True)

    def _first_weights(self) -> StartWeights:
        alphas = super()._first_weights().weights
        return StartWeights(alphas * np.append(self.setup.labels, 1), None)


class TalliedLine(NamedTuple):
    """`w` holds a line's weights and bias, and then αᵢ·yᵢ for each of the points."""

    line: LoopModel[Floats, float]
    points: Floats

    def score(self, w: Floats, x: int) -> float:
        return self.line.score(w, self.points[x])

    def update(self, w: Floats, rate: float, g: float, x: int) -> bool:
        point = self.points[x]
        w[len(point) + 1 + x] += rate * g
        return self.line.update(w, rate, g, point)


class DualLinearModel(DualModel, LinearModel):
    """With K(u, v) = u·v the sum is a line, w = Σ αᵢ·yᵢ·xᵢ. So it trains that, and notes each α."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        alphas, bias = self.start[:-1], self.start[-1]
        line = [*alphas @ self.inputs, bias * self.numbers.number(self.numbers.feature_scale)]
        self.start = self.numbers.array(np.array([*line, *alphas], self.inputs.dtype))

    @classmethod
    def is_chosen(cls, setup: Setup) -> bool:
        return setup.settings.kernel == "linear"

    def for_loop(self) -> TalliedLine:
        return TalliedLine(LinearModel.for_loop(self), self.inputs)

    def parameters(self, w: Floats) -> list[Parameter]:
        alphas = Parameter("α", np.abs(self.signed_alphas(w)), "per point")
        return [alphas, *LinearModel.parameters(self, w)]

    def signed_alphas(self, w: Floats) -> Floats:
        return w[..., self.feature_count + 1 :]

    def decode(self, fixed_point: Floats, divisor: float) -> Floats:
        line = super().decode(self.hyperplanes(fixed_point), divisor)
        alphas = divided(self.signed_alphas(fixed_point), divisor * self.numbers.rate_scale)
        return np.concatenate([line, alphas], axis=-1)

    def _start_length(self, numbers: NumberFormat, start: Floats, longest_input: float) -> float:
        return float(np.abs(start).sum()) * numbers.rate_scale * longest_input


class KernelModel(DualModel):
    """A polynomial or Gaussian kernel, whose decision boundary can curve."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        count, alphas = self._count, self.start[:-1]
        start = np.zeros(2 * count + _SUMS, self.inputs.dtype)
        start[: count + 1] = self.start
        total = start[count + _TOTAL] = np.abs(alphas).sum()
        start[count + _ERROR] = self.numbers.number(self._rounding) * 2 * count * total
        start[count + _SUMS :] = _kernel_sums(self._loop_kernel, self.inputs, alphas, self.inputs)
        self.start = self.numbers.array(start)

    @classmethod
    def is_chosen(cls, setup: Setup) -> bool:
        return setup.settings.kernel in ("poly", "rbf")

    def for_loop(self) -> RunningSums:
        rounding = self.numbers.number(self._rounding)
        return RunningSums(self._kernel_sum(), self.run_numbers.margin, rounding)

    def parameters(self, w: Floats) -> list[Parameter]:
        alphas = Parameter("α", np.abs(self.signed_alphas(w)), "per point")
        return [alphas, Parameter("b", self._bias(w), "bias")]

    def signed_alphas(self, w: Floats) -> Floats:
        return w[..., : self._count]

    # Scores for new points.

    def scores(self, fixed_point: Floats, divisor: float, points: Floats) -> Floats:
        if not self.numbers.exact:
            return self._by_definition(fixed_point, self.numbers.encode(points)) / divisor + 0.0
        w, own = self.decode(fixed_point, divisor), self.points
        with np.errstate(all="ignore"):
            scores = _kernel_sums(self.kernel, own, w[:-1], points) + w[-1]
        near = is_short(points).all(axis=1)
        if len(points) * np.count_nonzero(w) > _FEW_PAIRS:
            most = self.kernel.largest(self.feature_count, max(largest(points), largest(own)))
            error = np.abs(w).sum() * max(most, 1) * self._relative_rounding * self._count
            near &= ~(np.abs(scores) > error)
        scores[near] = self._exact_scores(fixed_point, divisor, points[near])
        return scores

    def scores_on_grid(self, w: Floats, grid: FeatureGrid) -> Floats:
        """Far quicker than scoring each point: both kernels have a factor for x and one for y."""
        with np.errstate(all="ignore"):
            return self.kernel.sums(*self._on_grid(w, grid)) + w[-1]

    def heights_on_grid(self, w: Floats, level: float, grid: FeatureGrid) -> Floats:
        size = max(largest(w[:-1]), abs(w[-1] - level)) or 1.0  # so that no sum overflows
        w = np.append(w[:-1], w[-1] - level) / size
        if not isinstance(self.kernel, Gaussian):
            return self.scores_on_grid(w, grid)
        with np.errstate(all="ignore"):
            heights = self.kernel.log_ratios(w[-1], *self._on_grid(w, grid))
        if not w[-1]:
            heights[heights == 0] = -_FAR_HEIGHT if self.tie < 0 else _FAR_HEIGHT
        return heights

    def _on_grid(self, w: Floats, grid: FeatureGrid) -> tuple[Floats, ...]:
        """The support points, their αᵢ·yᵢ and the grid, in the units trained on."""
        support, columns = np.flatnonzero(w[:-1]), grid.columns
        points, held, shown = self.points[support], grid.held, [grid.x, grid.y]
        if scaler := self.numbers.scaler:
            points, held = scaler.apply(points), scaler.apply(held)
            for axis, column in enumerate(columns):
                shown[axis] = (shown[axis] - scaler.offset[column]) / scaler.divisor[column]
        if len(columns) == 1:  # a second feature that is always 0 changes no kernel
            points, shown[1] = np.pad(points, ((0, 0), (0, 1))), np.zeros(len(grid.y))
        else:
            points = np.column_stack([points[:, columns], np.delete(points, columns, axis=1)])
        return points, w[support], *shown, np.delete(held, columns)

    def _by_definition(self, fixed_point: Floats, inputs: Floats) -> Floats:
        scores, array = np.empty(len(inputs)), self.numbers.array
        compiling.call(_score_points, self._kernel_sum(), array(fixed_point), array(inputs), scores)
        return scores

    def _exact_scores(self, fixed_point: Floats, divisor: float, points: Floats) -> Floats:
        assert isinstance(self.kernel, Polynomial)
        places = max(decimal_places(points) or 0, self.numbers.places)
        kernel, scale = whole_kernel(self.kernel, places)
        support = np.flatnonzero(self.signed_alphas(fixed_point))
        us, vs = (made_integers(each, places) for each in (self.points[support], points))
        sums = _kernel_sums(kernel, us, integers(fixed_point[support]), vs)
        scores = sums + integers(self._bias(fixed_point)) * scale
        return divided(scores, divisor * self.numbers.weight_scale * scale)

    # Scores and counts for the run's own points.

    def visit_scores(self, points: PointSet, stack: Floats, rows: Rows) -> Floats:
        indices = points.indices[rows]
        if not self.numbers.exact:
            pairs = zip(stack, self.inputs[indices], strict=True)
            return np.array([self._by_definition(w, x[None])[0] for w, x in pairs])
        sums = stack[np.arange(len(rows)), self._count + _SUMS + indices]
        return integers(sums) + integers(stack[:, self._count]) * self._kernel_scale

    def float_scores(self, points: PointSet, stack: Floats) -> Floats:
        return self._running_scores(points, self.numbers.floats(stack), float(self._kernel_scale))

    def wrong(self, points: PointSet, stack: Floats) -> Mask:
        scale, count = self._kernel_scale, self._count
        size = largest(stack[:, count + _SUMS :]) + largest(stack[:, count]) * scale
        if self.numbers.exact and (size >= FLOAT_LIMIT or self.numbers.denominator > 1):
            scores = self._running_scores(points, integers(stack), scale)
            return self.wrong_by(scores, points.labels)
        scores = self.float_scores(points, stack)
        near = np.abs(scores) < stack[:, count + _ERROR, None].astype(np.float64)
        for which in np.flatnonzero(near.any(axis=1)):
            inputs = points.inputs[near[which]]
            scores[which, near[which]] = self._by_definition(stack[which], inputs)
        return self.wrong_by(scores, points.labels)

    def _running_scores(self, points: PointSet, stack: Floats, constant: float) -> Floats:
        return stack[:, self._count + _SUMS + points.indices] + self._bias(stack) * constant

    # The loop's numbers.

    @property
    def score_scale(self) -> int:
        return self.numbers.weight_scale * self._kernel_scale

    @property
    def visit_work(self) -> int:
        return self.feature_count + 1

    @property
    def update_work(self) -> int:
        return self._count * (self.feature_count + _KERNEL_WORK)

    def decode(self, fixed_point: Floats, divisor: float) -> Floats:
        return super().decode(fixed_point[..., : self._count + 1], divisor)

    def _bias(self, w: Floats) -> Floats:
        return w[..., self._count : self._count + 1]

    def _kernel_sum(self) -> KernelSum:
        constant = self.numbers.number(self._kernel_scale)
        inputs = self.numbers.array(self.inputs)  # read-only again, after unpickling
        return KernelSum(self._loop_kernel, inputs, constant, self.settings.moves_bias)

    @cached_property
    def _loop_kernel(self) -> Kernel:
        """The kernel for fixed-point inputs."""
        if not (self.numbers.exact and isinstance(self.kernel, Polynomial)):
            return self.kernel
        gamma, coef0, degree = whole_kernel(self.kernel, self.numbers.places)[0]
        return Polynomial(self.numbers.number(gamma), self.numbers.number(coef0), degree)

    @cached_property
    def _kernel_scale(self) -> int:
        """Its values are the true ones times this."""
        if self.numbers.exact and isinstance(self.kernel, Polynomial):
            return whole_kernel(self.kernel, self.numbers.places)[1]
        return 1

    @cached_property
    def _rounding(self) -> float:
        """Of one kernel value, at most."""
        if self.numbers.exact:
            return 0.0
        most = self.kernel.largest(self.feature_count, largest(self.inputs))
        return self._relative_rounding * min(max(most, 1.0), 1e300)

    @property
    def _relative_rounding(self) -> float:
        degree = self.kernel.degree if isinstance(self.kernel, Polynomial) else 1
        return (self.feature_count + 4) * degree * EPSILON

    def _exact_numbers(self, start: StartWeights) -> RunNumbers | None:
        if isinstance(self.kernel, Gaussian) or decimal_places(self.kernel) is None:
            return None
        return exact_numbers(self.setup, start, self._bounds, adds_points=False, dual=True)

    def _bounds(self, numbers: NumberFormat, start: Floats, largest_input: float) -> Bounds:
        """One bound serves the αs and the scores."""
        assert isinstance(self.kernel, Polynomial)
        setup = self.setup
        (gamma, coef0, degree), scale = whole_kernel(self.kernel, numbers.places)
        score_scale = numbers.weight_scale * scale
        if score_scale > LARGEST_SUM:
            return Bounds(math.inf, math.inf, score_scale, fit_floats=False)
        kernel = Polynomial(float(gamma), float(coef0), degree)
        most = kernel.largest(self.feature_count, largest_input) + scale
        rate, margin = setup.rate * numbers.rate_scale, self.settings.margin * score_scale
        first = float(np.abs(start).sum()) * numbers.rate_scale * most
        all_steps = 2 * rate * setup.most_visits
        if coef0 < 0:  # then it is no dot product in any space, and the proof fails
            size = first + margin + all_steps * most
        else:
            grown = most_growth(setup, rate, math.sqrt(most), margin + first) * math.sqrt(most)
            size = first + margin + all_steps + grown
        fit = size < ROUNDING_LIMIT and largest_input < ROUNDING_LIMIT
        return Bounds(size, size, score_scale, fit)


def _kernel_sums(kernel: Kernel, support: Floats, signed_alphas: Floats, points: Floats) -> Floats:
    """Σ αᵢ·yᵢ·K(xᵢ, x) for each of the points, summed in any order."""
    used = np.flatnonzero(signed_alphas)
    support, signed_alphas = support[used], signed_alphas[used]
    sums = np.zeros(len(points), points.dtype)
    if len(used):
        with np.errstate(all="ignore"):
            for part in chunks(len(points), CHUNK_CELLS // len(used) + 1):
                sums[part] = signed_alphas @ kernel.table(support, points[part])
    return sums


def _score_points(dual: KernelSum, w: Floats, points: Floats, scores: Floats) -> None:
    for row in range(len(points)):
        scores[row] = dual.score_point(w, points[row])
