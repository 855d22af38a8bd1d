"""An estimator's counts and losses by epoch. `fit` leaves them for later, to stay quick."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats, Rows
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run

_SLOW_TO_COPY = 100_000  # values


@dataclass(eq=False)
class KnownHistory:
    misclassified: Rows
    loss: Floats


class LazyHistory:
    """Trains again to count, on first use. The dataset must be its own, and is dropped then."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self._source: tuple[Dataset, Settings] | KnownHistory = dataset, settings

    @property
    def misclassified(self) -> Rows:
        return self._counted().misclassified

    @property
    def loss(self) -> Floats:
        return self._counted().loss

    def _counted(self) -> KnownHistory:
        if isinstance(self._source, tuple):
            with compiling.allowed():
                history = Run(Problem(*self._source), with_loss=True).finish().history
            self._source = KnownHistory(history.misclassified.copy(), history.loss.copy())
        return self._source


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
