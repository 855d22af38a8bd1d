"""The chart of the run: the counts and the loss so far, in the unit stepped by.

Every value is true, at a bounded number of places. A click or a drag seeks.
"""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PySide6.QtCore import QPointF, QRectF

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run, StepUnit
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.chart import (
    LIFE_SIZE,
    Axis,
    Chart,
    Scale,
    Series,
    powers_around,
)
from perceptron_gui.ui.figures.drawing.key import LegendSymbol, draw_title
from perceptron_gui.ui.figures.drawing.painter import CENTRE, Painter, Point
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.figure import Figure, Seek
from perceptron_gui.ui.figures.pins import PinnedRun, has_pins, own_name, pinned_runs, shown_pins
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.outcomes import divergence_note, rule_title
from perceptron_gui.wording.settings import STEP_NAMES

Quantity = Literal["misclassified", "test_misclassified", "working", "loss"]
Curve = tuple[Floats, Floats]  # the places, and the values there

_MOST_PLACES, _MOST_SLOW_PLACES = 300, 60
_SLOW_WORK = 200_000
_COLUMNS = 100
_MOST_SEARCHED = 50_000
_LEAST_STEPS = 5
_WIDE_RANGE = 100  # a loss that spans more gets a logarithmic axis
_GAP = 8
_PIN_PEN = 4.5  # wider than the run's own curve, which may lie on top of it
_LEAST_STACKED = 125  # the height of each chart
_LEAST_IN_A_BAND, _LEAST_SWINGS = 60, 8  # values, and times that they cross their whole range


@dataclass(frozen=True)
class Readings(BackgroundResult[dict[Quantity, Curve]]):
    """Each quantity after so many samples, updates or epochs, found by training again."""

    run: Run
    unit: StepUnit
    places: range

    def compute(self, progress: Progress) -> dict[Quantity, Curve]:
        values: dict[Quantity, list[float]] = {quantity: [] for quantity in quantities(self.run)}
        for done, place in enumerate(self.places):
            progress(done / len(self.places))
            frame = self.run.frame(self.run.position_of(self.unit, place))
            for quantity, known in values.items():
                known.append(_value(frame, quantity))
        places = np.array(self.places, float)
        return {quantity: (places, np.array(known, float)) for quantity, known in values.items()}

    def stands_in_for(self, other: BackgroundResult[Any]) -> bool:
        """Values at other places are still true. Those of another run are not."""
        return isinstance(other, Readings) and (other.run, other.unit) == (self.run, self.unit)


@dataclass(frozen=True)
class PinnedCurves(BackgroundResult[dict[PinnedRun, dict[Quantity, Curve]]]):
    """The count and any loss of each pinned run, from its start to where it was pinned."""

    problem: Problem = field(compare=False)
    runs: tuple[PinnedRun, ...]
    unit: StepUnit

    def compute(self, progress: Progress) -> dict[PinnedRun, dict[Quantity, Curve]]:
        curves = {}
        for pinned in self.runs:
            run, frame = pinned
            readings = _readings_up_to(run, frame, self.unit).compute(progress)
            curves[pinned] = {
                quantity: _curve_up_to(run, frame, self.unit, quantity, readings)
                for quantity in readings
            }
        return curves

    def stands_in_for(self, other: BackgroundResult[Any]) -> bool:
        return isinstance(other, PinnedCurves) and other.unit == self.unit


def quantities(run: Run) -> list[Quantity]:
    found: list[Quantity] = ["misclassified"]
    if run.problem.settings.rule != "classic":
        found.append("working")
    if run.problem.test:
        found.append("test_misclassified")
    if not run.problem.is_perceptron:
        found.append("loss")
    return found


def readings_for(scene: Scene) -> Readings:
    return _readings_up_to(scene.run, scene.frame, scene.view.unit)


def present(scene: Scene) -> float:
    return _place_of(scene.run, scene.frame, scene.view.unit)


def curve_of(scene: Scene, quantity: Quantity) -> Curve:
    readings = scene.results.get(readings_for(scene))
    return _curve_up_to(scene.run, scene.frame, scene.view.unit, quantity, readings)


