"""Edits a course's folder: saves, adds, deletes and reorders its lessons, and names their files.

Each step renames or replaces one whole file, and no slide ever has a temporary name. So wherever
the program is stopped, the folder is a course with all of its slides.
"""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from perceptron_gui.files.disk import explained, fingerprint, read_bytes
from perceptron_gui.files.lessons.folders import chapters_of, json_files_in, name_order
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import (
    FORMAT,
    read_chapter_title,
    read_lesson,
    write_lesson,
)
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress

DELETED = "Deleted slides"  # a folder inside the course's
_MOST_LETTERS = 40  # of a title, in a file's name


@dataclass(eq=False)
class Slide:
    """A lesson file, as it was last read or saved.

    A file that is damaged, or from a newer release, has a `fault` and is never written to.
    Its `lesson` is then a stand-in that tells of the fault.
    """

    path: Path
    lesson: Lesson
    fingerprint: str | None = None
    fault: str = ""

    @property
    def changed_on_disk(self) -> bool:
        """Whether another program or window has written to the file."""
        return fingerprint(self.path) not in (self.fingerprint, None)

    def read(self) -> None:
        self.fingerprint, self.fault = fingerprint(self.path), ""
        try:
            self.lesson = read_lesson(self.path)
        except InputError as error:
            self.fault, chapter = str(error), read_chapter_title(self.path)
            self.lesson = Lesson(title="This slide can’t be read", caption=self.fault)
            self.lesson = replace(self.lesson, chapter=chapter)

    def save(self, lesson: Lesson, progress: Progress = ignore_progress) -> bool:
        """Write the lesson, unless that would lose what is in the file. Return whether it did."""
        if self.fault or self.changed_on_disk:
            return False
        write_lesson(lesson, self.path, progress)
        self.lesson, self.fingerprint = lesson, fingerprint(self.path)
        return True


@dataclass(frozen=True)
class _Deletion:
    slide: Slide
    place: int
    chapter: str


