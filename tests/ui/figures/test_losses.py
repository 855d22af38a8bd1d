"""The figure of the losses."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.learning.generators import generate
from perceptron_gui.ui.figures import losses
from perceptron_gui.ui.figures.losses import Losses
from tests.ui.figures.recorder import LI_HANG, Drawing, scene_of

FORMULAS = {
    "perceptron": lambda m: np.maximum(0, -m),
    "hinge": lambda m: np.maximum(0, 1 - m),
    "logistic": lambda m: np.log(1 + np.exp(-m)),
    "squared": lambda m: (1 - m) ** 2 / 2,
    "perceptron, M = 2": lambda m: np.maximum(0, 2 - m),
    "sigmoid unit": lambda m: (1 / (1 + np.exp(m))) ** 2 / 2,
}


@pytest.fixture
def drawn(monkeypatch):
    """The drawing, its chart, and the places of its points in order of y·z."""

    def drawn(scene):
        chart = losses._chart(scene)
        monkeypatch.setattr(losses, "_chart", lambda _: chart)
        drawing = Drawing(scene, Losses())
        marks = drawing.all("circle") + drawing.all("square")
        return drawing, chart, np.array(sorted(chart.viewport.to_data(*one.at) for one in marks))

    return drawn


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({}, "perceptron"),
        ({"margin": 1}, "hinge"),
        ({"margin": 2}, "perceptron, M = 2"),
        ({"learner": "adaline", "scale": "zscore"}, "squared"),
        ({"learner": "logistic", "hidden": 2}, "logistic"),
        ({"learner": "sigmoid"}, "sigmoid unit"),
        ({"kernel": "rbf"}, "perceptron"),
    ],
)
def test_the_points_lie_on_the_curve_in_use(drawn, settings, name):
    scene = scene_of(LI_HANG, 3, settings={"epochs": 5, **settings})
    drawing, chart, places = drawn(scene)
    scores = np.sort(LI_HANG.labels * scene.frame.reported.scores(LI_HANG.points))
    assert places == pytest.approx(np.column_stack([scores, FORMULAS[name](scores)]), abs=1e-9)
    assert [one.name for one in chart.series if one.colour == scene.theme.accent] == [name]
    assert {name, "0/1", "perceptron", "hinge", "logistic", "squared"} <= set(drawing.words)
    assert len(drawing.all("curve")) == len(chart.series)
    *curves, step = chart.series
    for curve in curves:
        assert curve.y == pytest.approx(FORMULAS[curve.name](curve.x))
    assert (set(step.y[step.x < 0]), set(step.y[step.x > 0])) == ({1}, {0})


def test_the_points_move_with_the_swing(drawn):
    # Halfway from (1, 1, −1) to (0, 0, −2).
    _, _, places = drawn(replace(scene_of(LI_HANG, 4), motion=0.775))
    assert places[:, 0] == pytest.approx([0.5, 1.5, 2])


def test_its_dock_follows_the_motion(ui, monkeypatch):
    ui.show(LI_HANG)
    ui.do("losses")
    monkeypatch.setattr(ui.workspace, "moving_scene", lambda: scene_of(LI_HANG, 1))
    assert "= 7." in ui.words(ui.panel("losses"))


def test_many_points_are_sampled_and_the_title_says_so():
    clouds = generate("clouds", count=4000, gap=1, noise=0, seed=0)
    scene = scene_of(clouds, 3, settings={"epochs": 1, "test_share": 0.25})
    assert "2,500 of the 3,000 training points" in Losses().description(scene)
