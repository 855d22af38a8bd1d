"""The counts and the loss so far, in the unit stepped by. A click or a drag seeks."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.course import (
    Curve,
    curve_of,
    present,
    quantities,
    readings_for,
    thinned,
)
from perceptron_gui.ui.figures.drawing.chart import (
    LIFE_SIZE,
    Axis,
    Chart,
    Scale,
    Series,
    powers_around,
)
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.drawing.key import Mark, draw_mark
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.figure import Figure, Seek
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.outcomes import divergence_note, rule_title
from perceptron_gui.wording.settings import STEP_NAMES

_LEAST_STEPS = 5
_WIDE_RANGE = 100  # a loss that spans more gets a logarithmic axis
_GAP = 8
_LEAST_STACKED = 125  # the height of each chart


class HistoryChart(Figure):
    name = "chart"
    title = "Misclassified points so far"
    takes_clicks = True

    def __init__(self) -> None:
        self.charts: list[Chart] = []  # the counts, and then any loss
        self._boxes: list[QRectF] = []
        self._corner, self._zoom = QPointF(), 1.0
        self._scene: Scene | None = None
        self._sought: set[int] = set()

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [readings_for(scene)] if scene.run.rows else []

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        with ink.enlarged(rect, *LIFE_SIZE) as whole:
            self._corner, self._zoom = rect.topLeft(), rect.width() / whole.width()
            self._draw_charts(ink, scene, whole.adjusted(8, 6, -8, -4))

    def _draw_charts(self, ink: Ink, scene: Scene, box: QRectF) -> None:
        across, name = self._axis_across(scene), _name_across(scene)
        self.charts = [_count_chart(scene, across, name)]
        if "loss" in quantities(scene.run):
            loss = curve_of(scene, "loss")
            self.charts.append(_loss_chart(scene, loss, across, name))
            # In the window, the advice above the chart says so, with a remedy.
            if scene.standalone and (note := divergence_note(scene.frame, loss[1][0])):
                box.setTop(box.top() + ink.paragraph(box, note, 12, ink.theme.bad) + _GAP)
        self._scene, self._boxes = scene, _shared_out(box, len(self.charts))
        for chart, part in zip(self.charts, self._boxes, strict=True):
            chart.draw(ink, part)
            first = chart.series[0]
            if len(first.x) and first.x[-1] == present(scene):
                at = chart.to_pixels(first.x[-1], first.y[-1]).tolist()
                draw_mark(ink, at, Mark.DOT, first.colour)
        self.least_height = box.top() + max(chart.least_height for chart in self.charts) + _GAP

    def click(self, at: Point) -> Seek | None:
        scene = self._scene
        if scene is None:
            return None
        spot = (QPointF(*at) - self._corner) / self._zoom
        chart = self.charts[-1] if self._boxes[-1].contains(spot) else self.charts[0]
        count = round(min(chart.value_across(spot.x()), chart.across.high))
        position = scene.run.position_of(scene.view.unit, count)
        self._sought |= {scene.frame.position, position}
        return Seek(position)

    def _axis_across(self, scene: Scene) -> Axis:
        """To a round number past the present. Under a drag it stays, or it would slide away."""
        last = self._scene
        same_run = last and (last.run, last.view.unit) == (scene.run, scene.view.unit)
        if same_run and scene.frame.position in self._sought:
            return self.charts[0].across
        self._sought.clear()
        now = max(present(scene), _LEAST_STEPS)
        step = round_step(max(now / 8, _LEAST_STEPS))
        return Axis(0, step * math.ceil(now / step))


def _name_across(scene: Scene) -> str:
    unit, stride = scene.view.unit, readings_for(scene).places.step
    if stride == 1:
        return f"{STEP_NAMES[unit]}s"
    if unit == "epoch":
        return f"epochs (working: 1 in {stride:,} shown)"
    return f"{STEP_NAMES[unit]}s (1 in {stride:,} shown)"


def _count_chart(scene: Scene, across: Axis, name: str) -> Chart:
    series = _counts(scene)
    # The start sets no scale, since it is often far worse than all that follows.
    later = [one.y[one.x > 0] if present(scene) else one.y for one in series]
    top = max(values.max(initial=1) for values in later)
    has_count = scene.problem.start.any() if present(scene) else not scene.no_line_yet
    for index, one in enumerate(series):
        shown = (one.x > 0) | (has_count & (one.y <= top))
        series[index] = one._replace(x=one.x[shown], y=one.y[shown])
    return Chart(series, across, Axis(0, top), name)


def _counts(scene: Scene) -> list[Series]:
    theme, known = scene.theme, quantities(scene.run)
    reported = curve_of(scene, "misclassified")
    series = [Series("misclassified", *reported, theme.text)]
    if "working" in known:
        series = [
            Series(f"misclassified: {rule_title(scene.problem.settings)}", *reported, theme.text),
            Series(
                "working weights", *curve_of(scene, "working"), faded(theme.muted, 0.7), Mark.DASHES
            ),
        ]
    if "test_misclassified" in known:
        series.append(Series("test points", *curve_of(scene, "test_misclassified"), theme.good))
    if scene.view.unit == "epoch" and scene.problem.is_perceptron:
        updates = thinned(scene.run.history.updates[: int(present(scene))])
        series.append(Series("updates", *updates, theme.accent))
    return series


def _loss_chart(scene: Scene, loss: Curve, across: Axis, name: str) -> Chart:
    finite = loss[1] < 1e308
    x, y = loss[0][finite], loss[1][finite]
    up, title = Axis(0, y.max(initial=0) or 1, Scale.FRACTIONAL), "loss"
    if len(y) and 0 < y.min() < y.max() / _WIDE_RANGE:
        up, title = powers_around(y), "loss, on a logarithmic scale"
    return Chart([Series(title, x, y, scene.theme.accent)], across, up, name)


def _shared_out(box: QRectF, count: int) -> list[QRectF]:
    """Side by side in a low box or a large, wide one, and else one above the other."""
    wide = box.height() < count * _LEAST_STACKED or box.width() > max(1.5 * box.height(), 480)
    edges = np.linspace(0, (box.width() if wide else box.height()) + _GAP, count + 1).tolist()
    size = edges[1] - _GAP
    if wide:
        return [QRectF(box.left() + edge, box.top(), size, box.height()) for edge in edges[:-1]]
    return [QRectF(box.left(), box.top() + edge, box.width(), size) for edge in edges[:-1]]
