"""Ties the lesson on screen to a slide in a folder, and saves it whenever it changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand
from PySide6.QtWidgets import QFileDialog, QWidget

from perceptron_gui.files.disk import same_file
from perceptron_gui.files.lessons.folders import COURSE, json_files_in, lessons_in
from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.files.lessons.slides import Slide, SlideFolder
from perceptron_gui.files.sources import OpenedLesson, OpenedTable
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.state.document import Document
from perceptron_gui.ui.state.jobs import returning_input_errors
from perceptron_gui.ui.state.undo import LessonFields
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.window.course import CourseController
from perceptron_gui.ui.window.file_controller import FileController, remember

_SAVE_MS = 400
_SAVING = "save the slide"  # a channel of jobs
_UNDO_TEXT = "deletion of a slide"


class SlideEditor(QObject):
    """While it `is_open`, the lesson's text can be edited.

    With a `folder` too, the lesson on screen is its `slide`. A slide is saved with the position at
    which it opens, so playing the run to try it changes nothing.
    """

    changed = Signal()  # opened, closed, or other slides
    added = Signal()  # an empty slide
    saved = Signal()  # or failed to: see `failure`

    def __init__(
        self, workspace: Workspace, files: FileController, course: CourseController, window: QWidget
    ) -> None:
        super().__init__(window)
        self._workspace, self._document = workspace, workspace.document
        self._files, self._course, self._window = files, course, window
        self.is_open = False
        self.folder: SlideFolder | None = None
        self.slide: Slide | None = None
        self.failure = ""  # why the slide could not be saved
        self._table: OpenedTable | None = None  # that the slide's points were just read from
        self._title_in_name = ""  # the title that the slide's file is named for
        # Leaving a slide ends its steps of undo, so each is remembered as it was before any edit.
        self._original = Lesson()
        self._originals: dict[str | None, Lesson] = {}  # by the fingerprint of the edited file
        self._was_open = False  # before the presentation
        self._timer = QTimer(self, interval=_SAVE_MS)
        self._timer.timeout.connect(self._save_in_background)
        files.adopted.connect(self._take_opened)
        course.beginning.connect(self.close)

    def open(self) -> None:
        """Edit the course on screen. Any other lesson, or one that is built in, is edited alone."""
        self.is_open = self._document.keeps_texts = True
        self.changed.emit()
        path = self._course.folder
        if path and not same_file(path, COURSE):
            self._files.when_safe(partial(self._load, path))

    def finish(self) -> None:
        """Close the editor, and ask first if the slide can't be saved."""
        if self.folder:
            self._files.when_safe(self.close)
        else:
            self.close()

    def close(self) -> None:
        """Close the editor. Its folder stays open as a course."""
        self._workspace.jobs.cancel("slides")
        with suppress(InputError):  # the window then has unsaved work, as with any lesson
            self.save()
        slide, folder = self.slide, self.folder
        if folder and folder.deletions and not self._document.unsaved:
            self._document.undo.clear()  # its first step would bring back nothing
        self._edit(None)
        self.is_open = self._document.keeps_texts = False
        self.changed.emit()
        if slide and slide.path.exists():
            self._course.join(slide.path)

    def suspend(self) -> None:
        """Close for a presentation, so that what is drawn for the hall doesn't change a slide."""
        self._was_open = self.is_open
        if self.is_open:
            self.close()
            if self._course.is_open:
                self._workspace.player.seek("sample", self._document.lesson.position)

    def resume(self) -> None:
        if self._was_open:
            self.open()

    def start_with_lesson(self) -> None:
        """Make the lesson on screen the last slide of a folder, which is most often a new one."""
        if path := self._ask_for_folder("Choose or make a folder for your slides"):
            self._workspace.start_task(
                "slides", "Opening the slides", partial(SlideFolder, path), self._add_lesson_to
            )

    def start_with_copy(self) -> None:
        if path := self._ask_for_folder("Choose or make a folder for your copy"):
            place = self._course.number - 1 if self._course.folder == COURSE else 0

            def show(folder: SlideFolder) -> None:
                self._files.when_safe(partial(self._begin, folder, folder.slides[place]))

            self._workspace.start_task("slides", "Copying", partial(_copy_course, path), show)

    def start_with_folder(self) -> None:
        if path := self._ask_for_folder("Open a folder of slides"):
            self._files.when_safe(partial(self._load, path))

    def follow_disk(self) -> None:
        """Show what another window or program has done to the folder. Unsaved edits stay."""
        folder, slide = self.folder, self.slide
        if not (folder and slide) or self._workspace.jobs.busy(_SAVING):
            return
        if not json_files_in(folder.path):  # a drive that is unplugged may come back
            return
        is_edited = self._document.lesson != slide.lesson
        before = [(each, each.path) for each in folder.slides]
        place = self.place
        folder.refresh(keep=slide if is_edited else None)
        if not folder.slides:
            folder.slides = [slide]
        if slide not in folder.slides:
            self._show(folder.slides[min(place, len(folder.slides) - 1)])
        elif not is_edited and slide.changed_on_disk:
            self._show(slide)
        elif before != [(each, each.path) for each in folder.slides]:
            if not is_edited:
                self._note_saved()
            self.changed.emit()

    def show(self, slide: Slide) -> None:
        if slide is not self.slide:
            self._files.when_safe(partial(self._show, slide))
            self.changed.emit()  # while a question is open, the slide is still the old one

    def turn(self, direction: int) -> None:
        if self.folder and 0 <= self.place + direction < len(self.folder.slides):
            self.show(self.folder.slides[self.place + direction])

    @property
    def place(self) -> int:
        """The index of the slide on screen."""
        slides = self.folder.slides if self.folder else []
        return slides.index(self.slide) if self.slide in slides else 0

    def add(self) -> None:
        self._insert(Lesson())
        self.added.emit()

    def duplicate(self) -> None:
        if self.slide and not self.slide.fault:
            self._insert(replace(self._document.lesson, chapter=""))

    def delete(self) -> None:
        with self._changing() as (folder, slide):
            if len(folder.slides) > 1:
                place = self.place
                folder.delete(slide)
                self._show(folder.slides[min(place, len(folder.slides) - 1)], just_deleted=True)

    def undo_delete(self) -> None:
        if self.folder and self.folder.deletions:
            with self._changing() as (folder, _):
                self._show(folder.undo_delete())

    def move_to(self, place: int) -> None:
        with self._changing() as (folder, slide):
            if 0 <= place < len(folder.slides):
                folder.move(slide, place)

    def open_at_this_step(self) -> None:
        self._document.set_fields(LessonFields(position=self._document.snapshot().position))

    def save(self) -> None:
        """Save the slide now, and name its file for its title. A failure raises `InputError`."""
        if not (self.folder and self.slide) or self.slide.fault:
            return
        self._workspace.jobs.stop(_SAVING)
        lesson = self._document.lesson
        if lesson != self.slide.lesson and not self.slide.save(lesson):
            self.slide.read()
            self.slide = self.folder.insert(self.place + 1, lesson)
            self._workspace.message.emit("This slide has changed on disk. Both versions are kept.")
            self.changed.emit()
        if self.slide.lesson.title != self._title_in_name:
            with suppress(InputError):  # the slide is safe under its old name
                self.folder.rename_files()
            self._title_in_name = lesson.title
        self._note_saved()

    def _ask_for_folder(self, title: str) -> Path | None:
        name = QFileDialog.getExistingDirectory(self._window, title)
        if name and same_file(Path(name), COURSE):
            raise InputError("The built-in course can’t be changed. Make a copy of it instead.")
        return Path(name) if name else None

    def _load(self, path: Path) -> None:
        def show(folder: SlideFolder) -> None:
            if not folder.slides:
                raise InputError(f"There are no lessons in {path.name}.")
            slide = _slide_at(folder, self._document.path) or folder.slides[0]
            self._files.when_safe(partial(self._begin, folder, slide))

        self._workspace.start_task("slides", "Opening the slides", partial(SlideFolder, path), show)

    def _add_lesson_to(self, folder: SlideFolder) -> None:
        if slide := _slide_at(folder, self._document.path):
            self._files.when_safe(partial(self._begin, folder, slide))
        else:
            self._begin(folder, folder.insert(len(folder.slides), self._document.snapshot()))

    def _begin(self, folder: SlideFolder, slide: Slide) -> None:
        self._edit(folder)
        self._show(slide)
        remember(folder.path)

    def _edit(self, folder: SlideFolder | None) -> None:
        self.folder, self.slide, self.failure = folder, None, ""
        self._files.save_slide = None
        self._course.turn_instead = self.turn if folder else None
        if folder:
            self._timer.start()
        else:
            self._timer.stop()

    def _show(self, slide: Slide, just_deleted: bool = False) -> None:
        if slide.changed_on_disk:
            slide.read()
        self._tie_to(slide)
        self._document.asks_the_room = None  # or it would be saved in every slide that is shown
        self._document.open(OpenedLesson(slide.lesson))
        if self.folder and self.folder.deletions:
            # Later, because bringing the slide back clears the stack that is calling.
            later = partial(QTimer.singleShot, 0, self, self.undo_delete)
            self._document.undo.push(_UndoDeletion(later))
        if slide.fingerprint in self._originals and not just_deleted:
            self._document.undo.push(_UndoEarlierEdits(self._document, self._original))
        self._note_saved()
        self.changed.emit()

    def _tie_to(self, slide: Slide, table: OpenedTable | None = None) -> None:
        self.slide, self._table, self._title_in_name = slide, table, slide.lesson.title
        self._original = self._originals.get(slide.fingerprint, slide.lesson)
        self._files.save_slide = None if slide.fault else self.save

    def _insert(self, lesson: Lesson) -> None:
        with self._changing() as (folder, _):
            self._show(folder.insert(self.place + 1, lesson))

    @contextmanager
    def _changing(self) -> Iterator[tuple[SlideFolder, Slide]]:
        """Save before a change of the folder, and then follow it, even if it failed halfway."""
        assert self.folder
        try:
            self.save()
            assert self.slide
            yield self.folder, self.slide
        finally:
            self._follow_folder(self.folder)

    def _follow_folder(self, folder: SlideFolder) -> None:
        if self.slide and self.slide not in folder.slides and folder.slides:
            self._show(folder.slides[0])
        elif self.slide and not self._document.unsaved:
            self._document.set_fields(LessonFields(chapter=self.slide.lesson.chapter))
            self._note_saved()
        self.changed.emit()

    def _take_opened(self, opened: OpenedLesson) -> None:
        """What is opened fills a slide that has no points, or else becomes the next slide."""
        if not (self.folder and self.slide):
            return
        if known := _slide_at(self.folder, opened.lesson_path):
            self._show(known)
            return
        slide, lesson = self.slide, replace(opened.lesson, chapter="")
        if opened.table:  # its title is the file's name, which a slide never shows
            lesson = replace(lesson, title="")
        other_columns = opened.table and self._table and opened.table.table is self._table.table
        has_room = not slide.fault and (other_columns or not len(slide.lesson.dataset))
        if has_room and len(lesson.dataset):
            self._document.set_fields(_texts_for(slide.lesson, lesson))
        else:
            place, self.slide = self.place + 1, None  # the old slide must not get this lesson
            try:
                slide = self.folder.insert(place, lesson)
            except InputError:
                self.close()
                raise
            self._document.set_fields(LessonFields(chapter="", title=lesson.title))
        self._tie_to(slide, opened.table)
        self.changed.emit()
        if not (len(lesson.dataset) or lesson.title):  # from File › New
            self.added.emit()
        self.save()

    def _save_in_background(self) -> None:
        slide, lesson, jobs = self.slide, self._document.lesson, self._workspace.jobs
        if not slide or slide.fault or self._document.in_drag or jobs.busy(_SAVING):
            return

        def done(outcome: bool | InputError) -> None:
            if isinstance(outcome, InputError):
                self.failure = str(outcome)
                self.saved.emit()
            elif outcome:
                self._note_saved()
            else:
                self.save()  # which keeps both versions

        if lesson != slide.lesson:
            jobs.start(_SAVING, returning_input_errors(partial(slide.save, lesson)), done)

    def _note_saved(self) -> None:
        if self.slide and not self.slide.fault and not self._document.in_drag:
            if _edited_fields(self.slide.lesson) != _edited_fields(self._original):
                self._originals[self.slide.fingerprint] = self._original
            self._document.fingerprints.add(self.slide.fingerprint)
            self._document.saved(self.slide.lesson, self.slide.path)
        self.failure = ""
        self.saved.emit()


