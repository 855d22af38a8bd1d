"""What the Teach menu does for homework. Each item imports its code when it is first used."""

import random
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMainWindow

from perceptron_gui.files.lessons.lesson import PRACTICE
from perceptron_gui.files.sources import OpenedLesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.window.file_controller import FileController

if TYPE_CHECKING:
    from perceptron_gui.learning.homework.practice import Practice


class HomeworkCommands:
    """A method for each of its items."""

    def __init__(self, workspace: Workspace, files: FileController, window: QMainWindow) -> None:
        self._workspace, self._document = workspace, workspace.document
        self._files, self._window = files, window
        self._last_set: Path | None = None
        files.adopted.connect(self._practise_if_asked)

    def practise(self) -> None:
        """Practise on the points on screen, or on a new exercise if those won't do."""
        from perceptron_gui.learning.homework.practice import (
            Practice,
            check_practicable,
            new_practice,
        )

        dataset, settings = self._document.dataset, self._document.settings

        def prepare(progress: Progress) -> tuple[Practice, str]:
            check_practicable(settings)
            try:
                return Practice(dataset, settings), ""
            except InputError as error:
                note = f"{error} Here is an exercise instead." if len(dataset) else ""
                return new_practice(settings, random.getrandbits(32), progress), note

        self._workspace.player.pause()
        self._workspace.start_task(
            "homework", "Making an exercise", prepare, lambda made: self._open_practice(*made)
        )

    def set_homework(self) -> None:
        from perceptron_gui.learning.homework.exercises import check_by_hand
        from perceptron_gui.ui.homework.setting import SetDialog

        check_by_hand(replace(self._document.settings, pair=None))
        dialog = SetDialog(self._workspace, self._window)
        dialog.written.connect(self._remember_set)
        dialog.open()

    def mark_answer(self) -> None:
        from perceptron_gui.learning.homework.grading import check_gradable
        from perceptron_gui.ui.homework.marking import AnswerDialog

        if not len(self._document.dataset):
            raise InputError("Place or open the exercise’s points first.")
        # A student starts from the start weights, not from where an edit left the line.
        problem = Problem(self._document.dataset, self._document.settings)
        check_gradable(problem)
        AnswerDialog(self._workspace, problem, self._window).open()

    def mark_class(self) -> None:
        from perceptron_gui.ui.homework.marking import ClassDialog

        ClassDialog(self._workspace, self._files, self._last_set, self._window).open()

    def _practise_if_asked(self, opened: OpenedLesson) -> None:
        is_editing = self._files.save_slide is not None
        if PRACTICE in opened.lesson.view.shown and not is_editing:
            self.practise()

    def _remember_set(self, folder: Path) -> None:
        self._last_set = folder

    def _open_practice(self, practice: "Practice", note: str) -> None:
        from perceptron_gui.ui.homework.practice import PracticeDialog

        behind, focused = self._window.centralWidget(), self._window.focusWidget()
        assert behind

        def leave() -> None:
            behind.show()
            if focused:
                focused.setFocus()

        dialog = PracticeDialog(self._workspace, practice, note, self._window)
        dialog.finished.connect(leave)
        behind.hide()  # it may be showing the answers
        dialog.show()
