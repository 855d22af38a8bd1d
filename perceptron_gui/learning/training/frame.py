"""One moment of a run: all that a view needs to draw it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Mask
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.units import Model, scores_of


@dataclass(frozen=True, eq=False)
class Visit:
    """The arithmetic of one visit, in the units being trained on.

    `row` counts in the dataset. `gain` is rate·δ, and `step` is zero unless it was a mistake.
    """

    row: int
    x: Floats
    label: int
    score: float
    mistake: bool
    gain: float
    step: Floats
    before: Model


@dataclass(frozen=True, eq=False)
class Frame:
    """The state after `position` visits. `trail` stacks the last working weights, oldest first.

    `stopped` is set at the run's end only: converged, tolerated, limit or overflow.
    """

    problem: Problem
    position: int
    updates: int
    epoch_updates: int
    working: Model
    reported: Model
    trail: Model
    visit: Visit | None = None
    stopped: str | None = None

    @property
    def epoch(self) -> int:
        """The epoch of the last visit, or 0 at the start."""
        return -(-self.position // max(len(self.problem.train), 1))

    @property
    def ends_epoch(self) -> bool:
        return self.position == self.epoch * len(self.problem.train)

    @property
    def round_trip(self) -> Floats:
        """The weights after each update of an epoch that ended where it began, if this is one."""
        updates, trail = self.epoch_updates, self.trail
        closed = self.ends_epoch and 0 < updates <= len(trail.raw)
        if closed and np.array_equal(trail.raw[-updates], self.working.raw):
            return np.vstack([trail.weights[-updates:][1:], self.working.weights])
        return trail.weights[:0]

    @cached_property
    def wrong(self) -> Mask:
        """Which rows of the dataset the reported weights misclassify, test rows included."""
        return self.problem.everything.wrong(self.reported.raw)

    @cached_property
    def test_misclassified(self) -> int:
        held_out = self.problem.held_out
        return 0 if held_out is None else int(np.count_nonzero(self.wrong & held_out))

    @cached_property
    def misclassified(self) -> int:
        return int(np.count_nonzero(self.wrong)) - self.test_misclassified

    @property
    def accuracy(self) -> float:
        return (len(self.problem.train) - self.misclassified) / len(self.problem.train)

    @property
    def test_accuracy(self) -> float | None:
        test = self.problem.test
        return (len(test) - self.test_misclassified) / len(test) if test else None

    def score_of(self, row: int) -> float:
        rows, model = self.problem.everything, self.reported
        return float(scores_of(rows.points[[row]], model.raw, rows.constant)[0]) / model.score_unit
