"""The tints, the grid, the line, its trail, the arrows and the experiment's lines."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.learning.experiments import shuffle_runs
from perceptron_gui.ui.figures.ink import DASHED, DOTTED, SOLID
from perceptron_gui.ui.figures.plot.layers.arrows import Arrows
from perceptron_gui.ui.figures.plot.layers.grid import Grid
from perceptron_gui.ui.figures.plot.layers.line import Line
from perceptron_gui.ui.figures.plot.layers.shuffles import ShuffledLines
from perceptron_gui.ui.figures.plot.layers.tints import Tints
from perceptron_gui.ui.figures.plot.layers.trail import Trail
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import END, LI_HANG, XOR, Drawing, scene_of


def test_the_positive_tint_covers_the_side_that_scores_above_zero():
    drawing = Drawing(scene_of(LI_HANG, END))
    (ground,), (side,) = drawing.all("blocks", Tints), drawing.all("fill", Tints)
    assert (ground.colour, side.colour) == LIGHT.tints
    assert ground.rects == [drawing.figure.flat.rect]
    scores = drawing.in_data(side.outlines[0]).sum(axis=1) - 3
    assert scores.min() == pytest.approx(0)
    assert scores.max() > 3


def test_a_missing_line_is_explained():
    assert (
        "No line: w is 0 and the bias is −2, so everything is −1."
        in Drawing(scene_of(LI_HANG, 4)).words
    )
    far_off = scene_of(LI_HANG, END, extent=(50, 60, 50, 60))
    assert "The boundary lies outside this view." in Drawing(far_off).words


def test_each_number_of_the_grid_stands_at_its_value():
    drawing = Drawing(scene_of(LI_HANG))
    across, up = drawing.all("text", Grid, text="3")
    assert drawing.in_data(across.at)[0, 0] == pytest.approx(3)
    assert drawing.in_data(up.at)[0, 1] == pytest.approx(3)
    assert {"x₁", "x₂"} <= set(drawing.words)


def test_an_update_shows_the_line_before_and_after():
    drawing = Drawing(scene_of(LI_HANG, 7, unit="update"))
    before, after = drawing.all("lines", Line)
    assert (before.style, after.style) == (DASHED, SOLID)
    assert drawing.is_boundary(before, [2, 2, -2])
    assert drawing.is_boundary(after, [1, 1, -3])
    assert drawing.words[drawing.words.index("misclassified") :][:3] == [
        "misclassified",
        "before",
        "after",
    ]


def test_averaging_shows_the_working_line_beside_the_reported_one():
    scene = scene_of(LI_HANG, END, settings={"rule": "averaged"})
    drawing = Drawing(scene)
    working, reported = drawing.all("lines", Line)
    assert drawing.is_boundary(working, [1, 1, -3])
    assert drawing.is_boundary(reported, scene.frame.reported.weights)
    assert (working.style, "working" in drawing.words) == (DOTTED, True)


def test_a_thin_line_waits_for_the_gliding_one():
    drawing = Drawing(replace(scene_of(LI_HANG, END), glide=np.array([1.0, 1, -2])))
    assert drawing.is_boundary(*drawing.all("lines", Line, width=1), [1, 1, -3])
    assert drawing.is_boundary(*drawing.all("lines", Line, width=3), [1, 1, -2])


def test_the_trail_fades_with_age_and_goes_once_the_run_has_converged():
    drawing = Drawing(scene_of(LI_HANG, 3))
    newer, older, *_ = drawing.all("lines", Trail)
    assert drawing.is_boundary(newer, [2, 2, 0])
    assert drawing.is_boundary(older, [3, 3, 1])
    assert newer.colour.alpha() > older.colour.alpha()
    assert Drawing(scene_of(LI_HANG, END)).all("lines", Trail) == []


def test_an_epoch_that_goes_nowhere_shows_its_updates():
    drawing = Drawing(scene_of(XOR, END, settings={"epochs": 5}))
    assert len(drawing.all("lines", Trail, style=DASHED)) == 4
    assert "This epoch’s 4 updates led back to where it began." in drawing.words


def test_w_stands_on_its_line_and_points_to_the_positive_side():
    drawing = Drawing(scene_of(LI_HANG, END))
    (arrow,) = drawing.all("arrow", Arrows)
    foot, tip = drawing.in_data([arrow.start, arrow.end])
    dx, dy = tip - foot
    assert (foot.sum(), dx) == pytest.approx((3, dy))
    assert dx > 0


def test_the_arrows_of_an_update_add_up():
    drawing = Drawing(scene_of(LI_HANG, 2, unit="update"))
    ends = np.array([drawing.in_data([a.start, a.end]) for a in drawing.all("arrow", Arrows)])
    old, step, new = ends
    assert np.array([old[0], old[1], step[1]]) == pytest.approx(np.array([new[0], step[0], new[1]]))
    vectors = ends[:, 1] - ends[:, 0]
    assert 3 * vectors / vectors[0, 0] == pytest.approx(np.array([[3, 3], [-1, -1], [2, 2]]))


def test_each_shuffle_draws_the_line_it_ended_on():
    scene = scene_of(LI_HANG)
    shuffles = shuffle_runs(scene.problem, 5)
    drawing = Drawing(replace(scene, lesson=replace(scene.lesson, shuffles=shuffles)))
    for stroke, weights in zip(drawing.all("lines", ShuffledLines), shuffles.weights, strict=True):
        assert drawing.is_boundary(stroke, weights)