class SlideFolder:
    """The slides of a course, in their order. A slide's `place` is its index.

    Reading the folder changes nothing, and a file that is not a lesson is never touched.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as name:
    ...     folder = SlideFolder(Path(name))
    ...     _ = folder.insert(0, Lesson(title="Why?")), folder.insert(0, Lesson(title="A line"))
    ...     [slide.path.name for slide in folder.slides]
    ['01-a-line.json', '02-why.json']
    """

    def __init__(self, path: Path, progress: Progress = ignore_progress) -> None:
        self.path = path
        self.slides: list[Slide] = []
        self.deletions: list[_Deletion] = []  # that can be undone, with the newest last
        self._other_files: set[Path] = set()  # JSON, but not lessons
        self.refresh(progress=progress)

    def refresh(self, keep: Slide | None = None, progress: Progress = ignore_progress) -> None:
        """Follow what others have added, renamed or removed. `keep` stays even with no file."""
        files = json_files_in(self.path)
        known = {slide.path for slide in self.slides} | self._other_files
        gone = [slide for slide in self.slides if slide.path not in files]
        for done, file in enumerate(files):
            progress(done / len(files))
            if file in known:
                continue
            slide = Slide(file, Lesson())
            slide.read()
            if same := next((old for old in gone if old.fingerprint == slide.fingerprint), None):
                same.path = file
                gone.remove(same)
            elif not slide.fault or _says_it_is_a_lesson(file):
                self.slides.append(slide)
            else:
                self._other_files.add(file)
        slides = [slide for slide in self.slides if slide is keep or slide not in gone]
        self.slides = sorted(slides, key=lambda slide: name_order(slide.path.stem))

    def chapters(self) -> dict[Slide, str]:
        """The title of the chapter that each slide is in."""
        chapters = chapters_of([slide.lesson.chapter for slide in self.slides])
        return {self.slides[place]: each.title for each in chapters for place in each.places}

    def insert(self, place: int, lesson: Lesson, progress: Progress = ignore_progress) -> Slide:
        """Save a lesson as a new slide."""
        # It takes the number of the slide before it, until those after it have made room.
        name = f"{self.slides[place - 1].path.stem} new" if place else "00"
        slide = Slide(_free_path(self.path, name), lesson)
        slide.save(lesson, progress)
        self.slides.insert(place, slide)
        self.rename_files()
        return slide

    def move(self, slide: Slide, place: int) -> None:
        """Move a slide. It joins the chapter where it lands, unless it is a whole chapter."""
        chapters = self.chapters()
        others = [other for other in self.slides if other is not slide]
        neighbours = [chapters[other] for other in others[max(place - 1, 0) : place + 1]]
        own = chapters[slide]
        is_whole_chapter = own and own not in (chapters[other] for other in others)
        if neighbours and own not in neighbours and not is_whole_chapter:
            chapters[slide] = neighbours[0]
        order = [*others[:place], slide, *others[place:]]
        _name_chapters(order, chapters)
        self.slides = order
        self.rename_files()

    def delete(self, slide: Slide) -> None:
        """Move a slide to the folder of deleted slides. Its chapter goes on without it."""
        chapters, place = self.chapters(), self.slides.index(slide)
        _name_chapters([other for other in self.slides if other is not slide], chapters)
        with explained("delete", slide.path):
            (self.path / DELETED).mkdir(exist_ok=True)
        _rename(slide, self.path / DELETED, slide.path.stem)
        self.slides.remove(slide)
        self.deletions.append(_Deletion(slide, place, chapters[slide]))
        self.rename_files()

    def undo_delete(self) -> Slide:
        """Bring back the slide that was deleted last, to its place and its chapter."""
        deletion = self.deletions.pop()
        slide, chapters = deletion.slide, self.chapters() | {deletion.slide: deletion.chapter}
        _rename(slide, self.path, slide.path.stem)
        with suppress(OSError):  # it holds other slides
            (self.path / DELETED).rmdir()
        self.slides.insert(deletion.place, slide)
        _name_chapters(self.slides, chapters)
        self.rename_files()
        return slide

    def rename_files(self) -> None:
        """Name each file by its place and its title, such as 03-one-update.json."""
        self.slides = [slide for slide in self.slides if os.path.lexists(slide.path)]
        digits = max(2, len(str(len(self.slides))))
        names = {
            slide: f"{number:0{digits}}-{_words_for(slide)}"
            for number, slide in enumerate(self.slides, 1)
        }
        # In this order no file passes another on the way, but for a slide that is being moved.
        later = [
            each for each in self.slides if name_order(names[each]) > name_order(each.path.stem)
        ]
        earlier = [slide for slide in self.slides if slide not in later]
        try:
            # Twice, because a name may be free only once another slide has given it up.
            for slide in 2 * [*reversed(later), *earlier]:
                if slide.path.stem.casefold() != names[slide]:
                    _rename(slide, self.path, names[slide])
        finally:
            self.slides.sort(key=lambda slide: name_order(slide.path.stem))


def _name_chapters(order: list[Slide], chapters: dict[Slide, str]) -> None:
    """Have the first slide of each chapter name it, and no other."""
    changes: dict[Slide, str] = {}
    current = ""
    for slide in order:
        if slide.fault:
            current = slide.lesson.chapter or current
            continue
        name = "" if chapters[slide] == current else chapters[slide]
        current = name or current
        if name != slide.lesson.chapter:
            changes[slide] = name
    # A name is written to its new slide before its old slide loses it.
    for slide in sorted(changes, key=lambda each: (not changes[each], bool(each.lesson.chapter))):
        if slide.changed_on_disk:
            slide.read()
        slide.save(replace(slide.lesson, chapter=changes[slide]))


def _words_for(slide: Slide) -> str:
    """Letters, digits and hyphens, which every file system takes."""
    text = re.sub(r"^\d+", "", slide.path.stem) if slide.fault else slide.lesson.title
    words = re.findall(r"[^\W_]+", re.sub(r"\\[A-Za-z]+|['’]", "", text).casefold())
    return "-".join(words)[:_MOST_LETTERS].rstrip("-") or "slide"


def _rename(slide: Slide, folder: Path, name: str) -> None:
    target = _free_path(folder, name, own=slide.path)
    if target != slide.path:
        with explained("rename", slide.path):
            slide.path.rename(target)
        slide.path = target


def _free_path(folder: Path, name: str, own: Path | None = None) -> Path:
    """A path with this name, or with a number after it if another file has the name."""
    paths = (folder / (f"{name}-{n}.json" if n > 1 else f"{name}.json") for n in count(1))
    return next(path for path in paths if path == own or not os.path.lexists(path))


def _says_it_is_a_lesson(path: Path) -> bool:
    try:
        return f'"{FORMAT}"'.encode() in read_bytes(path)
    except InputError:
        return False
