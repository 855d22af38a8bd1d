"""Where w and the sum of an update stand, and where they point, on seeded random runs."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot.layers.line import Arrows
from perceptron_gui.ui.figures.plot.layers.update_sum import UpdateSum
from perceptron_gui.ui.figures.stage.stage import Stage
from perceptron_gui.ui.figures.stage.strip import Strip
from tests.support import data
from tests.ui.figures.recorder import LI_HANG, Drawing, scene_of

SEEDS = range(8)
ROOMY = (-30, 30, -30, 30)


def random_scene(seed, updates=None, width=2, stretch=1, shift=0, settings=None, **view):
    """The first point has both labels, so that the updates never end."""
    random = np.random.default_rng(seed)
    points = random.uniform(-5, 5, (10, width)).round(1) * stretch + shift
    points[1] = points[0]
    labels = np.array([1, -1, *random.choice([-1, 1], 8)])
    settings = {"epochs": 12, "init": "random", "seed": seed, **(settings or {})}
    updates = updates or int(random.integers(3, 12))
    return scene_of(Dataset(points, labels), updates, settings=settings, **view)


def ends_of(arrow):
    return np.array([arrow.start, arrow.end])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scale", ["none", "zscore"])
def test_w_stands_on_its_line_and_points_as_w_does(seed, scale):
    scene = random_scene(seed, settings={"scale": scale}, extent=ROOMY)
    drawing, weights = Drawing(scene), scene.frame.reported.weights
    w, b = weights[:2], weights[2]
    foot, tip = drawing.in_data(ends_of(*drawing.all("arrow", Arrows)))
    assert foot @ w == pytest.approx(-b)
    assert (tip - foot) / np.hypot(*(tip - foot)) == pytest.approx(w / np.hypot(*w))


@pytest.mark.parametrize("seed", SEEDS)
def test_w_keeps_clear_of_the_points_and_inside_the_view(seed):
    drawing = Drawing(random_scene(seed, extent=(-7, 7, -7, 7)))
    flat, (arrow,) = drawing.figure.flat, drawing.all("arrow", Arrows)
    shaft = np.linspace(arrow.start, arrow.end, 9)
    assert np.linalg.norm(shaft[:, None] - flat.spots, axis=2).min() > 2 * flat.radius
    assert flat.rect.contains(*arrow.end)


@pytest.mark.parametrize("seed", SEEDS)
def test_on_unequal_axes_the_arrow_is_square_to_the_line_and_not_called_w(seed):
    scene = random_scene(seed, stretch=[1, 1000], extent=(-30, 30, -3e4, 3e4))
    drawing, weights = Drawing(scene), scene.frame.reported.weights
    ends = ends_of(*drawing.all("arrow", Arrows))
    at_foot, at_tip = drawing.in_data(ends) @ weights[:2] + weights[2]
    assert at_tip > 1e6 * abs(at_foot)
    (line,) = drawing.figure.flat.trace(weights)
    assert np.subtract(*ends) @ np.subtract(*line) == pytest.approx(0, abs=1e-5)
    assert "w" not in drawing.words


@pytest.mark.parametrize("rule", ["classic", "pocket"])
def test_among_few_points_the_update_is_a_sum_from_the_origin_at_the_axes_scale(rule):
    scene = scene_of(LI_HANG, 2, settings={"rule": rule}, unit="update", extent=(-1, 5, -1, 5))
    drawing = Drawing(scene)
    drawn = [drawing.in_data(ends_of(arrow)) for arrow in drawing.all("arrow", UpdateSum)]
    expected = [[(0, 0), (3, 3)], [(3, 3), (2, 2)], [(0, 0), (2, 2)]]
    assert np.array(drawn) == pytest.approx(np.array(expected), abs=1e-9)


def test_among_many_points_or_where_it_is_tiny_the_sum_keeps_off_the_plot():
    many = scene_of(example("clouds").dataset, 3, unit="update")
    tiny = scene_of(LI_HANG, 2, unit="update", extent=(-50, 50, -50, 50))
    assert Drawing(many).all("arrow", UpdateSum) + Drawing(tiny).all("arrow", UpdateSum) == []


@pytest.mark.parametrize("size", [(680, 420), (900, 450), (900, 640)])
def test_the_names_of_a_sum_keep_off_the_boundary(size):
    points, settings = data((1, 2, 1), (-3, 1, -1)), {"init": (1, -1, 0)}
    scene = scene_of(points, 1, settings=settings, unit="update", extent=(-6, 5, -4, 4))
    drawing = Drawing(scene, rect=QRectF(0, 0, *size))
    (line,) = drawing.figure.flat.trace(scene.frame.reported.weights)
    names = drawing.all("text", UpdateSum)
    assert len(names) == 3
    for name in names:
        gaps = np.abs(np.linspace(*line, 500) - name.at) - (drawing.width_of(name) / 2, 7)
        assert gaps.max(axis=1).min() > 0, name.text


class Card(Figure):
    name = "card"

    def draw(self, painter, scene, rect):
        Strip(scene, rect.width()).draw(painter, (0, 0))


def arrows_on_card(scene):
    """The ends of each, with y upwards and the first one's start as the origin."""
    arrows = Drawing(scene, Card()).all("arrow")
    pixels = np.array([ends_of(arrow) for arrow in arrows]).reshape(-1, 2, 2)
    return (pixels - pixels[:1, :1]) * (1, -1)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "case", [{"shift": 40}, {"settings": {"scale": "zscore"}}, {"width": 1}], ids=str
)
def test_the_card_has_the_sum_at_its_own_scale(seed, case):
    scene = random_scene(seed, 3, unit="update", **case)
    visit, drawn = scene.frame.visit, arrows_on_card(scene)
    old, x, zero = visit.before.trained[:2], np.append(visit.x, 1)[:2], np.zeros(2)
    new = old + visit.label * x
    expected = np.array([[zero, old], [old, new], [zero, new]])
    assert drawn / np.abs(drawn).max() == pytest.approx(expected / np.abs(expected).max())


def test_the_step_slides_from_the_origin_to_the_tip_of_w_before_the_new_w_appears():
    scene = scene_of(example("clouds").dataset, 3, unit="update")
    old, step, _ = arrows_on_card(scene)
    for motion, share in [(0.1, 0), (0.375, 0.5), (0.55, 1)]:
        _, sliding = arrows_on_card(replace(scene, motion=motion))
        assert sliding == pytest.approx(step - (1 - share) * old[1])


@pytest.mark.parametrize(
    "case", [{"settings": {"lift": "radius"}}, {"width": 4}, {"width": 4, "slice": (0, 1)}], ids=str
)
def test_no_sum_is_drawn_that_two_dimensions_cannot_hold(case):
    assert "new w" not in Drawing(random_scene(0, unit="update", **case), Stage()).words


def test_the_names_keep_to_their_arrows_sides():
    drawing = Drawing(scene_of(example("clouds").dataset, 3, unit="update"), Stage())
    along_x = {stroke.text: stroke.at[0] for stroke in drawing.all("text")}
    assert along_x["old w"] < along_x["new w"]  # w turns from (−0.37, 0.71) to (0.25, 0.97)


def test_the_sum_of_vectors_leaves_the_plot_to_a_proof():
    xor = data((0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1))
    assert "new w" in Drawing(scene_of(xor, 3, unit="update")).words
    assert "new w" not in Drawing(scene_of(xor, 3, "proof", unit="update")).words
