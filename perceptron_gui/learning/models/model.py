"""The contract that every model keeps.

A new kind of model for two classes subclasses `Model`, and writes the five methods of its first
section. Training, the counts, the plot, the arithmetic, the neuron diagram and the tables need no
more than those. It runs in floats, so it can ignore fixed-point. For a score for each class, see
`multiclass.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows, frozen
from perceptron_gui.learning.fixed_point import divided
from perceptron_gui.learning.mistakes import TIES, is_right, named_classes
from perceptron_gui.learning.models.number_choice import RunNumbers, StartWeights
from perceptron_gui.learning.models.setup import Setup, WarmStart
from perceptron_gui.learning.progress import chunks
from perceptron_gui.learning.speed import compiling

CHUNK_CELLS = 1 << 16  # fits the processor's cache

Input = TypeVar("Input", contravariant=True)  # a point; in dual form, just its index
Score = TypeVar("Score")  # a number; with many classes, one for each


class LoopModel(Protocol[Input, Score]):
    """The part of a model that the training loop calls, one point at a time.

    It is a `NamedTuple`, and its methods keep to arithmetic, loops and `math`, so that they can be
    compiled. The weights `w` are one flat array, which the model lays out as it likes. To explain
    a step, the app may score the same point again.
    """

    def score(self, w: Floats, x: Input) -> Score:
        """z, for the point x."""

    def update(self, w: Floats, rate: float, g: Score, x: Input) -> bool:
        """Take the learner's step g for the point that was just scored. Returns whether it did.

        In a batch, `w` is the total of the batch's steps, and not the weights. So an update that
        reads `w`, and does not only add to it, can't be used with batches.
        """


AnyLoopModel = LoopModel[Any, Any]


class Parameter(NamedTuple):
    """Some of a model's weights, under their symbol. Tables and updates are written from these.

    `values` has one number for a bias, and one for each point of the dataset where the role is
    "per point". `unit` names their owner, where several units have the same symbol; list one unit's
    parameters together. A bias whose symbol is "b" follows the user's notation.
    """

    symbol: str
    values: Floats
    role: Literal["weights", "bias", "per point"] = "weights"
    unit: str = ""


@dataclass(frozen=True, eq=False)
class UnitLayer:
    """Units that share their inputs. Each adds up weight × input, and then its bias.

    The sums of a model's last layer are its scores. `inputs` is None where no point is given.
    """

    formula: str  # the sum in symbols, without the bias
    weights: Floats  # a row for each unit
    biases: Floats
    input_name: Callable[[int], str]  # input_name(j) names input j
    inputs: Floats | None
    unit_names: tuple[str, ...] = ("",)  # in a hidden layer, they name the next layer's inputs
    activation: str = ""  # in a hidden layer: the function that turns a sum into the next input
    sums: Floats | None = None  # in a hidden layer: each unit's sum a, for these inputs
    slopes: Floats | None = None  # and f′(a), if the layer learns by backpropagation
    note: str = ""  # what the inputs are, if they are not the features


class FeatureGrid(NamedTuple):
    """Points that differ in one or two features, in the file's units.

    Those `columns` take the values `x` and `y`, and all others keep their value in `held`.
    """

    columns: list[int]
    x: Floats
    y: Floats
    held: Floats

    def all_points(self) -> Floats:
        """With `x` running fastest."""
        points = np.tile(self.held, (len(self.y), len(self.x), 1))
        for column, values in zip(self.columns, (self.x, self.y[:, None]), strict=False):
            points[..., column] = values
        return points.reshape(-1, len(self.held))


class Model(ABC):
    """One kind of model, made ready for one run.

    Weights come in two forms. `fixed_point` is the array that the loop changes, and `w` has their
    true values in the units trained on. In a float run the two are the same. A *stack* has a row
    of weights for each of several moments.
    """

    name = "model"  # as in "the kernel may separate them"
    update_formula = ""  # such as "w ← w + {gain}·x". It may also use {rate} and {size}.
    is_linear = False  # whether each score is w·x + b. Then write `hyperplanes` too.
    is_dual = False  # whether each point has a weight α, which `signed_alphas` gives
    is_continuous = True  # whether the score changes without jumps
    hidden_count = 0  # units that are each a hyperplane, which `hidden_hyperplanes` gives
    hidden_range = 0.0, 1.0  # the lowest and the highest that such a unit can give
    output_count = 1  # or one score for each class

    def __init__(self, setup: Setup) -> None:
        self.setup, self.settings, self.feature_count = setup, setup.settings, setup.feature_count
        self.tie = TIES[setup.settings.tie]
        start = self._first_weights()
        self.run_numbers = self._exact_numbers(start) or RunNumbers.in_floats(setup, start)
        self.numbers = self.run_numbers.numbers
        self.start = self.run_numbers.start  # in fixed-point
        # A fitted model must not hold on to the data. A kind that needs it keeps a copy.
        self.setup = replace(setup, points=setup.points[:0].copy(), labels=setup.labels[:0].copy())

    # What each kind of model must give.

    @classmethod
    @abstractmethod
    def is_chosen(cls, setup: Setup) -> bool:
        """Whether the settings and the data call for this kind."""

    @abstractmethod
    def initial_weights(self) -> Floats:
        """The w that a fresh run starts from."""

    @abstractmethod
    def for_loop(self) -> AnyLoopModel:
        """The score and the update, for one call of the loop."""

    @abstractmethod
    def parameters(self, w: Floats) -> list[Parameter]:
        """The weights by name. `w` may be a stack, so index it as `w[..., first:last]`."""

    @abstractmethod
    def layers(self, w: Floats, x: Floats | None) -> list[UnitLayer]:
        """The units and the terms of the score, for a point x in the units trained on."""

    # What only some kinds have.

    @property
    def has_one_line(self) -> bool:
        """Whether the decision boundary is one hyperplane through the features."""
        return self.is_linear and self.output_count == 1

    @property
    def definitions(self) -> list[str]:
        """What any symbols of its own stand for."""
        return []

    def hyperplanes(self, w: Floats) -> Floats:
        """In a linear model: the weights and then the bias, or a row of them for each class."""
        raise NotImplementedError

    def hidden_hyperplanes(self, w: Floats) -> Floats:
        """A row for each hidden unit, with its weights and then its bias."""
        return np.empty((*w.shape[:-1], 0, self.feature_count + 1))

    def hidden_outputs(self, fixed_point: Floats, points: Floats) -> Floats:
        """For points in the file's units: what the hidden units make of each, in a row."""
        return np.empty((len(points), 0))

    def signed_alphas(self, w: Floats) -> Floats:
        """In dual form: αᵢ·yᵢ for each point of the dataset. Those of test points are 0."""
        raise NotImplementedError

    # Scores for many points. These call the loop's own score; a kind may know a quicker way.

    def scores(self, fixed_point: Floats, divisor: float, points: Floats) -> Floats:
        """For any points, given in the file's units. Many classes have a column each."""
        return self._loop_scores(fixed_point / divisor, self.numbers.encode(points))

    def classes(self, scores: Floats) -> Labels:
        return named_classes(scores, self.tie)

    def predict(self, fixed_point: Floats, divisor: float, points: Floats) -> Labels:
        return self.classes(self.scores(fixed_point, divisor, points))

    def scores_on_grid(self, w: Floats, grid: FeatureGrid) -> Floats:
        """With a row for each of `grid.y`, to draw contours. They may be rounded."""
        return self.scores(w, 1, grid.all_points()).reshape(len(grid.y), len(grid.x))

    def heights_on_grid(self, w: Floats, level: float, grid: FeatureGrid) -> Floats:
        """Numbers with the sign of z − level. A kind may know some whose 0 is easier to find."""
        return self.scores_on_grid(w, grid) - level

    def visit_scores(self, points: "PointSet", stack: Floats, rows: Rows) -> Floats:
        """The fixed-point score of each row under its own weights, with no rounding of its own."""
        inputs = self.loop_inputs(points)
        each = (self._loop_scores(w, inputs[[row]])[0] for w, row in zip(stack, rows, strict=True))
        return np.fromiter(each, np.float64)

    def float_scores(self, points: "PointSet", stack: Floats) -> Floats:
        """Every point's score times `float_scale`, under each row of weights. It may be rounded."""
        return np.array([self._loop_scores(w, self.loop_inputs(points)) for w in stack])

    def loss_scores(self, points: "PointSet", stack: Floats) -> Floats:
        """As `float_scores`, but summed in any order. They will do for a loss, and not a count."""
        return self.float_scores(points, stack)

    def wrong(self, points: "PointSet", stack: Floats) -> Mask:
        """Which points each row of weights misclassifies."""
        return self.wrong_by(self.float_scores(points, stack), points.labels)

    def wrong_by(self, scores: Floats, labels: Labels) -> Mask:
        """Which points these scores misclassify."""
        return np.logical_not(is_right(scores, labels, self.tie))  # type: ignore[arg-type]

    def margins(self, scores: Floats, labels: Labels) -> Floats:
        """How far each point's score is on the right side. It is y·z for two classes."""
        return labels * scores

    def count_wrong(self, points: "PointSet", stack: Floats, to_beat: int) -> tuple[Rows, Mask]:
        """How many points each row of weights misclassifies, and which the last row does.

        A kind may stop a count once it reaches `to_beat`, or an earlier count. −1 counts them all.
        """
        counts, wrong = np.empty(len(stack), np.int64), np.empty(len(points), bool)
        for part in chunks(len(stack), CHUNK_CELLS // max(len(points), 1) + 1):
            with np.errstate(all="ignore"):
                marks = self.wrong(points, stack[part])
            counts[part], wrong = np.count_nonzero(marks, axis=1), marks[-1]
        return counts, wrong

    def count_to_beat(self, points: "PointSet", stack: Floats, to_beat: int) -> Rows:
        """The same counts, for the weights after one update and the next, as pocket checks them."""
        return self.count_wrong(points, stack, to_beat)[0]

    # How the loop's numbers are kept.

    @property
    def score_scale(self) -> int:
        """A fixed-point score is the true one times this."""
        return self.numbers.weight_scale * self.numbers.feature_scale

    @property
    def float_scale(self) -> float:
        return float(self.score_scale // self.numbers.denominator)

    @property
    def visit_work(self) -> int:
        """The multiplications in one visit, roughly."""
        return len(self.start)

    @property
    def update_work(self) -> int:
        """The multiplications in one update, or in the score of a new point."""
        return self.visit_work

    def loop_inputs(self, points: "PointSet") -> Floats | Rows:
        """What the loop passes as x."""
        return points.inputs

    def decode(self, fixed_point: Floats, divisor: float) -> Floats:
        """The true values w. A mean is kept as a sum, which is to be divided by its `divisor`."""
        return divided(fixed_point, divisor * self.numbers.weight_scale)

    def warm_start_from(self, fixed_point: Floats) -> WarmStart:
        """What a run on edited points needs, to go on from these weights."""
        numbers = self.numbers
        if numbers.denominator > 1:
            return WarmStart(numbers.fractions(fixed_point, numbers.weight_scale), None)
        return WarmStart(fixed_point, numbers.weight_places if numbers.exact else None)

    def _first_weights(self) -> StartWeights:
        if warm := self.setup.warm_start:
            return StartWeights(warm.weights, warm.places)
        return StartWeights(self.initial_weights(), None)

    def _exact_numbers(self, start: StartWeights) -> RunNumbers | None:
        """None, for a run in floats."""
        return None

    def _loop_scores(self, w: Floats, inputs: Floats | Rows) -> Floats:
        scores = np.empty(len(inputs))
        given = frozen(w, np.float64), frozen(inputs, inputs.dtype.type)
        compiling.call(_score_each, self.for_loop(), *given, scores)
        return scores


def _score_each(model: AnyLoopModel, w: Floats, inputs: Floats | Rows, scores: Floats) -> None:
    for row in range(len(inputs)):
        scores[row] = model.score(w, inputs[row])


@dataclass(frozen=True, eq=False)
class PointSet:
    """The training set, the test set or all points, in fixed-point and with their labels."""

    model: Model
    inputs: Floats
    labels: Labels
    chosen: Rows | None = None  # their places in the dataset, or None for all

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def points(self) -> Floats:
        """The inputs as floats, even where that rounds them."""
        return frozen(self.inputs, np.float64)

    @cached_property
    def indices(self) -> Rows:
        """Their places in the dataset."""
        return frozen(np.arange(len(self)) if self.chosen is None else self.chosen, np.int64)

    def subset(self, rows: Rows) -> "PointSet":
        inputs = self.model.numbers.array(self.inputs.take(rows, axis=0))
        chosen = rows if self.chosen is None else self.chosen[rows]
        return PointSet(self.model, inputs, frozen(self.labels[rows], np.int8), chosen)

    def float_scores(self, fixed_point: Floats) -> Floats:
        return self.model.float_scores(self, fixed_point[None])[0]

    def wrong(self, fixed_point: Floats) -> Mask:
        return self.model.count_wrong(self, fixed_point[None], -1)[1]

    def count_misclassified(self, stack: Floats, to_beat: int = -1) -> Rows:
        """With `to_beat`, a count may stop early once it can't be the lowest so far."""
        if to_beat >= 0:
            return self.model.count_to_beat(self, stack, to_beat)
        return self.model.count_wrong(self, stack, to_beat)[0]


@dataclass(frozen=True, eq=False, kw_only=True)
class UnroundedPointSet(PointSet):
    """Points that an exact run's whole numbers can't hold. They are scored as any new point is."""

    in_file_units: Floats

    @classmethod
    def of(cls, model: Model, points: Floats, labels: Labels) -> "UnroundedPointSet":
        inputs = model.numbers.as_trained(points) * float(model.numbers.feature_scale)
        return cls(model, inputs, labels, in_file_units=points)

    def subset(self, rows: Rows) -> "UnroundedPointSet":
        part = self.of(self.model, self.in_file_units.take(rows, axis=0), self.labels[rows])
        return replace(part, chosen=self.indices[rows])

    def float_scores(self, fixed_point: Floats) -> Floats:
        return self._scores(fixed_point) * self.model.float_scale

    def wrong(self, fixed_point: Floats) -> Mask:
        return self.model.wrong_by(self._scores(fixed_point), self.labels)

    def count_misclassified(self, stack: Floats, to_beat: int = -1) -> Rows:
        return np.array([np.count_nonzero(self.wrong(w)) for w in stack], np.int64)

    def _scores(self, fixed_point: Floats) -> Floats:
        return self.model.scores(fixed_point, 1, self.in_file_units)


@dataclass(frozen=True, eq=False)
class Classifier:
    """A model with its weights at one moment, or with a stack of them. Views read these.

    A mean is kept as its sum and its `divisor`, so that a score of exactly 0 stays exactly 0.
    """

    model: Model
    fixed_point: Floats
    divisor: float = 1

    @cached_property
    def values(self) -> Floats:
        """The model's w."""
        return self.model.decode(self.fixed_point, self.divisor)

    @cached_property
    def parameters(self) -> list[Parameter]:
        return self.model.parameters(self.values)

    def layers(self, x: Floats | None = None) -> list[UnitLayer]:
        with np.errstate(all="ignore"):
            return self.model.layers(self.values, x)

    @cached_property
    def bias(self) -> float:
        """That of the one output, in the units trained on."""
        return float(self.layers()[-1].biases[0])

    @cached_property
    def is_constant(self) -> bool:
        """Whether every point scores just the bias."""
        return not self.layers()[-1].weights.any()

    @property
    def trained(self) -> Floats:
        """In a linear model: the weights and then the bias, in the units trained on."""
        return self.model.hyperplanes(self.values)

    @cached_property
    def weights(self) -> Floats:
        """As `trained`, in the file's own units."""
        scaler = self.model.numbers.scaler
        with np.errstate(all="ignore"):
            return scaler.weights_in_file_units(self.trained) if scaler else self.trained

    @cached_property
    def hidden_weights(self) -> Floats:
        """A row for each hidden unit, with its weights and then its bias, in the file's units."""
        lines, scaler = self.model.hidden_hyperplanes(self.values), self.model.numbers.scaler
        with np.errstate(all="ignore"):
            return scaler.weights_in_file_units(lines) if scaler else lines

    @property
    def output_weights(self) -> Floats:
        """Those of the one output, on its own inputs, and then its bias."""
        return np.append(self.layers()[-1].weights[0], self.bias)

    def hidden_outputs(self, points: Floats) -> Floats:
        return self.model.hidden_outputs(self.fixed_point, points)

    @property
    def signed_alphas(self) -> Floats:
        return self.model.signed_alphas(self.values)

    @property
    def alphas(self) -> Floats:
        return np.abs(self.signed_alphas)

    @property
    def float_scale(self) -> float:
        """What `PointSet.float_scores` are to be divided by."""
        return self.divisor * self.model.float_scale

    def scores(self, points: Floats) -> Floats:
        """For any points, given in the file's units. Many classes have a column each.

        In an exact run, each point of up to six decimal places is scored exactly.
        """
        return self.model.scores(self.fixed_point, self.divisor, points)

    def classes(self, points: Floats) -> Labels:
        return self.model.predict(self.fixed_point, self.divisor, points)
