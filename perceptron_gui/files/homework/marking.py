"""Marks the students' table of answers to a set of exercises, and adds the results to a copy."""

import math
import re
import statistics
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from perceptron_gui.files.disk import replacing
from perceptron_gui.files.homework.answer_columns import (
    AnswerColumns,
    ChosenColumns,
    ColumnsError,
    find_answer_columns,
    heading_test,
)
from perceptron_gui.files.homework.answer_table import (
    AnswerTable,
    as_typed,
    column_name,
    is_a_student,
    read_answer_table,
)
from perceptron_gui.files.homework.assigned import Assigned
from perceptron_gui.files.homework.conventions import KEY, Conventions, conventions_for
from perceptron_gui.files.homework.sets import exercise_name
from perceptron_gui.files.sources import OpenedLesson, Source, open_source
from perceptron_gui.files.spreadsheet import as_text, csv_text, encoding_for, looks_like_a_date
from perceptron_gui.files.tables.cells import evident_decimal, format_number, is_number, to_number
from perceptron_gui.files.tables.dialect import trimmed
from perceptron_gui.files.tables.names import shortened
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.grading import PARTIAL_CREDIT, Grade, Grader
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.homework.marks import (
    NO_EXERCISE,
    NOT_GRADED,
    class_in_words,
    commonest_slips,
    feedback,
    graded_by,
)
from perceptron_gui.wording.notation import BIASES
from perceptron_gui.wording.symbols import spelled_plainly

_PREFIX = "marking "  # for a result whose name the table has already
_EXPECTED = re.compile(r"w[01] = ")
_DECIMAL_COMMA = re.compile(r"\W*[0-9]+,[0-9]+")
_SHIFTED = "the cells may have shifted: a cell such as 0,5 needs quotes"


class _Results(NamedTuple):
    """The cells that are added to a row, under these headings."""

    correct: str = ""
    first_wrong: str = ""
    separates: str = ""
    explained_by: str = ""
    note: str = ""
    score: str = ""
    expected: str = ""
    feedback: str = ""


_RESULTS = _Results._fields
_EARLIER_RESULTS = _RESULTS[:5]  # all that earlier releases added


@dataclass(frozen=True)
class MarkedTable:
    """A table of answers with the results added. The first of its `rows` is the heading."""

    rows: list[list[str]]
    original: AnswerTable
    summary: str  # for the teacher, with the count of right answers in its first line

    @property
    def text(self) -> str:
        # A spreadsheet that saves semicolons opens only those. None opens a .csv of tabs unasked.
        separator = ";" if self.original.separator == ";" else ","
        return csv_text(self.rows[0], self.rows[1:], separator)

    @property
    def encoding(self) -> str:
        return self.original.code_page or encoding_for(self.text)

    def write(self, path: Path) -> None:
        with replacing(path) as file:
            file.write(self.text.encode(self.encoding))


def mark_answers(
    folder: Path,
    answers: Path,
    overrides: dict[str, Any],
    progress: Progress = ignore_progress,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    columns: ChosenColumns = None,
    partial_credit: float = PARTIAL_CREDIT,
) -> MarkedTable:
    """Mark the table in the file `answers` against the set of exercises in `folder`.

    A row that can't be marked gets a note, and no score. `overrides` are settings to mark by, in
    place of those that the exercises were set with.
    """
    if not 0 <= partial_credit <= 1:
        raise InputError("The partial credit must be from 0 to 1.")
    if not any(path.stem.isdigit() for path in folder.glob("*.csv")):
        raise InputError(f"{folder} holds no exercises. Give the set's folder, which has {KEY}.")
    conventions = conventions_for(folder) or Conventions()
    settings = Settings(**conventions.settings | overrides)
    notation = BIASES[conventions.notation]
    table = read_answer_table(answers, heading_test(columns), encoding, sheet)
    name = f"The sheet “{table.sheet}”" if table.sheet else answers.name
    found = find_answer_columns(table.heading, columns, name, notation, settings.no_bias)
    decimal = evident_decimal(as_typed(row[at]) for row in table.rows for at in found.weights)
    # Semicolons come from a spreadsheet with decimal commas, unless the weights show otherwise.
    own_decimal = (decimal or ",") if table.separator == ";" else "."
    shifts, assigned = _ShiftedCells(table, found), Assigned(folder, table)

    # The teacher may well have listed the columns as the sheet has them, with w₀ first.
    order_in_doubt = columns is not None and found.bias.leads and len(found.weights) == 3
    right_with_bias_first: list[bool] = []

    @cache
    def exercise(number: int) -> tuple[Grader, AnswerForm]:
        problem = _problem(_file_of(folder, number), overrides)
        return Grader(problem), AnswerForm(problem, notation)

    def mark(row: list[str]) -> tuple[Grade | None, _Results]:
        ungraded = _Results(note=_SHIFTED, feedback=NOT_GRADED)
        if shifts.is_evident(row):
            return None, ungraded
        number = found.exercise_in(row)
        if number is None or not _file_of(folder, number).is_file():
            cell = shortened(as_typed(row[found.exercise]))
            note = (
                f"there is no exercise “{cell}”" if cell.strip("-") else "the exercise is missing"
            )
            return None, _Results(note=note, feedback=NO_EXERCISE)
        grader, form = exercise(number)
        ungraded = ungraded._replace(expected=form.as_typed(grader.expected))
        try:
            weights = found.weights_in(row, form, decimal or ".")
        except InputError as error:
            return None, ungraded._replace(note=str(error))
        grade = grader.grade([weights], found.bias.leads)
        if order_in_doubt and not grade.correct:
            right_with_bias_first.append(grader.grade([[*weights[1:], weights[0]]]).correct)
        if not grade.correct and shifts.is_likely(row):
            return None, ungraded
        return grade, _Results(
            correct=str(grade.correct).lower(),
            first_wrong=str(grade.first_wrong or ""),
            separates=str(grade.separates).lower(),
            explained_by=" ".join(grade.explained_by),
            note=assigned.note(row, number),
            score=format_number(grade.score(partial_credit)).replace(".", own_decimal),
            expected=ungraded.expected,
            feedback=feedback(grade),
        )

    width = _own_width(table)
    added = _Results(*_result_names([column_name(cell) for cell in table.heading[:width]]))
    marked = [[*map(_as_cell, table.heading[:width]), *added]]
    grades, notes = [], 0
    for done, row in enumerate(table.rows):
        progress(done / len(table.rows))
        results = _Results()
        if is_a_student(row):
            grade, results = mark(row)
            grades.append(grade)
            notes += bool(grade and results.note)
        own = [
            f"'{cell}" if at in found.weights and looks_like_a_date(cell, own_decimal) else cell
            for at, cell in enumerate(row[:width])
        ]
        marked.append([*map(_as_cell, own), *map(_in_ascii if table.code_page else str, results)])
    if sum(right_with_bias_first) > max(1, sum(grade.correct for grade in grades if grade)):
        cause = f"Column {found.weights[0] + 1} of {name} seems to hold w₀, not w₁."
        raise ColumnsError(f"{cause} The columns go in the order w₁, w₂, w₀.", table.heading)
    lines = [
        (f"Sheet “{table.sheet}”: " if table.sheet else "") + class_in_words(grades, added.note),
        assigned.summary(notes, added.note),
        *commonest_slips(grades),
        found.described(table.heading) if columns else "",
        graded_by(settings),
        "The table is not Unicode, so the copy keeps its encoding." if table.code_page else "",
    ]
    return MarkedTable(marked, table, "\n".join(filter(None, lines)))


