"""A folder of exercises, and a class's table of answers to them."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from perceptron_gui.files.atomic import read_bytes, replacing
from perceptron_gui.files.sources import Opened, Source, open_source
from perceptron_gui.files.spreadsheet import as_text
from perceptron_gui.files.tables.cells import evident_decimal, fold, spell, to_number
from perceptron_gui.files.tables.reading import read_text
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import MOST_EXERCISES
from perceptron_gui.learning.homework.marking import Marker
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.settings import SPECS, Settings, differences
from perceptron_gui.learning.training.run import Run

CONVENTIONS, KEY = "conventions.json", "key.csv"
_EXERCISE = re.compile(r"[0-9]{2,4}\.csv")
_ANSWER_COLUMNS = ("exercise", "w1", "w2", "b")
_RESULT_COLUMNS = ("correct", "first_wrong", "separates", "explained_by")  # and then a note


def exercise_name(number: int) -> str:
    return f"{number:02d}"


def files_in_the_way(
    folder: Path, others: Sequence[str], count: int = MOST_EXERCISES
) -> list[Path]:
    """Those that a new set of `count` would replace, and the rest of an earlier set."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and exercises need a folder.")
    numbers = {*range(1, count + 1), *_numbers_in_key(folder / KEY)}
    names = {CONVENTIONS, KEY, *others, *(f"{exercise_name(number)}.csv" for number in numbers)}
    present = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in present if path.name.casefold() in names]


def _numbers_in_key(key: Path) -> list[int]:
    if not key.is_file():
        return []
    return [int(number) for number in re.findall(rb"(?m)^([0-9]{1,4})[,;]", read_bytes(key))]


def write_exercises(runs: Sequence[Run], folder: Path) -> None:
    """The points of each, the key, and any conventions that marking will need."""
    key: list[Sequence[str]] = [("exercise", "updates", "w1", "w2", "b")]
    for number, run in enumerate(runs, 1):
        dataset, name = run.problem.dataset, exercise_name(number)
        pairs = zip(dataset.points, dataset.labels, strict=True)
        rows = [(*map(spell, point), str(label)) for point, label in pairs]
        write_csv([("x1", "x2", "label"), *rows], folder / f"{name}.csv")
        key.append((name, str(run.updates), *map(spell, run.last_classifier().weights)))
    write_csv(key, folder / KEY)
    settings = runs[0].problem.settings
    conventions = differences(Settings(), settings)
    if not (settings.shuffles or "random" in (settings.init, settings.schedule)):
        conventions.pop("seed", None)  # it only chose the points
    if conventions:
        with replacing(folder / CONVENTIONS) as file:
            file.write(json.dumps(conventions, indent=1).encode())


def conventions_for(path: Path) -> dict[str, object]:
    """The settings that a folder of exercises, or one exercise in it, was set with."""
    if not path.is_dir() and not _EXERCISE.fullmatch(path.name):
        return {}
    file = (path if path.is_dir() else path.parent) / CONVENTIONS
    if not file.exists():
        return {}
    try:
        conventions = json.loads(read_bytes(file))
    except ValueError:
        conventions = None
    if not isinstance(conventions, dict) or not set(conventions) <= set(SPECS):
        raise InputError(f"{file} is damaged: it should hold the training options that were set.")
    return conventions


def mark_class(
    folder: Path, answers: Path, settings: dict[str, object], progress: Progress = unwatched
) -> list[list[str]]:
    """The table of answers with the results added. A row that can't be marked gets a note."""
    heading, *rows = _rows_of(answers)
    names = [fold(cell) for cell in heading]
    columns = [names.index(name) for name in _ANSWER_COLUMNS]
    kept = [index for index, name in enumerate(names) if name not in _RESULT_COLUMNS]
    decimal = evident_decimal(row[index] for row in rows for index in columns[1:]) or "."
    markers: dict[int, Marker] = {}

    def results(row: list[str]) -> list[str]:
        exercise, *cells = (row[index].strip() for index in columns)
        number = to_number(exercise.removesuffix(".csv"), decimal)
        path = folder / f"{exercise_name(int(number))}.csv" if number.is_integer() else None
        if path is None or not path.is_file():
            return ["", "", "", "", f"there is no exercise “{exercise}”"]
        weights = [to_number(cell, decimal) for cell in cells]
        for name, cell, weight in zip(_ANSWER_COLUMNS[1:], cells, weights, strict=True):
            if not math.isfinite(weight):
                return ["", "", "", "", f"{name} is not a number" if cell else f"{name} is missing"]
        if int(number) not in markers:
            markers[int(number)] = _marker(path, settings)
        mark = markers[int(number)].mark([weights])
        correct, separates = str(mark.correct).lower(), str(mark.separates).lower()
        return [correct, str(mark.first_wrong or ""), separates, " ".join(mark.explained_by), ""]

    marked = [[*(as_text(heading[index]) for index in kept), *_result_names(names)]]
    for done, row in enumerate(rows):
        progress(done / len(rows))
        marked.append([*(_as_cell(row[index]) for index in kept), *results(row)])
    return marked


def write_csv(rows: Iterable[Sequence[str]], path: Path) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    # Without a byte-order mark, Excel garbles all but ASCII.
    with replacing(path) as file:
        file.write(text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig"))


def _result_names(names: list[str]) -> list[str]:
    return [*_RESULT_COLUMNS, "marking note" if "note" in names else "note"]


def _as_cell(text: str) -> str:
    return text if math.isfinite(to_number(text, ",")) else as_text(text)


def _marker(path: Path, settings: dict[str, object]) -> Marker:
    opened = open_source(Source(path, settings=settings))
    if not isinstance(opened, Opened):
        raise InputError(f"{path} is not an exercise. {opened.doubt}")
    return Marker(opened.lesson.problem())


def _rows_of(path: Path) -> list[list[str]]:
    """From the heading on, with every cell as it was typed, and all of one length."""
    text = read_text(path)
    for separator in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=None), delimiter=separator))
        except csv.Error as error:
            raise InputError(f"{path.name} is damaged: {error}.") from None
        for first, heading in enumerate(rows):
            if set(_ANSWER_COLUMNS) <= {fold(cell) for cell in heading}:
                return [heading, *_fitted(rows, first, path)]
    raise InputError(f"{path.name} needs a heading with the columns {', '.join(_ANSWER_COLUMNS)}.")


def _fitted(rows: list[list[str]], first: int, path: Path) -> Iterable[list[str]]:
    width = len(rows[first])
    for number, row in enumerate(rows[first + 1 :], first + 2):
        if "".join(row[width:]).strip():
            raise InputError(f"Row {number} of {path.name} has more cells than its heading.")
        if "".join(row).strip():
            yield (row + [""] * width)[:width]
