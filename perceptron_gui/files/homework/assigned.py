"""Checks that each student answers the exercise that the set's roster gave them."""

from collections import defaultdict
from pathlib import Path

from perceptron_gui.files.homework.answer_columns import exercise_number
from perceptron_gui.files.homework.answer_table import AnswerTable, column_name, read_answer_table
from perceptron_gui.files.homework.roster import ASSIGNED
from perceptron_gui.files.homework.sets import exercise_name
from perceptron_gui.files.tables.names import shortened
from perceptron_gui.wording.numbers import counted, listed


class Assigned:
    """Who was given which exercise. A student is known by the roster's first column."""

    def __init__(self, folder: Path, answers: AnswerTable) -> None:
        self._given: dict[str, list[int]] = defaultdict(list)  # two students may share a name
        self._column: int | None = None
        self._why_not = ""
        if not (folder / ASSIGNED).is_file():
            return
        roster = read_answer_table(folder / ASSIGNED, lambda row: "exercise" in _names(row))
        ids, names = _names(roster.heading), _names(answers.heading)
        last = max((at for at, name in enumerate(ids) if name == "exercise"), default=-1)
        for row in roster.rows:
            if (number := exercise_number(row[last])) is not None:
                self._given[_student(row[0])].append(number)
        first = f"“{shortened(roster.heading[0])}”"
        if ids[0] not in names:
            self._why_not = f"the table has no column {first}"
        elif any(_student(row[names.index(ids[0])]) in self._given for row in answers.rows):
            self._column = names.index(ids[0])
        else:
            self._why_not = f"nobody in the column {first} is in {ASSIGNED}"

    def note(self, row: list[str], exercise: int) -> str:
        """Return a note if the row's student was not given this exercise, and else nothing."""
        if self._column is None:
            return ""
        given = self._given.get(_student(row[self._column]))
        if not given:
            return f"this student is not in {ASSIGNED}"
        if exercise in given:
            return ""
        own = listed([exercise_name(number) for number in given], "or")
        return f"answers exercise {exercise_name(exercise)}, but was given {own}"

    def summary(self, notes: int, note_column: str) -> str:
        if self._why_not:
            return f"Who was given which exercise was not checked: {self._why_not}."
        if not notes:
            return ""
        rows = counted(notes, "row")
        return f"In {rows}, the student was not given that exercise: see “{note_column}”."


def _names(row: list[str]) -> list[str]:
    return [column_name(cell) for cell in row]


def _student(cell: str) -> str:
    """Return a name or an id for comparing. A spreadsheet may have dropped its leading zeros."""
    return column_name(cell).lstrip("0")
