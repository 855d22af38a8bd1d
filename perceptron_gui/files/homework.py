"""A folder of exercises: their points, their key and their conventions."""

import re
from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.files.atomic import read_bytes
from perceptron_gui.files.conventions import CONVENTIONS, KEY, write_conventions
from perceptron_gui.files.spreadsheet import write_csv
from perceptron_gui.files.tables.cells import spell
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import MOST_EXERCISES
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.notation import BiasName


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


def write_exercises(runs: Sequence[Run], notation: BiasName, folder: Path) -> None:
    """The points of each, the key, and the conventions that marking will need."""
    key: list[Sequence[str]] = [("exercise", "updates", "w1", "w2", "b")]
    for number, run in enumerate(runs, 1):
        dataset, name = run.problem.dataset, exercise_name(number)
        pairs = zip(dataset.points, dataset.labels, strict=True)
        rows = [(*map(spell, point), str(label)) for point, label in pairs]
        write_csv([("x1", "x2", "label"), *rows], folder / f"{name}.csv", encoding="ascii")
        key.append((name, str(run.updates), *map(spell, run.last_classifier().weights)))
    write_csv(key, folder / KEY, encoding="ascii")
    write_conventions(runs[0].problem.settings, notation, folder)
