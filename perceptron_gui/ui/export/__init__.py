"""Writes a run as a picture, a film, a table or a lesson. Importing this imports no Qt."""

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.display import require_qt
from perceptron_gui.ui.export.contract import CourseLessons, Export, Request


def export_course(course: CourseLessons, request: Request, progress: Progress) -> str:
    first = course.lessons[0]
    return export_file(first, Run(first.problem()), request, progress, course)


def export_file(
    lesson: Lesson,
    run: Run,
    request: Request,
    progress: Progress,
    course: CourseLessons | None = None,
) -> str:
    """Returns what the user should know of the result, if anything."""
    if request.format.drawn:
        start_qt()
    export = Export(**vars(request), lesson=lesson, run=run, progress=progress, course=course)
    request.format.write(export)
    return " ".join(export.notes)


def start_qt() -> None:
    """For drawing, with or without a display."""
    require_qt(window=False)
    from perceptron_gui.ui.application import application

    application()
