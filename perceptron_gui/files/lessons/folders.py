"""Folders of lesson files: the built-in examples, and courses with their chapters."""

import re
from dataclasses import dataclass
from pathlib import Path

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import read_chapter_title, read_lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the assets inside the package. A checkout has them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"
COURSE = ASSETS / "course"
# The gallery's headings, with the name of each example and a few words on it.
TOPICS = {
    "First steps": {
        "clouds": "It converges in a few epochs",
        "narrow": "A small margin is slow",
        "and": "Four points and one line",
        "iris": "Real flower measurements",
        "target": "How wrong is it on new points?",
    },
    "When no line works": {
        "xor": "The updates go round in a cycle",
        "noisy": "It never settles",
        "iris-4d": "The pocket keeps the best weights",
    },
    "Curves and kernels": {
        "rings": "An added feature makes a circle",
        "parabola": "A square makes two thresholds",
        "moons": "A kernel bends the boundary",
        "quadratic-kernel": "A curve from ten counts",
        "li-hang-dual": "Each α counts a point’s updates",
    },
    "A hidden layer": {
        "xor-hidden": "A line on top of two lines",
        "xor-relu": "A network set by hand",
        "backpropagation": "Every number of one update",
        "rings-hidden": "The lines move by themselves",
    },
    "Other algorithms": {
        "margin": "It keeps points off the line",
        "batch": "One update in each epoch",
        "iris-adaline": "Gradient descent on squared error",
        "far-point": "An outlier drags the line",
        "logistic": "A probability for each point",
    },
    "Many classes": {
        "iris-3": "The highest score wins",
        "digits": "Each point is a small picture",
    },
    "From books and courses": {
        "li-hang": "Seven updates to follow by hand",
        "cs188": "Separable, but slow",
        "hagan": "A score of 0 predicts +1",
        "through-origin": "A line with no bias",
        "mccaffrey-2013": "It keeps the least squared error",
        "banknote": "The averaged perceptron",
    },
}


def name_order(name: str) -> list[str]:
    """Return the key that sorts the names of lessons, with 2 before 10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [part.zfill(20) if part.isdigit() else part for part in parts]


def json_files_in(folder: Path) -> list[Path]:
    """List the JSON files of a folder that are not hidden, in the order of their names."""
    paths = sorted(folder.glob("*.[jJ][sS][oO][nN]"), key=lambda path: name_order(path.stem))
    return [path for path in paths if not path.name.startswith(".")]


def lessons_in(folder: Path) -> list[Path]:
    """List the lesson files of a course, in order. A folder with none is refused."""
    paths = json_files_in(folder)
    if not paths:
        raise InputError(f"There are no lesson files (.json) in {folder.name}.")
    return paths


def course_title(folder: Path) -> str:
    return "A course on the perceptron" if folder == COURSE else folder.resolve().name


def example_paths() -> dict[str, Path]:
    """Return each built-in example's file by its name. A file's number only sets its place."""
    return {path.stem.split("-", 1)[1]: path for path in lessons_in(ASSETS / "examples")}


def example(name: str) -> Lesson:
    """Read the built-in example of this name.

    >>> example("xor").dataset.points.shape
    (4, 2)
    """
    paths = example_paths()
    if name.lower() not in paths:
        raise InputError(f"There is no example “{name}”. The examples are {', '.join(paths)}.")
    return read_lesson(paths[name.lower()])


@dataclass(frozen=True)
class Chapter:
    """A run of lessons in a course. `places` are their indices there.

    The lessons before the first one that names a chapter make a chapter with no `title`.
    """

    title: str
    places: range


def chapters_of(titles: list[str]) -> list[Chapter]:
    """Group a course's lessons, given the `chapter` of each. A new title begins a new chapter.

    >>> [(each.title, len(each.places)) for each in chapters_of(["Lines", "", "Kernels"])]
    [('Lines', 2), ('Kernels', 1)]
    """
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
    """Read these lesson files, and group them into chapters."""
    titles = []
    for done, path in enumerate(paths):
        progress(done / len(paths))
        titles.append(read_chapter_title(path))
    return chapters_of(titles)
