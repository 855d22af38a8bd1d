"""Which column is the label."""

import re
from collections.abc import Sequence

import numpy as np

from perceptron_gui.files.tables.classes import class_key, match_class
from perceptron_gui.files.tables.features import MANY_ROWS, is_id, is_row_number, pair_up
from perceptron_gui.files.tables.names import listed, names_a_label, words
from perceptron_gui.files.tables.one_hot import one_hot_run
from perceptron_gui.files.tables.table import HEAD_ROWS, Column, Table
from perceptron_gui.learning.errors import InputError

_FEW_CLASSES = 12
_ROWS_FOR_ONE_HOT = 4  # in fewer, a feature is too easily the opposite of the label


def choose_label(
    table: Table, features: Sequence[int], wanted: Sequence[str]
) -> list[tuple[int, ...]]:
    """The label's columns, then its rivals' if there is a doubt. `wanted` are classes asked for."""
    if table.columns[-1].declared:
        return [(len(table.columns) - 1,)]
    filled = [index for index, column in enumerate(table.columns) if not column.is_empty]
    filled = [index for index in filled if not _is_remark(table, index)] or filled
    free = [index for index in filled if index not in features]
    classes = {index: found.names for index in free if (found := table.columns[index].classes)}
    classes = {index: names for index, names in classes.items() if names}
    holding = {
        index: names
        for index, names in classes.items()
        if all(match_class(name, names) for name in wanted)
    }
    candidates = _Candidates(table, classes, filled)
    # A class that is nowhere gets its message later, with the classes of the likely label.
    single = _Candidates(table, holding, filled).best() or candidates.best()
    labels = candidates.one_hot(single) or [(index,) for index in single]
    if not labels:
        raise InputError(
            "No column looks like a label, which has two or a few different values. "
            f"Add one, or name it with --label. The columns are {listed(table.names)}."
        )
    return labels


