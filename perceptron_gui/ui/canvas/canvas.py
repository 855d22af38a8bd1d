"""The plot that the user draws on. It turns the mouse and keys into clicks and gestures."""

import math
import time
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent

from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.ui.canvas import gestures
from perceptron_gui.ui.canvas.key_cursor import KeyCursor
from perceptron_gui.ui.canvas.pointer import Pointer
from perceptron_gui.ui.canvas.stage_view import StageView
from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.figures.plot.explanation import about_row
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.projection_3d import turn_after_drag
from perceptron_gui.ui.figures.view import zoom_factor
from perceptron_gui.ui.state.workspace import Workspace

_DRAG_PIXELS = 10  # a shakier click than this is a drag
_BURST_SECONDS = 1.5  # this soon after placing a point, a click places another even on top of one
_SPRAY_MS = 50
_HANDLE_REACH = 14  # pixels from its middle
_POINTING_SLACK, _GRABBING_SLACK = 5, 4  # pixels beyond a point's edge
_ARROWS: dict[int, Point] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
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

    A press that ends without a drag is a click, which places or selects a point. Keys do the same
    at a cursor of their own: Shift and an arrow move it, Enter clicks, and Ctrl and an arrow drag.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("canvas")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.pointer = Pointer(workspace, self)
        self.setMouseTracking(True)
        self._press: _Press | None = None
        self._placed_at = -math.inf
        self._spray = QTimer(self, interval=_SPRAY_MS)
        self._spray.timeout.connect(self._keep_spraying)
        self.key_cursor = KeyCursor()
        self._key_drag: gestures.Gesture | None = None
        workspace.document.opened.connect(self._let_go)
        workspace.document.opened.connect(self._hide_key_cursor)

    def targets(self) -> Rows:
        """The rows that a key acts on: the one under the cursor, or else the selection."""
        if self._cursor and not self._press:
            row = self._row_at(self._cursor, _POINTING_SLACK)
            if row is not None:
                return np.array([row])
        return self._workspace.selection

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Begin a press. Double clicks arrive here too, and count as clicks."""
        if self._press:
            self._finish_press()
        self._hide_key_cursor()
        at = self._cursor = self.place_of(event.position())
        if self._click_figure(event, dragged=False):
            return
        self._begin_press(at, event.button())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._cursor = self.place_of(event.position())
        self.pointer.moved()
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
            self._document.change_view(turn=turn_after_drag(press.turn, press.at, at))
        elif press.gesture and not isinstance(press.gesture, gestures.Spray):
            press.gesture.move(at)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press and self._press.button == event.button():
            self._finish_press(bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._cursor = None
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
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self._hide_key_cursor()  # the window's own Esc follows
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        direction = _ARROWS.get(event.key()) if shift or control else None
        enters = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (direction or enters) or not (flat := self._projection_for_keys()):
            event.ignore()
        elif direction and control:
            self._drag_by_key(flat, direction)
        elif direction:
            self._end_key_drag()
            self._step_key_cursor(flat, direction)
            self._select_at_key_cursor()
        else:
            self._click_by_key(flat, shift)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Control:
            self._end_key_drag()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._hide_key_cursor()

    def draw_over(self, painter: Painter) -> None:
        if self.plot.flat:
            self.key_cursor.draw(painter, self.plot.flat.viewport, self.zoom)
        super().draw_over(painter)

    def select_next(self, direction: int) -> None:
        """Select the next point (1) or the one before (−1), and put the keys' cursor on it."""
        count, selection = len(self._document.dataset), self._workspace.selection
        if not count or not (flat := self._projection_for_keys()):
            return
        self.setFocus()
        self._end_key_drag()
        row = (int(selection[0]) + direction if len(selection) else min(direction, 0)) % count
        self._put_key_cursor_on(flat, row)
        self._select_by_key(row)

    def _projection_for_keys(self) -> Projection2D | None:
        """The flat view, if keys can work on it now. They then take over from the mouse."""
        flat = None if self._press else self.projection()
        if not flat or flat.plane.problem.dataset is not self._document.dataset:
            return None
        self._cursor = None
        self._workspace.point_at(None)
        return flat

    def _put_key_cursor_on(self, flat: Projection2D, row: int) -> None:
        """The view slides to a point that is out of sight."""
        points = flat.plane.problem.points[[row]]
        x, y = flat.plane.place(points)
        self.key_cursor.place = float(x[0]), float(y[0])
        if not flat.rect.contains(spot := QPointF(*flat.place(points)[0])):
            self._pan((flat.rect.center() - spot) * self.zoom)

    def _step_key_cursor(self, flat: Projection2D, direction: Point) -> Point:
        self.update_all()
        return self.key_cursor.move(flat.viewport, direction, "snap" in self._document.view.shown)

    def _select_at_key_cursor(self) -> None:
        if flat := self.projection():
            self._select_by_key(self._row_at(self.key_cursor.pixel(flat.viewport), 0))

    def _select_by_key(self, row: int | None) -> None:
        if row is None:
            self._workspace.select()
            self._announcer.say(self.key_cursor.text)
        else:
            self._workspace.select(row)
            player = self._workspace.player  # a point's score would answer an open question
            self._announcer.say(
                f"Point {row + 1:,}" if player.question else about_row(player.frame, row)
            )

    def _click_by_key(self, flat: Projection2D, other_class: bool) -> None:
        """The first Enter only shows the cursor, so that no point lands where nobody looked."""
        self._end_key_drag()
        if self.key_cursor.place is not None:
            button = Qt.MouseButton.RightButton if other_class else Qt.MouseButton.LeftButton
            self._placed_at = -math.inf
            self._begin_press(self.key_cursor.pixel(flat.viewport), button)
            self._finish_press()
        self._select_at_key_cursor()

    def _drag_by_key(self, flat: Projection2D, direction: Point) -> None:
        """Move the selected point, or a handle at the cursor. It is one drag while Ctrl is held."""
        if not (self._key_drag and self._document.in_drag):
            self._key_drag = self._gesture_for_keys(flat)
            if not self._key_drag:
                self._workspace.message.emit("First select one point, on a plot that takes clicks.")
                return
            self._document.begin_drag()
        self._key_drag.move(self._step_key_cursor(self._key_drag.flat, direction))
        self._announcer.say(self.key_cursor.text)

    def _gesture_for_keys(self, flat: Projection2D) -> gestures.Gesture | None:
        selection = self._workspace.selection
        if len(selection) == 1 and flat.plane.editable:
            row = int(selection[0])
            self.stop_fitting_view()
            self._put_key_cursor_on(flat, row)
            self.repaint()  # the view may have slid
            flat = self.plot.flat or flat
            at = self.key_cursor.pixel(flat.viewport)
            return gestures.MovePoint(self._workspace, flat, at, row)
        gesture = self._gesture_at(self.key_cursor.pixel(flat.viewport), Qt.MouseButton.LeftButton)
        return None if isinstance(gesture, gestures.Pan) else gesture

    def _end_key_drag(self) -> None:
        if self._key_drag:
            self._key_drag = None
            self._document.end_drag()

    def _hide_key_cursor(self) -> None:
        self._end_key_drag()
        if self.key_cursor.place is not None:
            self.key_cursor.place = None
            self.update_all()

    def _hover_at(self, at: Point) -> None:
        row = self._row_at(at, _POINTING_SLACK)
        self._workspace.point_at(self.stage.row_at(at) if row is None else row)
        on_line = self._hidden_line_at(at)
        self.pointer.set_shape(
            Qt.CursorShape.OpenHandCursor if on_line else Qt.CursorShape.CrossCursor
        )
        if self._workspace.tool in ("spray", "erase"):  # these have a brush
            self.update()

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
        if (row := self._row_at(at, _GRABBING_SLACK)) is not None:
            return gestures.MovePoint(*common, row)
        if button == Qt.MouseButton.LeftButton and (hidden := self._hidden_line_at(at)):
            return gestures.MoveHiddenLine(*common, hidden, self._arrow_feet)
        return gestures.Pan(*common)

    def _label_for(self, button: Qt.MouseButton) -> int:
        if button == Qt.MouseButton.RightButton:
            return self._workspace.other_label
        return self._workspace.label

    def _begin_press(self, at: Point, button: Qt.MouseButton) -> None:
        self._workspace.point_at(None)
        gesture = self._gesture_at(at, button)
        self._press = _Press(at, button, gesture, self._document.view.turn)
        if gesture and not gesture.may_be_click:
            self._start_dragging(self._press)
            gesture.move(at)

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
        if isinstance(gesture, gestures.MoveHiddenLine) and gesture.by_arrow:
            gesture.flip()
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
