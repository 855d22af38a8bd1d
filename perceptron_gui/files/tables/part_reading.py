"""Reads a file that holds only part of a table: points without their label, or labels alone.

The rules for a whole table expect a label beside the features, so they need some help here.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from perceptron_gui.files.disk import reading
from perceptron_gui.files.tables.cells import fold, is_number, is_word, to_number
from perceptron_gui.files.tables.dialect import Dialect, TextRow, trimmed
from perceptron_gui.files.tables.features import MANY_ROWS
from perceptron_gui.files.tables.joining import rows_of, stacked_column
from perceptron_gui.files.tables.layout import TableLayout
from perceptron_gui.files.tables.libsvm import is_libsvm, libsvm_table
from perceptron_gui.files.tables.names import names_a_label, unique_names
from perceptron_gui.files.tables.options import DataOptions
from perceptron_gui.files.tables.parsing import parse
from perceptron_gui.files.tables.reading import is_text, is_workbook, read_table
from perceptron_gui.files.tables.table import Table, TableColumn, no_codes
from perceptron_gui.files.tables.text import TextFile, open_text
from perceptron_gui.files.tables.workbook import find_sheet, sheet_as_text, visible_sheets
from perceptron_gui.learning.data.dataset import subscripted
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress

_ONE_COLUMN = Dialect(",", ((r'^""$', "?"),))  # pandas writes a lone gap as ""
_FEWEST_FRACTIONS = 4  # below 0,1,2, they show that it is a header


def read_points(path: Path, options: DataOptions, progress: Progress) -> Table:
    """Read features that may have no label beside them, and may be just one column."""
    table = _read(path, options, progress, may_be_a_row=options.transpose)
    if not table.has_header:
        column = table.columns[0]
        is_named = len(table.names) == 1 and column.is_numeric and is_word(column.cell(0))
        return with_heading(table) if is_named or _is_numbered_by_pandas(table) else table
    if len(table) < MANY_ROWS and all(is_number(column.heading) for column in table.columns):
        whole = _without_header(table)
        return table if _is_numbered_by_pandas(whole) else whole
    return table


def read_labels(path: Path, points: Table, encoding: str | None, progress: Progress) -> Table:
    """Read the labels of `points`, with a row for each. Their number helps to tell the layout."""
    options = DataOptions(encoding=encoding)
    table = _read(path, options, progress, may_be_a_row=len(points) > 1)
    if len(table) != len(points) and len(table.names) == len(points) > 1:
        table = _read(path, replace(options, transpose=True), progress, may_be_a_row=True)
    if table.has_header:
        return table
    is_headed = len(table.names) == 1 and _begins_with_heading(table, points)
    return with_heading(table) if is_headed or _is_numbered_by_pandas(table) else table


def read_words_like(
    path: Path, model: Table, encoding: str | None, progress: Progress
) -> Table | None:
    """Read a text file with the columns of `model`, which hold words. Else return None.

    In a few rows no word may repeat, so that only the model shows the layout.
    """
    width, names = len(model.names), set(map(fold, model.names))
    with reading(path) as file:
        if not is_text(file, path.name):
            return None
        with open_text(file, path.name, encoding, progress) as text:
            for dialect in map(Dialect, "\t;|,"):
                rows = dialect.rows(text.head)
                if rows and all(len(row.cells) == width for row in rows):
                    is_headed = 2 * len(names & set(map(fold, rows[0].cells))) > width
                    header = rows.pop(0).cells if is_headed else []
                    if rows:
                        skip = rows[0].line - 1
                        layout = TableLayout(dialect, header, ["."] * width, rows, skip, ())
                        return parse(text, layout, progress)
    return None


def read_libsvm_together(
    paths: Sequence[Path], encoding: str | None, progress: Progress
) -> Table | None:
    """Read files in libsvm's format as one, or return None if one is in another format.

    Such a file does not show the features that are 0 on all its lines, so only this lines them up.
    """
    parts = []
    for path in paths:
        with reading(path) as file:
            if not is_text(file, path.name):
                return None
            with open_text(file, path.name, encoding, progress) as text:
                if not is_libsvm(text.head):
                    return None
                parts += [*text.read_lines(), "\n"]
    return libsvm_table(TextFile.from_string("".join(parts)), progress)


def ends_in_empty_line(path: Path) -> bool:
    """Say whether a file's last line is empty. A `Table` keeps no trace of that line."""
    if not os.path.isfile(path):  # a pipe can't be read again
        return False
    with reading(path) as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 16))
        return bool(re.search(rb"\n[ ,;\t\r]*\n\Z", file.read().replace(b"\0", b"")))


