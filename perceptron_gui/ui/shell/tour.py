"""A folder of lessons, gone through with next and previous."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from perceptron_gui.files.chapters import Chapter, read_chapters
from perceptron_gui.files.examples import TOUR, lessons_in
from perceptron_gui.files.lesson_file import read_lesson
from perceptron_gui.files.sources import Opened, open_lesson
from perceptron_gui.ui.shell.filing import Filing
from perceptron_gui.ui.state.recovery import Copy
from perceptron_gui.ui.state.workspace import Workspace


class Tour(QObject):
    turned = Signal()

    def __init__(self, workspace: Workspace, filing: Filing, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._filing, self._window = workspace, filing, window
        self._paths: list[Path] = []
        self.chapters: list[Chapter] = []
        self._left: dict[int, tuple[Opened, Copy | None]] = {}
        self._place, self._shown, self._opening = 0, 0, -1

    @property
    def under_way(self) -> bool:
        """Until something else is opened."""
        return self._opening == self._workspace.document.openings

    @property
    def number(self) -> int:
        """Of the lesson on show, counted from 1."""
        return self._shown + 1

    @property
    def chapter(self) -> Chapter:
        """Of the lesson on show, while the tour is under way."""
        return next(chapter for chapter in self.chapters if self._shown in chapter.places)

    @property
    def length(self) -> int:
        return len(self._paths)

    @property
    def folder(self) -> Path | None:
        """Of the tour that is under way."""
        return self._paths[0].parent if self.under_way else None

    def begin(self, folder: Path = TOUR, place: int = 0) -> None:
        self._paths, self._left, self._opening = lessons_in(folder), {}, -1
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
        """After a detour, either direction leads back to the lesson that was left."""
        unreadable = self._place != self._shown
        place = self._place + direction if self.under_way or unreadable else max(self._shown, 0)
        if not self._paths:
            self.begin()
        elif 0 <= place < len(self._paths):
            self._open(place, as_left=place <= self._shown)
        else:
            self._workspace.remarked.emit(f"This is the {'last' if place > 0 else 'first'} lesson.")

    def step(self, direction: int) -> None:
        """A step of the run. In a presentation, one past either end turns to another lesson."""
        player = self._workspace.player
        frame = player.frame
        at_edge = frame.stopped if direction > 0 else not (frame.position or player.question)
        if at_edge and self.under_way and self._workspace.presenting:
            self.turn(direction)
        else:
            player.step(direction)

    def _adopt_chapters(self, chapters: list[Chapter]) -> None:
        self.chapters = chapters
        self.turned.emit()

    def _open(self, place: int, as_left: bool = False) -> None:
        """An edited lesson is always found as it was left."""
        path, document = self._paths[place], self._workspace.document
        left, copy = self._left.get(place, (None, None))
        left = left if copy or as_left else None
        leaving = self._shown if self.under_way else None
        self._place = place  # if it can't be read, the next turn passes over it

        def adopt(opened: Opened) -> None:
            self._filing.adopt(opened, unsaved=bool(copy))
            if copy:
                self._filing.recovery.take_over(copy)
            self._left.pop(place, None)
            self._place, self._shown, self._opening = place, place, document.openings
            self.turned.emit()

        def offer(opened: Opened) -> None:
            self._place = self._shown
            aside = self._filing.try_setting_aside() if document.unsaved else None
            if document.unsaved and not aside:
                self._filing.when_safe(lambda: adopt(opened))
                return
            if leaving is not None:
                seen = frozenset(document.fingerprints)
                self._left[leaving] = (
                    Opened(document.snapshot(), document.path, fingerprints=seen),
                    aside,
                )
            adopt(opened)

        def read(_: object) -> Opened:
            if left:
                return left
            if path.parent == TOUR:  # built in, so Ctrl+S asks for a name
                return Opened(read_lesson(path))
            return open_lesson(path)

        self._workspace.start_task("load", "Opening", read, offer)
