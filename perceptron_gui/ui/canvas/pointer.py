"""The mouse pointer over the plot. In a presentation it is large enough for a hall."""

from functools import lru_cache

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QCursor, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import Theme

_REST_MS = 3000
_SHARE_OF_HEIGHT = 0.09
_MOST_PIXELS = 256  # of the screen's own. Systems may refuse a larger cursor.


class Pointer(QObject):
    """It is the system's own cursor, so moving it paints nothing, and clicks pass through it."""

    def __init__(self, workspace: Workspace, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._workspace, self._canvas = workspace, canvas
        self._shape = Qt.CursorShape.CrossCursor
        self._shown: object = None
        self._moving = QTimer(self, singleShot=True, interval=_REST_MS)
        self._moving.timeout.connect(self._rest)
        workspace.changed.connect(self._show)
        self._show()

    def set_shape(self, shape: Qt.CursorShape) -> None:
        """Choose the shape that it has outside a presentation."""
        self._shape = shape
        self._show()

    def moved(self) -> None:
        if self._workspace.presenting:
            self._moving.start()
            self._show()

    def _rest(self) -> None:
        """A point's card goes with the ring, or it would hide points for the rest of the slide."""
        if self._workspace.presenting:
            self._workspace.point_at(None)
        self._show()

    def _show(self) -> None:
        cursor: QCursor | Qt.CursorShape = self._shape
        if self._workspace.presenting and self._moving.isActive():
            density = self._canvas.devicePixelRatioF()
            side = min(_SHARE_OF_HEIGHT * self._canvas.height(), _MOST_PIXELS / density)
            cursor = _ring(self._workspace.theme, 2 * round(side / 2), density)
        elif self._workspace.presenting:
            cursor = Qt.CursorShape.BlankCursor
        if cursor is not self._shown:
            self._shown = cursor
            self._canvas.setCursor(cursor)


@lru_cache(maxsize=1)
def _ring(theme: Theme, side: int, density: float) -> QCursor:
    """A ring, with a dot where a click lands. Their rims set them off from any tint or marker."""
    pixmap = QPixmap(round(side * density), round(side * density))
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as qt_painter:
        qt_painter.scale(side / 100, side / 100)
        painter = Painter(qt_painter, theme)
        painter.circle((50, 50), 40, theme.paper, 18)
        painter.circle((50, 50), 40, theme.accent, 11)
        painter.circle((50, 50), 7, theme.paper, 3, theme.accent)
    return QCursor(pixmap, side // 2, side // 2)
