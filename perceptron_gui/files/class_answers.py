"""A class's table of answers to a folder of exercises, and its marked copy."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from perceptron_gui.files.homework import exercise_name
from perceptron_gui.files.sources import Opened, Source, open_source
from perceptron_gui.files.spreadsheet import as_text, encoding_for, from_text, write_csv
from perceptron_gui.files.tables.cells import evident_decimal, fold, to_number
from perceptron_gui.files.tables.reading import read_text
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.marking import Marker
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.wording.homework.answers import read_numbers

_ANSWER_COLUMNS = ("exercise", "w1", "w2", "b")
_RESULT_COLUMNS = ("correct", "first_wrong", "separates", "explained_by")  # and then a note
_EXERCISE = re.compile(r"(?:exercise )?([0-9]{1,4})(?:[.,]0+|\.csv)?")


@dataclass(frozen=True)
class MarkedTable:
    """The heading comes first in `rows`."""

    rows: list[list[str]]
    separator: str

    def write(self, path: Path) -> None:
        encoding = encoding_for("".join(cell for row in self.rows for cell in row))
        write_csv(self.rows, path, self.separator, encoding)


def mark_class(
    folder: Path, answers: Path, settings: dict[str, object], progress: Progress = unwatched
) -> MarkedTable:
    """The table of answers with the results added. A row that can't be marked gets a note."""
    (heading, *rows), separator = _rows_of(answers)
    names = [_column_name(cell) for cell in heading]
    columns = [names.index(name) for name in _ANSWER_COLUMNS]
    decimal = evident_decimal(row[index] for row in rows for index in columns[1:]) or "."
    markers: dict[Path, Marker] = {}

    def results(row: list[str]) -> list[str]:
        exercise, *cells = (from_text(row[index].strip()) for index in columns)
        if settings.get("no_bias") and not cells[-1]:
            cells[-1] = "0"
        try:
            path = _exercise_in(folder, exercise)
            named = zip(_ANSWER_COLUMNS[1:], cells, strict=True)
            weights = [_weight(name, cell, decimal) for name, cell in named]
        except InputError as error:
            return ["", "", "", "", str(error)]
        if path not in markers:
            markers[path] = _marker(path, settings)
        mark = markers[path].mark([weights])
        correct, separates = str(mark.correct).lower(), str(mark.separates).lower()
        return [correct, str(mark.first_wrong or ""), separates, " ".join(mark.explained_by), ""]

    kept = _kept_columns(names)
    taken = {names[index] for index in kept}
    added = [f"marking {name}" if name in taken else name for name in (*_RESULT_COLUMNS, "note")]
    marked = [[*(_as_cell(heading[index]) for index in kept), *added]]
    for done, row in enumerate(rows):
        progress(done / len(rows))
        marked.append([*(_as_cell(row[index]) for index in kept), *results(row)])
    # A spreadsheet that saves semicolons opens only those. None opens a .csv of tabs unasked.
    return MarkedTable(marked, ";" if separator == ";" else ",")


def _kept_columns(names: list[str]) -> list[int]:
    """All but the results of an earlier marking. Its notes stay, as people write among them."""
    was_marked = set(_RESULT_COLUMNS) <= set(names)
    return [
        index for index, name in enumerate(names) if not (was_marked and name in _RESULT_COLUMNS)
    ]


def _exercise_in(folder: Path, cell: str) -> Path:
    if not cell:
        raise InputError("the exercise is missing")
    if number := _EXERCISE.fullmatch(fold(cell)):
        path = folder / f"{exercise_name(int(number[1]))}.csv"
        if path.is_file():
            return path
    raise InputError(f"there is no exercise “{cell}”")


def _weight(name: str, cell: str, decimal: str) -> float:
    """Each student types in their own way, so the table's decimal mark only settles 1,234."""
    if not cell:
        raise InputError(f"{name} is missing")
    if re.fullmatch(r"\([0-9.,]+\)", cell):
        raise InputError(f"{name} is in brackets, which may be a spreadsheet’s minus sign")
    try:
        numbers = read_numbers(cell.replace(decimal, "."), wanted=1)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if len(numbers) != 1:
        raise InputError(f"{name} is not one number")
    return numbers[0]


def _as_cell(text: str) -> str:
    return text if math.isfinite(to_number(text, ",")) else as_text(from_text(text))


def _marker(path: Path, settings: dict[str, object]) -> Marker:
    opened = open_source(Source(path, settings=settings))
    if not isinstance(opened, Opened):
        raise InputError(f"{path} is not an exercise. {opened.doubt}")
    return Marker(opened.lesson.problem())


def _column_name(cell: str) -> str:
    """So that W₁ is w1, as the question's page writes it."""
    return fold(unicodedata.normalize("NFKC", cell))


def _rows_of(path: Path) -> tuple[list[list[str]], str]:
    """The rows from the heading on, as they were typed but of one length, and their separator."""
    text = read_text(path)
    for separator in ",;\t":
        for first, heading in enumerate(_split(text, separator, path, strict=False)):
            names = [_column_name(cell) for cell in heading]
            if not set(_ANSWER_COLUMNS) <= set(names):
                continue
            for name in _ANSWER_COLUMNS:
                if names.count(name) > 1:
                    raise InputError(f"{path.name} has more than one column {name}.")
            # Strictly now, or a quote left open would swallow the students below it.
            rows = _split(text, separator, path, strict=True)
            return [heading, *_fitted(rows, first, path)], separator
    raise InputError(f"{path.name} needs a heading with the columns {', '.join(_ANSWER_COLUMNS)}.")


def _split(text: str, separator: str, path: Path, strict: bool) -> list[list[str]]:
    rows = []
    try:
        for row in csv.reader(io.StringIO(text, newline=None), delimiter=separator, strict=strict):
            rows.append(row)
    except csv.Error as error:
        raise InputError(
            f"Row {len(rows) + 1} of {path.name} is damaged ({error}). Check its quotes."
        ) from None
    return rows


def _fitted(rows: list[list[str]], first: int, path: Path) -> Iterable[list[str]]:
    width = len(rows[first])
    for number, row in enumerate(rows[first + 1 :], first + 2):
        if "".join(row[width:]).strip():
            raise InputError(f"Row {number} of {path.name} has more cells than its heading.")
        if "".join(row).strip():
            yield (row + [""] * width)[:width]
