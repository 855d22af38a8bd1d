"""Reads the students' table of answers, from text or a workbook, with every cell as typed."""

import csv
import io
import statistics
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from perceptron_gui.files.disk import reading
from perceptron_gui.files.tables.cells import fold
from perceptron_gui.files.tables.dialect import trimmed
from perceptron_gui.files.tables.names import short_list
from perceptron_gui.files.tables.reading import is_workbook
from perceptron_gui.files.tables.text import open_text
from perceptron_gui.files.tables.workbook import Worksheet, find_sheet, visible_sheets
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import ignore_progress

HeadingTest = Callable[[list[str]], bool]
_SUMMARIES = ("points possible", "overall average", "group average", "average", "total")
_FIRST_ROWS = 200  # the heading is among these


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
    path: Path, is_heading: HeadingTest, encoding: str | None = None, sheet: str | None = None
) -> AnswerTable:
    """Read the table from the first row that `is_heading`, or else from its first full row."""
    with reading(path) as file:
        if is_workbook(file, path.name):
            return _from_workbook(visible_sheets(file, path.name), path.name, is_heading, sheet)
        if sheet is not None:
            raise InputError(f"{path.name} is not a workbook, so it has no sheets.")
        with open_text(file, path.name, encoding, ignore_progress) as text:
            table = _from_text("".join(text.read_lines()), path.name, is_heading)
    used = text.encoding
    return table if encoding or used.is_unicode else replace(table, code_page=used.name)


def as_typed(cell: str) -> str:
    """Return a cell without the apostrophe that keeps a spreadsheet from running it."""
    return cell.strip().lstrip("'")


def column_name(cell: str) -> str:
    """Return a heading in plain lower case, so that W₁, as the question's page writes it, is w1."""
    return fold(unicodedata.normalize("NFKC", as_typed(cell)))


def is_a_student(row: list[str]) -> bool:
    """Say no for the rows that Canvas adds below the heading, and for totals at the end."""
    names = {column_name(cell) for cell in row} - {""}
    return column_name(row[0]) not in _SUMMARIES and not names <= {"manual posting", "muted"}


def _from_text(text: str, name: str, is_heading: HeadingTest) -> AnswerTable:
    def likelihood(separator: str) -> tuple[bool, int, int]:
        rows = _split(text, separator, name, sample=True)
        heading = next(filter(is_heading, rows), [])
        # Below a heading of one cell, a comma is part of a name.
        widths = [len(row) for row in rows if len(row) > 1 and len(heading) != 1]
        return bool(heading), len(widths), statistics.mode(widths or [0])

    separator = max("\t;,", key=likelihood)  # commas come last, as cells such as 3, -1, 0 have them
    rows = _split(text, separator, name, sample=False)
    return replace(_table(rows, name, is_heading), separator=separator)


def _split(text: str, separator: str, name: str, sample: bool) -> list[list[str]]:
    """The whole text is split strictly, or a quote left open would swallow the students below."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=not sample)
    rows = []
    try:
        for row in islice(reader, _FIRST_ROWS if sample else None):
            rows.append(row)
    except csv.Error as error:
        if not sample:
            raise InputError(
                f"Row {len(rows) + 1} of {name} is damaged ({error}). Check its quotes."
            ) from None
    return rows


def _from_workbook(
    sheets: list[Worksheet], name: str, is_heading: HeadingTest, title: str | None
) -> AnswerTable:
    if title is None:
        sheet = _sheet_of_answers(sheets, name, is_heading)
    else:
        sheet = find_sheet(sheets, title, name)
        name = f"The sheet “{sheet.title}”"
    table = _table(sheet.rows(ignore_progress, as_shown=True), name, is_heading)
    return replace(table, sheet=sheet.title) if len(sheets) > 1 else table


def _sheet_of_answers(sheets: list[Worksheet], name: str, is_heading: HeadingTest) -> Worksheet:
    """Find the sheet with the answers. A blank form gives way to one that is filled in."""

    def likelihood(sheet: Worksheet) -> tuple[bool, bool]:
        rows = sheet.first_rows()
        first = _heading_row(rows, is_heading)
        return any(map(is_heading, rows)), first is not None and any(rows[first + 1 :])

    likelihoods = list(map(likelihood, sheets))
    _, is_filled = best = max(likelihoods)
    found = [sheet for sheet, each in zip(sheets, likelihoods, strict=True) if each == best]
    if is_filled and len(found) > 1:
        raise SeveralSheetsError(name, [sheet.title for sheet in found])
    return found[0]


def _heading_row(rows: list[list[str]], is_heading: HeadingTest) -> int | None:
    rows = rows[:_FIRST_ROWS]
    found = next((at for at, row in enumerate(rows) if is_heading(row)), None)
    if found is not None:
        return found
    # A title above the heading has fewer cells than a student's row.
    widths = [len(trimmed(row)) for row in rows]
    usual = statistics.median_high([width for width in widths if width > 1] or [1])
    return next((at for at, width in enumerate(widths) if width >= usual), None)


def _table(rows: list[list[str]], name: str, is_heading: HeadingTest) -> AnswerTable:
    first = _heading_row(rows, is_heading)
    if first is None:
        raise InputError(f"{name} is empty.")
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
