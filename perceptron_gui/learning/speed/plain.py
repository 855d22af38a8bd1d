"""Arguments for uncompiled code. Python reads lists and memory views far faster than arrays."""

import numpy as np

_FEW_VALUES = 1000  # so few are listed in no time


def for_python(value: object) -> object:
    """Takes no longer for a large array, of which a call may read just one row."""
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(for_python, value))
    if not isinstance(value, np.ndarray) or value.dtype == object:
        return value
    if value.flags.writeable:
        return value.data
    if value.size <= _FEW_VALUES:
        return value.tolist()
    return value.data if value.ndim == 1 else _ListedRows(value)


class _ListedRows(dict[int, list[float]]):
    """A table whose rows become lists as they are first read."""

    def __init__(self, table: np.ndarray) -> None:
        self._table = table

    def __len__(self) -> int:
        return len(self._table)

    def __missing__(self, row: int) -> list[float]:
        values = self[row] = self._table[row].tolist()
        return values