def with_heading(table: Table) -> Table:
    """Take the first row as the header."""
    rest = np.arange(1, len(table))
    columns = [replace(rows_of(each, rest), heading=each.cell(0).strip()) for each in table.columns]
    names = unique_names([column.heading for column in columns])
    return replace(
        table, names=names, columns=tuple(columns), lines=table.lines[1:], has_header=True
    )


def _without_header(table: Table) -> Table:
    """Take a header of numbers as the first row."""
    columns = []
    for column in table.columns:
        number = np.array([to_number(column.heading, column.decimal)])
        first = TableColumn("", number, no_codes(1), (), column.decimal)
        columns.append(stacked_column([first, column]))
    return replace(
        table,
        names=subscripted("x", len(columns)),
        columns=tuple(columns),
        lines=np.insert(table.lines, 0, table.lines[0] - 1),
        has_header=False,
    )


def _is_numbered_by_pandas(table: Table) -> bool:
    """Say whether the first row is 0,1,2 and so on, above fractions or beside a blank index."""
    first = [column.cell(0).strip() for column in table.columns]
    counting = list(map(str, range(len(first))))
    if len(table) > 1 and len(first) > 1 and first == ["", *counting[:-1]]:
        return True
    below = (column.numbers[1:MANY_ROWS] for column in table.columns)
    is_long = len(table) > _FEWEST_FRACTIONS
    return first == counting and is_long and any((numbers % 1 > 0).all() for numbers in below)


def _begins_with_heading(labels: Table, points: Table) -> bool:
    column = labels.columns[0]
    first = column.cell(0).strip()
    if len(labels) < 2:
        return False
    if not is_word(first):  # pandas heads a column 0, and the points' columns likewise
        return first == "0" == points.columns[0].heading and len(labels) == len(points) + 1
    if names_a_label(first) or column.number_count >= column.word_count:
        return True
    same = np.array([*(fold(text) == fold(first) for text in column.texts), False])
    if same[column.codes[1:]].any():
        return False
    return len(labels) != len(points) or len(labels) > MANY_ROWS  # few rows may have a lone class


def _read(path: Path, options: DataOptions, progress: Progress, may_be_a_row: bool) -> Table:
    """Read a table, which may be just one column, or one row that is taken as a column."""
    with reading(path) as file:
        if options.sheet is None and is_text(file, path.name):
            with open_text(file, path.name, options.encoding, progress) as text:
                if column := _one_column(text, progress, may_be_a_row):
                    return column
    try:
        return read_table(path, progress, options.transpose, options.encoding, options.sheet)
    except InputError:  # a sheet is slow to read, so its one column is tried last
        with reading(path) as file:
            if is_workbook(file, path.name):
                sheet = find_sheet(visible_sheets(file, path.name), options.sheet, path.name)
                text = TextFile.from_string(sheet_as_text(sheet, progress)[0])
                if column := _one_column(text, progress, may_be_a_row):
                    return column
        raise


def _one_column(text: TextFile, progress: Progress, may_be_a_row: bool) -> Table | None:
    """Read one column, or one row, as a column with no header. For more, return None."""
    if may_be_a_row and _is_one_row(text):
        column = TextFile.from_string("\n".join(_cells_of_row(text)))
        return replace(_parse_column(column, progress), encoding=text.encoding)
    rows = _ONE_COLUMN.rows(text.head)
    is_column = rows and all(_is_one_cell(row.cells) for row in rows)
    return _parse_column(text, progress) if is_column else None


def _is_one_cell(cells: list[str]) -> bool:
    """A class such as "Iris setosa" has a space, and so have two columns such as "7 cat"."""
    first, *rest = cells[0].split() or [""]
    is_parted = re.search(r"[;|\t]", cells[0].strip()) or (rest and is_number(first))
    return len(trimmed(cells)) == 1 and not is_parted


def _is_one_row(text: TextFile) -> bool:
    count = 0
    for lines in text.read_lines():
        count += sum(bool(line.strip()) for line in _ONE_COLUMN.clean(lines)[0].split("\n"))
        if count > 1:
            break
    return count == 1


def _cells_of_row(text: TextFile) -> list[str]:
    """Split a row, which may be a list from code, such as y = [1, -1]. An empty cell is a gap."""
    row = _ONE_COLUMN.clean("".join(text.read_lines()))[0].strip("\n ,;")
    row = re.sub(r"^[^\[]*\[+|\]+[^\]]*$", "", row)
    separator = next((mark for mark in "\t;|," if mark in row), None)
    return [cell.strip(" '\"") or "?" for cell in row.split(separator)]


def _parse_column(text: TextFile, progress: Progress) -> Table:
    # With no numbers in the sample, every cell keeps its spelling, and NA keeps its row.
    return parse(text, TableLayout(_ONE_COLUMN, [], ["."], [TextRow([""], 1)], 0, ()), progress)
