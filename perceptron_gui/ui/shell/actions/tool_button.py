"""The button of an action, in the toolbar or the transport."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolButton

from perceptron_gui.ui.theme import GOOD, faded

AROUND_WORDS = 54  # pixels: the icon, the frame and the gap to the next button


class ToolButton(QToolButton):
    inviting = False

    def show_words(self, on: bool) -> None:
        style = Qt.ToolButtonStyle
        self.setToolButtonStyle(style.ToolButtonTextBesideIcon if on else style.ToolButtonIconOnly)

    def invite(self, on: bool) -> None:
        """Mark it as the next thing to press."""
        if on != self.inviting:
            self.inviting = on
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The style's own mark for a chosen tool is too faint for a projector."""
        super().paintEvent(event)
        if self.isChecked():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(self.palette().windowText(), 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 4, 4)
        elif self.inviting:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                colour = self.palette().color(GOOD)
                painter.setPen(QPen(colour, 3))
                painter.setBrush(QColor(faded(colour.name(), 0.2)))
                painter.drawRoundedRect(self.rect().adjusted(2, 2, -2, -2), 4, 4)
