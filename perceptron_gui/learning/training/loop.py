"""The one training loop.

It runs as plain Python, on floats or on whole numbers of any size, and `speed/` compiles it.
It can stop and go on after any visit, so that a long run can be shown and cancelled.
"""

from __future__ import annotations

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows
from perceptron_gui.learning.models.model import LoopModel, Score


def train(
    learner: LoopLearner[Score],
    model: LoopModel[Floats, Score],
    order: Order,
    points: Floats,
    labels: Labels,
    w: Floats,
    plan: Plan,
    log: Log,
) -> int:
    """Change the weights `w` in place. Returns the number of epochs that it worked on."""
    visits = updates = 0  # in this call
    first_place = plan.visits_made
    updates_before_epoch = -plan.updates_made  # so that those of earlier calls count for this epoch

    for epoch in range(len(plan.rates)):
        rate = plan.rates[epoch]
        end_place = min(len(labels), first_place + plan.most_visits - visits)
        for place in range(first_place, end_place):
            row = order.row_at(epoch, place)
            x, y = points[row], labels[row]
            visits += 1

            z = model.score(w, x)
            g = learner.step(z, y)
            updated = model.update(w, rate, g, x)  # w ← w + rate·g·x

            if updated:
                log.note_update(updates, visits, row, w)
                updates += 1
                if plan.one_update_per_epoch or updates == plan.most_updates:
                    break

        log.note_end(epoch, visits, updates, w)
        settled = updates - updates_before_epoch <= plan.tolerated
        if settled or visits == plan.most_visits or updates == plan.most_updates:
            return epoch + 1
        first_place, updates_before_epoch = 0, updates
    return len(plan.rates)


class LoopLearner(Protocol[Score]):
    """A learner, for two classes or for many."""

    def step(self, z: Score, y: int) -> Score: ...


class Plan(NamedTuple):
    """The epochs to run, and when to stop before they are over."""

    rates: Floats  # one for each epoch
    visits_made: int  # in the first epoch, by earlier calls
    updates_made: int
    one_update_per_epoch: bool  # whether an epoch ends at its first update
    tolerated: int  # an epoch with no more updates than this is the last
    most_visits: int
    most_updates: int


class Log(NamedTuple):
    """Arrays for the loop to fill in. Those for the updates are empty if they aren't wanted."""

    visits_at_end: Rows
    updates_at_end: Rows
    weights_at_end: Floats
    visits_at_update: Rows
    row_of_update: Rows
    weights_after_update: Floats

    def note_update(self, update: int, visits: int, row: int, w: Floats) -> None:
        if len(self.visits_at_update):
            self.visits_at_update[update] = visits
            self.row_of_update[update] = row
            for j in range(len(w)):
                self.weights_after_update[update, j] = w[j]

    def note_end(self, epoch: int, visits: int, updates: int, w: Floats) -> None:
        self.visits_at_end[epoch] = visits
        self.updates_at_end[epoch] = updates
        for j in range(len(w)):
            self.weights_at_end[epoch, j] = w[j]


def empty_log(epochs: int, updates: int, path: Floats) -> Log:
    """With room for so many of each. The weights after the updates go into `path[1:]`."""
    return Log(
        visits_at_end=np.empty(epochs, np.int64),
        updates_at_end=np.empty(epochs, np.int64),
        weights_at_end=np.empty((epochs, path.shape[1]), path.dtype),
        visits_at_update=np.empty(updates, np.int64),
        row_of_update=np.empty(updates, np.int64),
        weights_after_update=path[1:],
    )


class Order(Protocol):
    """Which point an epoch visits at each place. A call of the loop counts its first epoch as 0."""

    def row_at(self, epoch: int, place: int) -> int: ...


class AsGiven(NamedTuple):
    rows: int

    def row_at(self, epoch: int, place: int) -> int:
        return place if place > 0 else 0  # tells the compiler that no row counts from the end


class Shuffled(NamedTuple):
    rows: int
    shuffles: NDArray[np.uint32]  # one epoch's after another's

    def row_at(self, epoch: int, place: int) -> int:
        return self.shuffles[epoch * self.rows + place]


_VISITS, _STEPS = 0, 1


class Batched(NamedTuple):
    """A model that learns from batches: their steps are added up, and taken as one update."""

    model: LoopModel[Floats, float]
    size: int
    rows: int  # in an epoch, whose last batch may be smaller
    total: Floats  # of the batch's steps so far
    counts: Rows  # the visits in this epoch, and the steps in this batch

    def score(self, w: Floats, x: Floats) -> float:
        return self.model.score(w, x)

    def update(self, w: Floats, rate: float, g: float, x: Floats) -> bool:
        counts = self.counts
        if self.model.update(self.total, rate, g, x):
            counts[_STEPS] += 1
        counts[_VISITS] = (counts[_VISITS] + 1) % self.rows
        if counts[_VISITS] % self.size or not counts[_STEPS]:
            return False

        for j in range(len(w)):
            w[j] += self.total[j]
            self.total[j] = 0
        counts[_STEPS] = 0
        return True