def _readings_up_to(run: Run, frame: Frame, unit: StepUnit) -> Readings:
    """They reach ahead of the frame, so that one answer serves many steps."""
    if unit == "epoch" and "working" not in quantities(run):
        return Readings(frame.problem, run, unit, range(1))  # the history has all but the start
    most = _MOST_PLACES if frame.problem.epoch_work < _SLOW_WORK else _MOST_SLOW_PLACES
    stride = 1
    while stride * most < _place_of(run, frame, unit):
        stride = 2 * stride + 1  # an even one would see a short cycle as a flat line
    last = min(stride * most, run.length(unit))
    return Readings(frame.problem, run, unit, range(0, last + 1, stride))


def _place_of(run: Run, frame: Frame, unit: StepUnit) -> float:
    """In the unit stepped by. Partway through an epoch, that is a fraction."""
    if unit == "sample":
        return frame.position
    if unit == "update":
        return frame.updates
    if frame.ends_epoch:
        return frame.epoch
    begun, ended = (run.position_of(unit, frame.epoch - back) for back in (1, 0))
    return frame.epoch - 1 + (frame.position - begun) / (ended - begun)


def _curve_up_to(
    run: Run,
    frame: Frame,
    unit: StepUnit,
    quantity: Quantity,
    readings: dict[Quantity, Curve] | None,
) -> Curve:
    """From the start, if that is known yet, to the frame's own value."""
    now = _place_of(run, frame, unit)
    x, y = readings[quantity] if readings else (np.empty(0), np.empty(0))
    if unit == "epoch" and quantity != "working":
        epochs, values = thinned(getattr(run.history, quantity)[: int(now)])
        x, y = np.append(x[:1], epochs), np.append(y[:1], values)
    past = x < now
    return np.append(x[past], now), np.append(y[past], _value(frame, quantity))


def _pinned_curves(scene: Scene) -> PinnedCurves:
    runs = tuple(pin.pinned for pin in shown_pins(scene))
    return PinnedCurves(scene.problem, runs, scene.view.unit)


def _pinned_series(scene: Scene, quantity: Quantity) -> list[Series]:
    """A loss is left out unless it is the same kind of loss as that of the lesson's own run."""
    curves, series = scene.results.get(_pinned_curves(scene)) or {}, []
    for place, pin in enumerate(shown_pins(scene)):
        is_other_loss = (
            quantity == "loss" and pin.pin.settings.learner != scene.problem.settings.learner
        )
        if pin.pinned not in curves or is_other_loss:
            continue
        x, y = curves[pin.pinned][quantity]
        if quantity == "misclassified" and not pin.pinned.run.problem.start.any():
            x, y = x[x > 0], y[x > 0]  # at a start of zeros there is nothing to count
        pen = _PIN_PEN if 1 < len(x) <= _LEAST_IN_A_BAND else None
        colour = faded(pin.colour, 0.6) if pen else pin.colour
        series.append(Series(pin.name, x, y, colour, named_at=1 - 0.2 * place, pen=pen))
    return series


