"""The points, their rings, and the marks on single points."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.ui.figures.plot.layers.hint import Hint
from perceptron_gui.ui.figures.plot.layers.pointing import Hover, Query, Selection
from perceptron_gui.ui.figures.plot.layers.points import (
    CrowdedRings,
    Density,
    Points,
    Rings,
    Visited,
)
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import LI_HANG, Drawing, scene_of


def halves(count):
    points = np.random.default_rng(0).uniform(-1, 1, (count, 2))
    return Dataset(points, np.where(points[:, 0] > 0, 1, -1))


def test_each_class_has_its_shape_and_colour():
    drawing = Drawing(scene_of(LI_HANG))
    assert drawing.places(drawing.all("circle", Points, fill=LIGHT.of(1))) == [[3, 3], [4, 3]]
    assert drawing.places(drawing.all("square", Points, fill=LIGHT.of(-1))) == [[1, 1]]


def test_test_rows_are_hollow():
    scene = scene_of(halves(20), settings={"test_share": 0.25})
    drawing = Drawing(scene)
    hollow = [
        *drawing.all("circle", Points, fill=LIGHT.paper),
        *drawing.all("square", Points, fill=LIGHT.paper),
    ]
    held_out = scene.problem.points[scene.problem.held_out]
    assert drawing.places(hollow) == sorted(held_out.round(6).tolist())
    assert "test point" in drawing.words


def test_the_misclassified_are_ringed_except_during_a_question():
    scene = scene_of(LI_HANG, 1)
    drawing = Drawing(scene)
    assert drawing.places(drawing.all("circle", Rings)) == [[1, 1]]
    assert Drawing(replace(scene, question=scene.frame.visit)).all("circle", Rings) == []


def test_a_crowd_of_rings_lies_under_the_points():
    drawing = Drawing(scene_of(halves(50), settings={"init": (-1, 0, 0)}))
    layers = [stroke.layer for stroke in drawing.all("circle") if stroke.layer]
    assert layers[:51] == 50 * [CrowdedRings] + [Points]
    assert Rings not in layers


def test_many_points_are_an_image_in_which_mistakes_are_strong():
    drawing = Drawing(scene_of(halves(200_000), settings={"init": (1, 0, -0.5), "epochs": 1}))
    (stroke,) = drawing.all("image", Density)

    def is_strong(x):
        at = QPointF(*drawing.figure.flat.viewport.to_pixels(x, 0.6)) - stroke.rect.topLeft()
        cell = at * (stroke.image.width() / stroke.rect.width())
        return stroke.image.pixelColor(cell.toPoint()).name() == LIGHT.strong[1]

    assert [is_strong(x) for x in (-0.3, 0.3, 0.8)] == [False, True, False]
    assert drawing.all("circle", Points) == []
    assert drawing.words.count("misclassified") == 1


def test_the_visited_the_selected_and_the_queried_point_are_marked():
    scene = scene_of(LI_HANG, 2, unit="update", query=(2, 0.5))
    drawing = Drawing(replace(scene, selection=np.array([1, 99])))
    assert drawing.places(drawing.all("circle", Visited, stroke=None)) == [[1, 1]]
    assert drawing.places(drawing.all("circle", Query)) == [[2, 0.5]]
    (corners,) = drawing.all("lines", Selection)
    assert drawing.in_data(corners.lines).mean(axis=0) == pytest.approx([4, 3])
    assert "? at (2, 0.5): score 5, class +1" in drawing.words


def test_hovering_puts_a_card_just_above_the_point():
    drawing = Drawing(replace(scene_of(LI_HANG, 1), hover=2))
    (card,) = drawing.all("paragraph", Hover)
    assert card.text == "Point 3: (1, 1)\nClass −1, score 7, misclassified"
    x, y = drawing.figure.flat.viewport.to_pixels(1, 1)
    assert (card.box.center().x(), card.box.bottom()) == pytest.approx((x, y - 20))


def test_the_plot_says_how_to_place_points_until_it_has_two_classes():
    def hint(dataset, **changes):
        drawing = Drawing(replace(scene_of(dataset), **{"standalone": False, **changes}))
        return " ".join(call.text for call in drawing.all("text", Hint))

    one_class = Dataset([[1, 1], [2, 2]], [1, 1])
    assert hint(Dataset()) == hint(one_class) == "Click for +1 . Right-click for −1 ."
    assert hint(one_class, label=-1) == "Click for −1 . Right-click for +1 ."
    assert hint(LI_HANG) == hint(one_class, standalone=True) == ""
