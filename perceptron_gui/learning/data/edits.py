"""Changes to a dataset's points and classes.

An edit of the points knows its inverse, so undo keeps no copy of the data:

>>> before = Dataset(np.array([[0, 0], [1, 1]]), np.array([-1, 1]))
>>> edit = Remove(np.array([0]))
>>> after = edit.apply(before)
>>> after.labels.tolist(), edit.inverse(before).apply(after).labels.tolist()
([1], [-1, 1])
"""

import re
import string
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from perceptron_gui.learning.data.dataset import (
    Dataset,
    Floats,
    Labels,
    Mask,
    Rows,
    class_index,
    class_indices,
    labels_of,
)
from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.learning.errors import InputError

LETTERS = tuple(string.ascii_uppercase)
# A value for each row. An edit's `carry` keeps each with its row, and gives new rows 0.
PerRow = TypeVar("PerRow", Mask, Floats)


@dataclass(frozen=True, eq=False)
class Change:
    """Give `rows` other values and labels."""

    rows: Rows
    points: Floats
    labels: Labels

    def apply(self, dataset: Dataset) -> Dataset:
        points, labels = dataset.points.copy(), dataset.labels.copy()
        points[self.rows], labels[self.rows] = self.points, self.labels
        return replace(dataset, points=points, labels=labels)

    def inverse(self, before: Dataset) -> "Change":
        return Change(self.rows, before.points[self.rows], before.labels[self.rows])

    def carry(self, per_row: PerRow) -> PerRow:
        return per_row


@dataclass(frozen=True, eq=False)
class Insert:
    """Add points so that they become `rows`, which ascend. `test_rows` marks test points."""

    rows: Rows
    points: Floats
    labels: Labels
    test_rows: Mask | None = None

    @classmethod
    def after(cls, dataset: Dataset, points: Floats, label: int) -> "Insert":
        """The edit that appends points of one class."""
        rows = len(dataset) + np.arange(len(points))
        return cls(rows, points, np.full(len(points), label, np.int8))

    def apply(self, dataset: Dataset) -> Dataset:
        points = np.insert(dataset.points, self._places, self.points, axis=0)
        labels = np.insert(dataset.labels, self._places, self.labels)
        test_rows = np.zeros(len(labels), bool)
        if dataset.test_rows is not None:
            test_rows = self.carry(dataset.test_rows)
        if self.test_rows is not None:
            test_rows[self.rows] = self.test_rows
        return replace(dataset, points=points, labels=labels, test_rows=test_rows)

    def inverse(self, before: Dataset) -> "Remove":
        return Remove(self.rows)

    def carry(self, per_row: PerRow) -> PerRow:
        return np.insert(per_row, self._places, 0)

    @property
    def _places(self) -> Rows:
        return self.rows - np.arange(len(self.rows))


@dataclass(frozen=True, eq=False)
class Remove:
    """Take out `rows`, which ascend."""

    rows: Rows

    def apply(self, dataset: Dataset) -> Dataset:
        return dataset.subset(np.delete(np.arange(len(dataset)), self.rows))

    def inverse(self, before: Dataset) -> Insert:
        removed = before.subset(self.rows)
        return Insert(self.rows, removed.points, removed.labels, removed.test_rows)

    def carry(self, per_row: PerRow) -> PerRow:
        return np.delete(per_row, self.rows)


@dataclass(frozen=True, eq=False)
class Reorder:
    """Put the rows `sources` in the places `targets`. Both name the same rows."""

    targets: Rows
    sources: Rows

    def apply(self, dataset: Dataset) -> Dataset:
        return dataset.subset(self._order(len(dataset)))

    def inverse(self, before: Dataset) -> "Reorder":
        return Reorder(self.sources, self.targets)

    def carry(self, per_row: PerRow) -> PerRow:
        return per_row[self._order(len(per_row))]

    def _order(self, size: int) -> Rows:
        order = np.arange(size)
        order[self.targets] = self.sources
        return order


Edit = Change | Insert | Remove | Reorder


def flip(dataset: Dataset, rows: Rows) -> Change:
    """The edit that moves each of `rows` to the next class, and from the last to the first."""
    following = np.array([following_label(dataset, each) for each in dataset.class_labels], np.int8)
    return Change(rows, dataset.points[rows], following[class_indices(dataset.labels[rows])])


def following_label(dataset: Dataset, label: int) -> int:
    """The label of the next class, and after the last that of the first."""
    labels = dataset.listed_labels
    return labels[(labels.index(label) + 1) % len(labels)]


def empty_classes(dataset: Dataset) -> list[int]:
    """The labels of the classes that have no points."""
    return [label for label in dataset.class_labels if not np.any(dataset.labels == label)]


def with_class_added(dataset: Dataset) -> Dataset:
    """The dataset with one more class, which is empty. The others keep their names and order."""
    names = dataset.class_names
    if len(names) == MAX_CLASSES:
        raise InputError(f"There can be {MAX_CLASSES} classes at most, so no more can be added.")
    if all(re.fullmatch(r"[+-]?\d+", name) for name in names):
        new = str(max(map(int, names)) + 1)
    else:
        taken = {name.upper() for name in names}
        new = next(letter for letter in LETTERS[len(names) :] if letter not in taken)
    return replace(dataset, class_names=(*names, new), positive_first=dataset.listed_labels[0] == 1)


def without_class(dataset: Dataset, label: int) -> Dataset:
    """The dataset without an empty class. A and B alone are called −1 and +1."""
    gone, indices = class_index(label), class_indices(dataset.labels)
    names = dataset.class_names[:gone] + dataset.class_names[gone + 1 :]
    if names == LETTERS[:2] or (len(names) == 2 and names[0] == "+1"):  # it can't name class −1
        names = Dataset.class_names
    return replace(
        dataset,
        labels=labels_of(indices - (indices > gone)),
        class_names=names,
        positive_first=dataset.positive_first and gone > 1 and len(names) > 2,
    )
