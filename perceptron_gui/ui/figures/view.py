"""Shows a figure in the window: a pyqtgraph view, with an item for each part of the figure."""

from dataclasses import fields, replace

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from perceptron_gui.ui.figures.drawing.chart import ChartAxes
from perceptron_gui.ui.figures.drawing.items import FigureItem, PartItem
from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene

_ZOOM_PER_NOTCH, _WHEEL_NOTCH = 0.85, 120  # Qt counts eighths of a degree
# The fields of a scene that any part may show. The rest are the plot's, or belong to the motion.
_SHOWN_BY_ALL = {"run", "frame", "theme", "results", "standalone", "question", "selection"}


def zoom_factor(event: QWheelEvent) -> float:
    """What a turn of the wheel multiplies a view's range by."""
    return _ZOOM_PER_NOTCH ** (event.angleDelta().y() / _WHEEL_NOTCH)


class GraphicsView(pg.GraphicsView):
    """A subclass gives the `current_scene`, and calls `update` when that may have changed.

    The view takes the mouse itself, because pyqtgraph's scene takes a shaky click for a drag.
    """

    def __init__(self, figure: Figure) -> None:
        super().__init__(background=None)
        self.figure = figure
        self.zoom = 1.0  # of the last painting. The figure's own pixels are before it.
        self._item = FigureItem(self.centralWidget)
        self._charted: object = None  # the run and the unit of the last painting
        self._shown: Scene | None = None
        self._pointer: QPointF | None = None
        self._reading: ChartAxes | None = None  # the chart under the pointer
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

    def draw_over(self, painter: Painter) -> None:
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
        for item in self._item.parts.values():
            if item.part and item.part.moves:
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
        return self._area_of(self._item.parts[name]) if name in self._item.parts else QRect()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self._shown = self.current_scene()
        self._paint_parts(scene, event)
        if self.figure.make_room():
            self._paint_parts(scene, event)
        with QPainter(self.viewport()) as qt_painter:
            painter = Painter(qt_painter, scene.theme)
            if self._reading and self._reading.isVisible() and self._pointer is not None:
                self._reading.draw_value(painter, self._pointer)
            self.draw_over(painter)
        self.painted(scene)

    def drawBackground(self, qt_painter: QPainter, rect: QRectF) -> None:
        if self._shown:
            qt_painter.fillRect(rect, self._shown.theme.paper)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and self._pan_chart(event):
            return True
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
        chart = self._chart_at(event.position())
        event.setAccepted(chart is not None and chart.zoom(event.position(), zoom_factor(event)))
        self._update_chart(chart)

    def reset_chart(self, position: QPointF) -> bool:
        """Show the whole of a chart at this pixel. Returns whether one was zoomed."""
        chart = self._chart_at(position)
        if chart is None or not chart.is_zoomed:
            return False
        chart.is_zoomed = False
        self._update_chart(chart)
        return True

    def _pan_chart(self, event: QMouseEvent) -> bool:
        """A drag pans a zoomed chart, unless the figure has its own use for the left button."""
        position, chart = event.position(), self._reading
        if event.type() == QEvent.Type.MouseButtonPress:
            self._point_at(position)
        if event.type() != QEvent.Type.MouseMove or not event.buttons():
            return False
        if chart is None or not chart.is_zoomed or self._pointer is None:
            return False
        if event.buttons() & Qt.MouseButton.LeftButton and self.figure.click(
            self.place_of(position)
        ):
            return False
        chart.pan(self._pointer, position)
        self._pointer = position
        self._update_chart(chart)
        return True

    def _paint_parts(self, scene: Scene, event: QPaintEvent) -> None:
        zoom = self.zoom = self.zoom_for(scene)
        rect = QRectF(0, 0, self.width() / zoom, self.height() / zoom)
        before = self._areas()
        self._item.setScale(zoom)
        if self._charted != (charted := (scene.run, scene.view.unit)):
            self._charted = charted
            for chart in self.scene().items():
                if isinstance(chart, ChartAxes):
                    chart.is_zoomed = False  # a zoom into another run would show nothing
        self._item.set_parts(self.figure.parts(scene, rect), scene.theme)
        if self._areas() != before and event.rect() != self.viewport().rect():
            self.viewport().update()
        super().paintEvent(event)
        self._item.raise_any_error()

    def _areas(self) -> list[QRect]:
        return [self._area_of(item) for item in self._item.parts.values()]

    def _area_of(self, item: PartItem | ChartAxes) -> QRect:
        return item.mapRectToScene(item.rect()).toAlignedRect()

    def _chart_at(self, position: QPointF) -> ChartAxes | None:
        placed = (child for item in self._item.parts.values() for child in item.placed)
        return next(
            (one for one in placed if isinstance(one, ChartAxes) and one.holds(position)), None
        )

    def _update_chart(self, chart: ChartAxes | None) -> None:
        if chart:
            self.viewport().update(self._area_of(chart))

    def _point_at(self, position: QPointF | None) -> None:
        self._update_chart(self._reading)
        self._pointer, self._reading = (
            position,
            None if position is None else self._chart_at(position),
        )
        self._update_chart(self._reading)


def _changes_all(old: Scene, new: Scene) -> bool:
    """Whether the new scene differs in more than the motion and the view of the plot."""
    if any(getattr(old, name) is not getattr(new, name) for name in _SHOWN_BY_ALL):
        return True
    others = (field.name for field in fields(new.lesson) if field.name != "view")
    return replace(old.view, extent=new.view.extent, turn=new.view.turn) != new.view or any(
        getattr(old.lesson, name) is not getattr(new.lesson, name) for name in others
    )
