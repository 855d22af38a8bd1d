"""Where w and the sum of an update stand, and where they point, on seeded random runs."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.ui.figures.plot.layers.arrows import Arrows
from perceptron_gui.ui.figures.plot.layers.update_sum import UpdateInset, UpdateSum, inset_frame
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
def test_w_stands_nearest_the_origin_and_points_as_w_does(seed, scale):
    scene = random_scene(seed, settings={"scale": scale}, extent=ROOMY)
    drawing, weights = Drawing(scene), scene.frame.reported.weights
    w, b = weights[:2], weights[2]
    foot, tip = drawing.in_data(ends_of(*drawing.all("arrow", Arrows)))
    assert foot == pytest.approx(-b * w / (w @ w))
    assert (tip - foot) / np.hypot(*(tip - foot)) == pytest.approx(w / np.hypot(*w))


@pytest.mark.parametrize("seed", SEEDS)
def test_with_the_origin_out_of_view_w_stands_nearest_the_middle(seed):
    w = np.random.default_rng(seed).normal(size=2)
    nearest = np.array([100, 50]) + w / np.hypot(*w)
    settings = {"init": (*w, -w @ nearest)}
    drawing = Drawing(scene_of(LI_HANG, settings=settings, extent=(95, 105, 45, 55)))
    assert drawing.in_data(drawing.all("arrow", Arrows)[0].start)[0] == pytest.approx(nearest)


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


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rule", ["classic", "pocket"])
def test_the_update_is_a_sum_from_the_origin_at_the_axes_scale(seed, rule):
    scene = random_scene(seed, settings={"rule": rule}, unit="update", extent=(-11, 11, -11, 11))
    drawing, visit = Drawing(scene), scene.frame.visit
    old, x = visit.before.weights[:2], scene.problem.points[visit.row]
    new, zero = old + visit.label * x, np.zeros(2)
    drawn = [drawing.in_data(ends_of(arrow)) for arrow in drawing.all("arrow", UpdateSum)]
    expected = [[zero, old], [old, new], [zero, new], [zero, x]]
    assert np.array(drawn) == pytest.approx(np.array(expected), abs=1e-9)
    assert drawing.all("arrow", UpdateInset) == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "case", [{"shift": 40}, {"settings": {"scale": "zscore"}}, {"width": 1}], ids=str
)
def test_where_the_axes_cannot_hold_the_sum_it_is_in_an_inset_that_stays_put(seed, case):
    frames = []
    for updates in (3, 4):
        scene = random_scene(seed, updates, unit="update", **case)
        drawing, visit = Drawing(scene), scene.frame.visit
        frames.append(inset_frame(scene, drawing.figure.flat))
        pixels = np.array([ends_of(arrow) for arrow in drawing.all("arrow", UpdateInset)])
        assert all(frames[0].contains(*end) for end in pixels.reshape(-1, 2))
        old, x, zero = visit.before.trained[:2], np.append(visit.x, 1)[:2], np.zeros(2)
        new = old + visit.label * x
        expected = np.array([[zero, old], [old, new], [zero, new], [zero, x]])
        drawn = (pixels - pixels[0, 0]) * (1, -1)
        assert drawn / np.abs(drawn).max() == pytest.approx(expected / np.abs(expected).max())
        assert drawing.all("arrow", UpdateSum) == []
    assert frames[0] == frames[1]


@pytest.mark.parametrize(
    "case", [{"settings": {"lift": "radius"}}, {"width": 4}, {"width": 4, "slice": (0, 1)}], ids=str
)
def test_no_sum_is_drawn_that_two_dimensions_cannot_hold(case):
    drawing = Drawing(random_scene(0, unit="update", **case))
    assert drawing.all("arrow", UpdateSum) + drawing.all("arrow", UpdateInset) == []


@pytest.mark.parametrize("width", range(400, 700, 25))
def test_among_crowded_points_the_names_keep_to_their_arrows_sides(width):
    scene = scene_of(example("clouds").dataset, 3, unit="update")
    drawing = Drawing(scene, rect=QRectF(0, 0, width, 460))
    names = drawing.all("text", UpdateSum) + drawing.all("text", UpdateInset)  # not the legend's
    across = {stroke.text: stroke.at[0] for stroke in names}
    assert across["old w"] < across["new w"]  # w turns from (−0.37, 0.71) to (0.25, 0.97)


@pytest.mark.parametrize("size", [(400, 400), (460, 420), (560, 480)])
def test_the_inset_hides_no_corner_of_a_square(size):
    scene = scene_of(example("and").dataset, 5, unit="update")
    drawing = Drawing(scene, rect=QRectF(0, 0, *size))
    flat = drawing.figure.flat
    assert drawing.all("arrow", UpdateInset)
    assert not any(inset_frame(scene, flat).contains(*at) for at in flat.spots.tolist())


@pytest.mark.parametrize("updates", range(1, 13))
def test_among_points_everywhere_the_inset_keeps_off_the_one_that_caused_the_update(updates):
    random = np.random.default_rng(0)
    dataset = Dataset(random.uniform(10, 20, (150, 2)).round(1), random.choice([-1, 1], 150))
    scene = scene_of(dataset, updates, unit="update", settings={"epochs": 1})
    drawing = Drawing(scene, rect=QRectF(0, 0, 460, 460))
    flat = drawing.figure.flat
    assert drawing.all("arrow", UpdateInset)
    assert not inset_frame(scene, flat).contains(*flat.pixels(scene.update.row).ravel().tolist())
