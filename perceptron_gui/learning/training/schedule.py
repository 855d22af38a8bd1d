"""Each epoch's rate, and the order in which it visits the rows. Epochs count from 1."""

from functools import lru_cache

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows, frozen
from perceptron_gui.learning.training.problem import Problem

_AS_GIVEN = frozen(np.empty((0, 0)), np.int64)


def rates_of(problem: Problem, epochs: range) -> Floats:
    settings, epochs = problem.settings, _counted_on(problem, epochs)
    rates = np.full(len(epochs), problem.raw_rate, problem.start.dtype)
    if settings.schedule == "decay":
        rates /= np.arange(epochs.start, epochs.stop)
    elif settings.schedule == "random":
        random = np.random.RandomState(0)  # reseeding is far quicker than making another
        for index, epoch in enumerate(epochs):
            random.seed([settings.seed, epoch, 1])
            rates[index] *= 1 - random.random_sample()
    return problem.units.array(rates)


def orders_of(problem: Problem, epochs: range) -> Rows:
    """A row of training rows for each epoch, or nothing for the order as given."""
    if not problem.settings.shuffles:
        return _AS_GIVEN
    return _shuffles(problem.settings.seed, len(problem.train), _counted_on(problem, epochs))


def seconds_to_order(problem: Problem) -> float:
    """Roughly, for one epoch."""
    return 1e-5 + 1e-8 * len(problem.train) if problem.settings.shuffles else 0.0


def _counted_on(problem: Problem, epochs: range) -> range:
    before = problem.continuation.epochs if problem.continuation else 0
    return range(epochs.start + before, epochs.stop + before)


@lru_cache(maxsize=2)  # a long epoch is trained in parts
def _shuffles(seed: int, rows: int, epochs: range) -> Rows:
    orders = np.empty((len(epochs), rows), np.int64)
    orders[:] = np.arange(rows)
    random = np.random.RandomState(0)
    for order, epoch in zip(orders, epochs, strict=True):
        random.seed([seed, epoch])
        random.shuffle(order)
    return frozen(orders, np.int64)
