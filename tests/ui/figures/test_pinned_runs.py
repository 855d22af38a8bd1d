"""What the plot and the chart draw of pinned runs."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson import Pin
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.plot.layers.pins import Pins
from perceptron_gui.wording.pins import run_name
from tests.support import data
from tests.ui.figures.recorder import END, LI_HANG, XOR, Drawing, scene_of

PLAIN = Pin("", Settings())
THREE = data((0, 0, -1), (4, 0, 1), (0, 4, 1), (1, 1, -1))
IN_A_ROW = data((-2, 1), (0, -1), (1, -1), (3, 1))
WIDE = data((3, 3, 1, 1), (4, 3, 0, 1), (1, 1, 2, -1))


def pinned(scene, *pins):
    return replace(scene, lesson=replace(scene.lesson, pins=pins))


def curves(scene):
    """For each chart, the places and the values of each curve, by its name."""
    charts = Drawing(scene, HistoryChart()).figure.charts
    return [{s.name: (s.x.tolist(), s.y.tolist()) for s in chart.series} for chart in charts]


def test_a_pinned_line_is_drawn_and_named_beside_a_kernel():
    drawing = Drawing(pinned(scene_of(LI_HANG, END, settings={"kernel": "rbf"}), PLAIN))
    (last,) = drawing.all("lines", Pins)
    assert drawing.is_boundary(last, [1, 1, -3])
    assert {"Perceptron", "Gaussian kernel (RBF)"} <= set(drawing.words)


@pytest.mark.parametrize(
    ("dataset", "own", "other"),
    [
        (XOR, {}, {"kernel": "rbf"}),
        (XOR, {}, {"lift": "product"}),
        (XOR, {"lift": "product"}, {"hidden": 4, "learner": "logistic"}),
        (LI_HANG, {"lift": "radius"}, {"scale": "zscore"}),
        (THREE, {}, {"multiclass": "argmax"}),
        (IN_A_ROW, {"lift": "quadratic"}, {"kernel": "rbf"}),
    ],
)
def test_a_pinned_boundary_is_where_its_own_model_changes_its_mind(dataset, own, other):
    scene = scene_of(dataset, END, settings=own)
    drawing = Drawing(pinned(scene, Pin("", Settings(**other))))
    model = Run(Problem(dataset, Settings(**other))).finish().last_classifier()
    (stroke,) = drawing.all("lines", Pins)
    assert stroke.lines
    for line in stroke.lines:
        around = np.array([(4, 0), (-4, 0), (0, 4), (0, -4)]) + line[len(line) // 2]
        points = drawing.in_data(around)[:, : dataset.feature_count]
        assert len(set(model.classes(points))) == 2


def test_a_boundary_under_another_is_wider_than_it():
    drawing = Drawing(pinned(scene_of(LI_HANG, END, settings={"rate": 0.1}), PLAIN))
    assert drawing.all("lines", Pins)[0].width > 6
    assert {"Perceptron, η = 1", "Perceptron, η = 0.1"} <= set(drawing.words)


@pytest.mark.parametrize(
    "scene",
    [
        scene_of(WIDE, END),
        scene_of(WIDE, END, settings={"pair": (0, 1)}),
        scene_of(WIDE, END, "space"),
    ],
)
def test_a_view_of_other_features_says_that_it_lacks_the_boundary(scene):
    scene = pinned(scene, Pin("Mine", Settings()))
    drawing = Drawing(scene)
    assert not any(stroke.lines for stroke in drawing.all("lines", Pins))
    assert "This view has no boundary for “Mine”." in drawing.words
    assert "Mine" in curves(scene)[0]


def test_a_slice_shows_a_pin_at_the_other_features_means():
    drawing = Drawing(pinned(scene_of(WIDE, 1, slice=(0, 1)), PLAIN))
    w1, w2, w3, bias = Run(Problem(WIDE, Settings())).finish().last_classifier().weights
    assert drawing.is_boundary(drawing.all("lines", Pins)[0], [w1, w2, w3 * 1 + bias])


@pytest.mark.parametrize(
    ("unit", "counts"), [("update", [1, 1, 1, 2, 1, 1, 0]), ("epoch", [1, 1, 2, 1, 0, 0])]
)
def test_a_pinned_curve_is_whole_and_follows_the_step_unit(unit, counts):
    scene = pinned(scene_of(LI_HANG, 1, settings={"rule": "pocket"}, unit=unit), PLAIN)
    (chart,) = curves(scene)
    assert list(chart) == ["Pocket", "Perceptron"]
    assert chart["Perceptron"] == (list(range(1, len(counts) + 1)), counts)


def test_only_the_same_kind_of_loss_is_compared():
    scene = scene_of(LI_HANG, END, settings={"learner": "adaline", "epochs": 5})
    slow = Pin("Slow", Settings(learner="adaline", epochs=5, rate=0.001))
    counts, losses = curves(pinned(scene, slow, Pin("Other", Settings(learner="logistic"))))
    assert ("Other" in counts, "Other" in losses) == (True, False)
    assert losses["Slow"][1][-1] == Run(Problem(LI_HANG, slow.settings)).finish().last_frame().loss


@pytest.mark.parametrize(
    ("one", "other", "names"),
    [
        ({}, {"rule": "pocket"}, ("Perceptron", "Pocket")),
        ({}, {"order": "shuffled", "seed": 1}, ("Perceptron", "Perceptron, order: shuffled")),
        ({"no_bias": True}, {"gamma": 2}, ("Perceptron, no bias", "Perceptron")),
        (
            {"margin": 1, "rule": "pocket"},
            {"margin": 1, "rule": "averaged"},
            ("Pocket", "Averaged"),
        ),
        (
            {"scale": "zscore"},
            {"rule": "pocket", "epochs": 9},
            ("Perceptron, scale: z-score", "Pocket"),
        ),
        ({"hidden": 2, "learner": "logistic"}, {}, ("Hidden layer", "Perceptron")),
        (
            {"hidden": 2},
            {"hidden": 4},
            ("Hidden layer, hidden units: 2", "Hidden layer, hidden units: 4"),
        ),
    ],
)
def test_a_name_has_the_algorithm_and_what_differs(one, other, names):
    one, other = (Problem(XOR, Settings(**settings)) for settings in (one, other))
    assert (run_name(one, [one, other]), run_name(other, [one, other])) == names


def test_many_classes_keep_their_colours_to_themselves():
    iris = example("iris-3")
    settings = {"multiclass": "one-vs-rest", "pair": iris.settings.pair, "epochs": 5}
    scene = pinned(scene_of(iris.dataset, END, settings=settings), Pin("", iris.settings))
    (stroke,) = Drawing(scene).all("lines", Pins)
    assert stroke.colour not in map(scene.theme.of, iris.dataset.class_labels)
