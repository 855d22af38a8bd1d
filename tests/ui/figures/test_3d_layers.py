"""The 3-D view. Seen level and square on, the first feature runs right and the third up."""

import pytest

from perceptron_gui.ui.figures.plot.layers.box import Box
from perceptron_gui.ui.figures.plot.layers.plane import CuttingPlane
from perceptron_gui.ui.figures.plot.layers.points import FarPoints, Points
from perceptron_gui.ui.figures.scene import THREE_D
from tests.support import data
from tests.ui.figures.recorder import Drawing, scene_of

STACKED = data((0, 0, 0, -1), (2, 2, 0, -1), (0, 2, 4, 1), (2, 0, 4, 1))


def cut_at_height_one(pitch, *shown):
    settings = {"init": (0, 0, 1, -1)}
    return Drawing(scene_of(STACKED, 0, THREE_D, *shown, settings=settings, turn=(0, pitch)))


def test_the_plane_cuts_the_box_at_its_true_height():
    drawing = cut_at_height_one(0)
    low, high = (drawing.all(shape)[0].at[1] for shape in ("square", "circle"))
    (plane,) = drawing.all("fill", CuttingPlane)
    assert [y for _, y in plane.outlines[0]] == pytest.approx(4 * [low + (high - low) / 4])


@pytest.mark.parametrize(
    ("pitch", "far", "near"), [(30, "square", "circle"), (-30, "circle", "square")]
)
def test_the_plane_lies_between_the_far_points_and_the_near(pitch, far, near):
    layers = FarPoints, CuttingPlane, Points
    order = [s.kind for s in cut_at_height_one(pitch).strokes if s.layer in layers]
    assert order == [far, far, "fill", "lines", near, near]


def test_the_box_has_edges_and_names_and_each_point_a_stem():
    drawing = cut_at_height_one(30)
    edges, stems = drawing.all("lines", Box)
    points = [*drawing.all("square", FarPoints), *drawing.all("circle", Points)]
    assert len(edges.lines) == 12
    assert [top for _, top in stems.lines] == [point.at for point in points]
    assert all(foot[0] == pytest.approx(top[0]) and foot[1] > top[1] for foot, top in stems.lines)
    assert [name.text for name in drawing.all("text", Box)] == list(STACKED.feature_names)


def test_it_names_the_layers_that_it_leaves_out():
    words = cut_at_height_one(30, "hulls", "proof").words
    assert "Only the flat view shows the hulls, the proof." in words
