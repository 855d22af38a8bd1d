"""Shows a figure in the window: a pyqtgraph view, with an item for each part of the figure."""

from dataclasses import fields, replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsScene, QGraphicsView

from perceptron_gui.ui.figures.drawing.chart import ChartInk, ShownCharts
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.figure import Figure, Part
from perceptron_gui.ui.figures.scene import Scene

_ZOOM_PER_NOTCH, _WHEEL_NOTCH = 0.85, 120  # Qt counts eighths of a degree
# The fields of a scene that any part may show. The rest are the plot's, or belong to the motion.
_SHOWN_BY_ALL = {"run", "frame", "theme", "results", "standalone", "question", "selection"}


def zoom_factor(event: QWheelEvent) -> float:
    """What a turn of the wheel multiplies a view's range by."""
    return _ZOOM_PER_NOTCH ** (event.angleDelta().y() / _WHEEL_NOTCH)


class PartItem(pg.GraphicsObject):
    """Paints one part of a figure, in the figure's own pixels."""

    def __init__(self, part: Part, scene: Scene, parent: QGraphicsItem) -> None:
        super().__init__(parent)
        self.part, self._shown = part, scene
        self.charts = ShownCharts()
        self.error: Exception | None = None

    def follow(self, part: Part, scene: Scene) -> None:
        if part.rect != self.part.rect:
            self.prepareGeometryChange()
        if (scene.run, scene.view.unit) != (self._shown.run, self._shown.view.unit):
            self.charts = ShownCharts()  # a zoom into another run would show nothing
        self.part, self._shown = part, scene

    def boundingRect(self) -> QRectF:
        return self.part.rect

    def paint(self, painter: QPainter, *_: object) -> None:
        try:
            painter.setClipRect(self.part.rect)
            with np.errstate(all="ignore"):
                self.part.draw(ChartInk(painter, self._shown.theme, self.charts))
        except Exception as error:  # Qt would crash on it, so the view raises it afterwards
            self.error = error


class GraphicsView(pg.GraphicsView):
    """A subclass gives the `current_scene`, and calls `update` when that may have changed.

    The view takes the mouse itself, because pyqtgraph's scene takes a shaky click for a drag.
    """

    def __init__(self, figure: Figure) -> None:
        super().__init__(background=None)
        self.figure = figure
        self.zoom = 1.0  # of the last painting. The figure's own pixels are before it.
        self._items: dict[str, PartItem] = {}
        self._shown: Scene | None = None
        self._pointer: QPointF | None = None
        self._reading: PartItem | None = None  # whose chart is under the pointer
        self.setAccessibleName(figure.title)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontAdjustForAntialiasing)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        for widget in (self, self.viewport()):
            widget.setAcceptDrops(False)  # the window takes them

    def sizeHint(self) -> QSize:
        return self.minimumSize()  # the figure fits the room, and asks for none

    def current_scene(self) -> Scene:
        raise NotImplementedError

    def zoom_for(self, scene: Scene) -> float:
        return 1.0

    def draw_over(self, ink: Ink) -> None:
        """Draw what lies over the figure in the window alone, in the widget's pixels."""

    def painted(self, scene: Scene) -> None:
        """Called after each painting."""

    def update(self) -> None:
        """Paint again those parts that have changed."""
        if not self.isVisible():
            return
        if self._shown is None or _changes_all(self._shown, self.current_scene()):
            self.update_all()
            return
        for item in self._items.values():
            if item.part.moves:
                self.viewport().update(self._area_of(item))

    def update_all(self) -> None:
        self._shown = None
        self.viewport().update()

    def repaint(self) -> None:
        self.viewport().repaint()

    def place_of(self, position: QPointF) -> Point:
        """Where a pixel of the widget is in the figure."""
        return position.x() / self.zoom, position.y() / self.zoom

    def area_of(self, name: str) -> QRect:
        """The widget's pixels that the part of this name took in the last painting."""
        return self._area_of(self._items[name]) if name in self._items else QRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self._shown = self.current_scene()
        self._paint_parts(scene, event)
        if self.figure.make_room():
            self._paint_parts(scene, event)
        with QPainter(self.viewport()) as painter:
            ink = Ink(painter, scene.theme)
            if self._reading and self._pointer is not None:
                self._reading.charts.draw_value(ink, self._pointer)
            self.draw_over(ink)
        self.painted(scene)

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        if self._shown:
            painter.fillRect(rect, self._shown.theme.paper)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent | QWheelEvent):
            return QFrame.event(self, event)  # a scroll area would leave these to its viewport
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pass

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pass

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(None if event.buttons() else event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.reset_chart(event.position()):
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zooms a chart. Anywhere else, the wheel is left to scroll the dock."""
        item = self._item_with_chart(event.position())
        zoomed = item is not None and item.charts.zoom(event.position(), zoom_factor(event))
        event.setAccepted(zoomed)
        if item and zoomed:
            self.viewport().update(self._area_of(item))

    def reset_chart(self, position: QPointF) -> bool:
        """Show the whole of a chart at this pixel. Returns whether one was zoomed."""
        item = self._item_with_chart(position)
        if item is None or not item.charts.reset(position):
            return False
        self.viewport().update(self._area_of(item))
        return True

    def _paint_parts(self, scene: Scene, event: QPaintEvent) -> None:
        zoom = self.zoom = self.zoom_for(scene)
        rect = QRectF(0, 0, self.width() / zoom, self.height() / zoom)
        before = self._areas()
        self.centralWidget.setScale(zoom)
        self._arrange(self.figure.parts(scene, rect), scene)
        if self._areas() != before and event.rect() != self.viewport().rect():
            self.viewport().update()
        super().paintEvent(event)
        for item in self._items.values():
            error, item.error = item.error, None
            if error:
                raise error

    def _arrange(self, parts: list[Part], scene: Scene) -> None:
        for name in self._items.keys() - {part.name for part in parts}:
            self.scene().removeItem(self._items.pop(name))
            self._reading = None
        for order, part in enumerate(parts):
            if part.name not in self._items:
                self._items[part.name] = PartItem(part, scene, self.centralWidget)
            self._items[part.name].follow(part, scene)
            self._items[part.name].setZValue(order)

    def _areas(self) -> list[QRect]:
        return [self._area_of(item) for item in self._items.values()]

    def _area_of(self, item: PartItem) -> QRect:
        return item.sceneBoundingRect().toAlignedRect()

    def _item_with_chart(self, position: QPointF) -> PartItem | None:
        return next((item for item in self._items.values() if item.charts.holds(position)), None)

    def _point_at(self, position: QPointF | None) -> None:
        reading = None if position is None else self._item_with_chart(position)
        for item in (self._reading, reading):
            if item:
                self.viewport().update(self._area_of(item))
        self._pointer, self._reading = position, reading


def _changes_all(old: Scene, new: Scene) -> bool:
    """Whether the new scene differs in more than the motion and the view of the plot."""
    if any(getattr(old, name) is not getattr(new, name) for name in _SHOWN_BY_ALL):
        return True
    others = (field.name for field in fields(new.lesson) if field.name != "view")
    return replace(old.view, extent=new.view.extent, turn=new.view.turn) != new.view or any(
        getattr(old.lesson, name) is not getattr(new.lesson, name) for name in others
    )
