"""Asks what homework to set, and writes its folder."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QFormLayout, QSpinBox, QWidget

from perceptron_gui.files.homework.sets import files_in_the_way
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.homework.exercises import (
    MOST_EXERCISES,
    MOST_POINTS,
    MOST_UPDATES,
    ExerciseRequest,
    make_exercises,
)
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.dialogs.dialog import Dialog, DialogTask, PathField, ask_to_replace
from perceptron_gui.ui.export import HANDOUTS, write_set
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import card, column, heading, label, named, row
from perceptron_gui.wording.homework.conventions import conventions
from perceptron_gui.wording.notation import BIASES
from perceptron_gui.wording.numbers import counted

_MOST_SEED = 2**31 - 1  # of a spin box


class SetDialog(Dialog):
    """Makes a set of exercises with the window's settings, and asks before replacing a set."""

    written = Signal(Path)

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, "Set homework", "Write")
        self._workspace = workspace
        self._settings = replace(workspace.document.settings, pair=None)
        self._notation = workspace.document.view.bias
        self._count = _whole("Exercises", 1, MOST_EXERCISES, ExerciseRequest.count)
        self._points = _whole("Points in each", 2, MOST_POINTS, ExerciseRequest.points)
        self._least = _whole("Fewest updates", 1, MOST_UPDATES, ExerciseRequest.least_updates)
        self._most = _whole("Most updates", 1, MOST_UPDATES, ExerciseRequest.most_updates)
        self._seed = _whole("Seed", 0, _MOST_SEED, min(self._settings.seed, _MOST_SEED))
        self._seed.setToolTip("The same seed gives the same exercises.")
        ask = partial(QFileDialog.getExistingDirectory, self, "Folder for the homework")
        self._folder = PathField("Folder", ask, Path.home() / "perceptron homework")
        self._conventions = label(role=MUTED)
        self._task = DialogTask(workspace.jobs, self)
        self._task.busy_changed.connect(self.ok.setDisabled)
        self._seed.valueChanged.connect(self._take_seed)
        self._take_seed(self._seed.value())
        self._lay_out()

    def accept(self) -> None:
        with self._task.showing_errors():
            folder, request = self._folder.path(), self._request()
            work = partial(make_exercises, request, self._settings)
            self._task.start(work, partial(self._write_when_agreed, folder))

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("&Exercises", self._count)
        form.addRow("&Points in each", self._points)
        form.addRow("Updates", row(self._least, label("to", wrap=False), self._most, None))
        form.addRow("&Seed", self._seed)
        form.addRow("&Folder", self._folder)
        about = label("Each exercise gets a CSV file, a page of questions and a worked key.")
        rules = heading("Conventions, from the window’s settings"), self._conventions
        self.lay_out(about, form, card(column(*rules)), self._task, None, letters=80)

    def _take_seed(self, seed: int) -> None:
        self._settings = replace(self._settings, seed=seed)
        lines = conventions(Problem(Dataset(), self._settings), BIASES[self._notation])
        self._conventions.setText("\n".join(lines))

    def _request(self) -> ExerciseRequest:
        least, most = sorted((self._least.value(), self._most.value()))
        return ExerciseRequest(
            self._count.value(), self._points.value(), least, most, self._settings.seed
        )

    def _write_when_agreed(self, folder: Path, runs: list[Run]) -> None:
        with self._task.showing_errors():
            in_the_way = files_in_the_way(folder, HANDOUTS, len(runs))
            ask_to_replace(self, in_the_way, partial(self._write, folder, runs))

    def _write(self, folder: Path, runs: list[Run]) -> None:
        def done(_: None) -> None:
            self._workspace.message.emit(f"Wrote {counted(len(runs), 'exercise')} to {folder}.")
            self.written.emit(folder)
            Dialog.accept(self)

        self._task.start(partial(write_set, runs, self._notation, folder), done)


def _whole(name: str, least: int, most: int, value: int) -> QSpinBox:
    box = named(QSpinBox(minimum=least, maximum=most), name)
    box.setValue(value)
    box.setFixedWidth(box.fontMetrics().horizontalAdvance(str(_MOST_SEED)) + 48)
    return box
