"""What a format is, and what its writer is given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal

from perceptron_gui.files.chapters import chapters_of
from perceptron_gui.files.lesson import Lesson
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.run import Run

Size = tuple[int, int]
A4, LETTER = (794, 1123), (816, 1056)  # in pixels
ThemeName = Literal["light", "dark"]
Holds = Literal["moment", "film", "updates", "visits", "points", "steps", "sheets"]


@dataclass(frozen=True)
class WholeTour:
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


@dataclass(frozen=True)
class Export:
    """One export under way. What is added to `notes` is told to the user at the end."""

    lesson: Lesson
    run: Run  # perhaps not finished yet
    path: Path
    size: Size
    theme: ThemeName
    at_end: bool
    progress: Progress
    figure: str | None = None  # by name. None is the whole picture.
    bare: bool = False
    tour: WholeTour | None = None  # `lesson` is then its first
    notes: list[str] = field(default_factory=list)

    def for_each_lesson(self) -> Iterator["Export"]:
        """Those of a tour, each with its share of the progress, or else this one alone."""
        if not self.tour:
            yield self
            return
        lessons = self.tour.lessons_in_chapters()

        def report(done: int, share: float) -> None:
            self.progress((done + share) / len(lessons))

        for done, lesson in enumerate(lessons):
            run, progress = Run(lesson.problem()), partial(report, done)
            yield replace(self, lesson=lesson, run=run, progress=progress)

    def note_working_weights(self) -> None:
        """For tables of updates, which are not the weights that every rule reports."""
        rule = self.lesson.settings.rule
        if rule != "classic":
            self.notes.append(f"The table lists the working weights, not the {rule} ones.")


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
    write: Callable[[Export], None]
    holds: Holds
    drawn: bool = True
