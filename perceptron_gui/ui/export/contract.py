"""What a format is, what the user asks for, and what a format's writer is given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal

from perceptron_gui.files.chapters import chapters_of
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import Run

Size = tuple[int, int]
SMALLEST_SIDE, LARGEST_SIDE = 200, 8192
WHOLE_SIZE, FIGURE_SIZE = (1280, 720), (960, 720)
A4, LETTER = (794, 1123), (816, 1056)  # in pixels
ThemeName = Literal["light", "dark"]
Holds = Literal["moment", "film", "updates", "visits", "points", "steps", "sheets"]


@dataclass(frozen=True)
class Format:
    """One kind of file.

    `write` writes through `replacing`, so that a failure leaves an older file whole. It imports
    Qt and other heavy libraries itself, because every command reads the list of formats.
    `holds` decides which options apply: `--at` to a moment, `--steps` to updates, `--speed` to a
    film and to the steps of a web page. Only a `drawn` format has a size, and needs Qt.
    """

    ending: str
    title: str
    write: Callable[["Export"], None]
    holds: Holds
    drawn: bool = True


@dataclass(frozen=True)
class Request:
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
    title: str
    lessons: list[Lesson]

    def lessons_in_chapters(self) -> list[Lesson]:
        """Each names its chapter, also where only the chapter's first lesson did."""
        chapters = chapters_of([lesson.chapter for lesson in self.lessons])
        return [
            replace(self.lessons[place], chapter=chapter.title)
            for chapter in chapters
            for place in chapter.places
        ]


@dataclass(frozen=True, kw_only=True)
class Export(Request):
    """A request under way. What is added to `notes` is told to the user at the end."""

    lesson: Lesson
    run: Run  # perhaps not finished yet
    progress: Progress
    course: CourseLessons | None = None  # `lesson` is then its first
    notes: list[str] = field(default_factory=list)

    def for_each_lesson(self) -> Iterator["Export"]:
        """Those of a course, each with its share of the progress, or else this one alone."""
        if not self.course:
            yield self
            return
        lessons = self.course.lessons_in_chapters()

        def report(done: int, share: float) -> None:
            self.progress((done + share) / len(lessons))

        for done, lesson in enumerate(lessons):
            run, progress = Run(lesson.problem()), partial(report, done)
            yield replace(self, lesson=lesson, run=run, progress=progress)
