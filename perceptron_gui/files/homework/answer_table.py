"""Reads the students' table of answers, from text or a workbook, with every cell as typed."""

import csv
import io
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from perceptron_gui.files.disk import reading
from perceptron_gui.files.tables.cells import fold
from perceptron_gui.files.tables.dialect import trimmed
from perceptron_gui.files.tables.names import short_list
from perceptron_gui.files.tables.reading import is_workbook
from perceptron_gui.files.tables.text import open_text
from perceptron_gui.files.tables.workbook import Worksheet, visible_sheets
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import ignore_progress


@dataclass(frozen=True)
class AnswerTable:
    """The heading and the rows of a table of answers.

    No row is shorter than the heading, and what a longer one has beyond it is empty. `code_page` is
    what a file that is not Unicode was read as, where the user named no encoding. It may be the
    wrong one, but it gives the same bytes back.
    """

    heading: list[str]
    rows: list[list[str]]
    separator: str | None = None
    code_page: str | None = None
    sheet: str | None = None  # if the workbook has several


class SeveralSheetsError(InputError):
    """A workbook has answers on several `sheets`, and the user must choose one."""

    def __init__(self, name: str, sheets: list[str]) -> None:
        super().__init__(f"{name} has answers on more than one sheet: {short_list(sheets)}.")
        self.sheets = sheets


def read_answer_table(
    path: Path, columns: Sequence[str], encoding: str | None = None, sheet: str | None = None
) -> AnswerTable:
    """Read the table whose heading has these `columns`. Rows above that heading are left out."""
    with reading(path) as file:
        if is_workbook(file, path.name):
            return _from_workbook(visible_sheets(file, path.name), path.name, columns, sheet)
        if sheet is not None:
            raise InputError(f"{path.name} is not a workbook, so it has no sheets.")
        with open_text(file, path.name, encoding, ignore_progress) as text:
            table = _from_text("".join(text.read_lines()), path.name, columns)
    used = text.encoding
    return table if encoding or used.is_unicode else replace(table, code_page=used.name)


def column_name(cell: str) -> str:
    """Return a heading in plain lower case, so that W₁, as the question's page writes it, is w1."""
    return fold(unicodedata.normalize("NFKC", cell))


def _from_text(text: str, name: str, columns: Sequence[str]) -> AnswerTable:
    for separator in ",;\t":
        if _heading_row(_split(text, separator, name, strict=False), columns) is not None:
            # Strictly now, or a quote left open would swallow the students below it.
            rows = _split(text, separator, name, strict=True)
            return replace(_table(rows, name, columns), separator=separator)
    raise _no_heading(name, columns)


def _split(text: str, separator: str, name: str, strict: bool) -> list[list[str]]:
    rows = []
    try:
        for row in csv.reader(io.StringIO(text), delimiter=separator, strict=strict):
            rows.append(row)
    except csv.Error as error:
        raise InputError(
            f"Row {len(rows) + 1} of {name} is damaged ({error}). Check its quotes."
        ) from None
    return rows


def _from_workbook(
    sheets: list[Worksheet], name: str, columns: Sequence[str], title: str | None
) -> AnswerTable:
    if title is None:
        sheet = _sheet_of_answers(sheets, name, columns)
    elif named := [sheet for sheet in sheets if fold(sheet.title) == fold(title)]:
        sheet, name = named[0], f"The sheet “{named[0].title}”"
    else:
        titles = short_list([sheet.title for sheet in sheets])
        raise InputError(f"{name} has no sheet “{title}”. It has {titles}.")
    table = _table(sheet.rows(ignore_progress, as_shown=True), name, columns)
    return replace(table, sheet=sheet.title) if len(sheets) > 1 else table


def _sheet_of_answers(sheets: list[Worksheet], name: str, columns: Sequence[str]) -> Worksheet:
    """Find the sheet with the answers. A blank form gives way to one that is filled in."""
    blank: list[Worksheet] = []
    filled: list[Worksheet] = []
    for sheet in sheets:
        rows = sheet.first_rows()
        if (first := _heading_row(rows, columns)) is not None:
            (filled if any(rows[first + 1 :]) else blank).append(sheet)
    if len(filled) > 1:
        raise SeveralSheetsError(name, [sheet.title for sheet in filled])
    if not (filled or blank):
        raise _no_heading(name, columns)
    return (filled or blank)[0]


def _heading_row(rows: list[list[str]], columns: Collection[str]) -> int | None:
    found = (at for at, row in enumerate(rows) if set(columns) <= set(map(column_name, row)))
    return next(found, None)


def _table(rows: list[list[str]], name: str, columns: Sequence[str]) -> AnswerTable:
    first = _heading_row(rows, columns)
    if first is None:
        raise _no_heading(name, columns)
    heading, below = rows[first], []
    for number, row in enumerate(rows[first + 1 :], first + 2):
        if len(trimmed(row)) > len(heading):
            raise InputError(
                f"Row {number} of {name} has more cells than its heading. "
                "A cell such as 0,5 may need quotes."
            )
        if trimmed(row):
            below.append(row + [""] * (len(heading) - len(row)))
    return AnswerTable(heading, below)


def _no_heading(name: str, columns: Sequence[str]) -> InputError:
    return InputError(f"{name} needs a heading with the columns {', '.join(columns)}, b.")
