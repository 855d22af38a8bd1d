"""Widgets that follow the workspace: a panel of controls, and a view of a figure."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, Qt, SignalInstance
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.figure import Click, Figure
from perceptron_gui.ui.state.workspace import Workspace

_LEAST_HEIGHT = 120
_TURNS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Panel(QWidget):
    """A widget of controls that calls `refresh` on the given signals, while it can be seen."""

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


class PaintedWidget(QWidget):
    """A widget that `draw` paints, given a painter, the width and the height."""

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


class FigureView(QWidget):
    """Shows any one figure. A hidden one is not painted, and so requests no background results."""

    def __init__(self, figure: Figure, workspace: Workspace) -> None:
        super().__init__()
        self.figure, self._workspace = figure, workspace
        self.setAccessibleName(figure.title)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(200, _LEAST_HEIGHT)
        if figure.takes_clicks:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in workspace.scene_signals:
            signal.connect(self.update)
        workspace.player.run_grew.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self._workspace.scene()
        self._workspace.background.request(self.figure.background_results(scene), self)
        self.setAccessibleDescription(self.figure.description(scene))
        with QPainter(self) as painter:
            self.figure.paint(painter, (self.width(), self.height()), 1, scene)
            if self.hasFocus():
                edge = QRectF(self.rect()).adjusted(1, 1, -1, -1)
                Ink(painter, scene.theme).frame(edge, scene.theme.text, 2)
        has_pages = self.figure.turn(1) is not None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_pages else Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(max(_LEAST_HEIGHT, round(self.figure.least_height)))

    def event(self, event: QEvent) -> bool:
        """With the focus here, the arrow keys turn pages, and don't step the run."""
        if isinstance(event, QKeyEvent) and (turn := self._turn_for(event)):
            if event.type() == QEvent.Type.KeyPress:
                self._workspace.handle_click(turn, dragged=False)
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._click(event, dragged=False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._click(event, dragged=True)

    def _turn_for(self, event: QKeyEvent) -> Click | None:
        return self.figure.turn(_TURNS[event.key()]) if event.key() in _TURNS else None

    def _click(self, event: QMouseEvent, dragged: bool) -> None:
        held = event.buttons() & Qt.MouseButton.LeftButton
        if held and (click := self.figure.click((event.position().x(), event.position().y()))):
            self._workspace.handle_click(click, dragged)
