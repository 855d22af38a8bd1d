"""Marks the students' table of answers to a set of exercises, and adds the results to a copy."""

import math
import re
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from perceptron_gui.files.disk import replacing
from perceptron_gui.files.homework.answer_table import AnswerTable, column_name, read_answer_table
from perceptron_gui.files.homework.conventions import Conventions, conventions_for
from perceptron_gui.files.homework.sets import exercise_name
from perceptron_gui.files.sources import OpenedLesson, Source, open_source
from perceptron_gui.files.spreadsheet import as_text, csv_text, encoding_for
from perceptron_gui.files.tables.cells import evident_decimal, is_number, to_number
from perceptron_gui.files.tables.dialect import trimmed
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.grading import Grader
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.settings import Settings
from perceptron_gui.wording.homework.answers import read_weight
from perceptron_gui.wording.homework.marks import class_in_words
from perceptron_gui.wording.notation import BIASES, BiasName
from perceptron_gui.wording.symbols import spelled_plainly

_BIAS_HEADINGS: dict[str, BiasName] = {
    "b": "b",
    "w0": "w0",
    "θ": "threshold",
    "theta": "threshold",
    "threshold": "threshold",
}
_RESULTS = ("correct", "first_wrong", "separates", "explained_by", "note")
_PREFIX = "marking "  # for a result whose name the table has already
_EXERCISE = re.compile(r"(?:exercise )?([0-9]{1,4})(?:[.,]0+|\.csv)?")
_DECIMAL_COMMA = re.compile(r"\W*[0-9]+,[0-9]+")
_SHIFTED = "the cells may have shifted: a cell such as 0,5 needs quotes"


@dataclass(frozen=True)
class MarkedTable:
    """A table of answers with the results added. The first of its `rows` is the heading."""

    rows: list[list[str]]
    original: AnswerTable
    settings: Settings  # that it was marked by

    @property
    def text(self) -> str:
        # A spreadsheet that saves semicolons opens only those. None opens a .csv of tabs unasked.
        separator = ";" if self.original.separator == ";" else ","
        return csv_text(self.rows[0], self.rows[1:], separator)

    @property
    def encoding(self) -> str:
        return self.original.code_page or encoding_for(self.text)

    @property
    def summary(self) -> str:
        original = self.original
        return class_in_words(self.rows, self.settings, original.sheet, original.code_page)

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
) -> MarkedTable:
    """Mark the table in the file `answers` against the set of exercises in `folder`.

    A row that can't be marked gets a note. `overrides` are settings to mark by, in place of those
    that the exercises were set with.
    """
    settings = Settings(**(conventions_for(folder) or Conventions()).settings | overrides)
    table = read_answer_table(answers, ("exercise", "w1", "w2"), encoding, sheet)
    names = [column_name(cell) for cell in table.heading]
    bias_name = next((name for name in _BIAS_HEADINGS if name in names), "b")
    bias, weight_names = BIASES[_BIAS_HEADINGS[bias_name]], ("w1", "w2", bias_name)
    needed = weight_names[:-1] if settings.no_bias else weight_names
    if not set(needed) <= set(names):
        raise InputError(f"{answers.name} needs a heading with the columns exercise, w1, w2, b.")
    columns = _answer_columns(names, ("exercise", *weight_names), answers)
    weight_columns = [columns[name] for name in needed]
    decimal = evident_decimal(_typed(row[at]) for row in table.rows for at in weight_columns) or "."
    shifts = _ShiftedCells(table, weight_columns)
    graders: dict[Path, Grader] = {}

    def results(row: list[str]) -> list[str]:
        cells = {name: _typed(row[at]) for name, at in columns.items()}
        if settings.no_bias and not cells.get(bias_name):
            cells[bias_name] = "0"
        if shifts.is_evident(row):
            return unmarked(_SHIFTED)
        try:
            path = _exercise_in(folder, cells["exercise"])
            w1, w2, b = (_weight(name, cells[name], decimal) for name in weight_names)
        except InputError as error:
            return unmarked(str(error))
        if path not in graders:
            graders[path] = _grader(path, overrides)
        mark = graders[path].grade([(w1, w2, bias.sign * b)], bias.leads)
        if not mark.correct and shifts.is_likely(row):
            return unmarked(_SHIFTED)
        correct, separates = str(mark.correct).lower(), str(mark.separates).lower()
        return [correct, str(mark.first_wrong or ""), separates, " ".join(mark.explained_by), ""]

    def unmarked(note: str) -> list[str]:
        if table.code_page:  # only ASCII reads alike in them all
            note = spelled_plainly(note).encode("ascii", "replace").decode()
        return ["", "", "", "", note]

    width = _own_width(table)
    marked = [[*map(_as_cell, table.heading[:width]), *_result_names(names[:width])]]
    for done, row in enumerate(table.rows):
        progress(done / len(table.rows))
        marked.append([*map(_as_cell, row[:width]), *results(row)])
    return MarkedTable(marked, table, settings)


