"""Arguments for uncompiled code. Python reads lists and memory views far faster than arrays."""

import weakref

import numpy as np

_listed: dict[int, list[list[float]]] = {}  # by the identity of a table, for as long as it lives


def for_python(value: object) -> object:
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(for_python, value))
    if not isinstance(value, np.ndarray) or value.dtype == object:
        return value
    if value.flags.writeable or value.ndim == 1:
        return value.data
    return _rows_of(value)


def _rows_of(table: np.ndarray) -> list[list[float]]:
    """Listed only once, since a run makes many calls, and some of them read just one row."""
    key = id(table)
    if key not in _listed:
        _listed[key] = table.tolist()
        weakref.finalize(table, _listed.pop, key, None)
    return _listed[key]
