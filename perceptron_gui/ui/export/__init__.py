"""Writes a run, a course or a set of exercises to files. Importing this imports no Qt.

`formats.py` lists the formats and names their writers. Those that draw get their scenes from
`rendering.py`.
"""

from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.files.disk import draft_folder
from perceptron_gui.files.homework.moodle import write_moodle
from perceptron_gui.files.homework.roster import Roster
from perceptron_gui.files.homework.sets import (
    HANDOUT,
    MOODLE,
    PRACTICE_FILE,
    exercise_name,
    files_in_the_way,
    write_exercises,
    write_practice,
)
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, part_of
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.display import require_qt
from perceptron_gui.ui.export.formats import CourseLessons, Export, Request
from perceptron_gui.wording.notation import BIASES, BiasName

WHOLE_SET_PDFS = ("questions.pdf", "key.pdf")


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


def write_set(
    runs: Sequence[Run],
    notation: BiasName,
    folder: Path,
    progress: Progress,
    roster: Roster | None = None,
) -> None:
    """Write a set of exercises to a folder, with its printed questions, key and handout.

    It replaces any earlier set there, so ask first. Until all is written, that set stays whole.
    """
    start_qt()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with draft_folder(folder) as draft:
            _write_all(runs, notation, folder.resolve().name, draft, progress)
            if roster:
                roster.write_assigned([exercise_name(n + 1) for n in range(len(runs))], draft)
            in_the_way = files_in_the_way(folder, WHOLE_SET_PDFS, len(runs), roster)
            (folder / HANDOUT).mkdir(exist_ok=True)
            for path in in_the_way:
                path.unlink()
            for path in list(filter(Path.is_file, draft.rglob("*"))):
                path.rename(folder / path.relative_to(draft))
    except OSError as error:
        raise InputError(f"Can't write to {folder}: {(error.strerror or '').lower()}.") from error


def _write_all(
    runs: Sequence[Run], notation: BiasName, title: str, folder: Path, progress: Progress
) -> None:
    from perceptron_gui.ui.export.worksheets import write_handouts, write_key, write_questions

    bias, handout, (questions, key) = BIASES[notation], folder / HANDOUT, WHOLE_SET_PDFS
    handout.mkdir()
    write_exercises(runs, notation, folder)
    write_practice(runs, notation, handout / PRACTICE_FILE)
    write_moodle(runs, notation, title, folder / MOODLE, part_of(progress, 0, 4))
    write_questions(runs, bias, folder / questions, part_of(progress, 1, 4))
    write_handouts(runs, bias, handout, part_of(progress, 2, 4))
    write_key(runs, bias, folder / key, part_of(progress, 3, 4))
