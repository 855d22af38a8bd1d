"""Practice: the student makes each step. It has a run of its own, and leaves the lesson alone."""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.practice import Practice, new_practice
from perceptron_gui.ui.homework.errand import Errand
from perceptron_gui.ui.homework.practice_plot import PracticePlot
from perceptron_gui.ui.homework.weight_fields import WeightFields
from perceptron_gui.ui.shell.actions.keyboard import OtherLayouts, key_name
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, GOOD, MUTED, Role
from perceptron_gui.ui.widgets import (
    button,
    column,
    enlarge,
    heading,
    label,
    named,
    row,
    say,
    scrolling,
)
from perceptron_gui.wording.homework.practice import Coach

_LIFE_WIDTH, _LIFE_HEIGHT = 1200, 720
_PANEL_WIDTH = 430


class PracticeDialog(QDialog):
    """It covers the window. A `note` says how the points or settings differ from the window's."""

    def __init__(
        self, workspace: Workspace, practice: Practice, note: str, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._workspace, self._document = workspace, workspace.document
        self.setWindowTitle("Practice")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setModal(True)
        self.setGeometry(parent.geometry())
        self._zoom = max(1.0, min(parent.height() / _LIFE_HEIGHT, parent.width() / _LIFE_WIDTH))
        self._plot, self._errand = PracticePlot(workspace), Errand(workspace.jobs, self)
        self._make_controls()
        self._lay_out()
        OtherLayouts(self)
        self._begin(practice, note)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if isinstance(focused, QPushButton):
                focused.click()
            elif self.practice.asking == "weights" and not self._fields.go_to_empty_field():
                self._check()
        elif event.key() == Qt.Key.Key_Escape and not self._fields.is_empty:
            self._fields.clear()
        else:
            super().keyPressEvent(event)

    def _make_controls(self) -> None:
        size = 1.2 * self._zoom
        self._place = label(role=MUTED, size=self._zoom)
        self._weights, self._point = named(label(), "Weights"), named(label(), "Point")
        self._question = named(heading(wrap=True), "Question")
        self._fields = named(WeightFields(), "New weights")
        self._verdict, self._working = named(label(), "Verdict"), named(label(), "Working")
        self._conventions = named(label(role=MUTED), "Conventions")
        self._yes = self._button("Yes", partial(self._judge, True), "Y")
        self._no = self._button("No", partial(self._judge, False), "N")
        self._checking = self._button("Check", self._check)
        self._showing = self._button("Show me", self._show_working)
        self._another = self._button("New exercise", self._make_another, "Ctrl+N")
        self._keeping = self._button("Keep points", self._keep_points)
        self._keeping.setToolTip("Put this exercise in the main window. Undo takes it out again.")
        for widget in (self._weights, self._point, self._question, self._fields):
            enlarge(widget, size)
        for widget in (self._verdict, self._working):
            enlarge(widget, 1.1 * self._zoom)

    def _button(self, text: str, pressed: Callable[[], object], key: str = "") -> QPushButton:
        widget = button(text, pressed)
        widget.setAutoDefault(False)
        if key:
            action = QAction(self)
            action.setShortcut(QKeySequence(key))
            action.setAutoRepeat(False)  # a key that is held must not answer the next question
            action.triggered.connect(lambda: widget.click() if widget.isVisible() else None)
            self.addAction(action)
            widget.setToolTip(f"{text} ({key_name(key)})")
            if len(key) == 1:
                widget.setText(f"{text} ({key})")
        return widget

    def _lay_out(self) -> None:
        page, panel = QWidget(), QWidget()
        enlarge(panel, self._zoom)
        steps = column(self._place, self._weights, self._point, self._question, self._fields)
        steps.addLayout(row(self._yes, self._no, self._checking))
        steps.addWidget(self._verdict)
        steps.addWidget(self._working)
        steps.addLayout(row(self._showing, None))
        steps.addStretch()
        steps.addWidget(heading("Conventions"))
        steps.addWidget(self._conventions)
        steps.setSpacing(round(10 * self._zoom))
        page.setLayout(steps)
        foot = row(self._another, self._keeping, None, self._button("Close", self.reject))
        panel.setLayout(column(scrolling("Steps", page), self._errand, foot, margin=14))
        panel.setFixedWidth(round(_PANEL_WIDTH * self._zoom))
        whole = row(self._plot, panel)
        whole.setSpacing(0)
        self.setLayout(whole)

    def _begin(self, practice: Practice, note: str = "") -> None:
        self.practice = practice
        self._coach = Coach(practice, self._workspace.scene().bias)
        self._conventions.setText(self._coach.form.conventions())
        self._keeping.setVisible(practice.problem.dataset is not self._document.dataset)
        self._fields.clear()
        self._fields.ask_for(self._coach.form)
        self._respond(note)

    def _judge(self, mistake: bool) -> None:
        self._answer(partial(self.practice.judge, mistake))

    def _check(self) -> None:
        try:
            weights = self._fields.weights()
        except InputError as error:
            self._respond(f"{str(error).rstrip('.')}.", BAD)
        else:
            self._answer(partial(self.practice.update, weights))

    def _answer(self, give: Callable[[], bool]) -> None:
        working, row_number = self._coach.working(), self.practice.visit.row + 1
        if give():
            self._fields.clear()
            self._respond(f"Right, for row {row_number}.", GOOD, working)
        elif slip := self.practice.slip:
            self._respond(f"Not yet. {self._coach.hint(slip)}", BAD)

    def _show_working(self) -> None:
        self._respond("Here is the working. Now give the answer.", working=self._coach.working())

    def _respond(
        self, verdict: str, role: QPalette.ColorRole = Role.WindowText, working: str = ""
    ) -> None:
        """Say what came of the last answer, and ask the question that now stands."""
        practice, coach, asking = self.practice, self._coach, self.practice.asking
        self._verdict.setForegroundRole(role)
        say(self._verdict, verdict)
        say(self._working, working)
        self._place.setText(coach.place())
        self._weights.setText(coach.weights())
        say(self._point, "" if asking == "nothing" else coach.point())
        self._question.setText(coach.question())
        for choice in (self._yes, self._no):
            choice.setVisible(asking == "mistake")
        for control in (self._fields, self._checking):
            control.setVisible(asking == "weights")
        self._showing.setVisible(practice.slip is not None and not working)
        self._plot.follow(practice)
        if asking == "weights":
            self._fields.start_typing()
        else:
            (self._plot if asking == "mistake" else self._another).setFocus()

    def _make_another(self) -> None:
        settings = self.practice.problem.settings
        work = partial(new_practice, settings, random.getrandbits(32))
        self._errand.start(work, self._begin)

    def _keep_points(self) -> None:
        self._document.replace_points("new exercise", self.practice.problem.dataset)
        self._document.look(extent=None)
        self._keeping.hide()
        self._respond("These points are now in the main window too.")
