"""The figures of each epoch of a run."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows

_COLUMNS = 6
_VISITS, _UPDATES, _MISCLASSIFIED, _TEST_MISCLASSIFIED, _FINGERPRINT, _LOSS = range(_COLUMNS)
_ODD = np.uint64(0x9E3779B97F4A7C15)


class History:
    """Grows in one thread while others read it. Entry e − 1 belongs to epoch e."""

    def __init__(self) -> None:
        self._table = np.zeros((_COLUMNS, 64), np.int64)
        self.epochs = 0

    @property
    def visits(self) -> Rows:
        """From the run's start to the epoch's end."""
        return self._column(_VISITS)

    @property
    def updates(self) -> Rows:
        return self._column(_UPDATES)

    @property
    def misclassified(self) -> Rows:
        return self._column(_MISCLASSIFIED)

    @property
    def test_misclassified(self) -> Rows:
        return self._column(_TEST_MISCLASSIFIED)

    @property
    def loss(self) -> Floats:
        """Zeros, unless the run keeps it."""
        return self._column(_LOSS).view(np.float64)

    def append(self, visits: Rows, updates: Rows, *counted: Rows) -> None:
        """`counted`, if known, is the other columns in their order, with the loss as its bits."""
        end = self.epochs + len(updates)
        if end > self._table.shape[1]:
            grown = np.zeros((_COLUMNS, 2 * end), np.int64)
            grown[:, : self.epochs] = self._table[:, : self.epochs]
            self._table = grown
        for index, column in enumerate((visits, updates, *counted)):
            self._table[index, self.epochs : end] = column
        self.epochs = end

    def first_repeat(self, start: Floats) -> tuple[int, int] | None:
        """The first two epochs that end on the same weights, if the run has become periodic.

        Epoch 0 ends on `start`.
        """
        marks = np.concatenate([fingerprints(start[None]), self._column(_FINGERPRINT)])
        same = np.flatnonzero(marks[:-1] == marks[-1])
        if not len(same):
            return None
        period = len(marks) - 1 - int(same[-1])
        first = int(np.argmax(marks[:-period] == marks[period:]))
        return first, first + period

    def _column(self, index: int) -> Rows:
        epochs = self.epochs  # read first: the table never holds fewer
        return self._table[index, :epochs]


def fingerprints(weights: Floats) -> Rows:
    """A 64-bit hash of each row, which spares a long run keeping every epoch's weights."""
    if weights.dtype == object:
        return np.array([hash(repr(row)) for row in weights.tolist()], np.int64)
    bits = (weights + 0.0).view(np.uint64) + np.arange(weights.shape[1], dtype=np.uint64) * _ODD
    for shift in (32, 29):
        bits ^= bits >> shift
        bits *= _ODD
    return (bits ^ (bits >> 32)).sum(axis=1).view(np.int64)
