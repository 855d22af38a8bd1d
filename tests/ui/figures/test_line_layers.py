"""The tints, the grid, the line, its trail and the experiment's lines."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QColor

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.experiments import shuffle_runs
from perceptron_gui.ui.figures.drawing.painter import DASHED, DOTTED, SOLID
from perceptron_gui.ui.figures.plot.layers.grid import Grid
from perceptron_gui.ui.figures.plot.layers.line import Line, RoundTrip, Tints, Trail
from perceptron_gui.ui.figures.plot.layers.other_lines import ShuffledLines
from perceptron_gui.ui.figures.plot.planes import plane_of
from perceptron_gui.ui.figures.scene import THREE_D
from perceptron_gui.ui.theme import LIGHT
from tests.support import data
from tests.ui.figures.recorder import END, LI_HANG, XOR, Drawing, scene_of


def test_the_positive_tint_covers_the_side_that_scores_above_zero():
    drawing = Drawing(scene_of(LI_HANG, END))
    (ground,), (side,) = drawing.all("blocks", Tints), drawing.all("fill", Tints)
    assert (ground.colour, side.colour) == LIGHT.tints
    assert ground.rects == [drawing.figure.flat.rect]
    scores = drawing.in_data(side.outlines[0]).sum(axis=1) - 3
    assert scores.min() == pytest.approx(0)
    assert scores.max() > 3


@pytest.mark.parametrize("tie", ["mistake", "positive"])
@pytest.mark.parametrize("shown", [(), (THREE_D,)])
def test_a_zero_start_shows_just_the_points(tie, shown):
    drawing = Drawing(scene_of(LI_HANG, 0, *shown, settings={"tie": tie}))
    assert drawing.all("blocks", Tints) == []
    assert drawing.all("circle", stroke=LIGHT.text) == []
    assert not any("No line" in text or "misclassified" in text for text in drawing.words)


def test_a_missing_line_is_explained():
    assert (
        "No line: w is 0 and the bias is −2, so everything is −1."
        in Drawing(scene_of(LI_HANG, 4)).words
    )
    far_off = scene_of(LI_HANG, END, extent=(50, 60, 50, 60))
    assert "The boundary lies outside this view." in Drawing(far_off).words


def test_each_number_of_the_grid_stands_at_its_value():
    drawing = Drawing(scene_of(LI_HANG))
    along_x, along_y = drawing.all("text", Grid, text="3")
    assert drawing.in_data(along_x.at)[0, 0] == pytest.approx(3)
    assert drawing.in_data(along_y.at)[0, 1] == pytest.approx(3)
    assert {"x₁", "x₂"} <= set(drawing.words)


def test_an_update_shows_the_line_before_and_after():
    drawing = Drawing(scene_of(LI_HANG, 7, unit="update"))
    before, after = drawing.all("lines", Line)
    assert (before.style, after.style) == (DASHED, SOLID)
    assert drawing.is_boundary(before, [2, 2, -2])
    assert drawing.is_boundary(after, [1, 1, -3])
    assert "before" in drawing.words


def test_averaging_shows_the_working_line_beside_the_reported_one():
    scene = scene_of(LI_HANG, END, settings={"rule": "averaged"})
    drawing = Drawing(scene)
    working, reported = drawing.all("lines", Line)
    assert drawing.is_boundary(working, [1, 1, -3])
    assert drawing.is_boundary(reported, scene.frame.reported.weights)
    assert (working.style, "working" in drawing.words) == (DOTTED, True)


def test_the_trail_fades_with_age_and_is_off_until_asked_for():
    drawing = Drawing(scene_of(LI_HANG, 3, "trail"))
    newer, older, *_ = drawing.all("lines", Trail)
    assert drawing.is_boundary(newer, [2, 2, 0])
    assert drawing.is_boundary(older, [3, 3, 1])
    assert QColor(newer.colour).alpha() > QColor(older.colour).alpha()
    assert Drawing(scene_of(LI_HANG, 3)).all("lines", Trail) == []


def test_an_epoch_that_goes_nowhere_shows_its_updates():
    drawing = Drawing(scene_of(XOR, END, settings={"epochs": 5}))
    assert len(drawing.all("lines", RoundTrip, style=DASHED)) == 4
    assert "This epoch’s 4 updates led back to where it began." in drawing.words


def test_each_shuffle_draws_the_line_it_ended_on():
    scene = scene_of(LI_HANG)
    shuffles = shuffle_runs(scene.problem, 5)
    drawing = Drawing(replace(scene, lesson=replace(scene.lesson, shuffles=shuffles)))
    for stroke, weights in zip(drawing.all("lines", ShuffledLines), shuffles.weights, strict=True):
        assert drawing.is_boundary(stroke, weights)


def test_with_no_bias_the_view_holds_the_origin_trained_on():
    far = data((100, 200, -1), (104, 204, 1))
    for scale, holds_zero in (("none", True), ("zscore", False)):
        drawing = Drawing(scene_of(far, settings={"no_bias": True, "scale": scale}))
        assert (drawing.figure.flat.viewport.extent[0] < 0) == holds_zero


@pytest.mark.filterwarnings("error")
def test_overflowed_weights_are_seen_along_the_boundary_without_a_warning():
    scene = scene_of(example("iris-4d").dataset, 10**9, settings={"rate": 1e307, "epochs": 20})
    assert np.isfinite(plane_of(scene).fit()).all()
