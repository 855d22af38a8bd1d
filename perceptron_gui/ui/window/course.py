"""Goes through a course, which is a folder of lessons, and shows the place in a bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMargins, QObject, QPoint, QRect, QTimer, Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QComboBox, QFileDialog, QWidget

from perceptron_gui.files.lessons.folders import COURSE, Chapter, lessons_in, read_chapters
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.files.sources import OpenedLesson, open_lesson
from perceptron_gui.ui.state.recovery import RecoveryFile
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.theme import MUTED, Role
from perceptron_gui.ui.widgets import Combo, button, combo, elided, label, row
from perceptron_gui.ui.window.file_controller import FileController

_LINGER_MS = 2000  # how long a presentation shows the bar after the mouse has stopped
_MOST_TITLE = 40  # characters


class _VisitedLesson(NamedTuple):
    """A lesson as the course left it, with the recovery copy of any unsaved edits."""

    opened: OpenedLesson
    copy: RecoveryFile | None
    first_position: int


class CourseController(QObject):
    """Opens a course's lessons in turn, and remembers how each was left.

    A lesson's `place` is its index in the course, from 0.
    """

    changed = Signal()
    beginning = Signal()  # a course is about to open

    def __init__(self, workspace: Workspace, files: FileController, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._files, self._window = workspace, files, window
        self._paths: list[Path] = []
        self.chapters: list[Chapter] = []
        self._visited: dict[int, _VisitedLesson] = {}  # by place
        self._shown = 0  # the place of the last lesson that was opened, or -1 before the first
        self._tried = 0  # another place, if the lesson there could not be read
        self._opening: int | None = None  # the document's count of openings, at that lesson
        self._first_position = 0  # where the clicker's steps begin in that lesson's run
        self.turn_instead: Callable[[int], None] | None = None  # set while slides are edited
        workspace.document.run_changed.connect(self._begin_steps_at_start)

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
        self.beginning.emit()
        self._list_lessons(folder)
        self._open(place)

    def join(self, path: Path) -> None:
        """Take the lesson on screen, which is saved at `path`, as a place in its folder."""
        self._list_lessons(path.parent)
        if path in self._paths:
            self._arrive(self._paths.index(path), self._workspace.document.lesson.position)

    def go_to(self, chapter: Chapter) -> None:
        is_here = self.is_open and self._shown == chapter.places.start
        if not (is_here and self._workspace.document.unsaved):  # opening it again would drop edits
            self._open(chapter.places.start)

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Open a folder of lessons"):
            self.begin(Path(name))

    def turn(self, direction: int) -> None:
        """Open the next lesson (1) or the one before (−1).

        If something else was opened meanwhile, either direction leads back to the lesson that was
        left.
        """
        if self.turn_instead:
            self.turn_instead(direction)
            return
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
        """Step the run. In a presentation, a step past the slide's steps turns to another."""
        if self.is_open and self._workspace.presenting and not self._has_step(direction):
            self.turn(direction)
        else:
            self._workspace.player.step(direction)

    def _has_step(self, direction: int) -> bool:
        """The clicker shows a slide from its saved position, in its step unit, to the run's end.

        So a slide of text, or one that was saved at its end, has no steps. The PDF deck has the
        same pages: see `scenes_of_slide` in `ui/export/rendering.py`.
        """
        player = self._workspace.player
        if direction > 0:
            return not player.frame.stopped
        return player.frame.position > self._first_position or player.question is not None

    def _begin_steps_at_start(self) -> None:
        """An edit makes a new run, in which the saved position means nothing."""
        self._first_position = 0

    def _list_lessons(self, folder: Path) -> None:
        self._paths, self._visited, self._opening = lessons_in(folder), {}, None
        self._shown = -1
        self._adopt_chapters([Chapter("", range(self.length))])  # until every file has been read
        jobs = self._workspace.jobs
        jobs.start("chapters", partial(read_chapters, self._paths), self._adopt_chapters)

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
            self._leave(partial(self._adopt, place, opened, visited))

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
            self._visited[self._shown] = _VisitedLesson(opened, copy, self._first_position)
        proceed()

    def _adopt(self, place: int, opened: OpenedLesson, visited: _VisitedLesson | None) -> None:
        copy = visited.copy if visited else None
        self._files.adopt(opened, unsaved=copy is not None)
        if copy:
            self._files.recovery.take_over(copy)
        self._visited.pop(place, None)
        self._arrive(place, visited.first_position if visited else opened.lesson.position)

    def _arrive(self, place: int, first_position: int) -> None:
        self._shown = self._tried = place
        self._first_position = first_position
        self._opening = self._workspace.document.open_count
        self.changed.emit()


class CourseBar(QWidget):
    """Back, Next and a chooser of chapters, at the top of a column while a course is open.

    A slide fills the screen, so in a presentation the bar floats over a corner of the `canvas`,
    and only while the mouse moves.
    """

    def __init__(
        self, workspace: Workspace, course: CourseController, canvas: QWidget, column: QBoxLayout
    ) -> None:
        super().__init__()
        self._workspace, self._course = workspace, course
        self._canvas, self._column = canvas, column
        self.place = label(role=MUTED, wrap=False)
        self._chapters: Combo[Chapter] = combo("Chapter", {}, course.go_to)
        self._chapters.setToolTip("Go to the start of a chapter")
        self._chapters.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._back = button("Back", partial(course.turn, -1))
        self._next = button("Next", partial(course.turn, 1))
        self._back.setToolTip("Previous lesson (P)")
        self._next.setToolTip("Next lesson (N)")
        self._row = row(self._chapters, None, self._back, self.place, self._next)
        self._row.setSpacing(12)
        self.setLayout(self._row)
        self.setBackgroundRole(Role.Base)
        self.linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self.linger.timeout.connect(self._hide_unless_in_use)
        for signal in (course.changed, workspace.document.opened, workspace.changed):
            signal.connect(self._refresh)
        canvas.installEventFilter(self)
        column.insertWidget(0, self)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        moved = event.type() == QEvent.Type.MouseMove and not QApplication.mouseButtons()
        if moved and self._workspace.presenting:
            self.linger.start()
            if self.isHidden():
                self._refresh()
        return False

    def _hide_unless_in_use(self) -> None:
        if QApplication.activePopupWidget():
            self.linger.start()
        self._refresh()

    def _refresh(self) -> None:
        course, presenting = self._course, self._workspace.presenting
        if self.isVisible() and self.underMouse() and course.is_open and presenting:
            self.linger.start()
        if course.is_open:
            self._show_place()
            self._float(presenting)
        self.setVisible(course.is_open and (self.linger.isActive() or not presenting))

    def _show_place(self) -> None:
        course = self._course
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

    def _float(self, on: bool) -> None:
        self.setAutoFillBackground(on)
        self._row.setContentsMargins(QMargins(GAP, GAP, GAP, GAP) if on else QMargins(0, 0, 0, GAP))
        if on:
            self._column.removeWidget(self)
            place = QRect(QPoint(), self.sizeHint())
            place.moveBottomRight(self._canvas.geometry().bottomRight())
            self.setGeometry(place)
            self.raise_()
        elif self._column.indexOf(self) < 0:
            self._column.insertWidget(0, self)
