"""Marks a class's table of answers to a folder of exercises, and saves it with the results."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QWidget

from perceptron_gui.files.class_answers import MarkedTable, mark_class
from perceptron_gui.files.conventions import conventions_for
from perceptron_gui.files.homework import files_in_the_way
from perceptron_gui.files.overwriting import refuse_sources
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.settings import Settings, differences
from perceptron_gui.ui.dialogs import Dialog
from perceptron_gui.ui.export.handouts import HANDOUTS
from perceptron_gui.ui.homework.errand import Errand
from perceptron_gui.ui.homework.path_field import PathField
from perceptron_gui.ui.shell.filing import Filing
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import column, combo, label
from perceptron_gui.wording.homework.marks import class_in_words

_TABLES = "Tables (*.csv *.tsv *.txt *.xlsx);;All files (*)"
_BY_WINDOW = {False: "The settings that it was set with", True: "The window’s settings"}


class ClassDialog(Dialog):
    def __init__(
        self, workspace: Workspace, filing: Filing, folder: Path | None, parent: QWidget
    ) -> None:
        super().__init__(parent, "Mark a class", "Mark and save…")
        self._workspace, self._filing = workspace, filing
        ask = partial(QFileDialog.getExistingDirectory, self, "Folder of exercises")
        self._folder = PathField("Folder of exercises", ask, folder)
        self._answers = PathField("Table of answers", self._ask_for_answers)
        self._by_window = combo("Mark by", _BY_WINDOW)
        self._errand = Errand(workspace.jobs, self)
        self._errand.busy_changed.connect(self.ok.setDisabled)
        form = QFormLayout()
        form.addRow("&Folder of exercises", self._folder)
        form.addRow("&Table of answers", self._answers)
        form.addRow("Mark &by", self._by_window)
        about = label(
            "The table needs the columns exercise, w1, w2 and b. "
            "A copy is saved with the results added, and its other columns kept."
        )
        self.setLayout(column(about, form, self._errand, None, self.buttons, margin=12))
        self.setMinimumWidth(560)

    def accept(self) -> None:
        with self._errand.refusals_shown():
            folder, answers = self._folder.path(), self._answers.path()
            if not folder.is_dir():
                raise InputError(f"There is no folder {folder}.")
            settings = self._settings_for(folder)
            work = partial(mark_class, folder, answers, settings)
            self._errand.start(work, partial(self._save, folder, answers))

    def _ask_for_answers(self, start: str) -> str:
        start = start or self._folder.line.text()
        return QFileDialog.getOpenFileName(self, "Table of answers", start, _TABLES)[0]

    def _settings_for(self, folder: Path) -> dict[str, object]:
        if self._by_window.value:
            return differences(Settings(), self._workspace.document.settings)
        return conventions_for(folder)

    def _save(self, folder: Path, answers: Path, marked: MarkedTable) -> None:
        start = answers.with_name(f"{answers.stem} marked.csv")
        with self._errand.refusals_shown():
            title = "Save the marked table"
            if path := self._filing.ask_where(title, "CSV tables", ".csv", start=start):
                self._write(folder, answers, marked, path)

    def _write(self, folder: Path, answers: Path, marked: MarkedTable, path: Path) -> None:
        def write(_: Progress) -> None:
            refuse_sources(path, answers, *files_in_the_way(folder, HANDOUTS))
            marked.write(path)

        def done(_: None) -> None:
            self._workspace.remarked.emit(f"Saved {path.name}. {class_in_words(marked.rows)}")
            Dialog.accept(self)

        self._errand.start(write, done)
