"""The plot as a widget: it paints the scene, and turns mouse events into gestures."""

import math
import time
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.ui.figures.ink import DASHED, Ink, Point
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layers.hint import hint_foot
from perceptron_gui.ui.figures.plot.planes import fitted_extent
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.stage import Stage
from perceptron_gui.ui.figures.viewport import Viewport
from perceptron_gui.ui.shell import gestures
from perceptron_gui.ui.shell.key_sheet import draw_key_sheet
from perceptron_gui.ui.shell.motion import Motion
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import button

_DRAG_PIXELS = 10  # a shakier click than this is a drag
_BURST_SECONDS = 1.5  # this soon after placing a point, a click places another even on top of one
_SPRAY_MS, _REMARK_MS = 50, 5000
_HANDLE_REACH = 14
_WHY_NO_PLACING = (
    "A click can’t say where a point lies in all the features. Train on a pair to draw."
)


@dataclass
class _Press:
    at: Point
    button: Qt.MouseButton
    gesture: gestures.Gesture | None
    turn: tuple[float, float]
    dragging: bool = False


class Canvas(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("canvas")
        self.setAccessibleName(Plot.title)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self.setMinimumSize(340, 300)
        self._workspace, self._document = workspace, workspace.document
        self.stage, self._motion = Stage(), Motion(workspace, self)
        self.plot = self.stage.plot
        self.zoom = 1.0  # of the last painting. The plot's own pixels are before it.
        self._press: _Press | None = None
        self._cursor: Point | None = None
        self._hover: int | None = None
        self.showing_keys: list[tuple[str, str]] = []
        self._placed_at, self._remark = -math.inf, ""
        self._spray = QTimer(self, interval=_SPRAY_MS)
        self._spray.timeout.connect(self._keep_spraying)
        self._remark_timer = QTimer(self, singleShot=True)
        self._remark_timer.timeout.connect(lambda: self.remark(""))
        self._typing = button("Type coordinates…", self._start_typing)
        self._typing.setParent(self)
        self._typing.setCursor(Qt.CursorShape.ArrowCursor)
        self._typing.adjustSize()
        self._offer_typing()
        for signal in workspace.scene_signals:
            signal.connect(self.update)
            signal.connect(self._offer_typing)
        workspace.player.run_replaced.connect(lambda: setattr(self, "_hover", None))
        workspace.document.opened.connect(self._let_go)
        workspace.document.opened.connect(lambda: self.remark(""))
        workspace.remarked.connect(self.remark)

    def scene(self) -> Scene:
        """The workspace's scene, with what only the plot shows."""
        return replace(
            self._workspace.scene(),
            glide=self._motion.glide,
            rise=self._motion.rise,
            passing_update=self._workspace.player.passing_update,
            hover=None if self._workspace.player.question else self._hover,
            remark=self._remark,
        )

    def remark(self, text: str) -> None:
        """Show a passing message on the plot."""
        self._remark = text
        if text:
            self._remark_timer.start(max(_REMARK_MS, 60 * len(text)))
        self.update()

    def show_keys(self, keys: list[tuple[str, str]]) -> None:
        """Cover the plot with a list of keys, until it is emptied or clicked."""
        self.showing_keys = keys
        self.setAccessibleDescription("; ".join(f"{key}: {text}" for key, text in keys))
        self._offer_typing()
        self.update()

    def laid_out(self) -> Flat | None:
        """Where the current points are on screen, or None if no flat picture shows them."""
        flat, problem = self.plot.flat, self._workspace.player.frame.problem
        if flat is None or flat.plane.problem is not problem:
            self.repaint()
        return self.plot.flat

    def targets(self) -> Rows:
        """The rows that a key acts on: the one under the cursor, or else the selection."""
        row = self._row_at(self._cursor, 5) if self._cursor and not self._press else None
        return self._workspace.selection if row is None else np.array([row])

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.width(), self.height()
        scene = self.scene()
        zoom = self.zoom = self.stage.zoom_for(size, scene)
        self._workspace.solver.ask(self.stage.needs(scene))
        with QPainter(self) as painter:
            self.stage.paint(painter, size, zoom, scene)
            brush = {"spray": gestures.SPRAY_RADIUS, "erase": gestures.ERASER_RADIUS}
            if self._cursor and (radius := brush.get(self._workspace.tool, 0) * zoom):
                theme = self._workspace.theme
                Ink(painter, theme).use(theme.muted, 1, DASHED)
                painter.drawEllipse(QPointF(*self._cursor) * zoom, radius, radius)
            if self.showing_keys:
                draw_key_sheet(Ink(painter, self._workspace.theme), *size, self.showing_keys)
        if self._typing.isVisible() and self.plot.flat:
            x, y = np.multiply(hint_foot(self.plot.flat.rect), zoom)
            self._typing.move(round(x - self._typing.width() / 2), round(y + 8))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Double clicks arrive here too, and count as clicks."""
        if self.showing_keys:
            self.show_keys([])
            return
        if self._press:
            self._finish_press()
        at = self._cursor = self._place_of(event.position())
        if self._click_figure(event, dragged=False):
            return
        gesture = self._gesture_at(at, event.button())
        self._press, self._hover = (
            _Press(at, event.button(), gesture, self._document.view.turn),
            None,
        )
        if gesture and not isinstance(gesture, gestures.Pan | gestures.MovePoint):
            self._start_dragging(self._press)
            gesture.move(at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._cursor = self._place_of(event.position())
        press = self._press
        if press is None:
            self._click_figure(event, dragged=True)
            hover, self._hover = self._hover, self._row_at(at, 5)
            if hover != self._hover or self._workspace.tool in ("spray", "erase"):
                self.update()
            return
        if not press.dragging:
            if math.dist(at, press.at) * self.zoom <= _DRAG_PIXELS:
                return
            self._start_dragging(press)
        if self.scene().in_3d:
            yaw, pitch = np.add(press.turn, np.subtract(at, press.at) * (-0.4, 0.4)).tolist()
            self._document.look(turn=(yaw % 360, min(max(pitch, -89.0), 89.0)))
        elif press.gesture and not isinstance(press.gesture, gestures.Spray):
            press.gesture.move(at)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press and self._press.button == event.button():
            self._finish_press(bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))

    def leaveEvent(self, event: QEvent) -> None:
        self._cursor = self._hover = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Fingers, whose scrolling has phases, pan unless Ctrl or ⌘ is held."""
        by_fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if by_fingers and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._pan(QPointF(event.pixelDelta()))
        else:
            self._zoom(event.position(), 0.85 ** (event.angleDelta().y() / 120))

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self._zoom(event.position(), 1 / max(1 + event.value(), 0.1))
            return True
        return super().event(event)

    def _click_figure(self, event: QMouseEvent, dragged: bool) -> bool:
        """Whether the mouse is down on a figure beside the plot that takes the click."""
        held = event.buttons() & Qt.MouseButton.LeftButton
        click = self.stage.click(self._place_of(event.position())) if held else None
        if click:
            self._workspace.follow_click(click, dragged)
        return click is not None

    def _offer_typing(self) -> None:
        covered = self._workspace.presenting or self.showing_keys or self.scene().in_3d
        self._typing.setVisible(not len(self._document.dataset) and not covered)

    def _start_typing(self) -> None:
        self._document.look(front="table")
        self._document.show("table", True)
        self._workspace.typing_wanted.emit()

    def _zoom(self, position: QPointF, factor: float) -> None:
        if viewport := self._viewport_to_move():
            self._document.look(extent=viewport.zoomed(self._place_of(position), factor))

    def _pan(self, shift: QPointF) -> None:
        if not shift.isNull() and (viewport := self._viewport_to_move()):
            self._document.look(extent=viewport.panned(*self._place_of(shift)))

    def _viewport_to_move(self) -> Viewport | None:
        flat = self.laid_out()
        if not flat or self._press:
            return None
        viewport = flat.viewport
        if extent := self._document.view.extent:  # wheel events can outrun the painting
            return viewport.showing(extent, viewport.rect, viewport.one_scale)
        return viewport

    def _place_of(self, position: QPointF) -> Point:
        return position.x() / self.zoom, position.y() / self.zoom

    def _row_at(self, at: Point, slack: float) -> int | None:
        flat = self.laid_out()
        if not flat or flat.plane.problem.dataset is not self._document.dataset:
            return None
        rows = flat.near(at, flat.radius + slack)
        return int(rows[0]) if len(rows) and flat.viewport.rect.contains(*at) else None

    def _gesture_at(self, at: Point, button: Qt.MouseButton) -> gestures.Gesture | None:
        workspace, flat, scene = self._workspace, self.laid_out(), self.scene()
        if not flat or not flat.viewport.rect.contains(*at):
            return None
        plane, common = flat.plane, (workspace, flat, at)
        if not plane.editable or button == Qt.MouseButton.MiddleButton:
            return gestures.Pan(*common)

        def reached(spots: np.ndarray) -> list[int]:
            pixels = flat.place(spots)
            return np.flatnonzero(np.hypot(*(pixels - at).T) < _HANDLE_REACH).tolist()

        self.hold_view()
        if line := scene.own_line:
            free = [1] if plane.problem.settings.no_bias else [0, 1]
            if near := [handle for handle in reached(line.handles) if handle in free]:
                return gestures.MoveOwnHandle(*common, line, near[-1])
        if (target := scene.target) and (near := reached(np.reshape(target.handles, (2, 2)))):
            return gestures.MoveTargetHandle(*common, target, near[-1])
        if workspace.tool == "query" or (scene.query is not None and reached(scene.query)):
            return gestures.MoveQuery(*common)
        if workspace.tool == "spray":
            return gestures.Spray(*common, self._label_for(button))
        if workspace.tool == "erase" and plane.problem.dataset is self._document.dataset:
            return gestures.Erase(*common)
        row = self._row_at(at, 4)
        return gestures.Pan(*common) if row is None else gestures.MovePoint(*common, row)

    def hold_view(self) -> None:
        """Stop fitting the view to the points, before they are edited."""
        flat = self.laid_out()
        if flat and flat.plane.editable and not self._document.view.extent:
            self._document.look(extent=fitted_extent(flat.plane, self.scene().target))

    def _label_for(self, button: Qt.MouseButton) -> int:
        return (
            self._workspace.other_label
            if button == Qt.MouseButton.RightButton
            else self._workspace.label
        )

    def _start_dragging(self, press: _Press) -> None:
        press.dragging = True
        if press.gesture and press.gesture.base is self._document.dataset:
            self._document.begin_stroke()
        if isinstance(press.gesture, gestures.Spray):
            self._spray.start()

    def _keep_spraying(self) -> None:
        if self._press and self._press.gesture and self._cursor:
            self._press.gesture.move(self._cursor)

    def _let_go(self) -> None:
        self._press = None
        self._spray.stop()
        self._document.end_stroke()

    def _finish_press(self, adding: bool = False) -> None:
        press = self._press
        self._let_go()
        if press and not press.dragging and press.button != Qt.MouseButton.MiddleButton:
            self._click(press, adding)

    def _click(self, press: _Press, adding: bool) -> None:
        workspace, gesture = self._workspace, press.gesture
        if gesture is None:
            if self.scene().in_3d:
                self.remark("Drag to turn the view. To place points, leave the 3-D view (D).")
            return
        editable = gesture.flat.plane.editable
        in_burst = time.monotonic() - self._placed_at < _BURST_SECONDS
        placing = (
            editable and not adding and (in_burst or press.button == Qt.MouseButton.RightButton)
        )
        row = None if placing else self._row_at(press.at, 0 if editable and not adding else 5)
        if row is not None:
            workspace.select(*sorted({*workspace.selection.tolist()} ^ {row} if adding else {row}))
        elif not editable:
            workspace.select()
            self.remark(_WHY_NO_PLACING)
        elif gesture.base is self._document.dataset:
            self._placed_at = time.monotonic()
            insertion = gesture.insertion(
                [gesture.data_at(press.at)], self._label_for(press.button)
            )
            self._document.edit("new point", insertion)
