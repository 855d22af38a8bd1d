"""Writes a run, a course or a set of exercises to files. Importing this imports no Qt.

`formats.py` lists the formats and names their writers. Those that draw get their scenes from
`rendering.py`.
"""

from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.files.disk import draft_folder
from perceptron_gui.files.homework.sets import files_in_the_way, write_exercises
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, part_of
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.display import require_qt
from perceptron_gui.ui.export.formats import CourseLessons, Export, Request
from perceptron_gui.wording.notation import BIASES, BiasName

HANDOUTS = ("questions.pdf", "key.pdf")


def export_course(course: CourseLessons, request: Request, progress: Progress) -> str:
    """Write all the lessons of a course to one file. It returns notes as `export_file` does."""
    first = course.lessons[0]
    return export_file(first, Run(first.problem()), request, progress, course)


def export_file(
    lesson: Lesson,
    run: Run,
    request: Request,
    progress: Progress,
    course: CourseLessons | None = None,
) -> str:
    """Write the requested file, and return any notes for the user, such as that it was thinned."""
    if request.format.drawn:
        start_qt()
    export = Export(**vars(request), lesson=lesson, run=run, progress=progress, course=course)
    request.format.write(export)
    return " ".join(export.notes)


def start_qt() -> None:
    """Start Qt for drawing, with or without a display."""
    require_qt(window=False)
    from perceptron_gui.ui.application import application

    application()


def write_set(runs: Sequence[Run], notation: BiasName, folder: Path, progress: Progress) -> None:
    """Write a set of exercises to a folder, with its printed questions and key.

    It replaces any earlier set there, so ask first. Until all is written, that set stays whole.
    """
    start_qt()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with draft_folder(folder) as draft:
            _write_all(runs, notation, draft, progress)
            for path in files_in_the_way(folder, HANDOUTS, len(runs)):
                path.unlink()
            for path in draft.iterdir():
                path.rename(folder / path.name)
    except OSError as error:
        raise InputError(f"Can't write to {folder}: {(error.strerror or '').lower()}.") from error


def _write_all(runs: Sequence[Run], notation: BiasName, folder: Path, progress: Progress) -> None:
    from perceptron_gui.ui.export.worksheets import write_key, write_questions

    write_exercises(runs, notation, folder)
    questions, key = HANDOUTS
    write_questions(runs, BIASES[notation], folder / questions, part_of(progress, 0, 2))
    write_key(runs, BIASES[notation], folder / key, part_of(progress, 1, 2))
