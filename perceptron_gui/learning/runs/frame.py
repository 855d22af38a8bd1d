"""One moment of a run: all that a view needs to draw it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Mask, class_index
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.runs.checkpoints import Checkpoint
from perceptron_gui.learning.runs.visit import Batch, Visit, batch_of, visit_of
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.schedule import row_at
from perceptron_gui.learning.training.segment import Counters

Ending = Literal["converged", "tolerated", "limit", "overflow", "empty"]


@dataclass(frozen=True, eq=False)
class Frame:
    """The weights, the counts and the last visit, at the moment that the `counters` give.

    `trail` stacks the last working weights, oldest first. `stopped` is set at the run's end only.
    """

    problem: Problem
    counters: Counters
    working: Classifier
    reported: Classifier
    trail: Classifier
    visit: Visit | None  # the last one
    stopped: Ending | None
    known_loss: float | None = None  # from the run's history, which spares a pass over the rows

    @property
    def position(self) -> int:
        """The visits so far."""
        return self.counters.visits

    @property
    def epoch(self) -> int:
        """The epoch of the last visit, or 0 at the start."""
        return self.counters.epoch

    @property
    def ends_epoch(self) -> bool:
        return self.counters.ends_epoch

    @property
    def updates(self) -> int:
        return self.counters.updates

    @property
    def epoch_updates(self) -> int:
        return self.counters.epoch_updates

    @property
    def round_trip(self) -> Floats:
        """The weights after each update of an epoch that ended where it began, if this is one."""
        updates, trail = self.epoch_updates, self.trail
        if not self.problem.model.is_linear:
            return np.empty((0, 0))
        closed = self.ends_epoch and 0 < updates <= len(trail.fixed_point)
        if closed and np.array_equal(trail.trained[-updates], self.working.trained):
            return np.concatenate([trail.weights[-updates:][1:], [self.working.weights]])
        return trail.weights[:0]

    @cached_property
    def wrong(self) -> Mask:
        """Which rows of the dataset the reported weights misclassify, test rows included."""
        return self.problem.everything.wrong(self.reported.fixed_point)

    @cached_property
    def test_misclassified(self) -> int:
        held_out = self.problem.held_out
        return 0 if held_out is None else int(np.count_nonzero(self.wrong & held_out))

    @cached_property
    def misclassified(self) -> int:
        return int(np.count_nonzero(self.wrong)) - self.test_misclassified

    @cached_property
    def working_misclassified(self) -> int:
        """The training rows that the working weights get wrong, whichever are reported."""
        return int(self.problem.train.count_misclassified(self.working.fixed_point[None])[0])

    @property
    def accuracy(self) -> float:
        return (len(self.problem.train) - self.misclassified) / len(self.problem.train)

    @property
    def test_accuracy(self) -> float | None:
        test = self.problem.test
        return (len(test) - self.test_misclassified) / len(test) if test else None

    @cached_property
    def loss(self) -> float:
        """The loss of the reported weights on the training set, in the units trained on."""
        if self.known_loss is not None:
            return self.known_loss
        reported = self.reported
        return float(
            self.problem.losses(reported.fixed_point[None], np.array([reported.divisor]))[0]
        )

    @cached_property
    def batch(self) -> Batch | None:
        """The batch of the last visit, if the run has batches."""
        if self.problem.batch_size == 1 or not self.visit:
            return None
        return batch_of(
            self.problem, self.counters, self.visit.before.fixed_point, self.working.fixed_point
        )

    def score_of(self, row: int) -> float:
        """One point's reported score. With many classes, it is that of its own class."""
        scores = self.reported.scores(self.problem.points[[row]])[0]
        if not self.problem.is_multiclass:
            return float(scores)
        return float(scores[class_index(self.problem.dataset.labels[row])])


def frame_at(
    problem: Problem, checkpoint: Checkpoint, position: int, stopped: Ending | None
) -> Frame:
    """`position` is the checkpoint's, or lies inside a batch that begins there."""
    counters, visit = checkpoint.counters, None
    if position > counters.visits:
        counters = _inside_batch(problem, counters, position)
    if position:
        before = checkpoint.recent[-2 if counters.updated else -1]
        visit = visit_of(problem, counters, before, checkpoint.working)
    return Frame(
        problem=problem,
        counters=counters,
        working=problem.classifier(checkpoint.working),
        reported=problem.classifier(checkpoint.reported, checkpoint.divisor),
        trail=problem.classifier(checkpoint.recent[:-1]),
        visit=visit,
        stopped=stopped,
    )


def _inside_batch(problem: Problem, start: Counters, position: int) -> Counters:
    if start.ends_epoch:
        start = start._replace(epoch=start.epoch + 1, epoch_visits=0, epoch_updates=0)
    made = start.epoch_visits + position - start.visits
    row = int(row_at(problem, start.epoch, made - 1))
    return start._replace(
        visits=position, epoch_visits=made, ends_epoch=False, row=row, updated=False
    )
