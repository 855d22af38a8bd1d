"""The points that a verdict is about, both as floats and as the decimals that were written."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows
from perceptron_gui.learning.data.preprocessing import Lift, lifted
from perceptron_gui.learning.fixed_point import EPSILON
from perceptron_gui.learning.separability.proofs import Inseparable
from perceptron_gui.learning.separability.rational import Rationals, all_as_written

# For reading a decimal, lifting it, rounding a weight and moving the origin, with room to spare.
_ROUNDINGS_BEFORE_THE_SUM = 16
_SMALLEST = float(np.finfo(np.float64).smallest_normal)


@dataclass(frozen=True, eq=False)
class LabelledPoints:
    """Points labelled −1 or +1, and which lines are allowed to split them.

    `features` are the `points` with the features that `lift` adds, as floats. Without a `bias`,
    the lines pass through `moved_origin`, or through zero if there is none.

    The solvers put the rows into *groups*: one for each class, or a single one if there is no
    bias. The points are inseparable just when one convex combination of the vectors y·x from
    each group can add up to zero.
    """

    points: Floats
    features: Floats
    labels: Labels
    bias: bool
    lift: Lift = "none"
    moved_origin: Floats | None = None

    @property
    def feature_count(self) -> int:
        return self.features.shape[1]

    @property
    def origin(self) -> Floats:
        return np.zeros(self.feature_count) if self.moved_origin is None else self.moved_origin

    @cached_property
    def ranges(self) -> tuple[Floats, Floats]:
        """The lowest and the highest value of each feature."""
        return self.features.min(axis=0), self.features.max(axis=0)

    @cached_property
    def sizes(self) -> Floats:
        """The largest absolute value of each feature, in the rows and in the origin."""
        return np.abs([*self.ranges, self.origin]).max(axis=0)

    @cached_property
    def exact_origin(self) -> Rationals:
        origin = all_as_written(self.origin)
        if self.moved_origin is not None:
            # An origin at a lifted feature's minimum is at that very value, not at its rounding.
            for column in range(self.points.shape[1], self.feature_count):
                rows = np.flatnonzero(self.features[:, column] == self.origin[column])
                if len(rows):
                    origin[column] = self.exact_features(rows[:1])[0, column]
        return origin

    def exact_features(self, rows: Rows) -> Rationals:
        """The features of some rows as fractions. Added features are not rounded."""
        return lifted(all_as_written(self.points[rows]), self.lift, 1)  # type: ignore[arg-type, return-value]

    def exact_signed(self, rows: Rows) -> Rationals:
        """The vectors y·x of some rows as fractions, with x measured from the origin."""
        return (self.exact_features(rows) - self.exact_origin) * self.labels[rows, None].tolist()

    def groups(self, rows: Rows | slice = slice(None)) -> Labels:
        """The group of each row: 1 for class +1 if there is a bias, and otherwise 0."""
        return ((self.labels[rows] > 0) & self.bias).astype(np.int8)

    def membership(self, rows: Rows) -> Rows:
        """A matrix with a line for each group, which has 1 for the rows in it and 0 elsewhere."""
        return np.eye(2 if self.bias else 1, dtype=np.int64)[:, self.groups(rows)]

    def exact_witness(self, rows: Rows, coefficients: Rationals) -> Inseparable:
        """The proof that is made of rows whose Σ cᵢyᵢxᵢ is exactly zero."""
        order = np.argsort(rows)
        rows, coefficients = rows[order], coefficients[order]
        meeting = self.origin
        if self.bias:  # each class's coefficients give it, so the sum holds it twice
            meeting = (coefficients @ self.exact_features(rows) / 2).astype(float)
        return Inseparable(rows, coefficients.astype(float), meeting)


def score_error_bound(sizes: Floats, weights: Floats, bias: float) -> Floats:
    """How far w·x + b in floats can be from its exact value, where `sizes` are the |x|."""
    relative = (len(weights) + _ROUNDINGS_BEFORE_THE_SUM) * EPSILON
    # `_SMALLEST` covers any weight, feature or product that underflows.
    return sizes @ (relative * np.abs(weights) + _SMALLEST) + (relative * abs(bias) + _SMALLEST)
