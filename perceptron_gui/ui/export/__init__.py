"""Writes a run as a picture, a film, a table or a lesson. Importing this imports no Qt."""

from dataclasses import dataclass
from pathlib import Path

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.run import Run
from perceptron_gui.ui.display import require_qt
from perceptron_gui.ui.export.contract import Export, Format, Size, ThemeName, WholeTour
from perceptron_gui.ui.export.formats import FORMATS, TOUR_FORMATS, endings

SMALLEST_SIDE, LARGEST_SIDE = 200, 8192
WHOLE_SIZE, FIGURE_SIZE = (1280, 720), (960, 720)


@dataclass(frozen=True)
class Request:
    """What the user asks for. Making one that no format can meet raises `InputError`.

    `steps` asks for a page or row for each update, and `visits` for a row for each visit. A
    picture shows the run's end if `at_end`, and otherwise the lesson's position. `figure` names
    one to draw alone, and `bare` strips it. `of_tour` asks for all of a tour's lessons in one file.
    """

    path: Path
    size: Size = WHOLE_SIZE
    theme: ThemeName = "light"
    steps: bool = False
    at_end: bool = True
    figure: str | None = None
    bare: bool = False
    visits: bool = False
    of_tour: bool = False

    def __post_init__(self) -> None:
        _ = self.format
        if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in self.size):
            raise InputError(
                f"The width and height must be from {SMALLEST_SIDE} to {LARGEST_SIDE} pixels."
            )

    @property
    def format(self) -> Format:
        if self.of_tour:
            return _tour_format_for(self.path, self.steps)
        return _format_for(self.path, self.steps, self.visits)


def export_tour(tour: WholeTour, request: Request, progress: Progress) -> str:
    first = tour.lessons[0]
    return export_file(first, Run(first.problem()), request, progress, tour)


def export_file(
    lesson: Lesson, run: Run, request: Request, progress: Progress, tour: WholeTour | None = None
) -> str:
    """Returns what the user should know of the result, if anything."""
    if request.format.drawn:
        require_qt(window=False)
    export = Export(
        lesson,
        run,
        request.path,
        request.size,
        request.theme,
        request.at_end,
        progress,
        request.figure,
        request.bare,
        tour,
    )
    request.format.write(export)
    return " ".join(export.notes)


def _tour_format_for(path: Path, steps: bool) -> Format:
    for format in TOUR_FORMATS:
        if format.ending == path.suffix.lower() and not steps:
            return format
    raise InputError("A folder of lessons exports as one .html or .pdf file, without --steps.")


def _format_for(path: Path, steps: bool, visits: bool) -> Format:
    fitting = [format for format in FORMATS if format.ending == path.suffix.lower()]
    if not fitting:
        raise InputError(f"The name {path.name} must end in {endings()}.")
    for format in fitting:
        if visits and format.holds == "visits":
            return format
    if not steps:
        return fitting[0]
    for format in fitting:
        if format.holds == "updates":
            return format
    raise InputError(f"--steps goes with {endings('updates')} only.")
