"""The 3-D view. Seen level and square on, the first feature runs right and the third up."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QColor

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.ui.figures.drawing.painter import DASHED
from perceptron_gui.ui.figures.plot.layers.points import FarPoints, Points
from perceptron_gui.ui.figures.plot.layers.three_d import Box, CuttingPlane, FlatStart, Surface
from perceptron_gui.ui.figures.scene import THREE_D
from perceptron_gui.ui.theme import LIGHT
from tests.support import data
from tests.ui.figures.recorder import LI_HANG, Drawing, scene_of

STACKED = data((0, 0, 0, -1), (2, 2, 0, -1), (0, 2, 4, 1), (2, 0, 4, 1))


def cut_at_height_one(pitch, *shown):
    settings = {"init": (0, 0, 1, -1)}
    return Drawing(scene_of(STACKED, 0, THREE_D, *shown, settings=settings, turn=(0, pitch)))


def test_the_plane_cuts_the_box_at_its_true_height():
    drawing = cut_at_height_one(0)
    low, high = (drawing.all(shape)[0].at[1] for shape in ("square", "circle"))
    plane = drawing.all("fill", CuttingPlane)[0]
    assert [y for _, y in plane.outlines[0]] == pytest.approx(4 * [low + (high - low) / 4])


@pytest.mark.parametrize(
    ("pitch", "far", "near"), [(30, "square", "circle"), (-30, "circle", "square")]
)
def test_the_plane_lies_between_the_far_points_and_the_near(pitch, far, near):
    layers = FarPoints, CuttingPlane, Points
    order = [s.kind for s in cut_at_height_one(pitch).strokes if s.layer in layers]
    assert order[:4] + order[-2:] == [far, far, "fill", "lines", near, near]


def test_the_box_has_edges_and_names_and_each_point_a_stem():
    drawing = cut_at_height_one(30)
    edges, *_, stems = drawing.all("lines", Box)
    points = [*drawing.all("square", FarPoints), *drawing.all("circle", Points)]
    assert len(edges.lines) == 12
    assert [top for _, top in stems.lines] == [point.at for point in points]
    assert all(foot[0] == pytest.approx(top[0]) and foot[1] > top[1] for foot, top in stems.lines)
    assert [name.text for name in drawing.all("paragraph", Box)] == list(STACKED.feature_names)


def test_the_ticks_stand_at_their_values():
    drawing = cut_at_height_one(0)
    low, high = (drawing.all(shape)[0].at for shape in ("square", "circle"))
    (four,), (along_x, along_y) = (
        drawing.all("text", Box, text="4"),
        drawing.all("text", Box, text="0"),
    )
    assert (along_x.at[0], along_y.at[1], four.at[1]) == pytest.approx((low[0], low[1], high[1]))


@pytest.mark.parametrize(("pitch", "side"), [(30, 1), (-30, -1)])
def test_the_plane_has_the_colour_of_the_side_seen_and_an_arrow_to_the_positive(pitch, side):
    drawing = cut_at_height_one(pitch)
    assert QColor(drawing.all("fill", CuttingPlane)[0].colour).name() == LIGHT.of(side)
    (arrow,) = drawing.all("arrow", CuttingPlane)
    assert arrow.end[0] == pytest.approx(arrow.start[0])
    assert arrow.end[1] < arrow.start[1]


@pytest.mark.parametrize("lift", ["radius", "product"])
def test_the_points_lie_on_the_surface_of_the_lift(lift):
    # The box reaches a tenth beyond the points, so these lie where wires of the net cross.
    on_wires = (0, 0, 1), (2.2, 4.4, 1), (-6.6, 2.2, -1)
    points = data(*on_wires, (10, 10, -1), (-10, -10, -1))
    drawing = Drawing(scene_of(points, 0, THREE_D, settings={"lift": lift}))
    knots = np.vstack(drawing.all("lines", Surface)[0].lines)
    for _, top in drawing.all("lines", Box)[-1].lines[:3]:
        assert np.hypot(*(knots - top).T).min() < 1e-6
    assert cut_at_height_one(30).all("lines", Surface) == []


def test_it_names_the_layers_that_it_leaves_out():
    words = cut_at_height_one(30, "hulls", "proof").words
    assert "Only the flat view shows the hulls, the proof." in words


def test_the_rise_starts_from_the_flat_view_seen_from_above():
    scene = replace(scene_of(LI_HANG, 7, THREE_D, settings={"lift": "radius"}), rise=0.0)
    flat, start = Drawing(replace(scene, lesson=replace(scene.lesson, view=View()))), Drawing(scene)
    points = [
        stroke for stroke in start.strokes if stroke.layer in (Points, FarPoints) and stroke.fill
    ]
    assert flat.places(points) == sorted(LI_HANG.points.tolist())
    (line,) = start.all("lines", FlatStart)
    curve = np.vstack(flat.figure.flat.trace(scene.frame.reported.weights))
    assert np.vstack(line.lines) == pytest.approx(curve)


def test_an_update_leaves_the_plane_before_dashed():
    drawing = Drawing(scene_of(LI_HANG, 7, THREE_D, unit="update", settings={"init": (1, 0, -2.5)}))
    moved = Drawing(scene_of(LI_HANG, 1, THREE_D, unit="update", settings={"init": (1, 0, -3.5)}))
    assert drawing.all("lines", CuttingPlane, style=DASHED) == []  # that start needs no update
    assert len(moved.all("lines", CuttingPlane, style=DASHED)) == 1
