"""One call of the training loop, and what it recorded."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.training import compiling, loop
from perceptron_gui.learning.training.problem import Problem


@dataclass(frozen=True, eq=False)
class Record:
    """Some whole epochs in a row, in raw units. Visits and updates count from the first of them.

    `path[k]` is the weights after k updates. It and `update_visits` are empty unless asked for.
    """

    first_visit: int
    first_update: int
    rows: int
    steps: Floats
    orders: Rows
    updates_per_epoch: Rows
    epoch_ends: Floats
    update_visits: Rows
    path: Floats
    overflowed: bool

    @property
    def end_visits(self) -> Rows:
        return np.arange(1, len(self.updates_per_epoch) + 1) * self.rows

    def updates_within(self, visits: Rows) -> Rows:
        return np.searchsorted(self.update_visits, visits)

    def rows_at(self, visits: Any) -> Any:
        """The training row of a visit, or of each of many."""
        return self.orders.reshape(-1)[visits] if len(self.orders) else visits % self.rows


def record_epochs(
    problem: Problem, weights: Floats, epochs: range, first_update: int, with_path: bool
) -> Record:
    """Train through `epochs`, which count from 1, or until a reason to stop."""
    settings, rows, width = problem.settings, len(problem.train), len(weights)
    steps, orders = _steps(problem, epochs), _orders(problem, epochs)
    room = len(epochs) * rows + 1 if with_path else 0  # only the part that gets used takes memory
    counts, ends = np.empty(len(epochs), np.int64), np.empty((len(epochs), width))
    visits, path = np.empty(room, np.int64), np.empty((room, width))
    path[:1] = weights
    tolerated = -1 if settings.all_epochs else settings.tolerate
    inputs = (*problem.train.arguments, weights, steps, orders, tolerated)
    done, overflowed = compiling.call(loop.train, inputs, counts, ends, visits, path)
    updates = int(counts[:done].sum())
    return Record(
        (epochs.start - 1) * rows,
        first_update,
        rows,
        steps,
        orders,
        counts[:done],
        ends[:done],
        visits[:updates],
        path[: updates + 1],
        overflowed,
    )


def _steps(problem: Problem, epochs: range) -> Floats:
    schedule = problem.settings.schedule
    if schedule == "decay":
        return problem.step / np.arange(epochs.start, epochs.stop)
    steps = np.full(len(epochs), problem.step)
    if schedule == "random":
        random = np.random.RandomState(0)
        for index, epoch in enumerate(epochs):
            random.seed([problem.settings.seed, epoch, 1])
            steps[index] *= 1 - random.random_sample()
    return steps


def _orders(problem: Problem, epochs: range) -> Rows:
    if problem.settings.order == "given":
        return np.empty((0, 0), np.int64)
    orders = np.empty((len(epochs), len(problem.train)), np.int64)
    orders[:] = np.arange(len(problem.train))
    random = np.random.RandomState(0)  # reseeding is far quicker than making another
    for order, epoch in zip(orders, epochs, strict=True):
        random.seed([problem.settings.seed, epoch])
        random.shuffle(order)
    return orders
