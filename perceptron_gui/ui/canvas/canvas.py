"""The plot that the user draws on. It turns mouse events into clicks and gestures."""

import math
import time
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent

from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.ui.canvas import gestures
from perceptron_gui.ui.canvas.stage_view import StageView
from perceptron_gui.ui.figures.drawing.painter import Point
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.view import zoom_factor
from perceptron_gui.ui.state.workspace import Workspace

_DRAG_PIXELS = 10  # a shakier click than this is a drag
_BURST_SECONDS = 1.5  # this soon after placing a point, a click places another even on top of one
_SPRAY_MS = 50
_HANDLE_REACH = 14  # pixels from its middle
_POINTING_SLACK, _GRABBING_SLACK = 5, 4  # pixels beyond a point's edge
_DEGREES_PER_PIXEL = 0.4  # of a drag in the 3-D view
_WHY_NO_PLACING = (
    "A click can’t say where a point lies in all the features. Train on a pair to draw."
)


@dataclass
class _Press:
    """A mouse button that is down. It is a click until it moves far enough to be a drag."""

    at: Point
    button: Qt.MouseButton
    gesture: gestures.Gesture | None
    turn: tuple[float, float]
    dragging: bool = False


class Canvas(StageView):
    """Chooses a gesture when a button is pressed, and moves it until the button is released.

    A press that ends without a drag is a click, which places or selects a point.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("canvas")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self._press: _Press | None = None
        self._placed_at = -math.inf
        self._spray = QTimer(self, interval=_SPRAY_MS)
        self._spray.timeout.connect(self._keep_spraying)
        workspace.document.opened.connect(self._let_go)

    def targets(self) -> Rows:
        """The rows that a key acts on: the one under the cursor, or else the selection."""
        if self._cursor and not self._press:
            row = self._row_at(self._cursor, _POINTING_SLACK)
            if row is not None:
                return np.array([row])
        return self._workspace.selection

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Begin a press. Double clicks arrive here too, and count as clicks."""
        if self.showing_keys:
            self.show_keys([])
            return
        if self._press:
            self._finish_press()
        at = self._cursor = self.place_of(event.position())
        if self._click_figure(event, dragged=False):
            return
        gesture = self._gesture_at(at, event.button())
        self._press = _Press(at, event.button(), gesture, self._document.view.turn)
        self._hover = None
        if gesture and not isinstance(gesture, gestures.Pan | gestures.MovePoint):
            self._start_dragging(self._press)
            gesture.move(at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._cursor = self.place_of(event.position())
        press = self._press
        if press is None:
            super().mouseMoveEvent(event)
            self._click_figure(event, dragged=True)
            self._hover_at(at)
            return
        if not press.dragging:
            if math.dist(at, press.at) * self.zoom <= _DRAG_PIXELS:
                return
            self._start_dragging(press)
        if self.current_scene().in_3d:
            self._turn(press, at)
        elif press.gesture and not isinstance(press.gesture, gestures.Spray):
            press.gesture.move(at)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press and self._press.button == event.button():
            self._finish_press(bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._cursor = self._hover = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Fingers, whose scrolling has phases, pan unless Ctrl or ⌘ is held."""
        flat = self.projection()
        if not flat or not flat.rect.contains(*self.place_of(event.position())):
            super().wheelEvent(event)
            return
        by_fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if by_fingers and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._pan(QPointF(event.pixelDelta()))
        else:
            self._zoom(event.position(), zoom_factor(event))

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self._zoom(event.position(), 1 / max(1 + event.value(), 0.1))
            return True
        return super().event(event)

    def _hover_at(self, at: Point) -> None:
        row = self._row_at(at, _POINTING_SLACK)
        if row != self._hover or self._workspace.tool in ("spray", "erase"):  # these have a brush
            self._hover = row
            self.update()

    def _turn(self, press: _Press, at: Point) -> None:
        yaw = press.turn[0] - (at[0] - press.at[0]) * _DEGREES_PER_PIXEL
        pitch = press.turn[1] + (at[1] - press.at[1]) * _DEGREES_PER_PIXEL
        self._document.change_view(turn=(yaw % 360, min(max(pitch, -89.0), 89.0)))

    def _zoom(self, position: QPointF, factor: float) -> None:
        if (flat := self.projection()) and not self._press:
            extent = flat.axes.zoomed(self._latest_viewport(flat), self.place_of(position), factor)
            self._document.change_view(extent=extent)

    def _pan(self, shift: QPointF) -> None:
        if not shift.isNull() and (flat := self.projection()) and not self._press:
            extent = flat.axes.panned(self._latest_viewport(flat), *self.place_of(shift))
            self._document.change_view(extent=extent)

    def _latest_viewport(self, flat: Projection2D) -> Viewport:
        """Wheel events can outrun the painting."""
        extent = self._document.view.extent or flat.viewport.extent
        return flat.axes.show_range(extent, flat.rect, flat.viewport.one_scale)

    def _row_at(self, at: Point, slack: float) -> int | None:
        flat = self.projection()
        if not flat or flat.plane.problem.dataset is not self._document.dataset:
            return None
        rows = flat.near(at, flat.radius + slack)
        return int(rows[0]) if len(rows) and flat.viewport.rect.contains(*at) else None

    def _gesture_at(self, at: Point, button: Qt.MouseButton) -> gestures.Gesture | None:
        """What a drag from here would do. It is None outside the 2-D plot."""
        workspace, flat, scene = self._workspace, self.projection(), self.current_scene()
        if not flat or not flat.viewport.rect.contains(*at):
            return None
        plane, common = flat.plane, (workspace, flat, at)
        if not plane.editable or button == Qt.MouseButton.MiddleButton:
            return gestures.Pan(*common)

        def reached(spots: np.ndarray) -> list[int]:
            pixels = flat.place(spots)
            return np.flatnonzero(np.hypot(*(pixels - at).T) < _HANDLE_REACH).tolist()

        self.stop_fitting_view()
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
        row = self._row_at(at, _GRABBING_SLACK)
        return gestures.Pan(*common) if row is None else gestures.MovePoint(*common, row)

    def _label_for(self, button: Qt.MouseButton) -> int:
        if button == Qt.MouseButton.RightButton:
            return self._workspace.other_label
        return self._workspace.label

    def _start_dragging(self, press: _Press) -> None:
        press.dragging = True
        if press.gesture and press.gesture.base is self._document.dataset:
            self._document.begin_drag()
        if isinstance(press.gesture, gestures.Spray):
            self._spray.start()

    def _keep_spraying(self) -> None:
        if self._press and self._press.gesture and self._cursor:
            self._press.gesture.move(self._cursor)

    def _let_go(self) -> None:
        self._press = None
        self._spray.stop()
        self._document.end_drag()

    def _finish_press(self, adding: bool = False) -> None:
        press = self._press
        self._let_go()
        if press and not press.dragging and press.button != Qt.MouseButton.MiddleButton:
            self._click(press, adding)

    def _click(self, press: _Press, adding: bool) -> None:
        """Place a point, or select the one under the cursor. `adding` extends the selection."""
        workspace, gesture = self._workspace, press.gesture
        if gesture is None:
            if self.current_scene().in_3d:
                self.show_message("Drag to turn the view. To place points, leave the 3-D view (D).")
            return
        editable = gesture.flat.plane.editable
        may_place = editable and not adding
        in_burst = time.monotonic() - self._placed_at < _BURST_SECONDS
        if may_place and (in_burst or press.button == Qt.MouseButton.RightButton):
            row = None  # the click places a point even on top of another
        else:
            row = self._row_at(press.at, 0 if may_place else _POINTING_SLACK)
        if row is not None and adding:
            workspace.select_rows(np.setxor1d(workspace.selection, [row]))
        elif row is not None:
            workspace.select(row)
        elif not editable:
            workspace.select()
            self.show_message(_WHY_NO_PLACING)
        elif gesture.base is self._document.dataset:
            self._placed_at = time.monotonic()
            place, label = gesture.data_at(press.at), self._label_for(press.button)
            self._document.edit("new point", gesture.insertion([place], label))
