"""The counts by epoch. A click or a drag seeks."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.run import Run
from perceptron_gui.ui.figures.charts import Chart, Series, thinned
from perceptron_gui.ui.figures.figure import Figure, Seek
from perceptron_gui.ui.figures.ink import DASHED, Ink, Point
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import Theme, faded

_REPLOT_GROWTH = 1.03  # less than the chart's padding, so that the present always fits


class HistoryChart(Figure):
    name = "chart"
    title = "Misclassified points and updates, by epoch"
    takes_clicks = True

    def __init__(self) -> None:
        self.chart: Chart | None = None
        self._charted: tuple[Run, str | None, Theme, QRectF] | None = None
        self._epochs = 0
        self._start: Frame | None = None

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        chart, theme = self._chart_for(scene, rect), ink.theme
        chart.draw(ink)
        area = chart.viewport.rect
        now = scene.frame.position / (scene.run.rows or 1)
        x, y = chart.viewport.to_pixels(now, min(scene.frame.misclassified, chart.top)).tolist()
        # The rest of the run would give away a verdict that the lecturer has hidden.
        veil = faded(theme.paper, 0.72 if scene.shows("verdict") else 1)
        ink.block(QRectF(x, area.top(), area.right() - x, area.height()), veil)
        ink.block(QRectF(x - 0.5, area.top(), 1, area.height()), theme.muted)
        ink.circle((x, y), 4, None, fill=theme.text)

    def click(self, at: Point) -> Seek | None:
        if self.chart is None or self._start is None:
            return None
        epoch = max(round(self.chart.viewport.to_data(*at)[0]), 0)
        return Seek(epoch * len(self._start.problem.train))

    def _chart_for(self, scene: Scene, rect: QRectF) -> Chart:
        """A run that is still being computed would otherwise be charted anew in every frame."""
        run = scene.run
        wanted = run, run.stopped, scene.theme, rect
        grown = run.epochs > _REPLOT_GROWTH * self._epochs
        if self.chart is None or wanted != self._charted or grown:
            self._charted, self._epochs = wanted, run.epochs
            self.chart = Chart(rect, self._series(scene), "by epoch")
        return self.chart

    def _series(self, scene: Scene) -> list[Series]:
        if self._start is None or self._start.problem is not scene.problem:
            # The scene's own frame has already counted its mistakes, which is slow on many rows.
            self._start = scene.run.frame(0) if scene.frame.position else scene.frame
        start, history, theme = self._start, scene.run.history, scene.theme
        misclassified = np.append(start.misclassified, history.misclassified)
        series = [
            Series("misclassified", *thinned(misclassified, 0), theme.text),
            Series("updates", *thinned(history.updates, 1), theme.accent),
        ]
        if scene.problem.test:
            tested = np.append(start.test_misclassified, history.test_misclassified)
            series.append(Series("test", *thinned(tested, 0), theme.good, DASHED))
        return series
