"""The figures of each epoch of a run."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows

_COLUMNS = {
    "visits": np.int64,
    "updates": np.int64,
    "misclassified": np.int64,
    "test_misclassified": np.int64,
    "fingerprint": np.int64,
    "loss": np.float64,
}
_ODD = np.uint64(0x9E3779B97F4A7C15)


class History:
    """Grows in one thread while others read it. Entry e − 1 belongs to epoch e."""

    def __init__(self) -> None:
        self._table: dict[str, np.ndarray] = {
            name: np.zeros(64, kind) for name, kind in _COLUMNS.items()
        }
        self.epochs = 0

    @property
    def visits(self) -> Rows:
        """From the run's start to the epoch's end."""
        return self._column("visits")

    @property
    def updates(self) -> Rows:
        return self._column("updates")

    @property
    def misclassified(self) -> Rows:
        return self._column("misclassified")

    @property
    def test_misclassified(self) -> Rows:
        return self._column("test_misclassified")

    @property
    def loss(self) -> Floats:
        """Zeros, unless the run keeps it."""
        return self._column("loss")

    def append(self, **columns: Rows | Floats) -> None:
        """Some more epochs. A column that isn't given gets zeros."""
        end = self.epochs + len(columns["updates"])
        if end > len(self._table["updates"]):
            self._table = {name: np.pad(column, (0, end)) for name, column in self._table.items()}
        for name, values in columns.items():
            self._table[name][self.epochs : end] = values
        self.epochs = end

    def first_repeat(self, start: Floats) -> tuple[int, int] | None:
        """The first two epochs that end on the same weights, if the run has become periodic.

        Epoch 0 ends on `start`.
        """
        marks = np.concatenate([fingerprints(start[None]), self._column("fingerprint")])
        same = np.flatnonzero(marks[:-1] == marks[-1])
        if not len(same):
            return None
        period = len(marks) - 1 - int(same[-1])
        first = int(np.argmax(marks[:-period] == marks[period:]))
        return first, first + period

    def _column(self, name: str) -> np.ndarray:
        epochs = self.epochs  # read first: the table never holds fewer
        return self._table[name][:epochs]


def fingerprints(weights: Floats) -> Rows:
    """A 64-bit hash of each row, which spares a long run keeping every epoch's weights."""
    if weights.dtype == object:
        return np.array([hash(repr(row)) for row in weights.tolist()], np.int64)
    bits = (weights + 0.0).view(np.uint64) + np.arange(weights.shape[1], dtype=np.uint64) * _ODD
    for shift in (32, 29):
        bits ^= bits >> shift
        bits *= _ODD
    return (bits ^ (bits >> 32)).sum(axis=1).view(np.int64)
