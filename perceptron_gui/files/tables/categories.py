"""Turns a column of words into features of 0 and 1. Its different words are its *categories*."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from perceptron_gui.files.tables.names import means_yes, short_list, shortened
from perceptron_gui.files.tables.table import ColumnClasses, Table
from perceptron_gui.learning.data.dataset import Mask
from perceptron_gui.learning.errors import InputError

MAX_CATEGORIES = 10


@dataclass(frozen=True)
class WordFeature:
    r"""A column of words as features. Two categories make one, and more make one each (one-hot).

    >>> from perceptron_gui.files.tables import parse_table
    >>> table = parse_table("sky,wind,hot,km\nsun,low,no,1\nrain,high,yes,2\nfog,low,no,3")
    >>> [word_feature(table, index, 3).names for index in range(3)]
    [['sky_fog', 'sky_rain', 'sky_sun'], ['wind_low'], ['hot']]
    """

    column_name: str
    categories: ColumnClasses

    @property
    def ones(self) -> range:
        """For each feature, the index of the category for which it is 1."""
        count = len(self.categories.names)
        return range(1 if count == 2 else 0, count)

    @property
    def names(self) -> list[str]:
        """The features' names. Each says what 1 means, unless that is just "yes"."""
        ones = [self.categories.names[index] for index in self.ones]
        if len(ones) == 1 and means_yes(ones[0]):
            return [self.column_name]
        return [f"{self.column_name}_{category}" for category in ones]

    def values(self, rows: Mask | slice) -> list[Mask]:
        """Return each feature's values on these rows."""
        of_row = self.categories.of_row[rows]
        return [of_row == index for index in self.ones]


def word_feature(table: Table, index: int, label: int) -> WordFeature:
    """Read a column of words as features, or refuse it if it has too many categories."""
    categories = categories_in(table, index, label)
    if categories is None or len(categories.names) > MAX_CATEGORIES:
        cause = too_many_categories(table, index, label)
        raise InputError(f"{cause} Merge some, or leave the column out.")
    return WordFeature(table.names[index], categories)


def categories_in(table: Table, index: int, label: int) -> ColumnClasses | None:
    """Return the categories of the rows that have a label, or None if there are hundreds."""
    classes, labelled = table.columns[index].classes, table.labelled(label)
    if classes is None or labelled.all():
        return classes
    used = np.isin(np.arange(len(classes.names)), classes.of_row[labelled])
    places = np.append(np.where(used, used.cumsum() - 1, -1), -1).astype(np.int16)
    return ColumnClasses(tuple(compress(classes.names, used)), places[classes.of_row])


def too_many_categories(table: Table, index: int, label: int) -> str:
    """Begin a message about a column with more than `MAX_CATEGORIES`."""
    categories = categories_in(table, index, label)
    count = len(categories.names) if categories else "hundreds of"
    return (
        f"Column {shortened(table.names[index])} has {count} different values, "
        f"and a feature of words can have at most {MAX_CATEGORIES}."
    )


def words_as_numbers(features: Sequence[WordFeature]) -> str:
    """Tell the user how the words became numbers. Columns that are alike are named together."""
    columns: dict[str, list[str]] = {}
    for feature in features:
        names = [shortened(name) for name in feature.categories.names]
        how = f"a 0/1 column for each of {', '.join(names)}"
        if len(names) == 2:
            how = f"0: {names[0]}, 1: {names[1]}"
        columns.setdefault(how, []).append(feature.column_name)
    notes = [f"{short_list(names, 4)} ({how})" for how, names in columns.items()]
    if len(notes) > 5:
        notes[4:] = ["the others likewise"]
    return f"Words as numbers: {'; '.join(notes)}." if notes else ""
