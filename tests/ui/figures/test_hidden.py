from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.ui.figures.hidden import HiddenSpace
from perceptron_gui.ui.figures.plot.layers.contour import ContourBoundary
from perceptron_gui.ui.figures.plot.layers.hidden_lines import HiddenLines
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import XOR, Drawing, holds, scene_of


def discs(drawing):
    return [stroke.at for stroke in drawing.all("circle", fill=LIGHT.of(1))]


@pytest.mark.parametrize("activation", ["tanh", "sigmoid", "relu", "step"])
@pytest.mark.parametrize("hidden", [1, 2])
def test_each_point_lies_on_the_tint_of_its_score(hidden, activation):
    scene = scene_of(XOR, 3, settings={"hidden": hidden, "activation": activation})
    drawing = Drawing(scene, HiddenSpace())
    (tint,) = drawing.all("fill", colour=LIGHT.tint_of(1))
    scores = scene.frame.reported.scores(XOR.points[1:3])
    assert [holds(tint, at) for at in discs(drawing)] == (scores > 0).tolist()


def test_a_pair_of_many_has_no_line_and_the_verdict_of_them_all():
    init = (0, 0, 1, 0, 0, 1, 1, 1, -0.5, 1, 1, -1.5, 1, 1, 1, 1, -2.5)
    settings = {"hidden": 4, "activation": "step", "init": init}
    drawing = Drawing(scene_of(XOR, settings=settings), HiddenSpace())
    assert {"Linearly separable in (h₁, …, h₄)", "4 points, both classes"} <= set(drawing.words)
    assert drawing.all("fill") == []
    assert not any(stroke.lines for stroke in drawing.all("lines", width=3))
    chosen = Drawing(scene_of(XOR, settings=settings, hidden_pair=(2, 3)), HiddenSpace())
    assert "both +1 points" in chosen.words


def test_three_units_have_a_box_and_a_plane():
    init = (1, 1, -0.5, 1, 1, -1.5, 1, 0, -0.5, 1, -1, 0, -0.5)
    settings = {"hidden": 3, "activation": "step", "init": init}
    drawing = Drawing(scene_of(XOR, settings=settings), HiddenSpace())
    assert {"h₁", "h₂", "h₃", "+1", "Linearly separable in (h₁, h₂, h₃)"} <= set(drawing.words)
    assert len(discs(drawing)) == 2


def test_the_points_move_with_the_swing():
    scene = scene_of(XOR, 1, settings={"hidden": 2}, unit="update")
    start, middle, end = (
        np.array(discs(Drawing(replace(scene, motion=share), HiddenSpace())))
        for share in (0, 0.775, 1)
    )
    assert np.abs(end - start).max() > 1
    assert np.abs(middle - (start + end) / 2).max() < 0.1 * np.abs(end - start).max()


@pytest.mark.parametrize("hidden", [1, 2, 3, 8])
@pytest.mark.parametrize("dataset", [Dataset(), XOR])
def test_it_draws_a_start_of_zeros(hidden, dataset):
    scene = scene_of(dataset, settings={"hidden": hidden, "init": "zero", "epochs": 1})
    assert Drawing(scene, HiddenSpace()).words[0].startswith("No")


@pytest.mark.parametrize("lift", ["none", "product"])
def test_the_plot_names_each_unit_where_its_sum_is_0(lift):
    scene = scene_of(XOR, settings={"hidden": 2, "lift": lift}, extent=(-4, 4, -4, 4))
    drawing = Drawing(scene)
    assert {"h₁", "h₂"} <= set(drawing.words)
    (stroke,) = drawing.all("lines", HiddenLines)
    features = scene.problem.numbers.as_trained(drawing.in_data(np.vstack(stroke.lines)))
    weights = scene.frame.reported.hidden_weights
    assert np.abs(features @ weights[:, :-1].T + weights[:, -1]).min(axis=1).max() < 0.01


def test_the_boundary_of_steps_runs_along_the_hidden_lines():
    init = (0.3, 1, -0.2, 0.3, 1, -1.15, 1, -1, -0.5)
    drawing = Drawing(scene_of(XOR, settings={"hidden": 2, "activation": "step", "init": init}))
    (boundary,) = drawing.all("lines", ContourBoundary)
    sums = drawing.in_data(np.vstack(boundary.lines)) @ [0.3, 1]
    assert set(sums.round(4).tolist()) == {0.2, 1.15}
