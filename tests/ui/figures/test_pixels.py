from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.images import image_shape_of
from perceptron_gui.ui.figures.pixels import Pixels
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import END, Drawing, scene_of

DIGITS = example("digits").dataset
GREY = "#8a8c8e"  # halfway from the paper to the text: a weight of 0
RANDOM = np.random.RandomState(0)
# A bar along the top, and one down the left.
BARS = Dataset(np.array([[1, 1, 1, 0, 0, 0, 0, 0, 0], [1, 0, 0, 1, 0, 0, 1, 0, 0]]), [1, -1])


def unlabelled(points, names=()):
    return Dataset(points, np.ones(len(points)), tuple(names))


@pytest.mark.parametrize(
    ("dataset", "side"),
    [
        (DIGITS, 8),
        (replace(DIGITS, feature_names=()), 8),
        (BARS, 3),
        (unlabelled(RANDOM.rand(9, 16), (f"Pixel {n}" for n in range(16))), 4),
        (example("iris-4d").dataset, None),
        (unlabelled(RANDOM.randint(0, 2, (9, 4))), None),
        (unlabelled(RANDOM.randint(0, 2, (9, 9)), "abcdefghi"), None),
        (unlabelled(RANDOM.randint(0, 3, (9, 9))), None),
        (unlabelled(RANDOM.randn(9, 64)), None),
        (unlabelled(DIGITS.points[:, :63]), None),
    ],
)
def test_only_pixels_make_a_picture(dataset, side):
    assert getattr(image_shape_of(dataset), "side", None) == side


@pytest.mark.parametrize("settings", [{"pair": (0, 1)}, {"kernel": "rbf"}])
def test_it_needs_a_weight_for_each_pixel(settings):
    assert not Pixels().applies(scene_of(BARS, settings={"epochs": 1, **settings}))


def colours(stroke, side):
    """At the middle of each pixel, line by line."""
    middles = ((np.arange(side) + 0.5) * stroke.image.width() / side).astype(int).tolist()
    return [stroke.image.pixelColor(x, y).name() for y in middles for x in middles]


def test_with_two_classes_one_bar_is_added_and_the_other_taken_away():
    drawing = Drawing(scene_of(BARS, 2, unit="update"), Pixels())
    x, w = (colours(stroke, 3) for stroke in drawing.all("image"))
    blank, along_y, down = GREY, LIGHT.text, LIGHT.paper
    assert x == [LIGHT.text, LIGHT.paper, LIGHT.paper] * 3
    assert w == [blank, along_y, along_y, down, blank, blank, down, blank, blank]
    assert drawing.words[0] == "x is point 2, of class −1. It is taken from w."


def test_averaging_leaves_the_pictures_those_of_the_working_weights():
    classic, averaged = (
        Drawing(scene_of(BARS, 2, settings={"rule": rule}), Pixels())
        for rule in ("classic", "averaged")
    )
    assert colours(averaged.all("image")[1], 3) == colours(classic.all("image")[1], 3)
    assert "working weight above 0" in averaged.words


def test_a_digit_is_added_to_one_template_and_taken_from_another():
    scene = scene_of(DIGITS, 1, settings={"epochs": 1}, unit="update")
    drawing = Drawing(scene, Pixels(), QRectF(0, 0, 270, 250))
    x, zero, one, *others = (colours(stroke, 8) for stroke in drawing.all("image"))
    inked = (DIGITS.points[0] > 0).tolist()
    for tile, blank in ((x, LIGHT.paper), (zero, GREY), (one, GREY)):
        assert [shade != blank for shade in tile] == inked
    assert (LIGHT.text in zero, LIGHT.paper in one) == (True, True)
    assert others == [[GREY] * 64] * 8
    assert {"0 (+x)", "1 (−x)", "2"} <= set(drawing.words)
    assert drawing.figure.least_height <= 250


def test_a_question_does_not_give_its_answer_away():
    scene = scene_of(BARS, 1, unit="sample")
    words = Drawing(replace(scene, question=scene.run.frame(2).visit), Pixels()).words
    assert (words[0].strip(), words[-1]) == ("x is point 2, of class −1.", "w")


def test_the_digits_notes_are_true():
    lesson = example("digits")
    frame = scene_of(
        DIGITS, END, settings={"test_share": lesson.settings.test_share}
    ).run.last_frame()
    train, test = len(frame.problem.train), len(frame.problem.test)
    assert frame.misclassified == 0
    assert lesson.notes.endswith(
        f"After {frame.updates} updates all {train} training digits are right, "
        f"and {test - frame.test_misclassified} of the {test} test digits."
    )
