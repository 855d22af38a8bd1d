from dataclasses import replace

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.neuron import Neuron
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import END, LI_HANG, Drawing, scene_of


def neuron(scene):
    return Drawing(scene, Neuron(), QRectF(0, 0, 340, 400))


def test_a_visit_shows_its_inputs_under_the_weights_from_before():
    drawing = neuron(scene_of(LI_HANG, 5, unit="update"))
    assert drawing.words == [
        "Row 1 (+1), with the weights from before this visit.",
        *("x₁", "3", "× 0", "x₂", "3", "× 0", "bias", "1", "× −2"),
        *("Σ", "−1", "sign", "z = −2"),
    ]


def test_edges_meet_at_the_sum_and_show_each_weights_size_and_sign():
    drawing = neuron(scene_of(LI_HANG, 7, unit="update"))  # from (2, 2, −2)
    (hub,) = drawing.all("text", text="Σ")
    edges = [stroke for stroke in drawing.all("lines") if stroke.lines[0][-1] == hub.at]
    assert [edge.colour for edge in edges] == [LIGHT.of(1), LIGHT.of(1), LIGHT.of(-1)]
    thick, _, thin, _ = neuron(scene_of(LI_HANG, 2)).all("lines")  # from (3, 3, 1)
    assert thick.width > thin.width


def test_the_query_goes_through_the_reported_weights():
    words = neuron(scene_of(LI_HANG, END, query=(2, 5))).words
    assert {"2", "5", "× 1", "× −3", "z = 4", "+1"} <= set(words)


def test_a_question_holds_back_the_answer():
    scene = scene_of(LI_HANG, 5, unit="update")
    assert neuron(replace(scene, question=scene.frame.visit)).words[-3:] == ["?", "sign", "z = ?"]
