"""Every mark is in the legend, which wraps, and leaves the plot the same size at every step."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.learning.experiments import shuffle_runs
from perceptron_gui.ui.figures.plot.layers import LAYERS
from tests.ui.figures.recorder import LI_HANG, XOR, Drawing, scene_of

NARROW = QRectF(0, 0, 520, 640)
# These name themselves, or are parts of a mark that another layer lists.
UNLISTED = {"Grid", "Handles", "UpdateSum"}


def crowded(dataset, updates, rule="classic"):
    view = {"unit": "update", "query": (2, 1), "own_line": (0, 4, 4, 0)}
    settings = {"epochs": 9, "rule": rule}
    scene = scene_of(dataset, updates, "proof", "hulls", "own-line", settings=settings, **view)
    lesson = replace(scene.lesson, shuffles=shuffle_runs(scene.problem, 2))
    return replace(scene, lesson=lesson, selection=np.array([0]))


@pytest.mark.parametrize("dataset", [LI_HANG, XOR])
def test_each_layer_that_draws_is_listed_whole_and_at_full_size(dataset):
    scene = crowded(dataset, 7)
    drawing = Drawing(scene, rect=NARROW)
    scene, flat = drawing.figure.with_results(scene), drawing.figure.flat
    drew = {stroke.layer for stroke in drawing.strokes}
    layers = [each for each in LAYERS if type(each) in drew and type(each).__name__ not in UNLISTED]
    assert len(layers) >= 11
    written = {s.text: s for s in drawing.all("text", size=13) if s.at[1] < flat.rect.top()}
    for layer in layers:
        texts = [entry.text for entry in layer.legend(scene, flat) if entry.present]
        assert texts, layer
        assert set(texts) <= set(written)
    assert len({stroke.at[1] for stroke in written.values()}) > 2


@pytest.mark.parametrize("rule", ["classic", "pocket"])
@pytest.mark.parametrize("width", [520, 700, 900])
def test_the_plot_keeps_its_size_through_a_run(rule, width):
    rect = QRectF(0, 0, width, 640)
    scenes = [crowded(LI_HANG, updates, rule) for updates in (0, 1, 4, 7, 99)]
    scenes.append(replace(scenes[0], selection=np.arange(0)))
    first, *rest = (Drawing(scene, rect=rect).figure.flat.rect for scene in scenes)
    assert rest == [first] * len(rest)