def thinned(values: Rows | Floats) -> Curve:
    """A few hundred of the values, with the peaks and dips among them. Places count from 1."""
    stride = 2 * (len(values) // (2 * _MOST_SEARCHED)) + 1
    searched = values[::stride]
    size, kept = len(searched) // _COLUMNS, np.arange(min(len(values), 3 * _COLUMNS))
    if size > 2:
        starts = range(0, len(searched), size)
        padded = np.pad(searched, (0, -len(searched) % size), "edge").reshape(-1, size)
        extremes = np.array([padded.argmax(axis=1), padded.argmin(axis=1)]) + starts
        kept = np.union1d(extremes * stride, [0, values.argmin(), len(values) - 1])
    return (kept + 1).astype(float), values[kept].astype(float)


def _value(frame: Frame, quantity: Quantity) -> float:
    if quantity == "working":
        return frame.working_misclassified
    return float(getattr(frame, quantity))


class HistoryChart(Figure):
    name = "chart"
    title = "Chart of the run"
    takes_clicks = True

    def __init__(self) -> None:
        self.charts: list[Chart] = []  # the counts, and then any loss
        self._boxes: list[QRectF] = []
        self._corner, self._zoom = QPointF(), 1.0
        self._scene: Scene | None = None
        self._sought: set[int] = set()

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        if has_pins(scene):
            return [readings_for(scene), pinned_runs(scene), _pinned_curves(scene)]
        return [readings_for(scene)] if scene.run.rows else []

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        with painter.enlarged(rect, *LIFE_SIZE) as whole:
            self._corner, self._zoom = rect.topLeft(), rect.width() / whole.width()
            self._draw_charts(painter, scene.settled, whole.adjusted(8, 6, -8, -4))

    def description(self, scene: Scene) -> str:
        return f"{_title(scene, 'Misclassified')}. Click the chart to go to that moment."

    def _draw_charts(self, painter: Painter, scene: Scene, box: QRectF) -> None:
        along_x = self._axis_across(scene)
        self.charts = [_count_chart(scene, along_x)]
        titles, values = [_title(scene, "Misclassified")], [float(scene.frame.misclassified)]
        if "loss" in quantities(scene.run):
            loss = curve_of(scene, "loss")
            self.charts.append(_loss_chart(scene, loss, along_x))
            logarithmic = self.charts[1].along_y.scale is Scale.LOGARITHMIC
            titles.append(_title(scene, "Loss (log scale)" if logarithmic else "Loss"))
            values.append(loss[1][-1])
            # In the window, the advice above the chart says so, with a remedy.
            if scene.standalone and (note := divergence_note(scene.frame, loss[1][0])):
                box.setTop(box.top() + painter.paragraph(box, note, 12, painter.theme.bad) + _GAP)
        self._scene, self._boxes = scene, _shared_out(box, len(self.charts))
        self.least_height, now = 0, present(scene)
        for chart, part, title, value in zip(self.charts, self._boxes, titles, values, strict=True):
            below = QRectF(part)
            draw_title(painter, title, below, max(titles, key=len))
            if scene.question:  # a count or a loss could give the answer away
                chart.series, chart.along_y = [], Axis(0, 1)
                chart.marks = partial(_draw_held_back, chart)
            elif now in chart.series[0].x:
                chart.present = (now, value), painter.theme.text
            chart.draw(painter, below)
            needed = below.top() - part.top() + chart.least_height
            self.least_height = max(self.least_height, box.top() + needed + _GAP)

    def click(self, at: Point) -> Seek | None:
        scene = self._scene
        if scene is None:
            return None
        spot = (QPointF(*at) - self._corner) / self._zoom
        chart = self.charts[-1] if self._boxes[-1].contains(spot) else self.charts[0]
        count = round(min(chart.value_across(spot.x()), chart.along_x.high))
        position = scene.run.position_of(scene.view.unit, count)
        self._sought |= {scene.frame.position, position}
        return Seek(position)

    def _axis_across(self, scene: Scene) -> Axis:
        """To a round number past the present. Under a drag it stays, or it would slide away."""
        last = self._scene
        same_run = last and (last.run, last.view.unit) == (scene.run, scene.view.unit)
        pinned = [one.x.max(initial=0) for one in _pinned_series(scene, "misclassified")]
        reaches_pins = same_run and max(pinned, default=0) <= self.charts[0].along_x.high
        if reaches_pins and scene.frame.position in self._sought:
            return self.charts[0].along_x
        self._sought.clear()
        now = max(present(scene), _LEAST_STEPS, *pinned)
        step = round_step(max(now / 8, _LEAST_STEPS))
        return Axis(0, step * math.ceil(now / step))


def _draw_held_back(chart: Chart, painter: Painter) -> None:
    middle = chart.viewport.rect.center()
    painter.text((middle.x(), middle.y()), "?", 26, painter.theme.muted, CENTRE)


def _title(scene: Scene, quantity: str) -> str:
    unit, stride = scene.view.unit, readings_for(scene).places.step
    title = f"{quantity}, by {STEP_NAMES[unit]}"
    if stride == 1:
        return title
    return f"{title} ({'working: ' if unit == 'epoch' else ''}1 in {stride:,} shown)"


def _count_chart(scene: Scene, along_x: Axis) -> Chart:
    series = _counts(scene)
    # The start sets no scale, since it is often far worse than all that follows.
    later = [one.y[one.x > 0] if present(scene) else one.y for one in series]
    pinned = _pinned_series(scene, "misclassified")
    top = max(values.max(initial=1) for values in [*later, *(one.y for one in pinned)])
    has_count = scene.problem.start.any() if present(scene) else not scene.no_line_yet
    for index, one in enumerate(series):
        shown = (one.x > 0) | (has_count & (one.y <= top))
        series[index] = one._replace(x=one.x[shown], y=one.y[shown])
    best = [_best_count(scene, series[0])] if _is_noisy(series[0]) and not pinned else []
    return Chart([*map(_calmed, series + pinned), *best], along_x, Axis(0, top), "")


def _counts(scene: Scene) -> list[Series]:
    """The reported weights' count comes first. It needs a name only beside another such count."""
    theme, known, others = scene.theme, quantities(scene.run), []
    name = ""
    if "test_misclassified" in known:
        name, test = "training", curve_of(scene, "test_misclassified")
        others.append(Series("test", *test, theme.muted, LegendSymbol.DASHES, named_at=1))
    if pins := shown_pins(scene):  # the comparison is then the one idea
        name = own_name(scene, pins)
    elif "working" in known:
        name, working = rule_title(scene.problem.settings), curve_of(scene, "working")
        others.insert(0, Series("working", *working, faded(theme.muted, 0.5), named_at=1))
    few_epochs = scene.view.unit == "epoch" and present(scene) <= _LEAST_IN_A_BAND
    if few_epochs and not (others or pins) and scene.problem.is_perceptron:
        updates = thinned(scene.run.history.updates[: int(present(scene))])
        others.append(Series("updates", *updates, theme.muted, LegendSymbol.DASHES, named_at=0.7))
    return [Series(name, *curve_of(scene, "misclassified"), theme.text, named_at=0.35), *others]


def _is_noisy(series: Series) -> bool:
    y = series.y
    return len(y) > _LEAST_IN_A_BAND and np.abs(np.diff(y)).sum() > _LEAST_SWINGS * np.ptp(y)


def _calmed(series: Series) -> Series:
    """A long noisy curve becomes a band, from the lowest to the highest value near each place."""
    if not _is_noisy(series):
        return series
    reach = len(series.y) // 30
    near = sliding_window_view(np.pad(series.y, reach, "edge"), 2 * reach + 1)
    return series._replace(y=near.max(1), low=near.min(1), colour=faded(series.colour, 0.2))


def _best_count(scene: Scene, counts: Series) -> Series:
    """A level line at the lowest count, from where the run first reached it."""
    first = int(counts.y.argmin())
    skips = scene.view.unit != "epoch" and np.diff(counts.x).max() > 1
    name = f"{'best shown' if skips else 'best'}: {counts.y[first]:,.0f}"
    level = np.full(2, counts.y[first])
    return Series(name, counts.x[[first, -1]], level, scene.theme.text, named_at=0.5)


def _loss_chart(scene: Scene, loss: Curve, along_x: Axis) -> Chart:
    pinned = _pinned_series(scene, "loss")
    name = own_name(scene, shown_pins(scene)) if pinned else ""
    series = [
        one._replace(x=one.x[one.y < 1e308], y=one.y[one.y < 1e308])
        for one in (Series(name, *loss, scene.theme.text, named_at=0.35 if name else None), *pinned)
    ]
    y = np.concatenate([one.y for one in series])
    along_y = Axis(0, y.max(initial=0) or 1, Scale.FRACTIONAL)
    if len(y) and 0 < y.min() < y.max() / _WIDE_RANGE:
        along_y = powers_around(y)
    return Chart(list(map(_calmed, series)), along_x, along_y, "")


def _shared_out(box: QRectF, count: int) -> list[QRectF]:
    """Side by side in a low box or a large, wide one, and else one above the other."""
    wide = box.height() < count * _LEAST_STACKED or box.width() > max(1.5 * box.height(), 480)
    edges = np.linspace(0, (box.width() if wide else box.height()) + _GAP, count + 1).tolist()
    size = edges[1] - _GAP
    if wide:
        return [QRectF(box.left() + edge, box.top(), size, box.height()) for edge in edges[:-1]]
    return [QRectF(box.left(), box.top() + edge, box.width(), size) for edge in edges[:-1]]
