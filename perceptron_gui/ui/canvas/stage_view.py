"""The widget that paints the stage, which is the plot with its caption and its arithmetic."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.canvas import gestures
from perceptron_gui.ui.canvas.motion import Animations
from perceptron_gui.ui.figures.drawing.ink import DASHED, Ink, Point
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layers.hint import hint_foot
from perceptron_gui.ui.figures.plot.planes import fitted_extent
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.stage import Stage
from perceptron_gui.ui.keyboard import draw_key_sheet
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import button

_MESSAGE_MS, _MS_PER_LETTER = 5000, 60  # a long message stays longer
_BRUSH_RADII = {"spray": gestures.SPRAY_RADIUS, "erase": gestures.ERASER_RADIUS}


class StageView(QWidget):
    """Paints the workspace's scene, any passing message and the list of keys.

    Its subclass `Canvas` handles the mouse, and sets `_cursor` and `_hover`.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName(Plot.title)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(340, 300)
        self._workspace, self._document = workspace, workspace.document
        self.stage, self._animations = Stage(), Animations(workspace, self)
        self.plot = self.stage.plot
        self.zoom = 1.0  # of the last painting. The plot's own pixels are before it.
        self._cursor: Point | None = None
        self._hover: int | None = None  # the row under the cursor
        self.showing_keys: list[tuple[str, str]] = []
        self._message = ""
        self._message_timer = QTimer(self, singleShot=True)
        self._message_timer.timeout.connect(lambda: self.show_message(""))
        self._typing = button("Type coordinates…", self._start_typing)
        self._typing.setParent(self)
        self._typing.setCursor(Qt.CursorShape.ArrowCursor)
        self._typing.adjustSize()
        self._offer_typing()
        for signal in workspace.scene_signals:
            signal.connect(self.update)
            signal.connect(self._offer_typing)
        workspace.player.run_replaced.connect(self._forget_hover)
        workspace.document.opened.connect(lambda: self.show_message(""))
        workspace.message.connect(self.show_message)

    def scene(self) -> Scene:
        """The workspace's scene, with what only the plot shows."""
        return replace(
            self._workspace.moving_scene(),
            rise=self._animations.rise,
            passing_update=self._workspace.player.passing_update,
            hover=None if self._workspace.player.question else self._hover,
            remark=self._message,
        )

    def show_message(self, text: str) -> None:
        """Show a passing message on the plot."""
        self._message = text
        if text:
            self._message_timer.start(max(_MESSAGE_MS, _MS_PER_LETTER * len(text)))
        self.update()

    def show_keys(self, keys: list[tuple[str, str]]) -> None:
        """Cover the plot with a list of keys, until it is emptied or clicked."""
        self.showing_keys = keys
        self.setAccessibleDescription("; ".join(f"{key}: {text}" for key, text in keys))
        self._offer_typing()
        self.update()

    def projection(self) -> Flat | None:
        """Where the current points are on screen, or None if no flat picture shows them."""
        flat, problem = self.plot.flat, self._workspace.player.frame.problem
        if flat is None or flat.plane.problem is not problem:
            self.repaint()
        return self.plot.flat

    def stop_fitting_view(self) -> None:
        """Stop fitting the view to the points, before they are edited."""
        flat = self.projection()
        if flat and flat.plane.editable and not self._document.view.extent:
            self._document.change_view(extent=fitted_extent(flat.plane, self.scene().target))

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.width(), self.height()
        scene = self.scene()
        zoom = self.zoom = self.stage.zoom_for(size, scene)
        self._workspace.background.request(self.stage.background_results(scene), self)
        with QPainter(self) as painter:
            self.stage.paint(painter, size, zoom, scene)
            if self._cursor and (radius := _BRUSH_RADII.get(self._workspace.tool, 0) * zoom):
                theme = self._workspace.theme
                Ink(painter, theme).use(theme.muted, 1, DASHED)
                painter.drawEllipse(QPointF(*self._cursor) * zoom, radius, radius)
            if self.showing_keys:
                draw_key_sheet(Ink(painter, self._workspace.theme), *size, self.showing_keys)
        if self._typing.isVisible() and self.plot.flat:
            x, y = np.multiply(hint_foot(self.plot.flat.rect), zoom)
            self._typing.move(round(x - self._typing.width() / 2), round(y + 8))

    def _offer_typing(self) -> None:
        is_empty = not len(self._document.dataset)
        covered = self._workspace.presenting or self.showing_keys
        self._typing.setVisible(is_empty and not covered and not self.scene().in_3d)

    def _start_typing(self) -> None:
        self._document.change_view(front="table")
        self._document.set_shown("table", True)
        self._workspace.typing_requested.emit()

    def _forget_hover(self) -> None:
        self._hover = None
