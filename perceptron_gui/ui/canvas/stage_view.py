"""The widget that paints the stage, which is the plot with its caption and its arithmetic."""

import html
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QTimer
from PySide6.QtGui import QHelpEvent, QPainter, QTransform
from PySide6.QtWidgets import QToolTip

from perceptron_gui.ui.canvas import gestures
from perceptron_gui.ui.canvas.announcer import Announcer
from perceptron_gui.ui.canvas.motion import Animations
from perceptron_gui.ui.figures.drawing.axes import round_corners
from perceptron_gui.ui.figures.drawing.painter import DASHED, Painter, Point
from perceptron_gui.ui.figures.plot.layers.hidden_lines import (
    HOW_TO_MOVE,
    HiddenLine,
    movable_line_at,
)
from perceptron_gui.ui.figures.plot.planes import fitted_extent
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.stage import ARITHMETIC, Stage, has_cards
from perceptron_gui.ui.figures.stage.strip import Strip
from perceptron_gui.ui.panels.panel import WorkspaceView
from perceptron_gui.ui.state.workspace import Workspace

_MESSAGE_MS, _MS_PER_LETTER = 5000, 60  # a long message stays longer
_BRUSH_RADII = {"spray": gestures.SPRAY_RADIUS, "erase": gestures.ERASER_RADIUS}


class StageView(WorkspaceView):
    """Paints the workspace's scene, any passing message and the list of keys.

    Its subclass `Canvas` handles the mouse, and sets `_cursor` and `_arrow_feet`.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.stage = Stage()
        super().__init__(self.stage, workspace)
        self.setAccessibleName(Plot.title)
        self.setMinimumSize(340, 300)
        self._document = workspace.document
        self._animations = Animations(workspace, self)
        self.plot = self.stage.plot
        self._cursor: Point | None = None
        self._arrow_feet: dict[int, Point] = {}  # as in `Scene`
        self._message = ""
        self._message_timer = QTimer(self, singleShot=True)
        self._message_timer.timeout.connect(lambda: self.show_message(""))
        self._announcer = Announcer(workspace, self)
        workspace.pointed.connect(self.update)
        workspace.document.opened.connect(self._arrow_feet.clear)
        workspace.document.opened.connect(lambda: self.show_message(""))
        workspace.message.connect(self.show_message)

    def current_scene(self) -> Scene:
        """The workspace's scene, with what only the plot shows."""
        return replace(
            self._workspace.moving_scene(),
            rise=self._animations.rise,
            passing_update=self._workspace.player.passing_update,
            arrow_feet=self._arrow_feet,
            remark=self._message,
        )

    def show_message(self, text: str) -> None:
        """Show a passing message on the plot."""
        self._message = text
        if text:
            self._message_timer.start(max(_MESSAGE_MS, _MS_PER_LETTER * len(text)))
        self.update_all()

    def projection(self) -> Projection2D | None:
        """Where the current points are on screen, or None if no flat picture shows them."""
        flat, problem = self.plot.flat, self._workspace.player.frame.problem
        if flat is None or flat.plane.problem is not problem:
            self.repaint()
        return self.plot.flat

    def stop_fitting_view(self) -> None:
        """Stop fitting the view to the points, before they are edited."""
        flat = self.projection()
        if flat and flat.plane.editable and not self._document.view.extent:
            extent = fitted_extent(flat.plane, self.current_scene().target)
            self._document.change_view(extent=extent)

    def event(self, event: QEvent) -> bool:
        """The arithmetic's tooltip has the digits and terms that its card leaves out."""
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            card, text = self.area_of(ARITHMETIC), ""
            if card.contains(event.pos()):
                text = html.escape(Strip(self.current_scene(), self.width()).full_text())
            elif self._hidden_line_at(self.place_of(QPointF(event.pos()))):
                card, text = QRect(event.pos(), event.pos()).adjusted(-8, -8, 8, 8), HOW_TO_MOVE
            tip = text and f'<p style="white-space: pre-wrap">{text}</p>'
            QToolTip.showText(event.globalPos(), tip, self, card)
            return True
        return super().event(event)

    def zoom_for(self, scene: Scene) -> float:
        return self.stage.zoom_for((self.width(), self.height()), scene)

    def drawBackground(self, qt_painter: QPainter, rect: QRectF) -> None:
        if self._shown and has_cards(self._shown):
            qt_painter.fillRect(rect, self._shown.theme.panel)
        else:
            super().drawBackground(qt_painter, rect)

    def draw_over(self, painter: Painter) -> None:
        if self._shown and not (self._shown.standalone or has_cards(self._shown)):
            round_corners(painter, QRectF(self.rect()), painter.theme.panel)
        radius, flat = _BRUSH_RADII.get(self._workspace.tool, 0) * self.zoom, self.plot.flat
        if self._cursor and radius and flat:
            with painter.clipped(QTransform.fromScale(self.zoom, self.zoom).mapRect(flat.rect)):
                middle = QPointF(*self._cursor) * self.zoom
                painter.use(painter.theme.muted, 1, DASHED).drawEllipse(middle, radius, radius)
        if self._message and (self.plot.small or self.area_of(Plot.name).isEmpty()):
            top, size = (self.width() / 2, 0), round(14 * max(self.zoom, 1))
            painter.card(
                top, self._message, QRectF(self.rect()), size, painter.theme.accent, (0.5, 0)
            )

    def _hidden_line_at(self, at: Point) -> HiddenLine | None:
        """The one that a drag from here would take. A point or another tool comes first."""
        workspace, flat = self._workspace, self.plot.flat
        if not flat or workspace.tool != "place" or workspace.hover is not None:
            return None
        is_current = flat.plane.problem is workspace.player.frame.problem
        return movable_line_at(self.current_scene(), flat, at) if is_current else None
