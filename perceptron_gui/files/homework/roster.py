"""The list of a class's students, and its copy that says who has which exercise."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from perceptron_gui.files.disk import replacing
from perceptron_gui.files.homework.answer_table import (
    AnswerTable,
    column_name,
    is_a_student,
    read_answer_table,
)
from perceptron_gui.files.spreadsheet import as_text, csv_text, encoding_for, from_text
from perceptron_gui.files.tables.dialect import trimmed
from perceptron_gui.files.tables.names import short_list, shortened
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import MOST_EXERCISES
from perceptron_gui.wording.numbers import counted

ASSIGNED = "assigned.csv"
_EXERCISE = "exercise"
_USUAL_HEADINGS = {"name", "first name", "last name", "student", "id", "email", "email address"}
_ID_OR_EMAIL = re.compile(r"[A-Za-z]{0,3}[0-9]{3,}|\S+@\S+\.\S+")


@dataclass(frozen=True)
class Roster:
    """A `table` with a row for each student, and the file that it was read from."""

    path: Path
    table: AnswerTable

    def __len__(self) -> int:
        return len(self.table.rows)

    @property
    def summary(self) -> str:
        """What was read. It names the heading, in case that is really the first student."""
        table = self.table
        where = f"The sheet “{table.sheet}”" if table.sheet else self.path.name
        students, heading = counted(len(self), "student"), short_list(table.heading)
        text = f"{where} has {students}, under the heading {heading}."
        if table.code_page:
            cells = (cell for row in (*table.rows, table.heading) for cell in row)
            sample = shortened(next((cell for cell in cells if not cell.isascii()), ""))
            text += f" Read as {table.code_page}: if “{sample}” looks wrong, "
            text += "set Encoding (--encoding)."
        return text

    def write_assigned(self, exercises: Sequence[str], folder: Path) -> None:
        """Write a copy of the roster, with the name of each student's exercise in a last column."""
        heading = [*_guarded(self.table.heading), _EXERCISE]
        pairs = zip(self.table.rows, exercises, strict=True)
        rows = [[*_guarded(row), exercise] for row, exercise in pairs]
        text = csv_text(heading, rows, ";" if self.table.separator == ";" else ",")
        with replacing(folder / ASSIGNED) as file:
            file.write(text.encode(encoding_for(text)))


def read_roster(path: Path, encoding: str | None = None, sheet: str | None = None) -> Roster:
    """Read the students from text or a workbook, with every cell as typed."""
    table = read_answer_table(path, _is_heading, encoding, sheet)
    width = max(len(trimmed(row)) for row in (table.heading, *table.rows))
    heading, *rows = (row[:width] for row in (table.heading, *table.rows))
    if _lacks_heading(heading, rows):
        rows.insert(0, heading)
        heading = ["student", *(f"column {number}" for number in range(2, width + 1))]
    rows = list(filter(is_a_student, rows))
    if not rows:
        raise InputError(f"{path.name} has no students. It needs a heading, then a row for each.")
    if len(rows) > MOST_EXERCISES:
        raise InputError(
            f"{path.name} has {len(rows):,} students, and a set has at most {MOST_EXERCISES:,} "
            "exercises. Split the class."
        )
    return Roster(path, replace(table, heading=_without_exercise(heading), rows=rows))


def _is_heading(row: list[str]) -> bool:
    return not _USUAL_HEADINGS.isdisjoint(map(column_name, row))


def _lacks_heading(first: list[str], rows: list[list[str]]) -> bool:
    """Say whether the first row has an id or an address where all the others have one too."""
    columns = zip(first, *rows, strict=True)
    return any(all(_ID_OR_EMAIL.fullmatch(cell.strip()) for cell in cells) for cells in columns)


def _without_exercise(heading: list[str]) -> list[str]:
    """Rename the roster's own column `exercise`, as last week's assigned.csv has one."""
    names = [column_name(cell) for cell in heading]
    free = _EXERCISE
    while free in names:
        free = f"earlier {free}"
    return [free if name == _EXERCISE else cell for name, cell in zip(names, heading, strict=True)]


def _guarded(row: list[str]) -> list[str]:
    return [as_text(from_text(cell)) for cell in row]
