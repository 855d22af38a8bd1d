"""Writes a run as a picture, a film, a table or a lesson, by the file's ending."""

from dataclasses import dataclass
from pathlib import Path

from perceptron_gui.files.atomic import replacing
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.files.lesson_file import write_lesson
from perceptron_gui.files.tables import write_points
from perceptron_gui.files.updates_table import updates_latex, write_updates
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.run import Run

SIDES = 200, 8192
FILMS = (".gif", ".mp4")
_PICTURES = (".png", ".svg", ".pdf", *FILMS)
_ENDINGS = (*_PICTURES, ".csv", ".tex", ".json")


@dataclass(frozen=True)
class Request:
    """`steps` asks for a page or row for each update. A still shows the run's end if `at_end`,
    and otherwise the lesson's position."""

    path: Path
    size: tuple[int, int] = (1280, 720)
    theme: str = "light"
    steps: bool = False
    at_end: bool = True

    def __post_init__(self) -> None:
        if self.ending not in _ENDINGS:
            raise InputError(f"The name {self.path.name} must end in one of {' '.join(_ENDINGS)}.")
        if self.steps and self.ending not in (".pdf", ".csv", ".tex"):
            raise InputError("--steps goes with .pdf or .csv only.")
        if not all(SIDES[0] <= side <= SIDES[1] for side in self.size):
            raise InputError(f"The width and height must be from {SIDES[0]} to {SIDES[1]} pixels.")

    @property
    def ending(self) -> str:
        return self.path.suffix.lower()


def export_file(lesson: Lesson, run: Run, request: Request, progress: Progress) -> str:
    """Returns what the user should know of the result, if anything."""
    if request.ending in _PICTURES:
        from perceptron_gui.ui.display import require_qt

        require_qt(window=False)
        from perceptron_gui.ui.export.pictures import export_picture

        return export_picture(lesson, run, request, progress)
    if request.ending == ".json":
        write_lesson(lesson, request.path, progress)
    elif request.ending == ".tex":
        text = updates_latex(run.finish(progress))
        with replacing(request.path) as file:
            file.write(text.encode())
    elif request.steps:
        write_updates(run.finish(progress), request.path, progress)
    else:
        write_points(lesson.dataset, request.path, progress)
    lists_updates = request.steps or request.ending == ".tex"
    note = f"The table lists the working weights, not the {lesson.settings.rule} ones."
    return note if lists_updates and lesson.settings.rule != "classic" else ""
