"""The chapters of a course. A lesson that names a new chapter begins it."""

from dataclasses import dataclass
from pathlib import Path

from perceptron_gui.files.lesson_file import read_chapter_title
from perceptron_gui.learning.progress import Progress, ignore_progress


@dataclass(frozen=True)
class Chapter:
    """`places` are those of its lessons in the course, from 0.

    Lessons before the first that names a chapter make one with no `title`.
    """

    title: str
    places: range


def chapters_of(titles: list[str]) -> list[Chapter]:
    """From the `chapter` of each lesson."""
    chapters: list[Chapter] = []
    for place, typed in enumerate(titles):
        title = " ".join(typed.split())
        if chapters and title in ("", chapters[-1].title):
            last = chapters[-1]
            chapters[-1] = Chapter(last.title, range(last.places.start, place + 1))
        else:
            chapters.append(Chapter(title, range(place, place + 1)))
    return chapters


def read_chapters(paths: list[Path], progress: Progress = ignore_progress) -> list[Chapter]:
    titles = []
    for done, path in enumerate(paths):
        progress(done / len(paths))
        titles.append(read_chapter_title(path))
    return chapters_of(titles)
