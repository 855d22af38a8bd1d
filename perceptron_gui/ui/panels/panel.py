"""What the optional panels have in common."""

from collections.abc import Callable

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.state.workspace import Workspace


class Panel(QWidget):
    """Refreshes on the given signals, but only while it can be seen."""

    def __init__(self, workspace: Workspace, *signals: SignalInstance) -> None:
        super().__init__()
        self.workspace, self.document, self.player = workspace, workspace.document, workspace.player
        for signal in signals:
            signal.connect(self._refresh_if_seen)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _refresh_if_seen(self) -> None:
        if self.isVisible():
            self.refresh()


class Drawing(QWidget):
    """A widget that a function paints, given ink, the width and the height."""

    def __init__(
        self, workspace: Workspace, name: str, draw: Callable[[Ink, int, int], None]
    ) -> None:
        super().__init__()
        self._workspace, self._draw = workspace, draw
        self.setAccessibleName(name)
        self.setMinimumSize(200, 200)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._workspace.theme.paper)
            self._draw(Ink(painter, self._workspace.theme), self.width(), self.height())
