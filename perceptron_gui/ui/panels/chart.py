"""Both counts by epoch. A click or a drag seeks."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsEllipseItem, QGraphicsItem, QGraphicsRectItem

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.ui.figures.ink import DASHED, RIGHT, SOLID, Ink
from perceptron_gui.ui.panels.graphs import Graph
from perceptron_gui.ui.panels.panel import Drawing, Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import faded
from perceptron_gui.ui.widgets import column

_COLUMNS = 150
_REPLOT_MS = 100
_MOST_BOLD = 80  # wide antialiased curves are slow beyond a few points


def thinned(values: Rows, first_epoch: int) -> tuple[Floats, Floats]:
    """At most about two points for each column of pixels, with every peak and dip kept."""
    size = len(values) // _COLUMNS
    if size < 2:
        return np.arange(len(values), dtype=float) + first_epoch, values.astype(float)
    starts = np.arange(0, len(values), size)
    extremes = np.column_stack([f.reduceat(values, starts) for f in (np.maximum, np.minimum)])
    epochs = np.append(np.repeat(starts, 2), len(values) - 1) + float(first_epoch)
    return epochs, np.append(extremes, values[-1]).astype(float)


class HistoryChart(Panel):
    def __init__(self, space: Workspace) -> None:
        super().__init__(
            space,
            space.player.moved,
            space.player.run_grew,
            space.changed,
            space.document.view_changed,
        )
        self.graph = Graph("Misclassified points and updates, by epoch")
        self.graph.setCursor(Qt.CursorShape.PointingHandCursor)
        self.graph.viewport().installEventFilter(self)
        self.curves = [pg.PlotCurveItem(antialias=True) for _ in range(3)]
        for curve in self.curves:
            curve.setSegmentedLineMode("on")  # one long antialiased path is far slower
            curve.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._future, self._now = QGraphicsRectItem(), pg.InfiniteLine()
        self._future.setPen(Qt.PenStyle.NoPen)
        self._dot = QGraphicsEllipseItem(-4, -4, 8, 8)
        self._dot.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self._dot.setPen(Qt.PenStyle.NoPen)
        self.graph.setAntialiasing(True)
        for item in (*self.curves[::-1], self._future, self._now, self._dot):
            self.graph.addItem(item)
        self.graph.getAxis("left").setWidth(46)
        self._legend = Drawing(space, "Legend of the chart", self._draw_legend)
        self._legend.setMinimumSize(0, 0)
        self._legend.setFixedHeight(24)
        self._plotted: Any = None
        self._top = 1.0
        self._later = QTimer(self, singleShot=True, interval=_REPLOT_MS)
        self._later.timeout.connect(self._plot)
        self._later.timeout.connect(self.refresh)
        layout = column(self._legend, self.graph)
        layout.setSpacing(0)
        self.setLayout(layout)

    def refresh(self) -> None:
        run, theme = self.player.run, self.space.theme
        if self._plotted != (run, run.epochs, theme):
            if run.stopped or not self._plotted:
                self._plot()
            elif not self._later.isActive():  # a growing run would be plotted in every frame
                self._later.start()
        now = self.player.frame.position / (run.rows or 1)
        # The rest of the run would give away a verdict that the lecturer has hidden.
        self._future.setBrush(
            faded(theme.paper, 0.72 if "verdict" in self.document.view.shown else 1)
        )
        self._now.setValue(now)
        self._dot.setPos(now, min(self.player.frame.misclassified, self._top))
        self._future.setRect(QRectF(now, -self._top, 2.0 * run.epochs + 1, 3 * self._top))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.buttons() & Qt.MouseButton.LeftButton:
            spot = self.graph.mapToScene(event.position().toPoint())
            self.player.pause()
            self.player.seek("epoch", round(self.graph.getViewBox().mapSceneToView(spot).x()))
        return isinstance(event, QMouseEvent)

    def _series(self) -> list[tuple[str, str, Qt.PenStyle]]:
        theme = self.space.theme
        test = [("test", theme.good, DASHED)] * bool(self.player.run.problem.test)
        return [("misclassified", theme.text, SOLID), ("updates", theme.accent, SOLID), *test]

    def _plot(self) -> None:
        run, start, theme = self.player.run, self.player.start_counts, self.space.theme
        self._later.stop()
        if not self._plotted or self._plotted[2] is not theme:
            self.graph.dress(theme)
            self._dot.setBrush(faded(theme.text, 1))
            self._now.setPen(pg.mkPen(theme.muted))
        self._plotted = run, run.epochs, theme
        history = run.history
        points = [
            thinned(np.append(start[0], history.misclassified), 0),
            thinned(history.updates, 1),
            thinned(np.append(start[1], history.test_misclassified), 0),
        ]
        self.curves[2].setVisible(bool(run.problem.test))
        for curve, (x, y), (_, colour, style) in zip(
            self.curves, points, self._series(), strict=False
        ):
            bold = len(x) <= _MOST_BOLD
            pen = pg.mkPen(colour, width=2 if bold else 1, style=style if bold else SOLID)
            curve.setData(
                *((np.append(x - 0.1, x), np.append(y, y)) if len(x) == 1 else (x, y)), pen=pen
            )
        self._top = max(1.0, *(y.max(initial=0) for _, y in points))
        self.graph.setRange(xRange=(0, max(run.epochs, 1)), yRange=(0, self._top), padding=0.04)
        self._legend.update()

    def _draw_legend(self, ink: Ink, width: int, height: int) -> None:
        x, series = 8.0, self._series()
        for name, colour, style in series:
            ink.lines([[(x, 14), (x + 16, 14)]], colour, 2, style)
            x += ink.text((x + 20, 14), name, 12, colour) + 30
        if x + ink.width("by epoch", 12) < width:
            ink.text((width - 8, 14), "by epoch", 12, ink.theme.muted, RIGHT)
