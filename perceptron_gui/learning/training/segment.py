"""One call of the training loop, and what it recorded."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Mask, Rows
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.loop import Plan, empty_log, train
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.schedule import order_of, rates_of


class Counters(NamedTuple):
    """How far a run has come."""

    visits: int = 0
    updates: int = 0
    epoch: int = 0  # that of the last visit
    epoch_visits: int = 0
    epoch_updates: int = 0
    ends_epoch: bool = True
    row: int = 0  # the training row of the last visit
    updated: bool = False  # whether the last visit did


class Limits(NamedTuple):
    """The most that one call of the loop may do."""

    epochs: int
    visits: int
    updates: int


@dataclass(frozen=True, eq=False)
class Segment:
    """The fixed-point weights on the way from `start` to `end`. Counts are from the run's start.

    An *end* is where an epoch ended, or the last of them where the loop stopped. `path[k]` is the
    weights after k of the segment's updates; the updates are listed only if they were asked for.
    """

    start: Counters
    end: Counters
    first_epoch: int
    visits_at_end: Rows
    updates_at_end: Rows
    epoch_updates_at_end: Rows
    weights_at_end: Floats
    visits_at_update: Rows
    row_of_update: Rows
    path: Floats

    @property
    def epochs_ended(self) -> int:
        return len(self.visits_at_end) - (0 if self.end.ends_epoch else 1)

    @property
    def finite_ends(self) -> int:
        """How many ends come before the weights overflow. They never come back from that."""
        if self.weights_at_end.dtype == object:
            return len(self.weights_at_end)
        return int(np.count_nonzero(np.isfinite(self.weights_at_end).all(axis=1)))

    @property
    def converged_at_end(self) -> Mask:
        """Which ends close a whole epoch without an update."""
        quiet = self.epoch_updates_at_end == 0
        quiet[self.epochs_ended :] = False
        return quiet

    @property
    def epoch_of_update(self) -> Rows:
        return self.first_epoch + np.searchsorted(self.visits_at_end, self.visits_at_update)


def train_segment(
    problem: Problem, start: Counters, weights: Floats, limits: Limits, with_path: bool
) -> Segment:
    """Train on from `start`, until a limit or a reason to stop."""
    settings, rows = problem.settings, problem.train
    first_epoch = start.epoch + 1 if start.ends_epoch else start.epoch
    made = Counters() if start.ends_epoch else start
    epochs = range(first_epoch, min(first_epoch + limits.epochs, settings.epochs + 1))
    plan = Plan(
        rates=rates_of(problem, epochs),
        visits_made=made.epoch_visits,
        updates_made=made.epoch_updates,
        one_update_per_epoch=settings.searches,
        tolerated=-1 if settings.all_epochs else settings.tolerate,
        most_visits=limits.visits,
        most_updates=limits.updates,
    )
    room = min(limits.updates, limits.visits, len(epochs) * len(rows)) if with_path else 0
    path = np.empty((room + 1, len(weights)), weights.dtype)  # only what gets used takes memory
    path[0] = weights
    log = empty_log(len(epochs), room, path)
    learner: Any = problem.learner  # its scores are of whichever kind the model's are
    inputs: Any = problem.model.loop_inputs(rows)
    model, working = problem.loop_model(made.epoch_visits), weights.copy()
    order = order_of(problem, epochs)
    ends = compiling.call(train, learner, model, order, inputs, rows.labels, working, plan, log)

    visits, updates = log.visits_at_end[:ends], log.updates_at_end[:ends]
    epoch_visits = _per_epoch(visits, made.epoch_visits)
    epoch_updates = _per_epoch(updates, made.epoch_updates)
    listed, last = min(room, int(updates[-1])), int(epoch_visits[-1]) - 1
    end = Counters(
        visits=start.visits + int(visits[-1]),
        updates=start.updates + int(updates[-1]),
        epoch=epochs[ends - 1],
        epoch_visits=last + 1,
        epoch_updates=int(epoch_updates[-1]),
        ends_epoch=last + 1 == len(rows) or bool(settings.searches and epoch_updates[-1]),
        row=int(order.row_at(ends - 1, last)),
        updated=bool(listed and log.visits_at_update[listed - 1] == visits[-1]),
    )
    return Segment(
        start=start,
        end=end,
        first_epoch=first_epoch,
        visits_at_end=start.visits + visits,
        updates_at_end=start.updates + updates,
        epoch_updates_at_end=epoch_updates,
        weights_at_end=log.weights_at_end[:ends],
        visits_at_update=start.visits + log.visits_at_update[:listed],
        row_of_update=log.row_of_update[:listed],
        path=path[: listed + 1],
    )


def _per_epoch(running_totals: Rows, made_before: int) -> Rows:
    counts = running_totals.copy()
    counts[1:] -= running_totals[:-1]
    counts[0] += made_before
    return counts
