"""Marks one student's weights for the points on screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QWidget

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.grading import Grade, Grader
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.dialogs import Dialog
from perceptron_gui.ui.homework.errand import Errand
from perceptron_gui.ui.shell.actions.keyboard import key_name
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, GOOD, MUTED
from perceptron_gui.ui.widgets import column, heading, label, named
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.homework.marks import mark_in_words

_MARK_KEY = "Ctrl+Return"


class AnswerDialog(Dialog):
    def __init__(self, workspace: Workspace, problem: Problem, parent: QWidget) -> None:
        super().__init__(parent, "Mark an answer", "Mark")
        self._problem, self._form = problem, AnswerForm(problem, workspace.scene().bias)
        self._lines = named(QPlainTextEdit(tabChangesFocus=True), "Answer")
        self._lines.setPlaceholderText(self._form.heading)
        self._verdict, self._reasons = named(heading(), "Verdict"), named(label(), "Reasons")
        self._reasons.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._reasons.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self._errand = Errand(workspace.jobs, self)
        self._lines.textChanged.connect(self._forget_mark)
        QShortcut(QKeySequence(_MARK_KEY), self).activated.connect(self.accept)
        self.ok.setToolTip(f"Mark ({key_name(_MARK_KEY)})")
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Close")
        about = label(
            f"Type the final weights as {self._form.heading}, "
            "or the weights after each update, one line for each."
        )
        rules = label(self._form.conventions(), MUTED)
        results = self._errand, self._verdict, self._reasons
        self.setLayout(
            column(
                about, self._lines, *results, heading("Conventions"), rules, self.buttons, margin=12
            )
        )
        self.setMinimumWidth(540)

    def accept(self) -> None:
        typed = self._lines.toPlainText()

        def work(progress: Progress) -> tuple[Grade, int]:
            answers = self._read(typed)
            grader = Grader(self._problem, progress)
            return grader.grade(answers, self._form.bias.leads), len(answers)

        self._errand.start(work, lambda outcome: self._tell(*outcome))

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
            reasons += "\nIt was marked by the conventions below."
        self._verdict.setForegroundRole(GOOD if mark.correct else BAD)
        self._verdict.setText(verdict)
        self._reasons.setText(reasons)

    def _forget_mark(self) -> None:
        self._errand.cancel()
        self._errand.refuse("")
        self._verdict.clear()
        self._reasons.clear()
