from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.ui.figures.drawing.painter import DASHED, SOLID
from perceptron_gui.ui.figures.neuron import Neuron, _inputs_of, _signal
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import END, LI_HANG, XOR, Drawing, scene_of


def neuron(scene):
    return Drawing(scene, Neuron(), QRectF(0, 0, 340, 400))


def words(drawing):
    return {text.replace("\u00a0", " ") for text in drawing.words}


def test_a_visit_shows_its_inputs_under_the_weights_from_before():
    drawing = neuron(scene_of(LI_HANG, 5, unit="update"))
    assert {"x₁ = 3", "x₂ = 3", "x₀ = 1", "× 0", "× −2", "z = −2", "−1"} <= words(drawing)
    assert drawing.words[0] == "Point 1, of class +1."


def test_edges_meet_at_the_sum_and_show_each_weights_size_and_sign():
    drawing = neuron(scene_of(LI_HANG, 7, unit="update"))  # from (2, 2, −2)
    (hub,) = drawing.all("text", text="Σ")
    edges = [stroke for stroke in drawing.all("lines") if stroke.lines[0][-1] == hub.at]
    assert [edge.style for edge in edges] == [SOLID, SOLID, DASHED]
    *_, thick, _, thin, _ = neuron(scene_of(LI_HANG, 2)).all("lines")  # from (3, 3, 1)
    assert thick.width > thin.width


def test_the_query_goes_through_the_reported_weights():
    drawing = neuron(scene_of(LI_HANG, END, query=(2.5, 5)))
    assert {"x₁ = 2.5", "x₂ = 5", "× 1", "× −3", "z = 4.5", "+1"} <= words(drawing)


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ({"unit": "update"}, {"× 2", "× 0", "z = 4"}),
        ({"query": (1, 2)}, {"× 3", "× 1", "z = 10"}),
        ({"query": (1, 2), "bias": "threshold"}, {"x₀ = −1", "× −1", "z = 10"}),
    ],
)
def test_with_a_pocket_a_visit_meets_the_working_weights_and_a_query_the_kept(view, expected):
    """The third update starts from (2, 2, 0), while the pocket holds (3, 3, 1)."""
    assert expected <= words(neuron(scene_of(LI_HANG, 3, settings={"rule": "pocket"}, **view)))


def test_a_question_holds_back_the_answer():
    scene = scene_of(LI_HANG, 5, unit="update")
    assert {"?", "z = ?"} <= words(neuron(replace(scene, question=scene.frame.visit)))


def test_columns_keep_their_names():
    named = replace(LI_HANG, feature_names=("age", "pay"))
    assert {"age = 3", "pay = 3"} <= words(neuron(scene_of(named, 1)))


def test_logistic_regression_shows_its_probability():
    settings = {"learner": "logistic", "init": (1, 0, -1), "epochs": 1}
    assert {"z = 2", "p = 0.881"} <= words(neuron(scene_of(LI_HANG, 1, settings=settings)))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("scale", ["none", "zscore"])
def test_in_dual_form_the_inputs_and_weights_add_up_to_the_score(kernel, scale):
    for query in (None, (0.5, 2)):
        scene = scene_of(XOR, 3, settings={"kernel": kernel, "scale": scale}, query=query)
        signal = _signal(scene)
        inputs = _inputs_of(scene.problem, signal.layers[-1], scene.bias)
        assert sum(one.value * one.weights[0] for one in inputs) == pytest.approx(signal.scores[0])
        assert "K(point 1)" in " ".join(words(neuron(scene)))


def test_each_class_has_a_unit_and_the_highest_is_filled():
    """The visit of Berkeley's CS188."""
    row = Dataset(np.array([[-2, 3, 1]] * 3), np.array([2, 1, -1]), class_names=("a", "b", "c"))
    start = (-2, 2, 1, 0, 0, 3, 4, 0, 1, 4, -2, 0)
    settings = {"multiclass": "argmax", "init": start, "no_bias": True, "epochs": 1}
    drawing = neuron(scene_of(row, 1, settings=settings))
    assert {"a\nz = 11", "b\nz = 13", "c\nz = 8"} <= words(drawing)
    filled = [unit.fill != LIGHT.paper for unit in drawing.all("circle", radius=14)]
    assert filled == [False, True, False]


def test_a_network_runs_left_to_right_with_a_picture_of_each_units_output():
    """The units are x₁ > 0.5 and x₂ > 0.5."""
    settings = {"hidden": 2, "activation": "step", "init": (1, 0, -0.5, 0, 1, -0.5, 2, 3, -1)}
    drawing = neuron(scene_of(XOR, settings=settings | {"epochs": 1}, query=(1, 0)))
    assert {"x₁ = 1", "h₁ = 1", "h₂ = 0", "× 2", "× 3", "z = 1"} <= words(drawing)
    first, second = drawing.all("image")
    (hub,), nodes = drawing.all("text", text="Σ"), drawing.all("circle", radius=5)
    assert nodes[0].at[0] < first.rect.left() == second.rect.left() < hub.at[0]

    def lit(picture):
        last = picture.image.width() - 1
        corners = (0, 0), (last, 0), (0, last), (last, last)
        return [picture.image.pixelColor(*corner).name() == LIGHT.accent for corner in corners]

    assert (lit(first), lit(second)) == ([False, True, False, True], [True, True, False, False])
