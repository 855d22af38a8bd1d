"""A set of exercises as a folder: the exercises, the key, the conventions and the handout."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from perceptron_gui.files.disk import read_bytes, same_file
from perceptron_gui.files.homework.conventions import (
    CONVENTIONS,
    KEY,
    for_students,
    write_conventions,
)
from perceptron_gui.files.homework.roster import ASSIGNED, Roster
from perceptron_gui.files.lessons.lesson import PRACTICE, Lesson, View
from perceptron_gui.files.lessons.lesson_file import write_lesson
from perceptron_gui.files.spreadsheet import write_csv
from perceptron_gui.files.tables.cells import format_number
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import MOST_EXERCISES, make_practice
from perceptron_gui.learning.homework.practice import check_practicable
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.notation import BiasName

HANDOUT, PRACTICE_FILE, MOODLE = "handout", "practice.json", "moodle.xml"
_ASSIGNED_HEADING = re.compile(rb"[,;]\"?exercise\"?\r?\n")


def exercise_name(number: int) -> str:
    """Return an exercise's file name without its ending, such as 07."""
    return f"{number:02d}"


def files_in_the_way(
    folder: Path, others: Sequence[str], count: int = MOST_EXERCISES, roster: Roster | None = None
) -> list[Path]:
    """List the files that a new set of `count` exercises would replace, and all of an earlier set.

    `others` names the PDFs beside the key. The new set's `roster` must not be among the files.
    """
    for path in (folder, folder / HANDOUT):
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file, and exercises need a folder.")
    exercises = [*map(exercise_name, {*range(1, count + 1), *_numbers_in_key(folder / KEY)})]
    names = {CONVENTIONS, KEY, MOODLE, *others, *(f"{name}.csv" for name in exercises)}
    if roster or _was_assigned(folder):
        names.add(ASSIGNED)
    handed_out = {PRACTICE_FILE, *(f"{name}.pdf" for name in exercises)}
    paths = _files_named(folder, names) + _files_named(folder / HANDOUT, handed_out)
    if roster and any(same_file(path, roster.path) for path in paths):
        raise InputError(
            f"The set would replace its own roster, {roster.path}. "
            "Give the roster another name, or choose another folder."
        )
    return paths


def _files_named(folder: Path, names: set[str]) -> list[Path]:
    present = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in present if path.name.casefold() in names]


def _was_assigned(folder: Path) -> bool:
    """Say whether the folder's assigned.csv came with its set, and is not the user's own."""
    # Sets have had a handout and Moodle's file for as long as they have had that one.
    is_recent = (folder / HANDOUT).is_dir() or (folder / MOODLE).is_file()
    if not (is_recent and (folder / KEY).is_file() and (folder / ASSIGNED).is_file()):
        return False
    return bool(_ASSIGNED_HEADING.search(read_bytes(folder / ASSIGNED)))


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


def write_practice(runs: Sequence[Run], notation: BiasName, path: Path) -> None:
    """Write a lesson with the set's conventions and other points, which opens in practice."""
    settings, shown = for_students(runs[0].problem.settings), View().shown
    with suppress(InputError):  # practice takes no batches, so the lesson then opens as any other
        check_practicable(settings)
        shown |= {PRACTICE}
    view = View(unit="sample", shown=shown, bias=notation)
    write_lesson(Lesson(make_practice(runs), settings, view=view, title="Practice"), path)
