"""Goes through a course, which is a folder of lessons, and shows the place in a bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QMargins, QObject, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QWidget

from perceptron_gui.files.lessons.folders import COURSE, Chapter, lessons_in, read_chapters
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.files.sources import OpenedLesson, open_lesson
from perceptron_gui.ui.state.recovery import RecoveryFile
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.theme import MUTED, Role
from perceptron_gui.ui.widgets import Combo, button, combo, elided, label, row
from perceptron_gui.ui.window.file_controller import FileController

_LIFE_SIZE_WIDTH = 1100  # a wider presentation gets larger type
_MOST_TITLE = 40  # characters


class _VisitedLesson(NamedTuple):
    """A lesson as the course left it, with the recovery copy of any unsaved edits."""

    opened: OpenedLesson
    copy: RecoveryFile | None


class CourseController(QObject):
    """Opens a course's lessons in turn, and remembers how each was left.

    A lesson's `place` is its index in the course, from 0.
    """

    changed = Signal()

    def __init__(self, workspace: Workspace, files: FileController, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._files, self._window = workspace, files, window
        self._paths: list[Path] = []
        self.chapters: list[Chapter] = []
        self._visited: dict[int, _VisitedLesson] = {}  # by place
        self._shown = 0  # the place of the last lesson that was opened, or -1 before the first
        self._tried = 0  # another place, if the lesson there could not be read
        self._opening: int | None = None  # the document's count of openings, at that lesson

    @property
    def is_open(self) -> bool:
        """Whether the lesson on screen belongs to the course."""
        return self._opening == self._workspace.document.open_count

    @property
    def number(self) -> int:
        """The number of the lesson on screen, counted from 1."""
        return self._shown + 1

    @property
    def chapter(self) -> Chapter:
        """The chapter of the lesson on screen, while the course is open."""
        return next(chapter for chapter in self.chapters if self._shown in chapter.places)

    @property
    def length(self) -> int:
        return len(self._paths)

    @property
    def folder(self) -> Path | None:
        """The course's folder, or None if no course is open."""
        return self._paths[0].parent if self.is_open else None

    def begin(self, folder: Path = COURSE, place: int = 0) -> None:
        self._paths, self._visited, self._opening = lessons_in(folder), {}, None
        self._shown = -1
        self._adopt_chapters([Chapter("", range(self.length))])  # until every file has been read
        self._open(place)
        jobs = self._workspace.jobs
        jobs.start("chapters", partial(read_chapters, self._paths), self._adopt_chapters)

    def go_to(self, chapter: Chapter) -> None:
        self._open(chapter.places.start)

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Open a folder of lessons"):
            self.begin(Path(name))

    def turn(self, direction: int) -> None:
        """Open the next lesson (1) or the one before (−1).

        If something else was opened meanwhile, either direction leads back to the lesson that was
        left.
        """
        if self.is_open or self._tried != self._shown:
            place = self._tried + direction
        else:
            place = max(self._shown, 0)
        if not self._paths:
            self.begin()
        elif 0 <= place < len(self._paths):
            self._open(place, resume=place <= self._shown)
        else:
            self._workspace.message.emit(f"This is the {'last' if place > 0 else 'first'} lesson.")

    def step(self, direction: int) -> None:
        """Step the run. In a presentation, a step past either end turns to another lesson."""
        player = self._workspace.player
        frame = player.frame
        at_edge = frame.stopped if direction > 0 else not (frame.position or player.question)
        if at_edge and self.is_open and self._workspace.presenting:
            self.turn(direction)
        else:
            player.step(direction)

    def _adopt_chapters(self, chapters: list[Chapter]) -> None:
        self.chapters = chapters
        self.changed.emit()

    def _open(self, place: int, resume: bool = False) -> None:
        """Open a lesson. With `resume`, or if it was edited, it opens as it was left."""
        self._tried = place  # if it can't be read, the next turn passes over it
        path, visited = self._paths[place], self._visited.get(place)
        if visited and not (visited.copy or resume):
            visited = None

        def read(_: object) -> OpenedLesson:
            if visited:
                return visited.opened
            if path.parent == COURSE:  # built in, so Ctrl+S asks for a name
                return OpenedLesson(read_lesson(path))
            return open_lesson(path)

        def offer(opened: OpenedLesson) -> None:
            self._tried = self._shown
            self._leave(partial(self._adopt, place, opened, visited.copy if visited else None))

        self._workspace.start_task("load", "Opening", read, offer)

    def _leave(self, proceed: Callable[[], None]) -> None:
        """Keep the lesson on show to come back to, or ask about edits that can't be kept."""
        document = self._workspace.document
        copy = self._files.try_setting_aside() if document.unsaved else None
        if document.unsaved and not copy:
            self._files.when_safe(proceed)
            return
        if self.is_open:
            seen = frozenset(document.fingerprints)
            opened = OpenedLesson(document.snapshot(), document.path, fingerprints=seen)
            self._visited[self._shown] = _VisitedLesson(opened, copy)
        proceed()

    def _adopt(self, place: int, opened: OpenedLesson, copy: RecoveryFile | None) -> None:
        self._files.adopt(opened, unsaved=copy is not None)
        if copy:
            self._files.recovery.take_over(copy)
        self._visited.pop(place, None)
        self._shown = self._tried = place
        self._opening = self._workspace.document.open_count
        self.changed.emit()


class CourseBar(QWidget):
    """Back, Next and a chooser of chapters. It is shown only while a course is open."""

    def __init__(self, workspace: Workspace, course: CourseController) -> None:
        super().__init__()
        self._workspace, self._course = workspace, course
        self.place = label(role=MUTED, wrap=False)
        self._chapters: Combo[Chapter] = combo("Chapter", {}, course.go_to)
        self._chapters.setToolTip("Go to the start of a chapter")
        self._chapters.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._back = button("Back", partial(course.turn, -1))
        self._next = button("Next", partial(course.turn, 1))
        self._back.setToolTip("Previous lesson (P)")
        self._next.setToolTip("Next lesson (N)")
        layout = row(self._chapters, None, self._back, self.place, self._next)
        layout.setContentsMargins(0, 0, 0, GAP)
        layout.setSpacing(12)
        self.setLayout(layout)
        self.setAutoFillBackground(True)
        for signal in (course.changed, workspace.document.opened, workspace.changed):
            signal.connect(self._refresh)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_type()

    def _fit_type(self) -> None:
        font = QApplication.font()
        if self._workspace.presenting:
            font.setPointSizeF(font.pointSizeF() * max(1, self.width() / _LIFE_SIZE_WIDTH))
        self.setFont(font)

    def _refresh(self) -> None:
        course, presenting = self._course, self._workspace.presenting
        self.setVisible(course.is_open)
        if not course.is_open:
            return
        places = course.chapter.places
        self.place.setText(f"{course.number - places.start} of {len(places)}")
        titles = {
            chapter: elided(chapter.title or "Start", _MOST_TITLE) for chapter in course.chapters
        }
        self._chapters.fill(titles)
        self._chapters.choose(course.chapter)
        self._chapters.setVisible(any(chapter.title for chapter in course.chapters))
        self._back.setEnabled(course.number > 1)
        self._next.setEnabled(course.number < course.length)
        self.setContentsMargins(QMargins(12, GAP, 12, 0) if presenting else QMargins())
        self._back.setFlat(presenting)
        self._next.setFlat(presenting)
        self.setBackgroundRole(Role.Base if presenting else Role.Window)
        self._fit_type()
