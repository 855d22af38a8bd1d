"""The course of a run up to the present: true values, at a bounded number of places."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run, StepUnit
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.scene import Scene

Quantity = Literal["misclassified", "test_misclassified", "working", "loss"]
Curve = tuple[Floats, Floats]  # the places, and the values there

_MOST_PLACES, _MOST_SLOW_PLACES = 300, 60
_SLOW_WORK = 200_000
_COLUMNS = 100
_MOST_SEARCHED = 50_000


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
    """They reach ahead of the present, so that one answer serves many steps."""
    run, unit = scene.run, scene.view.unit
    if unit == "epoch" and "working" not in quantities(run):
        return Readings(scene.problem, run, unit, range(1))  # the history has all but the start
    most = _MOST_PLACES if scene.problem.epoch_work < _SLOW_WORK else _MOST_SLOW_PLACES
    stride = 1
    while stride * most < present(scene):
        stride = 2 * stride + 1  # an even one would see a short cycle as a flat line
    last = min(stride * most, run.length(unit))
    return Readings(scene.problem, run, unit, range(0, last + 1, stride))


def present(scene: Scene) -> float:
    """In the unit stepped by. Partway through an epoch, that is a fraction."""
    frame, unit = scene.frame, scene.view.unit
    if unit == "sample":
        return frame.position
    if unit == "update":
        return frame.updates
    if frame.ends_epoch:
        return frame.epoch
    begun, ended = (scene.run.position_of(unit, frame.epoch - back) for back in (1, 0))
    return frame.epoch - 1 + (frame.position - begun) / (ended - begun)


def curve_of(scene: Scene, quantity: Quantity) -> Curve:
    """From the start, if that is known yet, to the frame's own value."""
    now, readings = present(scene), scene.results.get(readings_for(scene))
    x, y = readings[quantity] if readings else (np.empty(0), np.empty(0))
    if scene.view.unit == "epoch" and quantity != "working":
        epochs, values = thinned(getattr(scene.run.history, quantity)[: int(now)])
        x, y = np.append(x[:1], epochs), np.append(y[:1], values)
    past = x < now
    return np.append(x[past], now), np.append(y[past], _value(scene.frame, quantity))


def thinned(values: Rows | Floats) -> Curve:
    """A few hundred of the values, with the peaks and dips among them. Places count from 1."""
    stride = 2 * (len(values) // (2 * _MOST_SEARCHED)) + 1
    searched = values[::stride]
    size, kept = len(searched) // _COLUMNS, np.arange(min(len(values), 3 * _COLUMNS))
    if size > 2:
        starts = range(0, len(searched), size)
        padded = np.pad(searched, (0, -len(searched) % size), "edge").reshape(-1, size)
        extremes = np.array([padded.argmax(axis=1), padded.argmin(axis=1)]) + starts
        kept = np.union1d(extremes * stride, [0, len(values) - 1])
    return (kept + 1).astype(float), values[kept].astype(float)


def _value(frame: Frame, quantity: Quantity) -> float:
    if quantity == "working":
        return frame.working_misclassified
    return float(getattr(frame, quantity))
