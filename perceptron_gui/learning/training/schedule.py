"""Each epoch's rate, and the order in which it visits the rows. Epochs count from 1."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, frozen
from perceptron_gui.learning.models.line import WIDE
from perceptron_gui.learning.speed.hints import FETCHED_TOGETHER, prefetch
from perceptron_gui.learning.speed.shuffling import Words, shuffles
from perceptron_gui.learning.training.loop import AsGiven, Order, Shuffled
from perceptron_gui.learning.training.problem import Problem, RowOrRows

_VISITS_AHEAD = 8


class Prefetching(NamedTuple):
    """An order that fetches points from memory early. With many features, that saves much time."""

    order: Order
    points: Floats

    def row_at(self, epoch: int, place: int) -> int:
        soon = min(place + _VISITS_AHEAD, len(self.points) - 1)
        prefetch(self.points[self.order.row_at(epoch, soon)])
        return self.order.row_at(epoch, place)


def rates_of(problem: Problem, epochs: range) -> Floats:
    settings, epochs = problem.settings, _counted_on(problem, epochs)
    rates = np.full(len(epochs), problem.model.run_numbers.rate, problem.start.dtype)
    if settings.schedule == "decay":
        numbers = np.arange(epochs.start, epochs.stop)
        rates = rates // numbers.astype(object) if problem.numbers.exact else rates / numbers
    elif settings.schedule == "random":
        random = np.random.RandomState(0)  # reseeding is far quicker than making another
        for index, epoch in enumerate(epochs):
            random.seed([settings.seed, epoch, 1])
            rates[index] *= 1 - random.random_sample()
    return problem.numbers.array(rates)


def order_of(problem: Problem, epochs: range) -> Order:
    order: Order = AsGiven(len(problem.train))
    if problem.settings.shuffles:
        order = Shuffled(len(problem.train), shuffles_of(problem, epochs).ravel())
    # Narrow rows in their own order are fetched early by the processor itself.
    least_width = FETCHED_TOGETHER if problem.settings.shuffles else WIDE
    if (
        problem.feature_count >= least_width
        and problem.model.is_linear
        and problem.numbers.compiles
    ):
        return Prefetching(order, problem.train.inputs)
    return order


def row_at(problem: Problem, epoch: int, place: RowOrRows) -> RowOrRows:
    """The training row that the epoch visits at a place, or those at many."""
    if problem.settings.shuffles:
        return shuffles_of(problem, range(epoch, epoch + 1))[0][place].astype(np.int64)
    return place


def shuffles_of(problem: Problem, epochs: range) -> Words:
    """A row of training rows for each epoch."""
    return _shuffles(problem.settings.seed, _counted_on(problem, epochs), len(problem.train))


def seconds_to_order(problem: Problem) -> float:
    """Roughly, for one epoch."""
    return 1e-5 + 1e-8 * len(problem.train) if problem.settings.shuffles else 0.0


def _counted_on(problem: Problem, epochs: range) -> range:
    before = problem.warm_start.epochs if problem.warm_start else 0
    return range(epochs.start + before, epochs.stop + before)


@lru_cache(maxsize=2)  # a long epoch is trained in parts
def _shuffles(seed: int, epochs: range, rows: int) -> Words:
    return frozen(shuffles(seed, epochs, rows), np.uint32)
