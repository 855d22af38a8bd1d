"""A hidden layer between the features and the output, trained by backpropagation.

aⱼ = Wⱼ·x + cⱼ      hⱼ = f(aⱼ)      z = v·h + b
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Mask, Rows, subscripted
from perceptron_gui.learning.data.preprocessing import largest_feature
from perceptron_gui.learning.fixed_point import (
    EPSILON,
    FLOAT_LIMIT,
    ROUNDING_LIMIT,
    NumberFormat,
    NumberKind,
    as_written,
    decimal_places,
    divided,
    integers,
    is_short,
    largest,
)
from perceptron_gui.learning.learners.logistic import probability
from perceptron_gui.learning.learners.sigmoid import sigmoid
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.models.linear import line_scores
from perceptron_gui.learning.models.model import (
    CHUNK_CELLS,
    FeatureGrid,
    Model,
    Parameter,
    PointSet,
    UnitLayer,
)
from perceptron_gui.learning.models.number_choice import (
    Bounds,
    RunNumbers,
    StartWeights,
    error_bound,
    exact_numbers,
    most_growth,
)
from perceptron_gui.learning.models.setup import Setup
from perceptron_gui.learning.progress import chunks

# The compiled loop can't read names, so it gets an activation's number.
_TANH, _SIGMOID, _RELU, _STEP = range(4)
_NUMBERS = {"tanh": _TANH, "sigmoid": _SIGMOID, "relu": _RELU, "step": _STEP}
_RANGES = {_TANH: (-1.0, 1.0), _RELU: (0.0, math.inf)}
_SLOPE_FORMULAS = {
    "tanh": "1 − h²",
    "sigmoid": "h·(1 − h)",
    "relu": "1 if a > 0, else 0",
    "step": "0",
}


def activate(activation: int, a: float) -> float:
    """h = f(a)"""
    if activation == _TANH:
        return math.tanh(a)
    if activation == _SIGMOID:
        return sigmoid(a)
    if activation == _RELU:
        return a if a > 0 else 0.0
    return 1 if a > 0 else 0


def slope(activation: int, h: float) -> float:
    """f′(a), found from h = f(a)."""
    if activation == _TANH:
        return 1 - h * h
    if activation == _SIGMOID:
        return h * (1 - h)
    return 1 if activation == _RELU and h > 0 else 0


class Network(NamedTuple):
    """`w` holds each hidden unit's weights and bias in turn, and then v and b.

    The forward pass leaves `h` and `v` for the backward pass, so that uses the v before the update.
    """

    hidden: Line
    output: Line
    activation: int
    h: Floats
    v: Floats

    def score(self, w: Floats, x: Floats) -> float:
        size = len(x) + 1
        output_weights = w[len(self.h) * size :]
        for j in range(len(self.h)):
            self.h[j] = activate(self.activation, self.hidden.score(w[j * size :], x))
            self.v[j] = output_weights[j]
        return self.output.score(output_weights, self.h)

    def update(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        size = len(x) + 1
        for j in range(len(self.h)):
            delta = g * self.v[j] * slope(self.activation, self.h[j])
            self.hidden.update(w[j * size :], rate, delta, x)
        return self.output.update(w[len(self.h) * size :], rate, g, self.h)


class NetworkModel(Model):
    """With the step activation, only the output learns, and its run can be exact."""

    name = "network"

    def __init__(self, setup: Setup) -> None:
        self.hidden_count = setup.settings.hidden
        self._activation = _NUMBERS[setup.settings.activation]
        self.is_continuous = self._activation != _STEP
        self.hidden_range = _RANGES.get(self._activation, Model.hidden_range)
        self._unit_names = subscripted("h", self.hidden_count)
        self._first_output = self.hidden_count * (setup.feature_count + 1)  # v's place in w
        self.update_formula = "v ← v + {gain}·h"
        if self._activation != _STEP:
            step = "{rate}·δⱼ" if setup.settings.batch == 1 else "{rate}·Σ δⱼ"
            bias = "" if setup.settings.no_bias else f"cⱼ ← cⱼ + {step}, "
            self.update_formula = f"Wⱼ ← Wⱼ + {step}·x, {bias}{self.update_formula}"
        super().__init__(setup)

    @classmethod
    def is_chosen(cls, setup: Setup) -> bool:
        return setup.settings.hidden > 0

    def initial_weights(self) -> Floats:
        settings, count = self.settings, self._first_output + self.hidden_count + 1
        if isinstance(settings.init, tuple):
            return np.array(settings.init)
        if settings.init == "zero":
            return np.zeros(count)
        w = np.random.RandomState(settings.seed).uniform(-1, 1, count).round(2)
        if settings.no_bias:
            self.hidden_hyperplanes(w)[:, -1] = w[-1] = 0
        return w

    def for_loop(self) -> Network:
        h, v = (np.zeros(self.hidden_count, self.start.dtype) for _ in range(2))
        return Network(Line(self.numbers.constant), Line(self._one), self._activation, h, v)

    def parameters(self, w: Floats) -> list[Parameter]:
        lines, parameters = self.hidden_hyperplanes(w), []
        for j, name in enumerate(self._unit_names):
            parameters.append(Parameter("W", lines[..., j, :-1], "weights", name))
            parameters.append(Parameter("c", lines[..., j, -1:], "bias", name))
        v, b = w[..., self._first_output : -1], w[..., -1:]
        return [*parameters, Parameter("v", v), Parameter("b", b, "bias")]

    def layers(self, w: Floats, x: Floats | None) -> list[UnitLayer]:
        lines, names = self.hidden_hyperplanes(w), self._unit_names
        sums = h = slopes = None
        if x is not None:
            sums = self._sums(lines, x)
            h = np.array([activate(self._activation, a) for a in sums.tolist()], np.float64)
            slopes = np.array([slope(self._activation, each) for each in h.tolist()], np.float64)
        hidden = UnitLayer(
            formula="W·x",
            weights=lines[:, :-1],
            biases=lines[:, -1],
            input_name=self.setup.feature_names.__getitem__,
            inputs=x,
            unit_names=names,
            activation=self.settings.activation,
            sums=sums,
            slopes=None if self._activation == _STEP else slopes,
        )
        v = w[None, self._first_output : -1]
        return [hidden, UnitLayer("v·h", v, w[-1:], names.__getitem__, h)]

    @property
    def definitions(self) -> list[str]:
        name = self.settings.activation
        h = f"hⱼ = {name}(Wⱼ·x{'' if self.settings.no_bias else ' + cⱼ'})"
        if self._activation == _STEP:
            return [h]
        return [h, f"δⱼ = g·vⱼ·f′ with f′ = {_SLOPE_FORMULAS[name]}"]

    def hidden_hyperplanes(self, w: Floats) -> Floats:
        shape = *w.shape[:-1], self.hidden_count, self.feature_count + 1
        return w[..., : self._first_output].reshape(shape)

    # Many points at once, with numpy.

    def hidden_outputs(self, fixed_point: Floats, points: Floats) -> Floats:
        numbers, w = self.numbers, fixed_point
        places = decimal_places(points) if numbers.exact else None
        if places is None:
            w, numbers = self.decode(w, 1), NumberFormat(numbers.lift, numbers.scaler, numbers.bias)
            h = self._outputs(w, numbers.encode(points), numbers.constant).T
            if self.numbers.exact and (short := is_short(points).all(axis=1)).any():
                h[short] = self.hidden_outputs(fixed_point, points[short])
            return h
        numbers = replace(numbers, places=places)
        largest_input = largest_feature(points, numbers.lift) * numbers.feature_scale
        if error_bound(self.feature_count, largest(w), largest_input):
            numbers, w = replace(numbers, kind=NumberKind.INTEGERS), integers(w)
        return self._outputs(w, numbers.encode(points), numbers.constant).T.astype(np.float64)

    def scores(self, fixed_point: Floats, divisor: float, points: Floats) -> Floats:
        if not self.numbers.exact:
            return self._own_scores(fixed_point, self.numbers.encode(points)) + 0.0
        output = fixed_point[self._first_output :]
        h = self.hidden_outputs(fixed_point, points).astype(np.int64).astype(output.dtype)
        return divided(line_scores(h, output, self._one), divisor * self.score_scale)

    def scores_on_grid(self, w: Floats, grid: FeatureGrid) -> Floats:
        inputs, one = self.numbers.as_trained(grid.all_points()), float(self._one)
        scores = line_scores(self._outputs(w, inputs, one).T, w[self._first_output :], one)
        return scores.reshape(len(grid.y), len(grid.x))

    def heights_on_grid(self, w: Floats, level: float, grid: FeatureGrid) -> Floats:
        """Steps jump at the hidden lines, so their heights shrink to 0 towards the nearest."""
        heights, lines = super().heights_on_grid(w, level, grid), self.hidden_hyperplanes(w)
        if self.is_continuous:
            return heights
        sums = line_scores(self.numbers.as_trained(grid.all_points()), lines, float(self._one))
        spans = np.ptp(sums, axis=1)
        nearest = np.abs(sums[spans > 0] / spans[spans > 0, None]).min(axis=0, initial=1)
        return np.sign(heights) * np.maximum(nearest, EPSILON).reshape(heights.shape)

    def visit_scores(self, points: PointSet, stack: Floats, rows: Rows) -> Floats:
        network, pairs = self.for_loop(), zip(stack, points.inputs[rows], strict=True)
        with np.errstate(all="ignore"):
            return np.array([network.score(w, x) for w, x in pairs], stack.dtype)

    def float_scores(self, points: PointSet, stack: Floats) -> Floats:
        return self.numbers.floats(np.array([self._own_scores(w, points.inputs) for w in stack]))

    def wrong(self, points: PointSet, stack: Floats) -> Mask:
        scores = np.array([self._own_scores(w, points.inputs) for w in stack])
        return self.wrong_by(scores, points.labels)

    def _own_scores(self, w: Floats, inputs: Floats) -> Floats:
        """Fixed-point scores of fixed-point inputs, each with the sign that the loop gets."""
        output, scores = w[self._first_output :], np.empty(len(inputs), w.dtype)
        for part in chunks(len(inputs), CHUNK_CELLS // self.hidden_count):
            h = self._outputs(w, inputs[part], self.numbers.constant)
            scores[part] = line_scores(h.T, output, self._one)
        if self._activation in (_TANH, _SIGMOID):  # numpy's last digits differ from those of `math`
            with np.errstate(all="ignore"):
                near = np.abs(scores) < 64 * EPSILON * np.abs(output).sum()
            if near.any():
                scores[near] = self._loop_scores(w, inputs[near])
        return scores

    def _outputs(self, w: Floats, inputs: Floats, constant: float) -> Floats:
        """h, with a row for each unit."""
        a = line_scores(inputs, self.hidden_hyperplanes(w), constant)
        with np.errstate(all="ignore"):
            if self._activation == _TANH:
                return np.tanh(a)
            if self._activation == _SIGMOID:
                return probability(a)
            return np.where(a > 0, a if self._activation == _RELU else 1, 0).astype(a.dtype)

    def _sums(self, lines: Floats, x: Floats) -> Floats:
        """Each aⱼ. In an exact run, one that is 0 on paper must be 0 here."""
        if not self.numbers.exact:
            return line_scores(x[None], lines, float(self._one))[:, 0]
        written = np.frompyfunc(as_written, 1, 1)
        return (written(lines) @ written(np.append(x, self._one))).astype(np.float64)

    # The loop's numbers. In an exact run each hⱼ is 0 or 1, so a score has the weights' scale.

    @property
    def score_scale(self) -> int:
        return self.numbers.weight_scale

    @property
    def _one(self) -> float:
        """The input that the output's bias multiplies."""
        return self.numbers.number(not self.settings.no_bias)

    def _exact_numbers(self, start: StartWeights) -> RunNumbers | None:
        if self._activation != _STEP:
            return None
        return exact_numbers(self.setup, start, self._bounds, adds_points=False)

    def _bounds(self, numbers: NumberFormat, start: Floats, largest_input: float) -> Bounds:
        scale, longest = numbers.weight_scale, math.sqrt(self.hidden_count + 1)
        first, margin = math.hypot(*start) * scale, self.settings.margin * scale
        weight = first + most_growth(self.setup, self.setup.rate * scale, longest, margin)
        largest_sum = max(weight * longest, first * largest_input * (self.feature_count + 1))
        fit = largest_sum < FLOAT_LIMIT and max(largest_input, margin) < ROUNDING_LIMIT
        return Bounds(weight, largest_sum, scale, fit)
