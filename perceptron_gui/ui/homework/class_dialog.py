"""Marks a class's table of answers to a folder of exercises, and saves it with the results."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QWidget

from perceptron_gui.files.class_answers import MarkedTable, mark_class
from perceptron_gui.files.class_table import SeveralSheetsError
from perceptron_gui.files.homework import files_in_the_way
from perceptron_gui.files.overwriting import refuse_sources
from perceptron_gui.files.tables.encodings import COMMON_ENCODINGS
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.settings import SPECS
from perceptron_gui.ui.dialogs import Dialog
from perceptron_gui.ui.export.handouts import HANDOUTS
from perceptron_gui.ui.homework.errand import Errand
from perceptron_gui.ui.homework.path_field import PathField
from perceptron_gui.ui.shell.filing import Filing
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import Combo, column, combo, label

_TABLES = "Tables (*.csv *.tsv *.txt *.xlsx);;All files (*)"
_ENCODINGS: dict[str | None, str] = {None: "Automatic"} | COMMON_ENCODINGS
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
        self._answers.line.textChanged.connect(lambda _: self._offer_sheets([]))
        self._sheet: Combo[str | None] = combo("Sheet", {})
        self._encoding = combo("Encoding", _ENCODINGS)
        self._by_window = combo("Mark by", _BY_WINDOW)
        self._errand = Errand(workspace.jobs, self)
        self._errand.busy_changed.connect(self.ok.setDisabled)
        form = self._form = QFormLayout()
        form.addRow("&Folder of exercises", self._folder)
        form.addRow("&Table of answers", self._answers)
        form.addRow("&Sheet", self._sheet)
        form.addRow("&Encoding", self._encoding)
        form.addRow("Mark &by", self._by_window)
        self._offer_sheets([])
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
            settings = self._overrides()
            encoding, sheet = self._encoding.value, self._sheet.value

            def work(progress: Progress) -> MarkedTable | list[str]:
                try:
                    return mark_class(
                        folder, answers, settings, progress, encoding=encoding, sheet=sheet
                    )
                except SeveralSheetsError as error:
                    return error.sheets

            def done(outcome: MarkedTable | list[str]) -> None:
                if isinstance(outcome, MarkedTable):
                    self._save(folder, answers, outcome)
                else:
                    self._offer_sheets(outcome)
                    self._sheet.setFocus()
                    self._errand.refuse("More than one sheet has answers. Choose the one to mark.")

            self._errand.start(work, done)

    def _offer_sheets(self, sheets: list[str]) -> None:
        self._sheet.fill({None: "Choose a sheet"} | {title: title for title in sheets})
        self._form.setRowVisible(self._sheet, bool(sheets))

    def _ask_for_answers(self, start: str) -> str:
        start = start or self._folder.line.text()
        return QFileDialog.getOpenFileName(self, "Table of answers", start, _TABLES)[0]

    def _overrides(self) -> dict[str, object]:
        settings = self._workspace.document.settings
        return {name: getattr(settings, name) for name in SPECS} if self._by_window.value else {}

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
            self._workspace.remarked.emit(f"Saved {path.name}. {marked.summary}")
            Dialog.accept(self)

        self._errand.start(write, done)
