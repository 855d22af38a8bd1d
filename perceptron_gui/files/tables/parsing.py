"""Parses a table's text with `pandas.read_csv`, once its layout is known."""

import io
import re
import warnings
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from perceptron_gui.files.spreadsheet import from_text
from perceptron_gui.files.tables.cells import (
    GAPS,
    format_number,
    is_number,
    is_word,
    tidy,
    to_number,
)
from perceptron_gui.files.tables.layout import TableLayout, column_cells
from perceptron_gui.files.tables.names import read_declaration, unique_names
from perceptron_gui.files.tables.table import Table, TableColumn, no_codes
from perceptron_gui.files.tables.text import TextFile
from perceptron_gui.learning.data.dataset import Mask, Rows, subscripted
from perceptron_gui.learning.data.limits import MAX_CELLS, MAX_ROWS, check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, chunks
from perceptron_gui.wording.numbers import counted

_EDGE_COLUMNS = 20  # at either end of a wide table, where its label is
_CELLS_BETWEEN_CHECKS = 50_000  # for Cancel, in work that Python does cell by cell


def parse(text: TextFile, layout: TableLayout, progress: Progress) -> Table:
    """Parse all the rows. Empty ones are left out, and a line that is no row is refused."""
    _refuse_long_file(text, layout)
    columns, lines, comments = _read_csv(text, layout, progress)
    columns, excess = columns[: layout.width], columns[layout.width :]
    too_long = _filled_rows(excess)
    if too_long.any():
        raise _too_many_cells(int(lines[too_long.argmax()]), layout)

    lines, filled = lines[:-1], _filled_rows(columns)
    if not filled.all():
        lines = lines[filled]
        for index, column in enumerate(columns):
            columns[index] = _select_rows(column, filled)
            progress(1)
    if not len(lines):
        raise InputError("There are no rows of data.")
    check_size(len(lines), layout.width)

    headings, classes = _headings(layout)
    columns = [replace(each, heading=name) for each, name in zip(columns, headings, strict=True)]
    columns[-1] = replace(columns[-1], declared=classes)
    return Table(
        names=unique_names(headings) if layout.headings else subscripted("x", layout.width),
        columns=tuple(columns),
        lines=lines,
        has_header=bool(layout.headings),
        left_out=(*layout.left_out, *([counted(comments, "comment")] if comments else [])),
        is_like_export=layout.is_like_export,
        encoding=text.encoding,
    )


def _refuse_long_file(text: TextFile, layout: TableLayout) -> None:
    """Count the lines of a file that may be past a limit, which is far quicker than parsing."""
    estimate = 1.1 * (text.head.count("\n") + 1) * text.size / len(text.head)
    if estimate > _most_rows(layout.widest):
        count = 0
        for lines in text.read_lines():
            count += lines.count("\n") - lines.count("\n\n")
            check_size(int(0.98 * count), layout.widest)  # the parser judges the close cases


