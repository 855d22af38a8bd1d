"""A network in the real window: stepping, editing, saving, advice and Compare."""

import pytest

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.ui.figures.stage.strip import Strip
from tests.ui.figures.recorder import XOR
from tests.ui.window.test_side_column import seen

RINGS = example("rings").dataset


def weights(ui):
    return ui.frame.working.values.tolist()


@pytest.mark.parametrize("learner", LEARNERS)
def test_steps_go_back_the_way_they_came_on_a_card_of_one_height(ui, learner):
    ui.show(RINGS, View(unit="update"), hidden=8, learner=learner, epochs=2)
    there, heights = [], set()
    for _ in range(3):
        there.append(weights(ui))
        ui.keys("Right")
        heights.add(Strip(ui.workspace.scene(), 800).height)
    assert ("Back" in ui.words().splitlines(), len(heights)) == (True, 1)
    for expected in reversed(there):
        assert weights(ui) != expected
        ui.keys("Left")
        assert weights(ui) == expected


@pytest.mark.parametrize("activation", ["tanh", "step"])
def test_an_edit_in_mid_run_keeps_the_weights_and_the_lesson_reopens_there(
    ui, tmp_path, activation
):
    ui.show(
        XOR, View(unit="update", extent=(-2, 3, -2, 3)), hidden=3, activation=activation, epochs=9
    )
    ui.keys("Right", "Right")
    before = weights(ui)
    ui.click(2.5, -1.5)
    assert (len(ui.points), weights(ui)) == (5, before)
    ui.keys("Right")
    saved = ui.frame.position, weights(ui)
    ui.will_save_to(path := tmp_path / "lesson.json")
    ui.do("save")
    ui.do("new")
    ui.open(path)
    assert (ui.frame.position, weights(ui)) == saved


def test_a_zero_start_is_offered_a_random_one(ui):
    ui.show(XOR, hidden=4, init="zero")
    ui.keys("End")
    assert "Start from random weights: that converges in" in seen(ui.side)
    ui.press("Do that")
    assert (ui.frame.stopped, ui.frame.misclassified) == ("converged", 0)


def test_a_rate_that_diverges_is_named_and_the_work_stays(ui):
    ui.show(RINGS, hidden=4, activation="relu", learner="adaline", rate=5.0, epochs=20)
    ui.keys("End")
    assert "The learning rate of 5 is too large" in seen(ui.side)
    assert (ui.document.dataset, ui.document.settings.rate) == (RINGS, 5)
    ui.press("Do that")
    assert ui.frame.loss < ui.player.run.frame(0).loss


def test_start_weights_of_the_wrong_length_are_refused_with_the_cause(ui):
    ui.show(XOR, hidden=2, epochs=9)
    ui.keys("Right")
    before = ui.document.settings, weights(ui)
    ui.press("All settings")
    ui.type("Start weights", "1, 2, 3")
    assert "need 9 numbers" in seen(ui.side)
    assert (ui.document.settings, weights(ui)) == before


def test_compare_sets_the_network_beside_the_lines(ui):
    ui.show(XOR, hidden=4)
    ui.do("compare")
    train = {name: cells[0].text() for name, cells in ui.panel("compare").cells.items()}
    assert all(text.endswith("%") for text in train.values())
    assert (train["classic"], train["pocket"]) == ("100.0%", "100.0%")
    assert train["logistic"] != "100.0%"
