"""A set of exercises as a folder: a CSV file for each exercise, the key, and the conventions."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from perceptron_gui.files.disk import read_bytes, reading, replacing
from perceptron_gui.files.spreadsheet import write_csv
from perceptron_gui.files.tables.cells import format_number
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import MOST_EXERCISES
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import SPECS, Settings, differences
from perceptron_gui.wording.notation import BIASES, BiasName

CONVENTIONS, KEY = "conventions.json", "key.csv"
_KEY_HEADING = re.compile(rb"\W*exercise\W+updates\W+w1\W+w2\W+b\b")


@dataclass(frozen=True)
class Conventions:
    """What a set was made with: the `settings` that are not defaults, and the bias's `notation`."""

    settings: dict[str, Any] = field(default_factory=dict)
    notation: BiasName = "b"


def _write_conventions(settings: Settings, notation: BiasName, folder: Path) -> None:
    """The defaults get a file too, so that their exercises don't open with other settings."""
    fields = differences(Settings(), settings)
    if not settings.draws_from_seed:
        fields.pop("seed", None)  # it only chose the points
    if notation != "b":
        fields["notation"] = notation
    with replacing(folder / CONVENTIONS) as file:
        file.write(json.dumps(fields, indent=1).encode())


def conventions_for(path: Path) -> Conventions | None:
    """Read the conventions of the set that is or holds `path`. Return None if there is no set."""
    folder = path if path.is_dir() else path.parent
    if (folder / CONVENTIONS).exists():
        return _read(folder / CONVENTIONS)
    # Release 0.2.0 wrote no such file for a set with the default options.
    return Conventions() if _is_key(folder / KEY) else None


def _read(path: Path) -> Conventions:
    try:
        fields = json.loads(read_bytes(path))
    except ValueError:
        fields = None
    notation = fields.pop("notation", "b") if isinstance(fields, dict) else None
    if notation not in list(BIASES) or not set(fields) <= set(SPECS):
        raise InputError(f"{path} is damaged: it should hold the training options that were set.")
    return Conventions(fields, notation)


def _is_key(path: Path) -> bool:
    if not path.is_file():
        return False
    with reading(path) as file:
        return bool(_KEY_HEADING.match(file.read(100)))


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
    _write_conventions(runs[0].problem.settings, notation, folder)
