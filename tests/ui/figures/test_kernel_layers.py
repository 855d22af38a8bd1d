"""The dual form's sizes, and a kernel's boundary, tints and islands."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.learning.generators import generate
from perceptron_gui.ui.figures.plot.layers import contour, points
from perceptron_gui.ui.figures.plot.layers.algorithms import Alphas
from perceptron_gui.ui.figures.plot.layers.update_sum import UpdateSum
from perceptron_gui.ui.theme import LIGHT
from tests.support import data
from tests.ui.figures.recorder import END, LI_HANG, Drawing, holds, scene_of

MOONS = generate("moons", count=60, gap=0, noise=0.5, seed=2)


def scattered(width):
    rows = np.random.default_rng(width).normal(3, 2, size=(24, width)).round(2)
    return data(*[(*row, 1 if abs(row[0] - 3) < 1.3 else -1) for row in rows])


def tint_at(drawing, at):
    for patch in reversed(drawing.all("circle", contour.Islands)):
        if math.dist(patch.at, at) < 1e-6:
            return 1 if patch.fill == LIGHT.tints[1] else -1
    positive, *_ = drawing.all("fill", contour.ContourTints)
    return 1 if holds(positive, at) else -1


def test_area_grows_in_proportion_to_alpha_and_rings_and_clicks_follow():
    drawing = Drawing(scene_of(LI_HANG, END, settings={"kernel": "linear"}))
    two, none = (disc.radius for disc in drawing.all("circle", points.Points))
    flat = drawing.figure.flat
    five = flat.markers.radius_of(2)
    assert drawing.all("square", points.Points)[0].half == pytest.approx(0.92 * five)
    assert (two**2 - none**2) / (five**2 - none**2) == pytest.approx(2 / 5)
    assert {"α = 2", "α = 0", "α = 5", "area grows with α"} <= set(drawing.words)
    beside = flat.spots + np.array([five - 1, 0])
    assert [flat.near(at, flat.radius).tolist() for at in beside] == [[], [], [2]]
    earlier = Drawing(scene_of(LI_HANG, 6, settings={"kernel": "linear"}))
    (ring,) = earlier.all("circle", points.Rings)
    assert ring.radius > 1.5 * earlier.figure.flat.markers.radius_of(2) > 2 * flat.radius


@pytest.mark.parametrize(
    "settings",
    [
        {"kernel": "rbf", "gamma": 0.5},
        {"kernel": "rbf", "gamma": 2.0, "scale": "zscore", "rule": "averaged"},
        {"kernel": "poly", "degree": 3, "gamma": 0.1, "rule": "pocket"},
        {"kernel": "poly", "degree": 4, "scale": "minmax", "coef0": -0.5},
    ],
)
@pytest.mark.parametrize("width", [1, 2, 3])
def test_the_score_changes_sign_within_a_pixel_of_the_curve(settings, width):
    columns = (2, 0) if width == 3 else None
    scene = scene_of(scattered(width), END, settings={"epochs": 40, **settings}, slice=columns)
    drawing = Drawing(scene)
    (curve,) = drawing.all("lines", contour.ContourBoundary, colour=LIGHT.text)
    corners = np.concatenate(curve.lines)[::3]
    signs = []
    for shift in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        places = np.tile(scene.problem.points.mean(axis=0), (len(corners), 1))
        places[:, columns or range(width)] = drawing.in_data(corners + shift)[:, :width]
        signs.append(scene.frame.reported.classes(places))
    assert (np.ptp(signs, axis=0) == 2).all()


@pytest.mark.parametrize("gamma", [0.3, 30.0, 3e3, 1e6])
@pytest.mark.parametrize("dataset", [MOONS, scattered(1), scattered(4)])
def test_every_point_without_a_ring_lies_on_its_own_tint(gamma, dataset):
    for updates in (9, END):
        scene = scene_of(dataset, updates, settings={"kernel": "rbf", "gamma": gamma, "epochs": 5})
        drawing, right = Drawing(scene), ~scene.frame.wrong
        if dataset.feature_count > 2:  # there a score too small to see is drawn on the line
            right &= np.abs(scene.frame.reported.scores(dataset.points)) > 1e-9
        found = [tint_at(drawing, at) for at in drawing.figure.flat.spots[right]]
        assert found == dataset.labels[right].tolist()


def test_an_island_under_its_marker_is_enlarged_and_said_to_be():
    settings = {"kernel": "rbf", "gamma": 1e6}
    drawing = Drawing(scene_of(LI_HANG, END, settings=settings))
    (island,) = drawing.all("circle", contour.Islands)
    assert drawing.places([island]) == [[1, 1]]
    assert island.radius > drawing.figure.flat.markers.radius_of(2)
    assert "tiny island, enlarged" in drawing.words


@pytest.mark.parametrize("updates", range(1, 8))
@pytest.mark.parametrize("size", [(580, 360), (900, 460), (900, 640)])
def test_the_arrows_names_keep_clear_of_the_alphas(updates, size):
    scene = scene_of(LI_HANG, updates, settings={"kernel": "linear"}, unit="update")
    drawing = Drawing(scene, rect=QRectF(0, 0, *size))
    patches = [stroke.rects[0] for stroke in drawing.all("blocks", Alphas)]
    assert len(patches) == 3
    for name in drawing.all("text", UpdateSum):
        width = drawing.width_of(name)
        box = QRectF(name.at[0] - width / 2, name.at[1] - 8, width, 16)
        assert not any(map(box.intersects, patches))


def test_a_kernels_shade_deepens_with_the_size_of_the_score():
    scene = scene_of(MOONS, END, settings={"kernel": "rbf", "gamma": 0.5})
    drawing = Drawing(scene)
    _, *shades = drawing.all("fill", contour.ContourTints)
    spots, scores = drawing.figure.flat.spots, scene.frame.reported.scores(MOONS.points)
    steps = np.array([[holds(shade, at) for shade in shades] for at in spots]) @ (3 * [-1, 1])
    assert np.abs(steps).max() == 3
    assert np.all(steps * scores >= 0)
    assert np.all(np.diff(steps[scores.argsort()]) >= 0)


def test_in_mid_motion_each_alpha_is_still_a_count():
    scene = replace(scene_of(LI_HANG, 3, settings={"kernel": "linear"}), motion=0.8)
    alphas = [word for word in Drawing(scene).words if word.startswith("α =")]
    assert alphas == ["α = 1", "α = 0", "α = 1"]  # those after the second update
