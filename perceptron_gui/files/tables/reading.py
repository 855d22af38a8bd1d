"""A file or pasted text, to a `Table`."""

import csv
import io
import re
from dataclasses import replace
from pathlib import Path

from perceptron_gui.files.atomic import read_bytes
from perceptron_gui.files.tables.dialect import choose_dialect, first_lines, trimmed
from perceptron_gui.files.tables.encodings import Encoding, decode
from perceptron_gui.files.tables.layout import choose_layout
from perceptron_gui.files.tables.parsing import parse
from perceptron_gui.files.tables.table import Table
from perceptron_gui.files.tables.workbook import first_table_sheet
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.wording.numbers import counted

_OLD_WORKBOOK, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"  # how such files begin
_BYTE_ORDER_MARK, _DOS_END_OF_FILE = "\ufeff", "\x1a"
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")


def read_table(
    path: Path, progress: Progress = unwatched, transpose: bool = False, encoding: str | None = None
) -> Table:
    """The table in a text file or an .xlsx workbook, whatever the file's ending."""
    text, used, left_out = _text_in(path, lambda share: progress(0.9 * share), encoding)
    if used is None:
        table = _parse_text(text, lambda share: progress(0.9 + 0.1 * share), transpose, ",")
        return replace(table, left_out=(*left_out, *table.left_out))
    return replace(_parse_text(text, progress, transpose), encoding=used)


def read_text(path: Path) -> str:
    """A text file's text, or a workbook's table as CSV."""
    return _text_in(path, unwatched, None)[0].removeprefix(_BYTE_ORDER_MARK)


def _text_in(
    path: Path, progress: Progress, encoding: str | None
) -> tuple[str, Encoding | None, list[str]]:
    """The text, its encoding unless it is from a workbook, and the sheets that were left out."""
    data = read_bytes(path)
    progress(0)
    if not data:
        raise InputError(f"{path.name} is empty.")
    if data.startswith(_OLD_WORKBOOK):
        raise InputError(
            f"{path.name} is an old .xls workbook, or one with a password. Save it as .xlsx or CSV."
        )
    if data.startswith(_ZIP):
        text, left_out = first_table_sheet(data, path.name, progress)
        return text, None, left_out
    text, used = decode(data, encoding)
    if _is_binary(text[:4096]):
        raise InputError(
            f"{path.name} is not a table: it is binary, or UTF-16 without a byte-order mark."
        )
    return text, used, []


def parse_table(text: str, progress: Progress = unwatched, transpose: bool = False) -> Table:
    """The table in this text, such as cells copied from a spreadsheet."""
    text = text.encode(errors="replace").decode()  # no lone surrogates
    return _parse_text(text, progress, transpose)


def _parse_text(
    text: str, progress: Progress, transpose: bool, separator: str | None = None
) -> Table:
    text = text.removeprefix(_BYTE_ORDER_MARK).removesuffix(_DOS_END_OF_FILE)
    if not transpose:
        return parse(text, choose_layout(text, separator), progress)
    text, separator, left_out = _transposed(text, separator)
    table = parse(text, choose_layout(text, separator), progress)
    return replace(table, transposed=True, left_out=(*left_out, *table.left_out))


def _transposed(text: str, separator: str | None) -> tuple[str, str, list[str]]:
    """The text with a line for each column, its separator, and a note on any titles."""
    dialect = choose_dialect(first_lines(text), separator)[0]
    rows, titles = [], 0
    try:
        for row in dialect.all_rows(text):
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
    return turned.getvalue(), separator, [counted(titles, "title line")] if titles else []


def _is_binary(head: str) -> bool:
    return len(_CONTROL.findall(head)) > 1 + len(head) / 50 or head.count("\0") > len(head) / 3
