"""Changes to the points. Each knows its inverse, so undo keeps no copy of the data."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from perceptron_gui.learning.data.dataset import (
    Dataset,
    Floats,
    Labels,
    Mask,
    Rows,
    class_indices,
    labels_of,
)

# An edit's `carry` keeps such values with their rows. New rows get 0.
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
    """Add points so that they become `rows`, which ascend."""

    rows: Rows
    points: Floats
    labels: Labels

    @classmethod
    def after(cls, dataset: Dataset, points: Floats, label: int) -> "Insert":
        rows = len(dataset) + np.arange(len(points))
        return cls(rows, points, np.full(len(points), label, np.int8))

    def apply(self, dataset: Dataset) -> Dataset:
        points = np.insert(dataset.points, self._places, self.points, axis=0)
        labels = np.insert(dataset.labels, self._places, self.labels)
        return replace(dataset, points=points, labels=labels)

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
        return _taking(dataset, np.delete(np.arange(len(dataset)), self.rows))

    def inverse(self, before: Dataset) -> Insert:
        return Insert(self.rows, before.points[self.rows], before.labels[self.rows])

    def carry(self, per_row: PerRow) -> PerRow:
        return np.delete(per_row, self.rows)


@dataclass(frozen=True, eq=False)
class Reorder:
    """Put the rows `sources` in the places `targets`. Both name the same rows."""

    targets: Rows
    sources: Rows

    def apply(self, dataset: Dataset) -> Dataset:
        return _taking(dataset, self._order(len(dataset)))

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
    """Each row goes to the next class, and from the last to the first."""
    following = (class_indices(dataset.labels[rows]) + 1) % len(dataset.class_names)
    return Change(rows, dataset.points[rows], labels_of(following))


def _taking(dataset: Dataset, rows: Rows) -> Dataset:
    return replace(dataset, points=dataset.points.take(rows, axis=0), labels=dataset.labels[rows])
