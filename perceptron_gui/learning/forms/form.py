"""What every form provides."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Mask, Rows, frozen
from perceptron_gui.learning.exact.arithmetic import Arithmetic
from perceptron_gui.learning.exact.number_format import NumberFormat
from perceptron_gui.learning.mistakes import TIES, is_right, named_classes
from perceptron_gui.learning.models.model import AnyModel
from perceptron_gui.learning.progress import chunks
from perceptron_gui.learning.settings import Settings

CHUNK_CELLS = 1 << 16  # fits the processor's cache


@dataclass(frozen=True, eq=False)
class PointSet:
    """Rows as the loop sees them, with their labels. `chosen` are their places in the dataset."""

    form: "Form"
    inputs: Floats
    labels: Labels
    chosen: Rows | None = None  # None for all

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def points(self) -> Floats:
        """The inputs as floats, even where that rounds them."""
        return frozen(self.inputs, np.float64)

    @cached_property
    def indices(self) -> Rows:
        return frozen(np.arange(len(self)) if self.chosen is None else self.chosen, np.int64)

    def subset(self, rows: Rows) -> "PointSet":
        inputs = self.form.numbers.array(self.inputs.take(rows, axis=0))
        chosen = rows if self.chosen is None else self.chosen[rows]
        return PointSet(self.form, inputs, frozen(self.labels[rows], np.int8), chosen)

    def float_scores(self, weights: Floats) -> Floats:
        """Raw scores in floats, even where that rounds an exact run's."""
        return self.form.float_scores(self, weights[None])[0]

    def wrong(self, weights: Floats) -> Mask:
        return self.form.tally(self, weights[None], -1)[1]

    def count_mistakes(self, candidates: Floats, to_beat: int = -1) -> Rows:
        """A count that can't be lower than `to_beat`, or an earlier count, may be too low."""
        return self.form.tally(self, candidates, to_beat)[0]


@dataclass(frozen=True, eq=False)
class Form:
    """All weights are raw, and laid out as the form's model wants. A *stack* has a row of each.

    Work is counted in multiplications.
    """

    settings: Settings
    arithmetic: Arithmetic
    feature_count: int  # the features, lifted ones included

    @property
    def numbers(self) -> NumberFormat:
        return self.arithmetic.numbers

    @property
    def tie(self) -> int:
        return TIES[self.settings.tie]

    @property
    def bias_moves(self) -> bool:
        return not self.settings.fixed_bias

    @property
    def score_scale(self) -> int:
        return self.numbers.weight_scale * self.numbers.feature_scale

    @property
    def float_scale(self) -> float:
        """That of scores in floats."""
        return float(self.score_scale // self.numbers.denominator)

    @property
    def visit_work(self) -> int:
        return self.feature_count + 1

    @property
    def most_visit_work(self) -> int:
        return self.visit_work

    def model(self) -> AnyModel:
        """For one call of the loop, since it may have room to write in."""
        raise NotImplementedError

    def model_inputs(self, rows: PointSet) -> Floats | Rows:
        """What the model takes for x."""
        return rows.inputs

    def lines(self, weights: Floats) -> Floats | None:
        """The weights and then the bias, or a row of them for each class. None for a curve."""
        raise NotImplementedError

    def signed_alphas(self, weights: Floats) -> Floats | None:
        """In dual form: αᵢ·yᵢ for each row of the dataset, in the rate's unit."""
        return None

    def bias(self, weights: Floats) -> Floats:
        lines = self.lines(weights)
        assert lines is not None
        return lines[..., -1:]

    def scores(self, weights: Floats, divisor: float, points: Floats) -> Floats:
        """For any points, given in the file's units: exact for those of up to six decimals."""
        raise NotImplementedError

    def classes(self, scores: Floats) -> Labels:
        return named_classes(scores, self.tie)

    def predict(self, weights: Floats, divisor: float, points: Floats) -> Labels:
        return self.classes(self.scores(weights, divisor, points))

    def true_scores(self, rows: PointSet, weights: Floats, row: int) -> Floats:
        """One row's raw score or scores, as Python's integers in an exact run."""
        raise NotImplementedError

    def float_scores(self, rows: PointSet, stack: Floats) -> Floats:
        """Every row's raw score under each of the weights, in floats even where that rounds."""
        raise NotImplementedError

    def quick_scores(self, rows: PointSet, stack: Floats) -> Floats:
        """As `float_scores`, but summed in any order: for losses, and never for counts."""
        return self.float_scores(rows, stack)

    def wrong(self, rows: PointSet, stack: Floats) -> Mask:
        """Which rows each of the weights misclassify."""
        raise NotImplementedError

    def wrong_by(self, scores: Floats, labels: Labels) -> Mask:
        """Which rows these scores misclassify."""
        return np.logical_not(is_right(scores, labels, self.tie))  # type: ignore[arg-type]

    def tally(self, rows: PointSet, stack: Floats, to_beat: int) -> tuple[Rows, Mask]:
        """How many rows each of the weights misclassify, and which the last do."""
        counts, wrong = np.empty(len(stack), np.int64), np.empty(len(rows), bool)
        for part in chunks(len(stack), CHUNK_CELLS // max(len(rows), 1) + 1):
            with np.errstate(all="ignore"):
                marks = self.wrong(rows, stack[part])
            counts[part], wrong = np.count_nonzero(marks, axis=1), marks[-1]
        return counts, wrong
