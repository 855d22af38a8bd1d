"""Asks what homework to set, and writes its folder."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QFormLayout, QSpinBox, QWidget

from perceptron_gui.files.homework.answer_table import SeveralSheetsError
from perceptron_gui.files.homework.roster import Roster, read_roster
from perceptron_gui.files.homework.sets import files_in_the_way
from perceptron_gui.files.tables.text import COMMON_ENCODINGS
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import (
    MOST_EXERCISES,
    MOST_POINTS,
    MOST_UPDATES,
    ExerciseRequest,
    make_exercises,
)
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.dialogs.dialog import (
    Dialog,
    DialogTask,
    PathField,
    ask_to_replace,
    message_box,
)
from perceptron_gui.ui.export import WHOLE_SET_PDFS, write_set
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import Combo, card, column, combo, heading, label, named, row
from perceptron_gui.wording.homework.conventions import conventions
from perceptron_gui.wording.homework.sets import shortfalls, written
from perceptron_gui.wording.notation import BIASES

_MOST_SEED = 2**31 - 1  # of a spin box
_TABLES = "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*)"
_ENCODINGS: dict[str | None, str] = {None: "Automatic"} | COMMON_ENCODINGS


class SetDialog(Dialog):
    """Makes a set of exercises with the window's settings, and asks before replacing a set."""

    written = Signal(Path)

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, "Set homework", "Write")
        self._workspace, self._window = workspace, parent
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
        self._roster = PathField("Roster", self._ask_for_roster)
        self._roster.line.setPlaceholderText("Optional: a table with a row for each student")
        self._sheet: Combo[str | None] = combo("Sheet", {}, lambda _: self._preview_roster())
        self._encoding = combo("Encoding", _ENCODINGS, lambda _: self._preview_roster())
        self._students = named(label(role=MUTED), "Students")
        self._conventions = label(role=MUTED)
        self._task = DialogTask(workspace.jobs, self)
        self._task.busy_changed.connect(self.ok.setDisabled)
        self._seed.valueChanged.connect(self._take_seed)
        self._take_seed(self._seed.value())
        self._lay_out()
        self._roster.line.textChanged.connect(self._take_roster)
        self._take_roster("")

    def accept(self) -> None:
        with self._task.showing_errors():
            self._read_roster(partial(self._make, self._folder.path()))  # it may have changed

    def _lay_out(self) -> None:
        form = self._form = QFormLayout()
        form.addRow("R&oster", self._roster)
        form.addRow("S&heet", self._sheet)
        form.addRow("E&ncoding", self._encoding)
        form.addRow("&Exercises", self._count)
        form.addRow("&Points in each", self._points)
        form.addRow("Updates", row(self._least, label("to", wrap=False), self._most, None))
        form.addRow("&Seed", self._seed)
        form.addRow("&Folder", self._folder)
        about = label("Each student gets a PDF. You get the key, and questions for Moodle.")
        rules = heading("Conventions, from the window’s settings"), self._conventions
        self.lay_out(
            about, form, self._students, card(column(*rules)), self._task, None, letters=80
        )

    def _ask_for_roster(self, start: str) -> str:
        return QFileDialog.getOpenFileName(self, "Roster", start, _TABLES)[0]

    def _take_roster(self, typed: str) -> None:
        self._task.cancel()
        self._task.show_error("")
        self._sheet.fill({None: "Choose a sheet"})
        self._encoding.choose(None)
        for widget in (self._sheet, self._encoding):
            self._form.setRowVisible(widget, False)
        self._students.hide()
        self._count.setEnabled(not typed.strip())
        with suppress(InputError):  # no path is typed
            if os.path.isfile(self._roster.path()):
                self._preview_roster()

    def _preview_roster(self) -> None:
        self._read_roster(lambda _: None)

    def _read_roster(self, then: Callable[[Roster | None], object]) -> None:
        """Read any roster, show what it holds, and go on with it unless there is a question."""
        if not self._roster.line.text().strip():
            then(None)
            return
        path, encoding, sheet = self._roster.path(), self._encoding.value, self._sheet.value

        def read(_: Progress) -> Roster | list[str]:
            try:
                return read_roster(path, encoding, sheet)
            except SeveralSheetsError as error:
                return error.sheets

        def done(outcome: Roster | list[str]) -> None:
            if isinstance(outcome, Roster):
                self._show_roster(outcome)
                then(outcome)
            else:
                self._sheet.fill({None: "Choose a sheet"} | {title: title for title in outcome})
                self._form.setRowVisible(self._sheet, True)
                self._task.show_error("The workbook has several sheets. Choose the roster’s.")

        self._students.hide()
        self._task.start(read, done)

    def _show_roster(self, roster: Roster) -> None:
        self._count.setValue(len(roster))
        self._students.setText(roster.summary)
        self._students.show()
        if roster.table.code_page:
            self._form.setRowVisible(self._encoding, True)
        self._form.activate()
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _take_seed(self, seed: int) -> None:
        self._settings = replace(self._settings, seed=seed)
        lines = conventions(Problem(Dataset(), self._settings), BIASES[self._notation])
        self._conventions.setText("\n".join(lines))

    def _request(self) -> ExerciseRequest:
        least, most = sorted((self._least.value(), self._most.value()))
        return ExerciseRequest(
            self._count.value(), self._points.value(), least, most, self._settings.seed
        )

    def _make(self, folder: Path, roster: Roster | None) -> None:
        request = self._request()

        def write_when_agreed(runs: list[Run]) -> None:
            with self._task.showing_errors():
                in_the_way = files_in_the_way(folder, WHOLE_SET_PDFS, len(runs), roster)
                ask_to_replace(
                    self, in_the_way, partial(self._write, folder, request, runs, roster)
                )

        self._task.start(partial(make_exercises, request, self._settings), write_when_agreed)

    def _write(
        self, folder: Path, request: ExerciseRequest, runs: list[Run], roster: Roster | None
    ) -> None:
        def write(progress: Progress) -> list[str]:
            write_set(runs, self._notation, folder, progress, roster)
            return shortfalls(request, runs)

        def done(remarks: list[str]) -> None:
            self._workspace.message.emit(written(len(runs), folder))
            self.written.emit(folder)
            Dialog.accept(self)
            if remarks:
                message_box(self._window, "\n\n".join(remarks)).open()

        self._task.start(write, done)


def _whole(name: str, least: int, most: int, value: int) -> QSpinBox:
    box = named(QSpinBox(minimum=least, maximum=most), name)
    box.setValue(value)
    box.setFixedWidth(box.fontMetrics().horizontalAdvance(str(_MOST_SEED)) + 48)
    return box