class _Candidates:
    """Rules for the label, the surest first. Each gives the label and its rivals, or nothing."""

    def __init__(self, table: Table, classes: dict[int, tuple[str, ...]], filled: list[int]):
        self.table, self.classes = table, classes
        columns = table.columns
        self.text = [index for index in classes if not columns[index].is_numeric]
        self.few = [i for i in classes if _holds_classes(columns[i], classes[i], len(table))]
        self.two = [index for index in self.few if len(classes[index]) == 2]
        self.two_words = [index for index in self.text if len(classes[index]) == 2]
        meant = [i for i in filled if not is_id(table, i) and not is_row_number(table, i)]
        self.meant = meant or filled
        self.first, self.last = self.meant[0], self.meant[-1]
        self.last_classes = classes.get(self.last, ())

    def best(self) -> list[int]:
        return (
            self._by_name()
            or self._last_of_words()
            or self._called_y()
            or self._last_of_two_numbers()
            or self._last_of_one_class()
            or self._only_one_of_two_classes()
            or self._any_of_few_classes()
        )

    def one_hot(self, single: list[int]) -> list[tuple[int, ...]]:
        """One-hot columns at either end, and their rivals. `single` is the choice without them."""
        table, named = self.table, self._by_name() or self._called_y()
        usable = [i for i in self.meant if i in self.few or table.columns[i].is_numeric]
        run = one_hot_run(table, usable[::-1]) or one_hot_run(table, usable)
        others = [index for index in usable if index not in run]
        is_free = all(index in self.classes for index in run)
        leaves_a_feature = any(table.columns[index].is_numeric for index in others)
        named_elsewhere = any(index not in run for index in named)
        if not (run and is_free and leaves_a_feature) or named_elsewhere or self._is_truth_table():
            return []
        # Beside another column of classes, these may be the dummies of a feature.
        rivals = [index for index in others if self._surely_holds_classes(index)]
        if usable[-1] not in run:
            if self.last in rivals or (table.is_like_export and single == [self.last]):
                return []
            rivals += [index for index in single if index not in (*run, *rivals)]
        elif table.is_like_export:
            # An export spells a feature 1.0, so only a label spelled so can be one of a set.
            alike = self.last_classes == self.classes[run[0]]
            return [(self.last,), run] if alike else []
        elif rivals or named or len(table) < _ROWS_FOR_ONE_HOT:
            rivals = [*rivals[:1], run[-1]]
        return [run, *((index,) for index in rivals)]

    def _surely_holds_classes(self, index: int) -> bool:
        if index not in self.few or len(self.classes[index]) < 2:
            return False
        names = self.classes[index]
        is_coded = len(names) == 2 and _are_whole(names) and len(self.table) >= MANY_ROWS
        return index in self.text or _are_signs(names) or is_coded

    def _is_truth_table(self) -> bool:
        """Whether the columns before the last hold every combination of two values."""
        inputs = self.meant[:-1]
        if len(self.table) < 2 ** len(inputs) or any(index not in self.two for index in inputs):
            return False
        points = np.column_stack([self.table.grouped(index).of_row for index in inputs])
        return len(np.unique(points[:HEAD_ROWS], axis=0)) == 2 ** len(inputs)

    def _by_name(self) -> list[int]:
        columns, classes = self.table.columns, self.classes
        named = [
            index
            for index in classes
            if names_a_label(columns[index].heading)
            and (index in self.few or index in self.text or len(classes[index]) <= 2)
        ]
        named.sort(key=lambda index: (len(classes[index]) != 2, index not in self.text, -index))
        return named[:1] + [i for i in named[1:] if not pair_up(columns[i], columns[named[0]])]

    def _last_of_words(self) -> list[int]:
        if self.last not in self.text or len(self.last_classes) < 2:
            return []
        likely = self.last in self.few or self.last in self.two_words or not self.two
        return [self.last] if likely else []

    def _called_y(self) -> list[int]:
        """Beside a column called x, y is a coordinate."""
        names = [words(name) for name in self.table.names]
        return [] if "x" in names else [index for index in self.few if names[index] == "y"][:1]

    def _last_of_two_numbers(self) -> list[int]:
        last, names = self.last, self.last_classes
        if len(names) != 2 or not (last in self.two or _are_whole(names)):
            return []
        if last not in self.two:  # any column of two rows has two values
            return self.two_words or [last]
        if not _are_signs(names):
            return [*self.two_words, last]
        leading_words = self.first in self.two_words and self.first in self.two
        return [last, self.first] if leading_words else [last]

    def _last_of_one_class(self) -> list[int]:
        two_of_words = any(index in self.text for index in self.two)
        if self.last not in self.few or len(self.last_classes) > 1 or two_of_words:
            return []
        return [*self.two, self.last] if len(self.two) == 1 else [self.last]

    def _only_one_of_two_classes(self) -> list[int]:
        if len(self.two) != 1 or self.two[0] not in (self.first, *self.text):
            return []
        # A last column of ratings, among others like it, is no rival.
        varied = [index for index in self.few if len(self.classes[index]) > 2]
        return self.two + [index for index in varied if index in self.text or varied == [self.last]]

    def _any_of_few_classes(self) -> list[int]:
        places = [*self.text, self.last, self.first, *self.two]
        likely = [i for i in dict.fromkeys(places) if i in self.few and len(self.classes[i]) > 1]
        return likely or self.two_words or ([self.last] if _are_whole(self.last_classes) else [])


def _is_remark(table: Table, index: int) -> bool:
    """Whether it is a note on some rows, or their side of a test split."""
    column = table.columns[index]
    if names_a_label(column.heading) or column.is_numeric:
        return False
    sparse = len(table) >= MANY_ROWS and column.words.sum() < len(table) / 4
    return bool(
        sparse or re.fullmatch(r"split|(sub)?set|notes?|comments?|remarks?", words(column.heading))
    )


def _holds_classes(column: Column, names: Sequence[str], rows: int) -> bool:
    if _are_signs(names):
        return True
    repeats = len(names) <= _FEW_CLASSES and len(names) < rows
    if not column.is_numeric:
        return repeats or len(names) == 1 or len(names) <= rows / 5
    return repeats and len(names) > 1 and (_are_whole(names) or rows >= MANY_ROWS)


def _are_signs(names: Sequence[str]) -> bool:
    return len(names) <= 2 and {class_key(name) for name in names} <= {-1, 0, 1}


def _are_whole(names: Sequence[str]) -> bool:
    keys = [class_key(name) for name in names]
    whole = all(isinstance(key, float) and key.is_integer() for key in keys)
    return whole and 0 < len(keys) <= _FEW_CLASSES
