"""A folder of lessons, gone through with next and previous."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from ..files.examples import TOUR, lessons_in
from ..files.lesson_file import read_lesson
from ..files.sources import Opened
from .filing import Filing
from .workspace import Workspace


class Tour:
    def __init__(self, space: Workspace, filing: Filing, window: QWidget) -> None:
        self._space, self._filing, self._window = space, filing, window
        self._paths: list[Path] = []
        self._place, self._opening = 0, -1

    @property
    def under_way(self) -> bool:
        """Until something else is opened."""
        return self._opening == self._space.document.openings

    def begin(self, folder: Path = TOUR) -> None:
        self._paths = lessons_in(folder)
        self._open(0)

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Open a folder of lessons"):
            self.begin(Path(name))

    def turn(self, direction: int) -> None:
        """After a detour, either direction leads back to the lesson that was left."""
        place = self._place + direction * self.under_way
        if not self._paths:
            self.begin()
        elif 0 <= place < len(self._paths):
            self._open(place)
        else:
            self._space.remarked.emit(f"This is the {'last' if place > 0 else 'first'} lesson.")

    def step(self, direction: int) -> None:
        """A step of the run. In a presentation, one past either end turns to another lesson."""
        player = self._space.player
        frame = player.frame
        at_edge = frame.stopped if direction > 0 else not (frame.position or player.question)
        if at_edge and self.under_way and self._space.presenting:
            self.turn(direction)
        else:
            player.step(direction)

    def _open(self, place: int) -> None:
        path, count = self._paths[place], len(self._paths)
        self._place = place  # so that a damaged lesson can be passed over

        def adopt(opened: Opened) -> None:
            self._filing.adopt(opened)
            self._place, self._opening = place, self._space.document.openings
            self._space.remarked.emit(f"Lesson {place + 1} of {count}.  N: next, P: previous")

        def offer(opened: Opened) -> None:
            self._filing.when_safe(lambda: adopt(opened))

        own_path = None if path.parent == TOUR else path
        self._space.start_task(
            "load", "Opening", lambda _: Opened(read_lesson(path), own_path), offer
        )
