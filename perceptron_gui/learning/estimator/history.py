"""An estimator's counts and losses by epoch. `fit` leaves them for later, to stay quick."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats, Rows
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run

_SLOW_TO_COPY = 100_000  # values


@dataclass(eq=False)
class KnownHistory:
    misclassified: Rows
    loss: Floats


class LazyHistory:
    """Trains again to count. The dataset must be its own."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self._dataset, self._settings = dataset, settings

    @cached_property
    def misclassified(self) -> Rows:
        return Run(Problem(self._dataset, self._settings)).finish().history.misclassified.copy()

    @cached_property
    def loss(self) -> Floats:
        history = Run(Problem(self._dataset, self._settings), with_loss=True).finish().history
        self.misclassified = history.misclassified.copy()
        return history.loss.copy()

    def __reduce__(self) -> tuple[type, tuple[Rows, Floats]]:
        """A saved model holds its figures, and not the data."""
        loss = self.loss  # first, since its run finds both
        return KnownHistory, (self.misclassified, loss)


@contextmanager
def copying(points: Floats) -> Iterator[Floats]:
    """An array that is a copy once the block has ended. Another core makes a large one."""
    if points.size < _SLOW_TO_COPY:
        yield points.copy()
        return
    copy = np.empty_like(points)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(np.copyto, copy, points)
        yield copy
