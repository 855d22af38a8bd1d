"""The dialogs that mark homework: one student's answer, or a table of a class's answers."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QPlainTextEdit,
    QWidget,
)

from perceptron_gui.files.disk import refuse_sources
from perceptron_gui.files.homework.answer_columns import ColumnsError, heading_test
from perceptron_gui.files.homework.answer_table import SeveralSheetsError, read_answer_table
from perceptron_gui.files.homework.conventions import Conventions, conventions_for
from perceptron_gui.files.homework.marking import MarkedTable, mark_answers
from perceptron_gui.files.homework.sets import files_in_the_way
from perceptron_gui.files.tables.text import COMMON_ENCODINGS
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.grading import PARTIAL_CREDIT, Grade, Grader
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.settings import SPECS
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.dialogs.dialog import Dialog, DialogTask, PathField
from perceptron_gui.ui.export import WHOLE_SET_PDFS
from perceptron_gui.ui.homework.column_picker import ColumnPicker
from perceptron_gui.ui.keyboard import key_name
from perceptron_gui.ui.state.jobs import Result
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, GOOD, MUTED
from perceptron_gui.ui.widgets import Combo, card, column, combo, heading, label, named
from perceptron_gui.ui.window.file_controller import FileController
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.homework.marks import mark_in_words

_MARK_KEY = "Ctrl+Return"
_TABLES = "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*)"
_ENCODINGS: dict[str | None, str] = {None: "Automatic"} | COMMON_ENCODINGS
_BY_WINDOW = {False: "The settings that it was set with", True: "The window’s settings"}


class AnswerDialog(Dialog):
    """Marks the weights that one student gives for the points on screen."""

    def __init__(self, workspace: Workspace, problem: Problem, parent: QWidget) -> None:
        super().__init__(parent, "Grade an answer", "Grade")
        self._problem, self._form = problem, AnswerForm(problem, workspace.scene().bias)
        self._lines = named(QPlainTextEdit(tabChangesFocus=True), "Answer")
        self._lines.setPlaceholderText(self._form.heading)
        self._verdict, self._reasons = named(heading(), "Verdict"), named(label(), "Reasons")
        self._reasons.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._reasons.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self._task = DialogTask(workspace.jobs, self)
        self._lines.textChanged.connect(self._forget_mark)
        QShortcut(QKeySequence(_MARK_KEY), self).activated.connect(self.accept)
        self.ok.setToolTip(f"Grade ({key_name(_MARK_KEY)})")
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Close")
        about = label(
            f"Type the final weights as {self._form.heading}, "
            "or the weights after each update, one line for each."
        )
        rules = column(heading("Conventions"), label(self._form.conventions(), MUTED))
        results = self._task, self._verdict, self._reasons
        self.lay_out(about, self._lines, *results, card(rules), letters=80)

    def accept(self) -> None:
        typed = self._lines.toPlainText()

        def work(progress: Progress) -> tuple[Grade, int]:
            answers = self._read(typed)
            grader = Grader(self._problem, progress)
            return grader.grade(answers, self._form.bias.leads), len(answers)

        self._task.start(work, lambda outcome: self._tell(*outcome))

    def _read(self, typed: str) -> list[list[float]]:
        answers = []
        for number, line in enumerate(typed.splitlines(), 1):
            try:
                if line.strip():
                    answers.append(self._form.read(line))
            except InputError as error:
                raise InputError(f"Line {number}: {error}") from None
        if not answers:
            raise InputError(f"Type the weights first: {self._form.heading}.")
        return answers

    def _tell(self, mark: Grade, answers: int) -> None:
        verdict, _, reasons = mark_in_words(mark, answers).partition("\n")
        if not mark.correct and not mark.explained_by:
            reasons = f"{reasons}\nNone of the usual slips gives this answer.".strip()
        if not mark.correct:
            reasons += "\nIt was graded by the conventions below."
        self._verdict.setForegroundRole(GOOD if mark.correct else BAD)
        self._verdict.setText(verdict)
        self._reasons.setText(reasons)

    def _forget_mark(self) -> None:
        self._task.cancel()
        self._task.show_error("")
        self._verdict.clear()
        self._reasons.clear()


class ReportDialog(Dialog):
    """Tells the teacher how the class did, and where the graded table is."""

    def __init__(self, summary: str, path: Path, parent: QWidget) -> None:
        super().__init__(parent, "How the class did", "Close")
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).hide()
        verdict, _, rest = summary.partition("\n")
        report = named(label(rest), "Report")
        report.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        top = named(heading(verdict, wrap=True), "Verdict")
        layout = self.lay_out(top, card(column(report)), label(f"Saved {path}", MUTED), letters=90)
        self.resize(self.minimumWidth(), layout.totalHeightForWidth(self.minimumWidth()))


class ClassDialog(Dialog):
    """Marks a table of answers to a set of exercises, and saves a copy with the results."""

    def __init__(
        self, workspace: Workspace, files: FileController, folder: Path | None, parent: QWidget
    ) -> None:
        super().__init__(parent, "Grade a class’s answers", "Grade and save…")
        self._workspace, self._files, self._window = workspace, files, parent
        ask = partial(QFileDialog.getExistingDirectory, self, "Folder of exercises")
        self._folder = PathField("Folder of exercises", ask, folder)
        self._answers = PathField("Table of answers", self._ask_for_answers)
        self._answers.line.textChanged.connect(self._change_table)
        self._sheet: Combo[str | None] = combo("Sheet", {}, lambda _: self._read_heading())
        self._encoding = combo("Encoding", _ENCODINGS, lambda _: self._read_heading())
        self._by_window = combo("Grade by", _BY_WINDOW)
        self._credit = QDoubleSpinBox(maximum=1, singleStep=0.25, value=PARTIAL_CREDIT)
        named(self._credit, "Partial credit")
        self._credit.setToolTip("The score of a wrong answer that a usual slip explains")
        self._task = DialogTask(workspace.jobs, self)
        self._task.busy_changed.connect(self.ok.setDisabled)
        form = self._form = QFormLayout()
        form.addRow("&Folder of exercises", self._folder)
        form.addRow("&Table of answers", self._answers)
        form.addRow("&Sheet", self._sheet)
        self._columns = ColumnPicker(form)
        form.addRow("&Partial credit", self._credit)
        form.addRow("&Encoding", self._encoding)
        form.addRow("Grade &by", self._by_window)
        self._offer_sheets([])
        about = label("A copy of the table is saved, with a score and feedback for each student.")
        self.lay_out(about, form, self._task, None, letters=80)

    def accept(self) -> None:
        with self._task.showing_errors():
            folder, answers = self._folder.path(), self._answers.path()
            if not folder.is_dir():
                raise InputError(f"There is no folder {folder}.")
            overrides = self._overrides()
            settings = (conventions_for(folder) or Conventions()).settings | overrides
            work = partial(
                mark_answers,
                folder,
                answers,
                overrides,
                encoding=self._encoding.value,
                sheet=self._sheet.value,
                columns=self._columns.chosen(no_bias=bool(settings.get("no_bias"))),
                partial_credit=self._credit.value(),
            )
            self._start(work, partial(self._save, folder, answers))

    def _start(self, work: Callable[[Progress], Result], done: Callable[[Result], object]) -> None:
        """Start work on the table, which may stop to ask for its sheet or its columns."""

        def attempt(progress: Progress) -> Callable[[], object]:
            try:
                return partial(done, work(progress))
            except SeveralSheetsError as error:
                return partial(self._ask_for_sheet, error.sheets)
            except ColumnsError as error:
                return partial(self._ask_for_columns, error)

        self._task.start(attempt, lambda next_step: next_step())

    def _change_table(self) -> None:
        self._task.cancel()
        self._task.show_error("")
        self._offer_sheets([])
        self._read_heading()

    def _read_heading(self) -> None:
        self._columns.offer([])
        if self._answers.line.text().strip() and os.path.isfile(path := self._answers.path()):
            encoding, sheet = self._encoding.value, self._sheet.value
            self._start(
                lambda _: read_answer_table(path, heading_test(None), encoding, sheet).heading,
                self._columns.offer,
            )
            self.ok.setEnabled(True)  # grading need not wait, as it reads the table itself

    def _ask_for_sheet(self, sheets: list[str]) -> None:
        self._offer_sheets(sheets)
        self._sheet.setFocus()
        self._task.show_error("More than one sheet has answers. Choose the one to grade.")

    def _ask_for_columns(self, error: ColumnsError) -> None:
        self._columns.offer(error.heading)
        self._task.show_error(f"{error} Choose the columns above.")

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
        start = answers.with_name(f"{answers.stem} graded.csv")
        with self._task.showing_errors():
            title = "Save the graded table"
            if path := self._files.ask_where(title, "CSV tables", ".csv", start=start):
                self._write(folder, answers, marked, path)

    def _write(self, folder: Path, answers: Path, marked: MarkedTable, path: Path) -> None:
        def write(_: Progress) -> None:
            refuse_sources(path, answers, *files_in_the_way(folder, WHOLE_SET_PDFS))
            marked.write(path)

        def done(_written: None) -> None:
            report = ReportDialog(marked.summary, path, self._window)
            Dialog.accept(self)
            report.open()

        self._task.start(write, done)
