"""What a verdict is about: the rows as they were written, and the lines that are allowed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows
from perceptron_gui.learning.data.preprocessing import Lift, lifted
from perceptron_gui.learning.separability.on_fractions.rational import Exact, all_as_written


@dataclass(frozen=True, eq=False)
class Question:
    """`features` are `points` after the `lift`, each within a few roundings of its exact value.

    Without a bias, the lines pass through `moved_origin`, or through zero if there is none.
    """

    points: Floats
    features: Floats
    labels: Labels
    bias: bool
    lift: Lift = "none"
    moved_origin: Floats | None = None

    @property
    def width(self) -> int:
        return self.features.shape[1]

    @property
    def origin(self) -> Floats:
        return np.zeros(self.width) if self.moved_origin is None else self.moved_origin

    @cached_property
    def exact_origin(self) -> Exact:
        origin = all_as_written(self.origin)
        if self.moved_origin is not None:
            # An origin at a lifted feature's minimum is at that very value, not at its rounding.
            for column in range(self.points.shape[1], self.width):
                rows = np.flatnonzero(self.features[:, column] == self.origin[column])
                if len(rows):
                    origin[column] = self.exact_features(rows[:1])[0, column]
        return origin

    def exact_features(self, rows: Rows) -> Exact:
        return lifted(all_as_written(self.points[rows]), self.lift, 1)  # type: ignore[arg-type, return-value]

    def exact_signed(self, rows: Rows) -> Exact:
        """y·x, with x measured from the origin."""
        return (self.exact_features(rows) - self.exact_origin) * self.labels[rows, None].tolist()

    def membership(self, rows: Rows) -> Exact:
        """For each group, 1 for the rows in it and 0 for the rest. Without a bias there is one."""
        if self.bias:
            groups = np.array([self.labels[rows] < 0, self.labels[rows] > 0])
        else:
            groups = np.ones((1, len(rows)))
        return groups.astype(int).astype(object)
