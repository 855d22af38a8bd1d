"""A table as it was read, before any column has a role."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.files.spreadsheet import from_text
from perceptron_gui.files.tables.cells import format_number, is_gap, tidy, to_number
from perceptron_gui.files.tables.names import class_key, order_classes, shortened
from perceptron_gui.files.tables.text import UTF_8, Encoding
from perceptron_gui.learning.data.dataset import Floats, Mask, Rows
from perceptron_gui.learning.errors import InputError

Codes = NDArray[np.int32]
_MOST_VALUES = 200  # in a column that could be the label
HEAD_ROWS = 1000  # enough to tell what kind of column it is


def no_codes(rows: int) -> Codes:
    """Return the codes of a column that holds only numbers. They are all −1, and take no memory."""
    return np.broadcast_to(np.int32(-1), rows)


@dataclass(frozen=True, eq=False)
class ColumnClasses:
    """A column read as classes.

    `names` has the class −1 first. `of_row` gives each row's index in `names`, or −1 for a gap.
    """

    names: tuple[str, ...]
    of_row: NDArray[np.int16]


@dataclass(frozen=True, eq=False)
class TableColumn:
    """One column's cells, as numbers and as text.

    `numbers` is NaN wherever the cell is not a number. `texts` holds each different text once, and
    `codes` gives each row's index in it, or −1 where only the number was kept. `declared` holds the
    classes that the heading names, which are taken as they are spelled.
    """

    heading: str
    numbers: Floats
    codes: Codes
    texts: tuple[str, ...]
    decimal: str = "."
    declared: tuple[str, ...] = ()

    def cell(self, row: int) -> str:
        code = self.codes[row]
        return self.texts[code] if code >= 0 else format_number(self.numbers[row])

    @cached_property
    def number_count(self) -> int:
        return len(self.numbers) - int(np.count_nonzero(np.isnan(self.numbers)))

    @cached_property
    def first_numbers(self) -> Floats:
        """The finite numbers in the first rows."""
        head = self.numbers[:HEAD_ROWS]
        return head[np.isfinite(head)]

    @cached_property
    def distinct_count(self) -> int:
        """How many different numbers the first rows hold."""
        return len(np.unique(self.first_numbers))

    @cached_property
    def words(self) -> Mask:
        """The rows that hold neither a number nor a gap."""
        others = np.isnan(self.numbers)
        if not others.any():
            return others
        return others & np.array([*(not is_gap(text) for text in self.texts), False])[self.codes]

    @cached_property
    def word_count(self) -> int:
        return int(np.count_nonzero(self.words))

    @property
    def is_numeric(self) -> bool:
        """Whether it holds mainly numbers. A few words may be typing errors, to be reported."""
        return self.number_count > 0 and 2 * self.number_count >= self.word_count

    @cached_property
    def is_empty(self) -> bool:
        return not self.number_count and not any(map(str.strip, self.texts))

    @cached_property
    def classes(self) -> ColumnClasses | None:
        """The column read as classes, or None if it has too many different values."""
        if self.distinct_count > _MOST_VALUES or len(self.texts) > 10 * _MOST_VALUES:
            return None
        spelled = self._all_as_text()
        if spelled is None:
            return None
        texts, codes = spelled
        name_of_text = self._class_names(texts)
        names = order_classes(list({name for name in name_of_text if name is not None}))
        if set(names) <= set(self.declared):
            names = [name for name in self.declared if name in names]
        if len(names) > _MOST_VALUES:
            return None
        place_of = {None: -1} | {name: place for place, name in enumerate(names)}
        places = np.array([place_of[name] for name in name_of_text], np.int16)
        return ColumnClasses(tuple(names), places.take(codes))

    def _all_as_text(self) -> tuple[list[str], NDArray[np.int16]] | None:
        """Return `texts` and `codes` with every cell as text, or None if too many differ."""
        texts, codes = list(self.texts), self.codes.astype(np.int16)
        bare = codes < 0
        while bare.any():  # a pass for each value is quicker than sorting or hashing
            if len(texts) > len(self.texts) + _MOST_VALUES:
                return None
            value = self.numbers[bare.argmax()]
            same = bare & (np.isnan(self.numbers) if math.isnan(value) else self.numbers == value)
            codes += same * np.int16(len(texts) + 1)  # from −1
            texts.append(format_number(value))
            bare ^= same
        return texts, codes

    def _class_names(self, texts: list[str]) -> list[str | None]:
        """Return the class of each text, under its first spelling, or None for a gap."""
        texts = [from_text(text) for text in texts]
        if self.declared and set(texts) <= set(self.declared):
            return list(texts)
        keys = [class_key(text, self.decimal) for text in texts]
        spellings: dict[float | str, str] = {}
        for key, text in zip(keys, texts, strict=True):
            if key != "":
                spellings.setdefault(key, self._short(tidy(text)))
        sure = {key: name for key, name in spellings.items() if not is_gap(name, self.is_numeric)}
        # Beside a single other word, NA is a class, such as North America.
        is_pair = len(sure) == 1 and len(spellings) == 2
        gap_is_class = is_pair and not self.is_numeric and "?" not in spellings
        names = spellings if gap_is_class else sure
        return [names.get(key) for key in keys]

    def _short(self, name: str) -> str:
        """Shorten a number such as 1.000000000000000000e+00, which is no name for a legend."""
        number = to_number(name, self.decimal)
        if math.isnan(number) or len(name) < 8:
            return name
        return min(name, format_number(number), key=len)


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of equal length. Rows and columns are counted from 0.

    `lines` gives each row's line in the file, and `left_out` says which lines are not rows. A table
    that `is_like_export` may have been saved by this app, so each of its columns is meant. `sheet`
    is the sheet or variable that was read, and `sheets` are all those that the file has.
    """

    names: tuple[str, ...]
    columns: tuple[TableColumn, ...]
    lines: Rows
    has_header: bool
    left_out: tuple[str, ...] = ()
    is_like_export: bool = False
    transposed: bool = False
    encoding: Encoding = UTF_8
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.lines)

    def preview(self, count: int) -> list[list[str]]:
        """Return the first `count` rows as text."""
        rows = range(min(count, len(self)))
        return [[column.cell(row).strip() for column in self.columns] for row in rows]

    def classes_in(self, column: int) -> ColumnClasses:
        """Read a column as classes, or refuse it as the label if it has too many values."""
        classes = self.columns[column].classes
        if classes is None:
            raise InputError(
                f"Column {shortened(self.names[column])} has more than {_MOST_VALUES} different "
                "values, so it can't be the label."
            )
        return classes

    def labelled(self, label: int) -> Mask:
        """Find the rows that have a class in this column. A line of notes at the end has none."""
        classes = self.columns[label].classes
        return np.ones(len(self), bool) if classes is None else classes.of_row >= 0

    def locate(self, row: int, column: int) -> str:
        """Begin a message about one cell: where it is, and what it holds."""
        cell, name = shortened(self.columns[column].cell(row)), shortened(self.names[column])
        return f'{self.place(row).capitalize()}, column {column + 1} ({name}) holds "{cell}"'

    def place(self, row: int) -> str:
        """Say where a row is in the file, such as "line 7"."""
        return f"{'transposed line' if self.transposed else 'line'} {self.lines[row]}"
