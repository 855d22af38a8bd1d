"""Joins the tables of several files into one, which still knows each row's file and line."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from perceptron_gui.files.tables.cells import fold
from perceptron_gui.files.tables.names import short_list, shortened, unique_names
from perceptron_gui.files.tables.table import Table, TableColumn, no_codes
from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.wording.numbers import counted


@dataclass(frozen=True, eq=False)
class JoinedTable(Table):
    """The rows of `files`, one file after another. `ends` has the row after each file's last.

    The last `added` columns are a label from elsewhere: another file, or the file's name.
    `ids` are columns that only identify the rows, which the joined table may no longer show.
    """

    files: tuple[str, ...] = ()
    ends: tuple[int, ...] = ()
    added: int = 0
    ids: tuple[int, ...] = ()

    @classmethod
    def of(cls, table: Table, file: str) -> "JoinedTable":
        """Return the table of one file, whose messages name that file."""
        same: dict[str, Any] = {field.name: getattr(table, field.name) for field in fields(table)}
        same["left_out"] = tuple(f"{note} ({file})" for note in table.left_out)
        return cls(**same, files=(file,), ends=(len(table),))

    @property
    def name(self) -> str:
        """What messages call the files."""
        return short_list(self.files, 3)

    @property
    def added_columns(self) -> tuple[int, ...]:
        return tuple(range(len(self.names) - self.added, len(self.names)))

    def place(self, row: int) -> str:
        return f"{super().place(row)} of {self.files[np.searchsorted(self.ends, row, 'right')]}"

    def locate(self, row: int, column: int) -> str:
        # By its name alone, as another file may have the column in another place.
        cell, name = shortened(self.columns[column].cell(row)), shortened(self.names[column])
        return f'On {self.place(row)}, column {name} holds "{cell}"'


def with_label(table: JoinedTable, columns: Sequence[TableColumn]) -> JoinedTable:
    """Put a label's columns after the table's own."""
    check_size(len(table), len(table.names) + len(columns))
    return replace(
        table,
        names=unique_names([*table.names, *(column.heading for column in columns)]),
        columns=(*table.columns, *columns),
        has_header=table.has_header or len(columns) > 1,  # one-hot classes are their headings
        is_like_export=False,
        added=len(columns),
    )


def constant_column(heading: str, text: str, rows: int) -> TableColumn:
    """Make a column with the same text on every row."""
    return TableColumn(heading, np.full(rows, np.nan), np.zeros(rows, np.int32), (text,))


def rows_of(column: TableColumn, rows: Rows) -> TableColumn:
    """Take these rows of a column, in this order. A row of −1 is a gap."""
    codes = np.append(column.codes, np.int32(-1))[rows]
    used, places = np.unique(np.append(codes, -1), return_inverse=True)
    return replace(
        column,
        numbers=np.append(column.numbers, np.nan)[rows],
        codes=places[:-1].astype(np.int32) - 1,
        texts=tuple(column.texts[code] for code in used[1:]),
    )


def parted(whole: Table, parts: Sequence[JoinedTable]) -> list[JoinedTable]:
    """Give each part the columns that it has in `whole`, where their rows follow each other."""
    tables, start = [], 0
    for part in parts:
        rows = np.arange(start, start + len(part))
        start += len(part)
        columns = tuple(rows_of(column, rows) for column in whole.columns)
        tables.append(replace(part, names=whole.names, columns=columns))
    return tables


def stacked(tables: Sequence[JoinedTable], advice: str) -> JoinedTable:
    """Put the tables' rows one after another, with the columns in the order of the first.

    Columns that don't match are refused, with `advice` on what to do.
    """
    first = tables[0]
    orders = [_matching_columns(first, table, advice) for table in tables]
    check_size(sum(map(len, tables)), len(first.names))
    columns = [
        stacked_column([table.columns[index] for table, index in zip(tables, each, strict=True)])
        for each in zip(*orders, strict=True)
    ]
    ends: list[int] = []
    for table in tables:
        start = ends[-1] if ends else 0
        ends += [start + end for end in table.ends]
    encodings = (table.encoding for table in tables)
    return replace(
        first,
        columns=tuple(columns),
        lines=np.concatenate([table.lines for table in tables]),
        left_out=tuple(note for table in tables for note in table.left_out),
        encoding=min(encodings, key=lambda encoding: (encoding.fits, encoding.is_unicode)),
        files=tuple(file for table in tables for file in table.files),
        ends=tuple(ends),
    )


def stacked_column(parts: Sequence[TableColumn]) -> TableColumn:
    """Put the cells of several columns into one, with the first one's heading."""
    numbers = np.concatenate([part.numbers for part in parts])
    if not any(part.texts for part in parts):
        return replace(parts[0], numbers=numbers, codes=no_codes(len(numbers)))
    code_of: dict[str, int] = {}
    codes = []
    for part in parts:
        if part.decimal != parts[0].decimal:  # its spelling of a number would be misread
            bare = replace(part, codes=np.where(np.isnan(part.numbers), part.codes, -1))
            part = rows_of(bare, np.arange(len(part.numbers)))
        new = [code_of.setdefault(text, len(code_of)) for text in part.texts]
        codes.append(np.array([*new, -1], np.int32)[part.codes])
    return replace(parts[0], numbers=numbers, codes=np.concatenate(codes), texts=tuple(code_of))


def _matching_columns(model: JoinedTable, other: JoinedTable, advice: str) -> list[int]:
    """Return the column of `other` for each of `model`: by name, or else by position."""
    if not (model.has_header and other.has_header):
        if len(model.names) != len(other.names):
            raise InputError(f"{_width(model, other)}, but {_width(other, model)}. {advice}")
        for one, another in ((model, other), (other, model)):
            if one.has_header and _may_be_a_point(one, another):
                raise InputError(
                    f"The first row of {one.name} may be a header or a point. "
                    "Give each file a header."
                )
        return list(range(len(model.names)))
    wanted, found = _keys(model), _keys(other)
    lacking = [index for key, index in wanted.items() if key not in found]
    extra = [index for key, index in found.items() if key not in wanted]
    # A label from another file has whatever heading it has there.
    is_label = tuple(lacking) == model.added_columns or tuple(extra) == other.added_columns
    if len(lacking) == len(extra) == 1:  # arrays name theirs y_train and y_test, say
        is_label |= model.columns[lacking[0]].heading == other.columns[extra[0]].heading
    if (lacking or extra) and not (is_label and len(lacking) == len(extra) == 1):
        causes = [
            f"{one.name} has {short_list([one.names[index] for index in columns], 6)}, "
            f"which {another.name} lacks"
            for one, another, columns in ((model, other, lacking), (other, model, extra))
            if columns
        ]
        raise InputError(f"The columns don't match: {'; '.join(causes)}. {advice}")
    return [found[key] if key in found else extra[0] for key in wanted]


def _may_be_a_point(headed: JoinedTable, other: JoinedTable) -> bool:
    """Say whether the headings are words that the other table has as values."""
    pairs = list(zip(headed.columns, other.columns, strict=True))
    return all(own.heading in theirs.texts for own, theirs in pairs[: -headed.added or None])


def _keys(table: Table) -> dict[str, int]:
    """Return each column by its name. Letter case counts only where it tells two apart."""
    folded = {fold(name): index for index, name in enumerate(table.names)}
    if len(folded) == len(table.names):
        return folded
    return {name: index for index, name in enumerate(table.names)}


def _width(table: JoinedTable, other: JoinedTable) -> str:
    own = counted(len(table.names) - table.added, "column")
    return f"{table.name} has {own}" + (" and its labels" if table.added > other.added else "")
