"""The list of file formats, and the request that is given to a format's writer.

The Export dialog, the `export` command, its help and its refusals all follow from the list.
"""

import glob
import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal

from perceptron_gui.files.lessons.folders import chapters_of
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.numbers import listed

Size = tuple[int, int]
SMALLEST_SIDE, LARGEST_SIDE = 200, 8192
WHOLE_SIZE, FIGURE_SIZE = (1280, 720), (960, 720)
A4, LETTER = (794, 1123), (816, 1056)  # in pixels
ThemeName = Literal["light", "dark"]
Holds = Literal["moment", "film", "updates", "visits", "points", "steps", "sheets", "slides"]


@dataclass(frozen=True)
class Format:
    """One kind of file that can be exported.

    `writer` names a function in this folder, as "module:function". It is imported only when it is
    used, because every command reads the list of formats and most need no Qt. It writes through
    `replacing`, so that a failure leaves an older file whole.

    `holds` decides which options apply: `--at` to a moment, `--steps` to updates, `--speed` to a
    film and to the steps of a web page. Only a `drawn` format has a size, and needs Qt.
    """

    ending: str
    title: str
    writer: str
    holds: Holds
    drawn: bool = True

    def write(self, export: "Export") -> None:
        pkgutil.resolve_name(f"perceptron_gui.ui.export.{self.writer}")(export)


@dataclass(frozen=True)
class Request:
    """What the user asked to export, in the dialog or on the command line."""

    path: Path
    format: Format
    size: Size = WHOLE_SIZE
    theme: ThemeName = "light"
    at_end: bool = True  # a moment is the run's end, and otherwise the lesson's position
    figure: str | None = None  # one to draw alone, by name. None is the whole picture.
    bare: bool = False

    def __post_init__(self) -> None:
        if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in self.size):
            raise InputError(
                f"The width and height must be from {SMALLEST_SIDE} to {LARGEST_SIDE} pixels."
            )


@dataclass(frozen=True)
class CourseLessons:
    """The lessons of a course, read from its folder."""

    title: str
    lessons: list[Lesson]

    def lessons_in_chapters(self) -> list[Lesson]:
        """The lessons, each with its chapter's name, which only the first may have had."""
        chapters = chapters_of([lesson.chapter for lesson in self.lessons])
        return [
            replace(self.lessons[place], chapter=chapter.title)
            for chapter in chapters
            for place in chapter.places
        ]


@dataclass(frozen=True, kw_only=True)
class Export(Request):
    """What a writer is given: the request, with the lesson and its run.

    Whatever the writer adds to `notes` is told to the user at the end.
    """

    lesson: Lesson
    run: Run  # perhaps not finished yet
    progress: Progress
    course: CourseLessons | None = None  # `lesson` is then its first
    notes: list[str] = field(default_factory=list)

    def for_each_lesson(self) -> Iterator["Export"]:
        """An export for each lesson of the course, or else this one alone."""
        if not self.course:
            yield self
            return
        lessons = self.course.lessons_in_chapters()

        def report(done: int, share: float) -> None:
            self.progress((done + share) / len(lessons))

        for done, lesson in enumerate(lessons):
            run, progress = Run(lesson.problem()), partial(report, done)
            yield replace(self, lesson=lesson, run=run, progress=progress)


PICTURES_OF_UPDATES = Format(
    ".png", "A picture for each update (PNG)", "pictures:write_pngs_of_steps", "updates"
)
DECK = Format(".pdf", "The course as slides (PDF)", "pictures:write_deck", "slides")
# Where two share an ending, the command takes the first unless it is given --steps.
FORMATS = (
    Format(".png", "Picture (PNG)", "pictures:write_png", "moment"),
    Format(".svg", "Vector picture (SVG)", "pictures:write_svg", "moment"),
    Format(".pdf", "Vector picture (PDF)", "pictures:write_pdf", "moment"),
    Format(".pdf", "A page for each update (PDF)", "pictures:write_pdf_of_steps", "updates"),
    PICTURES_OF_UPDATES,
    Format(".gif", "Film (GIF)", "films:write_gif", "film"),
    Format(".mp4", "Film (MP4)", "films:write_mp4", "film"),
    Format(".html", "Web page that plays (HTML)", "web_page:write_web_page", "steps"),
    Format(".csv", "Table of points (CSV)", "data:write_points_csv", "points", drawn=False),
    Format(".csv", "Table of updates (CSV)", "data:write_updates_csv", "updates", drawn=False),
    Format(".tex", "Table of updates (LaTeX)", "data:write_updates_latex", "updates", drawn=False),
    Format(".csv", "Table of every visit (CSV)", "data:write_visits_csv", "visits", drawn=False),
    Format(
        ".tex", "Table of every visit (LaTeX)", "data:write_visits_latex", "visits", drawn=False
    ),
    Format(".json", "Lesson (JSON)", "data:write_lesson_file", "moment", drawn=False),
)
COURSE_FORMATS = (
    Format(".html", "The course as a web page (HTML)", "web_page:write_web_page", "steps"),
    Format(
        ".pdf", "The course as a handout (PDF)", "course_handout:write_course_handout", "sheets"
    ),
    DECK,
)


def numbered_path(path: Path, number: int) -> Path:
    """The file for one picture of a series.

    >>> numbered_path(Path("step.png"), 7).name
    'step-0007.png'
    """
    return path.with_stem(f"{path.stem}-{number:04}")


def numbered_files(path: Path) -> list[Path]:
    """The pictures of that series that exist already."""
    return sorted(path.parent.glob(f"{glob.escape(path.stem)}-{'[0-9]' * 4}{path.suffix}"))


def format_for(path: Path, *holds: Holds) -> Format:
    """The format for a file's ending. Of several, the first that has one of `holds` is taken."""
    fitting = [format for format in FORMATS if format.ending == path.suffix.lower()]
    if not fitting:
        raise InputError(f"The name {path.name} must end in {endings()}.")
    if not holds:
        return fitting[0]
    for wanted in holds:
        for format in fitting:
            if format.holds == wanted:
                return format
    raise InputError(f"--steps goes with {endings('updates')} only.")


def endings(holds: Holds | None = None) -> str:
    """The file endings of all formats, or of one kind, as in ".gif or .mp4"."""
    chosen = [format.ending for format in FORMATS if holds in (None, format.holds)]
    return listed(list(dict.fromkeys(chosen)), "or")
