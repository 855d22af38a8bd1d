"""A card for what a lesson says to a reader and not to the hall: its notes, or its task."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.stage.maths import Formula, formulas_in
from perceptron_gui.ui.figures.stage.text import Prose
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.widgets import card, column, elided, heading, row, scrolling

_MOST_CHARACTERS = 10_000
_MOST_LINES = 6  # under the plot. A longer text scrolls.


class ReadingCard(QWidget):
    """Shows one text of the lesson. It is hidden while there is none, and in a presentation.

    With `beside`, the card is low and wide, to go under the plot.
    """

    def __init__(
        self,
        workspace: Workspace,
        title: str,
        text_of: Callable[[Lesson], str],
        beside: bool = False,
    ) -> None:
        super().__init__()
        self._workspace, self._text_of = workspace, text_of
        self._text = _TypesetText(workspace, title)
        if beside:
            name = heading(title)
            name.setAlignment(Qt.AlignmentFlag.AlignTop)
            name.setContentsMargins(0, 1, 4, 0)
            content: QBoxLayout = row(name, _LowArea(self._text))
        else:
            content = column(self._text)
        content.setContentsMargins(14, 8, 14, 8)
        layout = column(card(content))
        layout.setContentsMargins(0, GAP if beside else 0, 0, 0)
        self.setLayout(layout)
        self.hide()
        workspace.document.view_changed.connect(self.refresh)
        workspace.changed.connect(self.refresh)

    def refresh(self) -> None:
        text = self._text_of(self._workspace.document.lesson).strip()
        self._text.set_text(elided(text, _MOST_CHARACTERS))
        self.setVisible(bool(text) and not self._workspace.presenting)


class _LowArea(QWidget):
    """As high as its text, up to a few lines, so that the plot keeps its room."""

    def __init__(self, text: "_TypesetText") -> None:
        super().__init__()
        self._text, self._area = text, scrolling(f"All of “{text.accessibleName()}”", text)
        self._area.setParent(self)
        self.setSizePolicy(text.sizePolicy())
        text.changed.connect(self.updateGeometry)

    def heightForWidth(self, width: int) -> int:
        return min(self._text.heightForWidth(width), _MOST_LINES * self.fontMetrics().lineSpacing())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._area.resize(self.size())


class _TypesetText(QWidget):
    """Text with line breaks and maths. The maths shows as typed until a job has typeset it."""

    changed = Signal()

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self._workspace, self._text = workspace, ""
        self._formulas: dict[str, Formula] = {}
        self.setAccessibleName(name)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_text(self, text: str) -> None:
        if text == self._text:
            return
        self._text = text
        self.setAccessibleDescription(text)
        self._show_with(self._formulas)
        formulas = formulas_in(self._workspace.player.run.problem, text)
        if formulas.sources:
            channel = f"formulas of {self.accessibleName()}"
            self._workspace.jobs.start(channel, formulas.compute, self._show_with)

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self._prose(width).height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qt_painter:
            theme = self._workspace.theme
            self._prose(self.width()).draw(Painter(qt_painter, theme), (0, 0), theme.text)

    def _show_with(self, formulas: dict[str, Formula]) -> None:
        self._formulas = formulas
        self.updateGeometry()
        self.update()
        self.changed.emit()

    def _prose(self, width: int) -> Prose:
        return Prose(self._text, self.fontInfo().pixelSize(), width, formulas=self._formulas)
