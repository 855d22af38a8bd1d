"""The columns that could be the label, sorted by what they hold."""

import re
from collections.abc import Sequence

from perceptron_gui.files.tables.classes import FEW_CLASSES, are_numbered, are_signs, are_whole
from perceptron_gui.files.tables.features import MANY_ROWS, is_id, is_row_number
from perceptron_gui.files.tables.names import names_a_label, words
from perceptron_gui.files.tables.table import Column, Table

_REMARK_NAME = re.compile(r"split|(sub)?set|notes?|comments?|remarks?")


class Candidates:
    """Columns are given by their index. Those that are `barred` can't be the label.

    - `data` are all columns but ids, remarks and empty ones, from `first` to `last`.
    - `classes` has the class names of each candidate.
    - `text` are the candidates that hold words, and `two_words` those with just two.
    - `few` are those whose few values look like classes, and `two` those of them with just two.
    """

    def __init__(self, table: Table, barred: Sequence[int]) -> None:
        self.table, self.barred = table, barred
        columns = table.columns
        filled = [index for index, column in enumerate(columns) if not column.is_empty]
        filled = [index for index in filled if not _is_remark(columns[index])] or filled
        self.classes = {
            index: names
            for index in filled
            if index not in barred and (names := _class_names(columns[index]))
        }
        self.text = [index for index in self.classes if not columns[index].is_numeric]
        self.two_words = [index for index in self.text if len(self.classes[index]) == 2]

        data = [
            index for index in filled if not (is_id(table, index) or is_row_number(table, index))
        ]
        self.data = data or filled
        self.first, self.last = self.data[0], self.data[-1]
        self.last_classes = self.classes.get(self.last, ())

        # A short table may have just one point of each class, so that no value repeats.
        self.few = [
            index
            for index, names in self.classes.items()
            if _are_few(columns[index], names) or (index == self.last and are_numbered(names))
        ]
        self.two = [index for index in self.few if len(self.classes[index]) == 2]


def _is_remark(column: Column) -> bool:
    """Whether it is a note on some rows, or their side of a test split."""
    if names_a_label(column.heading) or column.is_numeric:
        return False
    rows = len(column.numbers)
    is_sparse = rows >= MANY_ROWS and column.word_count < rows / 4
    return is_sparse or bool(_REMARK_NAME.fullmatch(words(column.heading)))


def _class_names(column: Column) -> tuple[str, ...]:
    """No names for a column of many numbers, which is never guessed to be the label."""
    if column.is_numeric and column.variety > FEW_CLASSES:
        return ()
    return column.classes.names if column.classes else ()


def _are_few(column: Column, names: Sequence[str]) -> bool:
    if are_signs(names):
        return True
    rows = len(column.numbers)
    repeats = len(names) <= FEW_CLASSES and len(names) < rows
    if not column.is_numeric:
        return repeats or len(names) == 1 or len(names) <= rows / 5
    return repeats and len(names) > 1 and (are_whole(names) or rows >= MANY_ROWS)
