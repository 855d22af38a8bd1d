"""One moment of a run: all that a view needs to draw it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Mask
from perceptron_gui.learning.training.checkpoint import Checkpoint
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.visit import Visit, visit_of

Ending = Literal["converged", "tolerated", "limit", "overflow", "empty"]


@dataclass(frozen=True, eq=False)
class Frame:
    """The state after `position` visits. `epoch` is that of the last visit, or 0 at the start.

    `trail` stacks the last working weights, oldest first. `stopped` is set at the run's end only.
    """

    problem: Problem
    position: int
    epoch: int
    ends_epoch: bool
    updates: int
    epoch_updates: int
    working: Classifier
    reported: Classifier
    trail: Classifier
    visit: Visit | None
    stopped: Ending | None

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
        return float(self.reported.scores(self.problem.points[[row]])[0])


def frame_at(problem: Problem, checkpoint: Checkpoint, stopped: Ending | None) -> Frame:
    place, visit = checkpoint.place, None
    if place.visits:
        before = checkpoint.recent[-2 if place.updated else -1]
        visit = visit_of(problem, place.epoch, place.row, before)
    return Frame(
        problem=problem,
        position=place.visits,
        epoch=place.epoch,
        ends_epoch=place.ends_epoch,
        updates=place.updates,
        epoch_updates=place.epoch_updates,
        working=problem.classifier(checkpoint.working),
        reported=problem.classifier(checkpoint.reported, checkpoint.divisor),
        trail=problem.classifier(checkpoint.recent[:-1]),
        visit=visit,
        stopped=stopped,
    )
