"""Reads a file or pasted text as a `Table`."""

import csv
import io
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from perceptron_gui.files.disk import reading
from perceptron_gui.files.tables.arrays import array_table
from perceptron_gui.files.tables.dialect import choose_dialect, trimmed
from perceptron_gui.files.tables.formats import WORKBOOKS, format_of
from perceptron_gui.files.tables.layout import choose_layout
from perceptron_gui.files.tables.libsvm import is_libsvm, libsvm_table
from perceptron_gui.files.tables.names import short_list, shortened
from perceptron_gui.files.tables.parsing import parse
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.text import TextFile, open_text
from perceptron_gui.files.tables.variables import variables_in
from perceptron_gui.files.tables.workbook import find_sheet, sheet_as_text, visible_sheets
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.wording.numbers import counted


def read_table(
    path: Path,
    progress: Progress = ignore_progress,
    transpose: bool = False,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read the table in a text file, a workbook or a file of arrays, whatever the file's ending.

    `sheet` names a sheet or a variable. With `transpose`, each column of the file becomes a row.
    A file that holds no table is refused with an `InputError` that names the cause.
    """
    name = path.name
    with reading(path) as file:
        kind = format_of(file, name)
        if kind == "text":
            if sheet is not None:
                raise InputError(f"{name} has no sheets or variables, so leave out --sheet.")
            with open_text(file, name, encoding, progress) as text:
                return _parse_text(text, progress, transpose)
        if kind in WORKBOOKS:
            noun, table = "sheet", _read_sheet(file, name, sheet, transpose, progress)
        else:
            variables = variables_in(file, name, kind)
            noun, table = "variable", array_table(variables, name, sheet, transpose, progress)
    if others := [each for each in table.sheets if each != table.sheet]:
        note = f"other {noun}s ({short_list(others)}), as {shortened(table.sheet or '')} was read"
        return replace(table, left_out=(note, *table.left_out))
    return table


def parse_table(text: str, progress: Progress = ignore_progress, transpose: bool = False) -> Table:
    r"""Read the table in a string, such as cells that were copied from a spreadsheet.

    >>> table = parse_table("x\ty\tkind\n1\t2\ta\n3\t4\tb")
    >>> table.names, table.preview(1)
    (('x', 'y', 'kind'), [['1', '2', 'a']])
    """
    return _parse_text(TextFile.from_string(text), progress, transpose)


def is_workbook(file: BinaryIO, name: str) -> bool:
    """Say whether a file is an .xlsx, .xls or .ods workbook. What can't be read is refused."""
    return format_of(file, name) in WORKBOOKS


def is_text(file: BinaryIO, name: str) -> bool:
    """Say whether a file is neither a workbook nor arrays. What can't be read is refused."""
    return format_of(file, name) == "text"


def _read_sheet(
    file: BinaryIO, name: str, title: str | None, transpose: bool, progress: Progress
) -> Table:
    sheets = visible_sheets(file, name, progress)
    sheet = find_sheet(sheets, title, name)
    text, separator = sheet_as_text(sheet, lambda share: progress(0.9 * share))
    table = _parse_text(
        TextFile.from_string(text), lambda share: progress(0.9 + 0.1 * share), transpose, separator
    )
    return replace(table, sheet=sheet.title, sheets=tuple(each.title for each in sheets))


def _parse_text(
    text: TextFile, progress: Progress, transpose: bool, separator: str | None = None
) -> Table:
    if separator is None and is_libsvm(text.head):
        if transpose:
            raise InputError("libsvm's format has a point on each line, so it can't be transposed.")
        return libsvm_table(text, progress)
    if not transpose:
        return parse(text, choose_layout(text, separator), progress)
    turned, separator, titles = _transposed(text, separator)
    table = parse(turned, choose_layout(turned, separator), progress)
    left_out = (*titles, *table.left_out)
    return replace(table, transposed=True, left_out=left_out, encoding=text.encoding)


def _transposed(text: TextFile, separator: str | None) -> tuple[TextFile, str, list[str]]:
    """Return the text with a line for each column, its separator, and a note on any titles."""
    dialect = choose_dialect(text.head, separator)[0]
    rows, titles = [], 0
    try:
        for row in dialect.all_rows("".join(text.read_lines())):
            if len(trimmed(row.cells)) == 1:
                titles += 1
                continue
            rows.append(row)
            check_size(len(row.cells), len(rows))
            if len(row.cells) != len(rows[0].cells):
                raise InputError(
                    f"Lines {rows[0].line} and {row.line} have different numbers of cells, "
                    "so the table can't be transposed."
                )
    except csv.Error as error:
        raise InputError(f"The table is damaged: {error}") from error
    separator = dialect.separator.replace(" ", "\t")
    turned = io.StringIO()
    columns = zip(*(row.cells for row in rows), strict=True)
    csv.writer(turned, delimiter=separator).writerows(columns)
    left_out = [counted(titles, "title line")] if titles else []
    return TextFile.from_string(turned.getvalue()), separator, left_out
