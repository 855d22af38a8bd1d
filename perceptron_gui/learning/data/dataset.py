"""Labelled points, as an immutable value."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning.data.limits import MAX_VALUE, check_size
from perceptron_gui.learning.errors import InputError

Floats = NDArray[np.float64]
Labels = NDArray[np.int8]
Rows = NDArray[np.int64]
Mask = NDArray[np.bool_]

_SWAPPED_SIGNS = str.maketrans("+-", "-+")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def subscripted(letter: str, count: int) -> tuple[str, ...]:
    """Names such as x₁, x₂, x₃."""
    return tuple(letter + subscript(number + 1) for number in range(count))


def class_rank(name: float | str) -> tuple[bool, float, str]:
    """A key that sorts classes: numbers by size, then words by the alphabet, with - before +."""
    if isinstance(name, str):
        return True, 0, name.casefold().replace("−", "-").translate(_SWAPPED_SIGNS)
    return False, name, ""


def class_index(label: int) -> int:
    """The labels −1, 1, 2, … have the indices 0, 1, 2, …"""
    return max(int(label), 0)


def class_indices(labels: Labels) -> Labels:
    return np.maximum(labels, np.int8(0))


def labels_of(indices: NDArray[np.integer]) -> Labels:
    """The labels of the classes with these indices."""
    return np.where(indices == 0, -1, indices).astype(np.int8)


def frozen(values: Any, dtype: type) -> NDArray[Any]:
    """A read-only C-ordered view. It copies only if the layout or type differs."""
    view: NDArray[Any] = np.ascontiguousarray(values, dtype).view()
    view.flags.writeable = False
    return view


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows of features, each labelled −1 or +1. Any further classes are labelled 2, 3, and so on.

    `class_names` names them all in that order. A class's *index* is its place there, from 0.
    `positive_first` keeps +1 ahead of −1 on screen, once a third class has been added to them.
    `test_rows` is True for each test point, which no run trains on. It is None if there are none.
    The constructor trusts its values, so pass those from outside to `check_points` first.

    >>> dataset = Dataset(np.array([[0, 0], [1, 1]]), np.array([-1, 1]), class_names=("no", "yes"))
    >>> len(dataset), dataset.feature_names, dataset.class_name(-1)
    (2, ('x₁', 'x₂'), 'no')
    """

    points: Floats = field(default_factory=lambda: np.empty((0, 2)))
    labels: Labels = field(default_factory=lambda: np.empty(0, np.int8))
    feature_names: tuple[str, ...] = ()
    class_names: tuple[str, ...] = ("-1", "+1")
    label_name: str = "label"
    positive_first: bool = False
    test_rows: Mask | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", frozen(self.points, np.float64))
        object.__setattr__(self, "labels", frozen(self.labels, np.int8))
        if self.test_rows is not None:
            assert len(self.test_rows) == len(self), "the test rows must follow the points"
            test_rows = frozen(self.test_rows, np.bool_)
            object.__setattr__(self, "test_rows", test_rows if test_rows.any() else None)
        if not self.feature_names:
            object.__setattr__(self, "feature_names", subscripted("x", self.feature_count))

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def feature_count(self) -> int:
        return self.points.shape[1]

    @property
    def test_count(self) -> int:
        return 0 if self.test_rows is None else int(np.count_nonzero(self.test_rows))

    def subset(self, rows: Rows) -> "Dataset":
        """The points in these `rows`, in that order. Test points stay test points."""
        return replace(
            self,
            points=self.points.take(rows, axis=0),
            labels=self.labels[rows],
            test_rows=None if self.test_rows is None else self.test_rows[rows],
        )

    def without_test_points(self) -> "Dataset":
        return self if self.test_rows is None else self.subset(np.flatnonzero(~self.test_rows))

    def class_name(self, label: int) -> str:
        return self.class_names[class_index(label)]

    @property
    def class_labels(self) -> tuple[int, ...]:
        return -1, *range(1, len(self.class_names))

    @property
    def listed_labels(self) -> tuple[int, ...]:
        """The labels in the order of the class buttons and the legend."""
        negative, positive, *further = self.class_labels
        if further and not self.positive_first:
            return self.class_labels
        return positive, negative, *further


def check_points(points: Floats, names: Sequence[str] = (), one_thread: bool = False) -> None:
    """Refuse too many values, or one that is missing, infinite or too large.

    Ask for `one_thread` if long work follows. Several threads check more quickly, but they go on
    spinning for a while, which slows that work.
    """
    check_size(*points.shape)
    flat = points.reshape(-1)
    with np.errstate(all="ignore"):
        squares = np.einsum("i,i", flat, flat) if one_thread else flat @ flat
        if squares < MAX_VALUE**2 / 2:  # one quick pass clears nearly all data
            return
    bad = np.argwhere(~(np.abs(points) <= MAX_VALUE))
    if len(bad):
        row, column = bad[0]
        value = "NaN" if np.isnan(points[row, column]) else points[row, column]
        raise InputError(
            f"Row {row + 1}, column {names[column] if names else column + 1} holds {value}. "
            "Values must be finite and within ±1e100."
        )