def _most_rows(width: int) -> int:
    check_size(1, width)
    return min(MAX_ROWS, MAX_CELLS // width)


class _CleanedFile(io.RawIOBase):
    """The file that pandas reads: the data's lines without comments. It reports the progress."""

    def __init__(self, text: TextFile, layout: TableLayout, progress: Progress) -> None:
        self._text, self._dialect, self._progress = text, layout.dialect, progress
        self._lines = text.read_lines(layout.skip)
        # pandas never refuses a first row that is too long, so it is given one that is right.
        first_row = layout.dialect.separator.join("0" * layout.widest) + "\n"
        self._ready = io.BytesIO(first_row.encode())
        self.comments = 0

    def readinto(self, buffer: Any) -> int:
        size = self._ready.readinto(buffer)
        if not size and (lines := next(self._lines, "")):
            lines, comments = self._dialect.clean(lines)
            self.comments += comments
            self._progress(self._text.share_read)
            self._ready = io.BytesIO(lines.encode(errors="replace"))
            return self.readinto(buffer)
        return size


def _read_csv(
    text: TextFile, layout: TableLayout, progress: Progress, rows: int | None = None
) -> tuple[list[TableColumn], Rows, int]:
    """Return the columns, each row's line and the line after the last, and the count of comments.

    Empty lines are rows here, and spare columns at the end hold any cells beyond the layout's.
    `rows` stops the reading after so many rows.
    """
    import pandas as pd

    decimal = max(".,", key=layout.decimals.count)
    marks = [*layout.decimals, *[decimal] * (layout.widest + 1 - layout.width)]
    numeric = [
        index
        for index, mark in enumerate(layout.decimals)
        if mark == decimal and _is_measured(layout, index)
    ]
    gaps = dict.fromkeys(numeric, GAPS) | dict.fromkeys(range(layout.width, len(marks)), ("",))
    # pandas pads each empty line to the full width, so too many of them would fill the memory.
    most_lines = 2 * _most_rows(layout.widest) + 1 if rows is None else rows
    file = _CleanedFile(text, layout, progress)
    warnings.filterwarnings("ignore", category=pd.errors.DtypeWarning, module=re.escape(__name__))
    try:
        frame = pd.read_csv(
            file,
            sep=layout.dialect.separator,
            decimal=decimal,
            names=range(len(marks)),
            nrows=1 + most_lines,
            dtype={index: object for index in range(len(marks)) if index not in gaps},
            na_values=gaps,
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        )
    except pd.errors.ParserError as error:
        raise _refusal(str(error), text, layout, progress) from error
    if rows is None and len(frame) > most_lines:
        check_size(most_lines, layout.widest)

    columns = []
    for index, series in frame.items():
        cells = series.to_numpy()[1:]
        columns.append(to_column(cells, marks[index], index in gaps, lambda _: progress(1)))
        progress(1)
    return columns, _line_numbers(columns, layout.skip + 1), file.comments


def _is_measured(layout: TableLayout, column: int) -> bool:
    """Say whether pandas may turn a column into numbers. A class such as +1 needs its spelling."""
    cells = column_cells(layout.sample, column)
    numbers = set(filter(is_number, cells))
    if not numbers or any(map(is_word, cells)):
        return False
    is_deep_inside = _EDGE_COLUMNS <= column < layout.width - _EDGE_COLUMNS
    if len(numbers) > 10 or is_deep_inside:
        return True
    is_plain = all(format_number(to_number(cell)) == cell for cell in numbers)
    return is_plain and len(numbers) > 1 and len(cells) > 50


def to_column(cells: np.ndarray, decimal: str, is_mixed: bool, progress: Progress) -> TableColumn:
    """Make a column of pandas' cells, which are numbers or strings, or both if `is_mixed`."""
    import pandas as pd

    if cells.dtype.kind in "fiu":
        return TableColumn("", np.asarray(cells, np.float64), no_codes(len(cells)), (), decimal)
    numbers, codes = np.empty(len(cells)), np.full(len(cells), -1, np.int32)
    spelled: Mask | slice = slice(None)
    if is_mixed:
        spelled = np.fromiter((type(cell) is not float for cell in cells), bool, len(cells))
        numbers[~spelled] = cells[~spelled]
    # Texts are numbered as they first appear, because a class keeps its first spelling.
    found, distinct = pd.factorize(cells[spelled])
    texts = tuple(str(text) for text in distinct)
    values = np.empty(len(texts))
    for part in chunks(len(texts), _CELLS_BETWEEN_CHECKS, progress):
        values[part] = [to_number(text, decimal) for text in texts[part]]
    numbers[spelled], codes[spelled] = values.take(found), found
    return TableColumn("", numbers, codes, texts, decimal)


def _line_numbers(columns: list[TableColumn], first: int) -> Rows:
    """Return each row's line, and then the line after the last. A quoted cell may span several."""
    lines = np.arange(first, first + len(columns[0].numbers) + 1)
    for column in columns:
        breaks = [text.count("\n") for text in column.texts]
        if any(breaks):
            lines[1:] += np.array([*breaks, 0])[column.codes].cumsum()
    return lines


def _filled_rows(columns: list[TableColumn]) -> Mask:
    """Find the rows that have anything in one of these columns."""
    filled = np.zeros(len(columns[0].numbers), bool)
    for column in columns:
        filled |= ~np.isnan(column.numbers)
    for column in columns:
        if column.texts and not filled.all():
            has_text = [bool(text.strip()) for text in column.texts]
            filled |= np.array([*has_text, False])[column.codes]
    return filled


def _select_rows(column: TableColumn, rows: Mask) -> TableColumn:
    """Keep these rows of a column, and only the texts that they hold."""
    numbers = column.numbers[rows]
    if not column.texts:
        return replace(column, numbers=numbers, codes=no_codes(len(numbers)))
    codes = column.codes[rows]
    used = np.isin(np.arange(len(column.texts)), codes)
    new_codes = np.append(used.cumsum() - 1, -1).astype(np.int32)
    texts = tuple(compress(column.texts, used))
    return replace(column, numbers=numbers, codes=new_codes[codes], texts=texts)


def _headings(layout: TableLayout) -> tuple[list[str], tuple[str, ...]]:
    """Return each column's heading, and the classes that the last one declares."""
    if not layout.headings:
        return [""] * layout.width, ()
    headings = [from_text(heading) for heading in layout.headings]
    if declaration := read_declaration(headings[-1]):
        return [*headings[:-1], declaration[0]], declaration[1]
    return [tidy(heading) for heading in headings], ()


def _refusal(message: str, text: TextFile, layout: TableLayout, progress: Progress) -> InputError:
    """Put pandas' message in our words. It counts rows, so those above the fault give the line."""

    def line_after(rows: int) -> int:
        return int(_read_csv(text, layout, progress, rows)[1][-1])

    if place := re.search(r"fields in line (\d+)", message):
        return _too_many_cells(line_after(int(place[1]) - 2), layout)
    if place := re.search(r"inside string starting at row (\d+)", message):
        line = line_after(int(place[1]) - 1)
        return InputError(f"Line {line} opens a quote that is never closed.")
    return InputError(f"The table is damaged: {message.strip()}")


def _too_many_cells(line: int, layout: TableLayout) -> InputError:
    model = "the header has" if layout.headings else "other rows have"
    return InputError(
        f"Line {line} has more cells than the {layout.width} that {model}. "
        "Remove the extra separator, or put the cell that holds it in quotes."
    )
