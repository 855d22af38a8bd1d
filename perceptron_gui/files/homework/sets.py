"""A set of exercises as a folder: a CSV file for each exercise, the key, and the conventions."""

import re
from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.files.disk import read_bytes
from perceptron_gui.files.homework.conventions import CONVENTIONS, KEY, write_conventions
from perceptron_gui.files.spreadsheet import write_csv
from perceptron_gui.files.tables.cells import format_number
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import MOST_EXERCISES
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.notation import BiasName


def exercise_name(number: int) -> str:
    """Return an exercise's file name without its ending, such as 07."""
    return f"{number:02d}"


def files_in_the_way(
    folder: Path, others: Sequence[str], count: int = MOST_EXERCISES
) -> list[Path]:
    """List the files that a new set of `count` exercises would replace, and all of an earlier set.

    `others` names the files that a set has besides its exercises, key and conventions.
    """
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


def write_exercises(runs: Sequence[Run], notation: BiasName, folder: Path) -> None:
    """Write the points of each run as an exercise, with the key and the conventions."""
    key: list[Sequence[str]] = [("exercise", "updates", "w1", "w2", "b")]
    for number, run in enumerate(runs, 1):
        dataset, name = run.problem.dataset, exercise_name(number)
        pairs = zip(dataset.points, dataset.labels, strict=True)
        rows = [(*map(format_number, point), str(label)) for point, label in pairs]
        write_csv([("x1", "x2", "label"), *rows], folder / f"{name}.csv", encoding="ascii")
        key.append((name, str(run.updates), *map(format_number, run.last_classifier().weights)))
    write_csv(key, folder / KEY, encoding="ascii")
    write_conventions(runs[0].problem.settings, notation, folder)
