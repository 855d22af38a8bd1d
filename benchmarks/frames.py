"""A whole frame of the window: step, count and paint."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_gui.files.lessons.lesson import Lesson, Pin, View
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.generators import generate_many
from perceptron_gui.learning.settings import Settings

from . import measure
from .measure import Row, noisy, within
from .stage import Stage

HEADING = measure.HEADING
_FRAMES = 60
_TWO_FIGURES = frozenset({"verdict", "neuron", "weights"})


def rows() -> Iterator[Row]:
    stage = Stage()

    def frame(name: str, dataset: Dataset, view: View, limit: float, **settings: Any) -> Row:
        stage.show(dataset, view, epochs=_FRAMES, all_epochs=True, **settings)
        return within(name, float(np.quantile(stage.frames(_FRAMES), 0.95)), limit)

    million, with_figures = noisy(10**6), View(shown=_TWO_FIGURES)
    for dataset in (noisy(10), noisy(10**4), million):
        yield frame(f"The first view, {len(dataset):,} points", dataset, View(), 0.016)
    for count in (200, 10**4):
        yield frame(f"Two more figures, {count:,} points", noisy(count), with_figures, 0.008)
    yield frame(
        "Two more figures, RBF, 2,000 points", noisy(2000), with_figures, 0.016, kernel="rbf"
    )
    with_hidden = View(shown=frozenset({"verdict", "hidden"}))
    name = "The hidden space, 8 units, 2,000 points"
    yield frame(name, noisy(2000), with_hidden, 0.016, hidden=8)
    yield frame("Two more figures, a million points", million, with_figures, 0.016)
    by_update = View(unit="update", shown=_TWO_FIGURES)
    yield frame("The same, by update", million, by_update, 0.016)
    for name, learner in ("Adaline", "adaline"), ("logistic", "logistic"):
        yield frame(f"The same, {name} by update", million, by_update, 0.016, learner=learner)
    for name, settings in (
        ("Adaline", {"learner": "adaline"}),
        ("logistic", {"learner": "logistic"}),
        ("margin", {"margin": 1}),
        ("batch", {"batch": "all"}),
        ("three added features", {"lift": "quadratic"}),
    ):
        yield frame(f"The same, {name}", million, with_figures, 0.016, **settings)
    three = generate_many("clouds", classes=3, count=10**6, gap=1, noise=0, seed=0)
    yield frame("The same, three classes", three, with_figures, 0.016, multiclass="argmax")
    six = generate_many("clouds", classes=6, count=1500, gap=1, noise=0.1, seed=0)
    name = "Six classes against the rest, added features, by update, 1,500 points"
    yield frame(name, six, View(unit="update"), 0.016, multiclass="one-vs-rest", lift="quadratic")
    stage.show(noisy(2500), by_update, epochs=1)
    motion = float(np.quantile(stage.motion(_FRAMES), 0.95))
    yield within("The motion of an update, two more figures, 2,500 points", motion, 0.016)
    stage.show(million, with_figures, epochs=_FRAMES, all_epochs=True)
    freeze = stage.longest_freeze(lambda: stage.frames(_FRAMES))
    yield within("Longest freeze while stepping a million points", freeze, 0.1)
    yield slide_with_pins(stage)
    stage.close()


def slide_with_pins(stage: Stage) -> Row:
    """The perceptron beside three other algorithms, as it is presented."""
    settings = Settings(epochs=_FRAMES, all_epochs=True)
    others = (
        replace(settings, rule="pocket"),
        replace(settings, learner="adaline"),
        replace(settings, learner="logistic"),
    )
    pins = tuple(Pin("", each) for each in others)
    stage.window.toggle_presenting()
    stage.open(Lesson(noisy(2000), settings, title="Four algorithms", pins=pins))
    slowest = float(np.quantile(stage.frames(_FRAMES), 0.95))
    stage.window.toggle_presenting()
    return within("A slide with three pins, 2,000 points", slowest, 0.016)
