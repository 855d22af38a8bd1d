"""Data as Python programs hand it over."""

from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Labels, check_points, class_rank
from perceptron_gui.learning.errors import InputError

_MISSING = "y holds a missing label (NaN, None or NA) or infinity."


def two_classes(y: Any, rows: int) -> tuple[Any, Labels]:
    """The one or two classes of `y`, −1 first, and its labels as ±1. It doesn't sort `y`."""
    y = np.asarray(y)
    if y.shape != (rows,):
        raise InputError(f"X has {rows} rows, so y needs {rows} labels, not the shape {y.shape}.")
    if y.dtype == object and any(map(_is_missing, y.tolist())):
        raise InputError(_MISSING)
    other = y != y[0]
    classes = y[[0, other.argmax()]] if other.any() else y[:1]
    if len(classes) == 2 and not np.array_equal(other, y == classes[1]):
        classes = np.unique(y.astype(str) if y.dtype == object else y)
    if any(map(_is_missing, classes[-2:].tolist())):
        raise InputError(_MISSING)
    if len(classes) > 2:
        kind = "continuous values" if y.dtype.kind == "f" and (classes % 1).any() else "classes"
        raise InputError(f"Only binary classification is supported. y has {len(classes)} {kind}.")
    labels = other.view(np.int8) * np.int8(2) - np.int8(1)
    if len(classes) == 2 and _sort_key(classes[1]) < _sort_key(classes[0]):
        return classes[::-1].copy(), -labels
    return classes, labels


def _is_missing(label: object) -> bool:
    """NaN is unequal to itself, and pandas' NA is neither equal nor unequal."""
    unequal = label != label
    if not isinstance(unequal, bool | np.bool_):
        return True
    return label is None or bool(unequal) or label in (np.inf, -np.inf)


def _sort_key(name: Any) -> tuple[bool, float, str]:
    try:
        return class_rank(float(name))
    except (TypeError, ValueError):
        return class_rank(str(name))


def dataset_from(X: Any, y: Any) -> Dataset:
    """A dataset of its own from an array, a list of rows or a data frame, and any two labels."""
    try:
        points = np.array(X, np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise InputError(f"X must be a table of numbers: {error}") from None
    points = points[:, None] if points.ndim == 1 else points
    if points.ndim != 2 or not points.size:
        raise InputError(f"X must have rows and columns, not the shape {points.shape}.")
    names = tuple(str(name) for name in getattr(X, "columns", ()))
    check_points(points, names)
    classes, labels = two_classes(np.ravel(y), len(points))
    if len(classes) == 2:
        return Dataset(points, labels, names, (str(classes[0]), str(classes[1])))
    if classes[0] == 1:
        return Dataset(points, -labels, names)
    return Dataset(points, labels, names, (str(classes[0]), "+1"))
