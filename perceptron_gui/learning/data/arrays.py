"""Reads the X and y that a Python program passes in: arrays, lists or data frames."""

import numpy as np
from numpy.typing import ArrayLike

from perceptron_gui.learning.data.dataset import (
    Dataset,
    Labels,
    check_points,
    class_rank,
    labels_of,
)
from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.learning.errors import InputError

_MISSING = "y holds a missing label (NaN, None or NA) or infinity."


def dataset_from(X: ArrayLike, y: ArrayLike | None) -> Dataset:
    """A dataset with a copy of X, which is an array, a list of rows or a data frame.

    The labels may be any numbers or words. The first class in their order becomes −1.

    >>> dataset = dataset_from([[1, 2], [3, 4]], ["dog", "cat"])
    >>> dataset.class_names, dataset.labels.tolist()
    (('cat', 'dog'), [1, -1])
    """
    try:
        points = np.array(X, np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise InputError(f"X must be a table of numbers: {error}") from None
    points = points[:, None] if points.ndim == 1 else points
    if points.ndim != 2 or not points.size:
        raise InputError(f"X must have rows and columns, not the shape {points.shape}.")
    names = tuple(str(name) for name in getattr(X, "columns", ()))
    check_points(points, names)
    classes, labels = classes_in(np.asarray(y).ravel(), len(points))
    if len(classes) >= 2:
        return Dataset(points, labels, names, tuple(map(str, classes)))
    if classes[0] == 1:
        return Dataset(points, -labels, names)
    return Dataset(points, labels, names, (str(classes[0]), "+1"))


def classes_in(y: ArrayLike, rows: int) -> tuple[np.ndarray, Labels]:
    """The classes of `y` in their order, and its labels as a `Dataset` has them.

    A pass for each class is far quicker than sorting `y`.
    """
    y = np.asarray(y)
    if y.shape != (rows,):
        raise InputError(f"X has {rows} rows, so y needs {rows} labels, not the shape {y.shape}.")
    if y.dtype == object and any(map(_is_missing, y.tolist())):
        raise InputError(_MISSING)
    firsts: list[int] = []
    found, left = np.zeros(rows, np.int8), np.ones(rows, bool)
    while left.any():
        first = int(left.argmax())
        if _is_missing(y[first]):
            raise InputError(_MISSING)
        if len(firsts) == MAX_CLASSES or (len(firsts) == 2 and _is_continuous(y)):
            raise InputError(_too_many(y))
        left &= y != y[first]
        found += left.view(np.int8)  # so each row counts the classes found before its own
        firsts.append(first)
    order = sorted(range(len(firsts)), key=lambda index: _sort_key(y[firsts[index]]))
    return y[firsts][order], labels_of(np.argsort(order)).take(found)


def labels_among(y: ArrayLike, classes: np.ndarray) -> Labels:
    """The labels of `y` as a `Dataset` has them, where `classes` are already known."""
    y = np.asarray(y)
    present, labels = classes_in(y, len(y))
    known = classes.tolist()
    if strangers := [name for name in present.tolist() if name not in known]:
        raise InputError(f"y holds the label {strangers[0]!r}, which is not among {known}.")
    places = np.array([known.index(name) for name in present.tolist()])
    return labels_of(places)[np.maximum(labels, 0)]


def _is_continuous(y: np.ndarray) -> bool:
    return y.dtype.kind == "f" and bool(np.isfinite(y).all() and (y % 1).any())


def _too_many(y: np.ndarray) -> str:
    count = len(set(y.tolist()))
    if _is_continuous(y):
        return f"y has {count:,} continuous values, not classes."
    return f"y has {count:,} classes, and the limit is {MAX_CLASSES}."


def _is_missing(label: object) -> bool:
    """NaN is unequal to itself, and pandas' NA is neither equal nor unequal."""
    unequal = label != label
    if label is None or not isinstance(unequal, bool | np.bool_) or unequal:
        return True
    return isinstance(label, float | np.floating) and bool(np.isinf(label))


def _sort_key(name: object) -> tuple[bool, float, str]:
    try:
        return class_rank(float(name))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return class_rank(str(name))