class _ShiftedCells:
    """Finds rows in which a comma without quotes, as in 0,5, has pushed the cells to the right."""

    def __init__(self, table: AnswerTable, weight_columns: list[int]) -> None:
        self._weight_columns, self._next = weight_columns, max(weight_columns) + 1
        self._has_commas = table.separator == ","
        self._usual_length = statistics.mode(map(len, [table.heading, *table.rows]))
        numbers = sum(map(self._has_number_next, table.rows))
        self._number_is_usual = numbers > max(1, len(table.rows) / 2)

    def is_evident(self, row: list[str]) -> bool:
        """Say whether the row is longer than the others, with a number after its last weight."""
        return len(row) > self._usual_length and self._has_number_next(row)

    def is_likely(self, row: list[str]) -> bool:
        """Say whether two cells look like one number, in a row of the usual length."""
        if not self._has_commas or self._number_is_usual or not self._has_number_next(row):
            return False
        pairs = (f"{row[at]},{row[at + 1]}" for at in self._weight_columns)
        return any(map(_DECIMAL_COMMA.fullmatch, pairs))

    def _has_number_next(self, row: list[str]) -> bool:
        return self._next < len(row) and is_number(_typed(row[self._next]).partition("/")[0])


def _answer_columns(names: list[str], wanted: tuple[str, ...], answers: Path) -> dict[str, int]:
    columns = {name: names.index(name) for name in wanted if name in names}
    for name in columns:
        if names.count(name) > 1:
            raise InputError(f"{answers.name} has more than one column {name}.")
    return columns


def _own_width(table: AnswerTable) -> int:
    """Count the columns, without empty ones at the end or the results of an earlier marking."""
    width = max(len(trimmed(row)) for row in (table.heading, *table.rows))
    last = table.heading[:width][-len(_RESULTS) :]
    was_marked = tuple(column_name(cell).replace(_PREFIX, "") for cell in last) == _RESULTS
    return width - len(_RESULTS) if was_marked else width


def _result_names(taken: list[str]) -> list[str]:
    """Return the headings of the results, changed where the table has such a column already."""
    names = []
    for name in _RESULTS:
        while name in taken:
            name = _PREFIX + name
        names.append(name)
    return names


def _typed(cell: str) -> str:
    """Return a cell without the apostrophe that keeps a spreadsheet from running it."""
    return cell.strip().lstrip("'")


def _exercise_in(folder: Path, cell: str) -> Path:
    if not cell:
        raise InputError("the exercise is missing")
    if number := _EXERCISE.fullmatch(column_name(cell)):
        path = folder / f"{exercise_name(int(number[1]))}.csv"
        if path.is_file():
            return path
    raise InputError(f"there is no exercise “{cell}”")


def _weight(name: str, cell: str, decimal: str) -> float:
    """Read a weight. Students differ, so `decimal` only settles a case like 1,234."""
    if re.fullmatch(r"\([0-9.,]+\)", cell):
        raise InputError(f"{name} is in brackets, which may be a spreadsheet’s minus sign")
    return read_weight(name, cell.replace(decimal, "."))


def _as_cell(text: str) -> str:
    is_safe = text.startswith("'") or math.isfinite(to_number(text, ","))
    return text if is_safe else as_text(text)


def _grader(path: Path, settings: dict[str, object]) -> Grader:
    opened = open_source(Source(path, settings=settings))
    if not isinstance(opened, OpenedLesson):
        raise InputError(f"{path} is not an exercise. {opened.doubt}")
    return Grader(opened.lesson.problem())