class _UndoDeletion(QUndoCommand):
    """The first step on a slide's undo stack, while a deleted slide can be brought back."""

    def __init__(self, bring_back: Callable[[], object]) -> None:
        super().__init__(_UNDO_TEXT)
        self._bring_back = bring_back

    def undo(self) -> None:
        self._bring_back()


class _UndoEarlierEdits(QUndoCommand):
    """One step for all that was done to a slide before it was last left."""

    def __init__(self, document: Document, original: Lesson) -> None:
        super().__init__("earlier edits of the slide")
        self._document = document
        self._before, self._after = _edited_fields(original), _edited_fields(document.lesson)

    def undo(self) -> None:
        self._document.set_fields(self._before)

    def redo(self) -> None:
        self._document.set_fields(self._after)


def _edited_fields(lesson: Lesson) -> LessonFields:
    """All that undo restores, but the view and the chapter, which follows the slide's place."""
    names = LessonFields.__optional_keys__ - {"view", "chapter"}
    return cast(LessonFields, {name: getattr(lesson, name) for name in names})


def _slide_at(folder: SlideFolder, path: Path | None) -> Slide | None:
    return next((slide for slide in folder.slides if path and same_file(slide.path, path)), None)


def _texts_for(old: Lesson, new: Lesson) -> LessonFields:
    """The texts of a slide that takes a new lesson's points. What the user has written stays."""
    written = old if old.title or old.caption or old.notes or old.task else new
    return LessonFields(
        title=written.title,
        caption=written.caption,
        notes=written.notes,
        task=written.task,
        credit=old.credit or new.credit,
        chapter=old.chapter,
    )


def _copy_course(path: Path, progress: Progress) -> SlideFolder:
    """Copy the built-in course to a folder that has no lessons."""
    if json_files_in(path):
        raise InputError(f"{path.name} has lessons already. Choose an empty folder for the copy.")
    folder, sources = SlideFolder(path), lessons_in(COURSE)
    for place, source in enumerate(sources):
        progress(place / len(sources))
        folder.insert(place, read_lesson(source))
    return folder
