"""Practice: the student makes each step. It has a run of its own, and leaves the lesson alone."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QPushButton, QWidget

from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.practice import MOST_FEATURES, Practice, new_practice
from perceptron_gui.ui.dialogs.dialog import DialogTask
from perceptron_gui.ui.figures.drawing.painter import DASHED, Painter
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot.layers.points import Visited
from perceptron_gui.ui.figures.plot.layers.row_numbers import RowNumbers
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.view import GraphicsView
from perceptron_gui.ui.keyboard import OtherLayouts, key_name
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.theme import BAD, GOOD, MUTED, Role, faded
from perceptron_gui.ui.widgets import (
    button,
    card,
    column,
    enlarge,
    heading,
    label,
    named,
    row,
    scrolling,
    set_text_or_hide,
)
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.homework.practice import Coach

_LIFE_WIDTH, _LIFE_HEIGHT = 1200, 720
_PANEL_EMS = 31  # its width, in sizes of the font
_IN_A_ROW = 3
_LIFE_SIZE = 700, 580
_VIEW = View(unit="sample")


class PracticeDialog(QDialog):
    """Asks the student about each visit in turn. It covers the window, which has the answers.

    A `note` says how the points or settings differ from the window's.
    """

    def __init__(
        self, workspace: Workspace, practice: Practice, note: str, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._workspace, self._document = workspace, workspace.document
        self.setWindowTitle("Practice")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.setModal(True)
        self.setGeometry(parent.geometry())
        if parent.isMaximized() or parent.isFullScreen():  # or its title bar would push it off
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self._zoom = max(1.0, min(parent.height() / _LIFE_HEIGHT, parent.width() / _LIFE_WIDTH))
        self._plot, self._task = PracticePlot(workspace), DialogTask(workspace.jobs, self)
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
        panel.setLayout(column(card(column(scrolling("Steps", page))), self._task, foot))
        panel.setFixedWidth(_PANEL_EMS * panel.fontInfo().pixelSize())
        whole = row(card(column(self._plot, margin=3)), panel, margin=10)
        whole.setSpacing(GAP)
        whole.setStretch(0, 1)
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
            self._respond(f"Right, for point {row_number}.", GOOD, working)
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
        set_text_or_hide(self._verdict, verdict)
        set_text_or_hide(self._working, working)
        self._place.setText(coach.place())
        self._weights.setText(coach.weights())
        set_text_or_hide(self._point, "" if asking == "nothing" else coach.point())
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
        self._task.start(work, self._begin)

    def _keep_points(self) -> None:
        self._document.replace_points("new exercise", self.practice.problem.dataset)
        self._document.change_view(extent=None)
        self._keeping.hide()
        self._respond("These points are now in the main window too.")


class WeightFields(QWidget):
    """A field for each weight. The first also takes the whole answer, such as 3, -1, 0."""

    def __init__(self) -> None:
        super().__init__()
        self._all = [(label(wrap=False), QLineEdit()) for _ in range(MOST_FEATURES + 1)]
        self._fields: list[QLineEdit] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (name, field) in enumerate(self._all):
            row, column = divmod(place, _IN_A_ROW)
            grid.addWidget(name, row, 2 * column)
            grid.addWidget(field, row, 2 * column + 1)
        self._all[0][1].textEdited.connect(self._forget_old_answer)

    @property
    def is_empty(self) -> bool:
        return not any(field.text() for field in self._fields)

    def ask_for(self, form: AnswerForm) -> None:
        self._form, symbols = form, form.symbols
        self._fields = [field for _, field in self._all[: len(symbols)]]
        for place, (name, field) in enumerate(self._all):
            name.setVisible(place < len(symbols))
            field.setVisible(place < len(symbols))
            if place < len(symbols):
                name.setText(f"{symbols[place]} =")
                named(field, symbols[place])

    def clear(self) -> None:
        for field in self._fields:
            field.clear()

    def start_typing(self) -> None:
        self._fields[0].setFocus()
        self._fields[0].selectAll()

    def go_to_empty_field(self) -> bool:
        """Move the focus to the first empty field, and return whether there was one."""
        empty = [field for field in self._fields if not field.text().strip()]
        if not empty or self._holds_whole_answer():
            return False
        empty[0].setFocus()
        return True

    def weights(self) -> list[float]:
        """The typed weights, with the bias last. Text that can't be read raises `InputError`."""
        texts = [field.text() for field in self._fields]
        if self._holds_whole_answer():
            return self._form.read(texts[0])
        return self._form.read_each(texts)

    def _holds_whole_answer(self) -> bool:
        return self._form.is_several_numbers(self._fields[0].text())

    def _forget_old_answer(self) -> None:
        if self._holds_whole_answer():
            for field in self._fields[1:]:
                field.clear()


class PracticeFigure(Figure):
    """The bare plot, so that no ring, tint or arrow answers the question."""

    name = "practice"
    title = "Plot of the points and the line"

    def __init__(self) -> None:
        self.wrong_weights: Floats | None = None
        self._plot = Plot()

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        self._plot.draw(painter, replace(scene, bare=True), rect)
        if flat := self._plot.flat:
            flat.axes.draw_above(lambda painter: self._draw_question(painter, scene, flat))

    def _draw_question(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        with painter.clipped(flat.rect):
            if scene.question:
                Visited().draw(painter, scene, flat)
            RowNumbers().draw(painter, scene, flat)
            if self.wrong_weights is not None and flat.plane.holds_any_line:
                _draw_wrong_line(painter, flat, self.wrong_weights)


def _draw_wrong_line(painter: Painter, flat: Projection2D, weights: Floats) -> None:
    lines = flat.trace(weights)
    painter.lines(lines, faded(painter.theme.bad, 0.45), 2, DASHED)
    if lines:
        x, y = np.average(lines[0][:2], axis=0, weights=(0.92, 0.08))
        painter.card((x, y), "your answer", flat.rect, 12, painter.theme.bad, (0.5, 0.5))


class PracticePlot(GraphicsView):
    """The widget that shows a `PracticeFigure` for the question being asked."""

    def __init__(self, workspace: Workspace) -> None:
        self._figure = PracticeFigure()
        super().__init__(self._figure)
        self._workspace = workspace
        self._practice: Practice | None = None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(280, 280)

    def follow(self, practice: Practice) -> None:
        self._practice = practice
        self._figure.wrong_weights = practice.slip.weights if practice.slip else None
        self.update_all()

    def current_scene(self) -> Scene:
        practice = self._practice
        assert practice
        lesson = Lesson(practice.problem.dataset, practice.problem.settings, view=_VIEW)
        question = None if practice.asking == "nothing" else practice.visit
        theme = self._workspace.theme
        return Scene(practice.run, practice.frame, lesson, theme, question=question)

    def zoom_for(self, scene: Scene) -> float:
        return max(1.0, min(self.width() / _LIFE_SIZE[0], self.height() / _LIFE_SIZE[1]))
