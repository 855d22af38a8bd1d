"""What the side column offers while there are no points: an example, the course, and opening."""

import math
from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.sources import OpenedLesson
from perceptron_gui.ui.figures.drawing.painter import CENTRE, Painter
from perceptron_gui.ui.figures.drawing.shapes import draw_marker
from perceptron_gui.ui.panels.panel import PaintedWidget
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import column, heading, label
from perceptron_gui.ui.window.actions import Actions
from perceptron_gui.ui.window.file_controller import FileController

Picture = Callable[[Painter, int, int], None]  # given the width and the height

_CORNER, _MARGIN, _MARKER = 10, 14, 4.0
# As shares of the picture's width and height. The other class is this one, turned half round.
_CLOUD = (0.2, 0.3), (0.3, 0.14), (0.28, 0.46), (0.37, 0.32), (0.46, 0.13), (0.5, 0.3), (0.62, 0.15)
_TABLE = (
    ("hours", "attendance", "passed"),
    ("2.5", "61", "no"),
    ("9", "88", "yes"),
    ("6.5", "93", "yes"),
)


class Welcome(QWidget):
    """Three cards, each of which is a button."""

    def __init__(self, workspace: Workspace, files: FileController, actions: Actions) -> None:
        super().__init__()

        def play_example() -> None:
            files.adopt(OpenedLesson(example("clouds")))
            workspace.player.toggle()

        def watch() -> None:
            files.when_safe(play_example)

        course, open_data = actions["course"].trigger, actions["open"].trigger
        layout = column()
        for title, text, picture, clicked in (
            ("Watch it learn", "An example that plays at once", _draw_clouds, watch),
            ("Take the course", "Short lessons, from the first step", _draw_rings, course),
            ("Open your data", "A CSV file or a spreadsheet", _draw_table, open_data),
        ):
            card = _PictureButton(workspace, title, text, picture)
            card.clicked.connect(lambda _=False, clicked=clicked: clicked())
            layout.addWidget(card)
        layout.setSpacing(GAP)
        self.setLayout(layout)


class _PictureButton(QAbstractButton):
    def __init__(self, workspace: Workspace, title: str, text: str, picture: Picture) -> None:
        super().__init__()
        self._workspace, self._picture = workspace, picture
        self.setAccessibleName(title)
        self.setAccessibleDescription(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        view = PaintedWidget(workspace, "", self._draw_picture)
        view.setMinimumSize(0, 0)
        layout = column(
            view, heading(title, size=1.15), label(text, MUTED, wrap=False), margin=_MARGIN
        )
        layout.insertSpacing(1, 8)
        layout.setSpacing(2)
        layout.setStretchFactor(view, 1)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._workspace.theme
        edge = theme.accent if self.hasFocus() or self.underMouse() else theme.grid
        with QPainter(self) as qt_painter:
            Painter(qt_painter, theme).use(edge, 2 if self.hasFocus() else 1, fill=theme.paper)
            box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            qt_painter.drawRoundedRect(box, _CORNER, _CORNER)

    def _draw_picture(self, painter: Painter, width: int, height: int) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(0, 0, width, height), _CORNER - 2, _CORNER - 2)
        painter.qt_painter.setClipPath(outline)
        self._picture(painter, width, height)


def _draw_clouds(painter: Painter, width: int, height: int) -> None:
    theme, line = painter.theme, [(0.0, 0.94 * height), (width, 0.06 * height)]
    painter.block(QRectF(0, 0, width, height), theme.tint_of(-1))
    painter.fill([[*line, (width, 0), (0, 0)]], theme.tint_of(1))
    painter.lines([line], theme.text, 2)
    for x, y in _CLOUD:
        draw_marker(painter, (x * width, y * height), 1, _MARKER)
        draw_marker(painter, ((1 - x) * width, (1 - y) * height), -1, _MARKER)


def _draw_rings(painter: Painter, width: int, height: int) -> None:
    theme, x, y, size = painter.theme, width / 2, height / 2, min(width, height)
    painter.block(QRectF(0, 0, width, height), theme.tint_of(-1))
    painter.circle((x, y), 0.27 * size, theme.text, 2, theme.tint_of(1))
    for class_label, radius, count in (1, 0.14 * size, 8), (-1, 0.4 * size, 12):
        for step in range(count):
            angle = math.tau * (step + 0.3) / count
            at = x + radius * math.cos(angle), y + radius * math.sin(angle)
            draw_marker(painter, at, class_label, min(_MARKER, size / 24))


def _draw_table(painter: Painter, width: int, height: int) -> None:
    theme = painter.theme
    painter.block(QRectF(0, 0, width, height), theme.panel)
    size = max(width // 23, 1)
    rows = _TABLE[: max(height // (size + 6), 1)]
    spacing = min(height / (len(rows) + 0.4), 2.2 * size)
    for number, cells in enumerate(rows):
        y = height / 2 + spacing * (number - (len(rows) - 1) / 2)
        for share, cell in zip((0.22, 0.5, 0.78), cells, strict=True):
            painter.text(
                (share * width, y), cell, size, theme.muted if number else theme.text, CENTRE
            )
