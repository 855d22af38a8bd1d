"""Widgets that follow the workspace: a panel of controls, and a view of a figure."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, SignalInstance
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.figure import Click, Figure, Seek
from perceptron_gui.ui.figures.plot.projection_3d import turn_after_drag
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.view import GraphicsView
from perceptron_gui.ui.state.workspace import Workspace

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
        self, workspace: Workspace, name: str, draw: Callable[[Painter, int, int], None]
    ) -> None:
        super().__init__()
        self._workspace, self._draw = workspace, draw
        self.setAccessibleName(name)
        self.setMinimumSize(200, 200)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qt_painter:
            qt_painter.fillRect(self.rect(), self._workspace.theme.paper)
            self._draw(Painter(qt_painter, self._workspace.theme), self.width(), self.height())


class WorkspaceView(GraphicsView):
    """Follows the workspace, and passes on the clicks that its figure takes.

    A hidden one is not painted, and so asks for no slow results.
    """

    def __init__(self, figure: Figure, workspace: Workspace) -> None:
        super().__init__(figure)
        self._workspace = workspace
        self._position_at_press = 0
        self._turning: tuple[Point, Point] | None = None  # a 3-D view's turn, and the press's place
        for signal in workspace.scene_signals:
            signal.connect(self.update)

    def current_scene(self) -> Scene:
        return self._workspace.scene()

    def painted(self, scene: Scene) -> None:
        self._workspace.background.request(self.figure.background_results(scene), self)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._workspace.point_at(None)

    def reset_chart(self, position: QPointF) -> bool:
        """The first click of the two may have moved the run, which goes back."""
        was_zoomed = super().reset_chart(position)
        if was_zoomed and self._position_at_press != self._workspace.player.frame.position:
            self._workspace.handle_click(Seek(self._position_at_press), dragged=False)
        return was_zoomed

    def _click_figure(self, event: QMouseEvent, dragged: bool) -> bool:
        """Whether the mouse is down on a figure that takes the click."""
        at, document = self.place_of(event.position()), self._workspace.document
        if not dragged:
            self._position_at_press = self._workspace.player.frame.position
            self._turning = (document.view.turn, at) if self.figure.is_3d_at(at) else None
        held = event.buttons() & Qt.MouseButton.LeftButton
        if held and self._turning:
            document.change_view(turn=turn_after_drag(*self._turning, at))
            return True
        click = self.figure.click(at) if held else None
        if click:
            self._workspace.handle_click(click, dragged)
        return click is not None


class FigureView(WorkspaceView):
    """One figure, in a dock or in the side column."""

    least_height = 120

    def __init__(self, figure: Figure, workspace: Workspace) -> None:
        super().__init__(figure, workspace)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(200, self.least_height)
        if figure.takes_clicks:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        workspace.player.run_grew.connect(self.update_all)
        if figure.follows_motion:
            workspace.player.motion_changed.connect(self.update)
            workspace.pointed.connect(self.update)

    def current_scene(self) -> Scene:
        workspace = self._workspace
        return workspace.moving_scene() if self.figure.follows_motion else workspace.scene()

    def draw_over(self, painter: Painter) -> None:
        if self.hasFocus():
            painter.frame(QRectF(self.rect()).adjusted(1, 1, -1, -1), painter.theme.text, 2)

    def painted(self, scene: Scene) -> None:
        super().painted(scene)
        self.setAccessibleDescription(self.figure.description(scene))
        has_pages = self.figure.turn(1) is not None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if has_pages else Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(max(self.least_height, round(self.figure.least_height)))

    def event(self, event: QEvent) -> bool:
        """With the focus here, the arrow keys turn pages, and don't step the run."""
        if isinstance(event, QKeyEvent) and (turn := self._turn_for(event)):
            if event.type() == QEvent.Type.KeyPress:
                self._workspace.handle_click(turn, dragged=False)
            event.accept()
            return True
        if isinstance(event, QFocusEvent):
            self.update_all()
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._click_figure(event, dragged=False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._click_figure(event, dragged=True)
        self._workspace.point_at(self.figure.row_at(self.place_of(event.position())))

    def _turn_for(self, event: QKeyEvent) -> Click | None:
        return self.figure.turn(_TURNS[event.key()]) if event.key() in _TURNS else None