class _ShiftedCells:
    """Finds rows in which a comma without quotes, as in 0,5, has pushed the cells to the right."""

    def __init__(self, table: AnswerTable, columns: AnswerColumns) -> None:
        self._weight_columns, self._next = columns.weights, max(columns.weights) + 1
        # A quiz puts its points between the answers, and never leaves out quotes.
        side_by_side = self._next - min(columns.weights) == len(columns.weights) > 1
        self._may_shift = table.separator == "," and side_by_side
        self._usual_length = statistics.mode(map(len, [table.heading, *table.rows]))
        numbers = sum(map(self._has_number_next, table.rows))
        self._number_is_usual = numbers > max(1, len(table.rows) / 2)

    def is_evident(self, row: list[str]) -> bool:
        """Say whether the row is longer than the others, with a number after its last weight."""
        return len(row) > self._usual_length and self._has_number_next(row)

    def is_likely(self, row: list[str]) -> bool:
        """Say whether two cells look like one number, in a row of the usual length."""
        if not self._may_shift or self._number_is_usual or not self._has_number_next(row):
            return False
        pairs = (f"{row[at]},{row[at + 1]}" for at in self._weight_columns)
        return any(map(_DECIMAL_COMMA.fullmatch, pairs))

    def _has_number_next(self, row: list[str]) -> bool:
        return self._next < len(row) and is_number(as_typed(row[self._next]).partition("/")[0])


def _own_width(table: AnswerTable) -> int:
    """Count the columns, without empty ones at the end or the results of an earlier marking."""
    width = max(len(trimmed(row)) for row in (table.heading, *table.rows))
    names = tuple(column_name(cell).replace(_PREFIX, "") for cell in table.heading[:width])
    if names[-len(_EARLIER_RESULTS) :] == _EARLIER_RESULTS:
        return width - len(_EARLIER_RESULTS)
    if names[-len(_RESULTS) :] == _RESULTS:
        # A teacher may have added just these three columns to what an earlier release gave.
        rows = (_Results(*row[width - len(_RESULTS) : width]) for row in table.rows)
        if all(_EXPECTED.match(row.expected) for row in rows if row.correct):
            return width - len(_RESULTS)
    return width


def _result_names(taken: list[str]) -> list[str]:
    """Return the headings of the results, changed where the table has such a column already."""
    names = []
    for name in _RESULTS:
        while name in taken:
            name = _PREFIX + name
        names.append(name)
    return names


def _in_ascii(text: str) -> str:
    """Only ASCII reads alike in all code pages."""
    return spelled_plainly(text).replace("θ", "theta").encode("ascii", "replace").decode()


def _file_of(folder: Path, number: int) -> Path:
    return folder / f"{exercise_name(number)}.csv"


def _as_cell(text: str) -> str:
    is_safe = text.startswith("'") or math.isfinite(to_number(text, ","))
    return text if is_safe else as_text(text)


def _problem(path: Path, settings: dict[str, object]) -> Problem:
    opened = open_source(Source(path, settings=settings))
    if not isinstance(opened, OpenedLesson):
        raise InputError(f"{path} is not an exercise. {opened.doubt}")
    return opened.lesson.problem()
