from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.ui.figures.drawing.painter import DASHED
from perceptron_gui.ui.figures.weights import WeightSpace, constraints
from perceptron_gui.ui.theme import LIGHT, faded
from tests.support import data
from tests.ui.figures.recorder import END, LI_HANG, XOR, Drawing, scene_of

AND = data((0, 0, -1), (0, 1, -1), (1, 0, -1), (1, 1, 1))


def weight_space(scene):
    """The drawing, and a function that reads pixels as weights off the numbers on its axes."""
    drawing = Drawing(scene, WeightSpace(), QRectF(0, 0, 640, 720))
    (x0, y0), (x2, _) = (drawing.all("text", text=text) for text in ("0", "2"))
    origin, unit = np.array([x0.at[0], y0.at[1]]), (x2.at[0] - x0.at[0]) / 2
    return drawing, lambda pixels: ((pixels - origin) / (unit, -unit)).round(6).tolist()


def test_the_green_region_is_what_gets_every_point_right():
    drawing, read = weight_space(scene_of(AND, END))
    (region,) = drawing.all("fill", colour=faded(LIGHT.good, 0.3))
    assert sorted(read(region.outlines[0])) == [[0, 4], [4, 0], [4, 4]]  # at bias −4
    assert {"The weights so far, at bias −4", "every point is right", "w"} <= set(drawing.words)


def test_the_path_passes_each_update_and_the_arrow_is_the_last():
    drawing, read = weight_space(scene_of(LI_HANG, 3))
    path, arrow = drawing.all("lines", colour=LIGHT.muted)[0], drawing.all("arrow")[0]
    assert read(path.lines[0])[:4] == [[0, 0], [3, 3], [2, 2], [1, 1]]
    assert read([arrow.start, arrow.end]) == [[2, 2], [1, 1]]


def test_the_visited_point_is_right_on_the_arrows_side_of_its_line():
    drawing, read = weight_space(scene_of(LI_HANG, 3, unit="update"))  # (1, 1) is −1, and b = −1
    line, arrow = drawing.all("lines", style=DASHED)[0], drawing.all("arrow", width=2)[0]
    assert np.sum(read(line.lines[0]), axis=1) == pytest.approx([1, 1])
    assert sum(read(arrow.end)) < 1


@pytest.mark.parametrize("rule", ["pocket", "averaged"])
def test_the_step_and_the_bias_are_the_working_ones_under_any_rule(rule):
    drawing, read = weight_space(scene_of(LI_HANG, 3, settings={"rule": rule}))
    step = drawing.all("arrow", colour=LIGHT.accent)[0]
    assert read(np.array([step.start, step.end])) == [[2, 2], [1, 1]]
    assert drawing.words[0] == "The working weights so far, at bias −1"


def test_xor_has_no_green_weights():
    assert "No solution in view" in Drawing(scene_of(XOR, 3), WeightSpace()).words


def test_with_a_margin_the_region_is_what_clears_it():
    scene = scene_of(LI_HANG, END, settings={"margin": 2})
    w1, w2, b = scene.frame.working.trained
    slack = LI_HANG.labels * (LI_HANG.points @ (w1, w2) + b) - 2
    assert constraints(scene.frame) @ (w1, w2, 1) == pytest.approx(slack)
    assert "every point clears the margin of 2" in Drawing(scene, WeightSpace()).words


def test_a_batch_shows_its_summed_step_and_the_sum_so_far():
    scene = scene_of(LI_HANG, 1, settings={"batch": "all"})
    for position, tip in ((3, [6, 5]), (2, [7, 6])):
        drawing = Drawing(replace(scene, frame=scene.run.frame(position)), WeightSpace())
        arrow = drawing.all("arrow", colour=LIGHT.accent)[0]
        along_x, along_y = np.subtract(arrow.end, arrow.start)
        assert -along_y / along_x == pytest.approx(tip[1] / tip[0])
    assert "step so far: 2 of 3 points" in drawing.words


@pytest.mark.parametrize(
    ("learner", "loss"),
    [
        ("adaline", lambda y, z: (y - z) ** 2 / 2),
        ("logistic", lambda y, z: np.log1p(np.exp(-y * z))),
    ],
)
def test_each_contour_has_one_loss_at_the_present_bias(learner, loss):
    scene = scene_of(AND, 9, settings={"learner": learner, "epochs": 5})
    (wanted,), bias = WeightSpace().background_results(scene), scene.frame.working.bias
    found = [
        loss(AND.labels, level.reshape(-1, 2) @ AND.points.T + bias).sum(axis=1)
        for level in WeightSpace().with_results(scene).results.get(wanted)
    ]
    assert all(np.ptp(level) < 0.01 * level.mean() for level in found)
    assert (np.diff([level.mean() for level in found]) > 0).all()
    assert len(Drawing(scene, WeightSpace()).all("segments")) == len(found) == 7


@pytest.mark.parametrize("settings", [{"kernel": "rbf"}, {"multiclass": "argmax"}])
def test_it_needs_one_straight_line(settings):
    scene = scene_of(XOR, 3, settings=settings)
    assert not WeightSpace().applies(scene)
    assert "there are none here" in Drawing(scene, WeightSpace()).words[0]


def test_the_origin_alone_is_no_green_area():
    surrounded = data((1, 0, 1), (-1, 1, 1), (-1, -2, 1))
    scene = scene_of(surrounded, 2, settings={"no_bias": True, "epochs": 3})
    assert "No solution in view" in Drawing(scene, WeightSpace()).words


def test_a_bias_of_rounding_error_is_called_about_0():
    settings = {"learner": "adaline", "batch": "all", "scale": "zscore", "rate": 0.01, "epochs": 15}
    scene = scene_of(example("iris-adaline").dataset, END, settings=settings)
    assert 0 < abs(scene.frame.working.bias) < 1e-14
    assert "at bias about 0." in WeightSpace().description(scene)


@pytest.mark.parametrize("updates", range(1, 9))
def test_the_note_keeps_off_the_dashed_line(updates):
    scene = scene_of(XOR, updates, unit="update")
    drawing = Drawing(scene, WeightSpace(), QRectF(0, 0, 330, 400))
    (note,) = drawing.all("paragraph", text="No solution in view")
    for dashed in drawing.all("lines", style=DASHED):
        assert not any(note.box.contains(*at) for at in np.linspace(*dashed.lines[0], 200))


def height_of_axes(drawing):
    """That of the grid's upright lines."""
    return max(rect.height() for stroke in drawing.all("blocks") for rect in stroke.rects)


@pytest.mark.parametrize(("size", "unit"), [((340, 260), "epoch"), ((460, 230), "update")])
def test_in_a_short_place_the_plot_gets_most_of_the_height(size, unit):
    drawing = Drawing(scene_of(LI_HANG, 5, unit=unit), WeightSpace(), QRectF(0, 0, *size))
    assert height_of_axes(drawing) > 0.55 * size[1]
    assert drawing.figure.least_height <= size[1]


@pytest.mark.parametrize("batch", [1, "all"])
def test_the_plot_stays_put_as_the_words_change(batch):
    scene, rect = (
        scene_of(LI_HANG, unit="sample", settings={"batch": batch}),
        QRectF(0, 0, 340, 300),
    )
    steps = [replace(scene, frame=scene.run.frame(position)) for position in range(8)]
    drawings = [Drawing(step, WeightSpace(), rect) for step in steps]
    assert len({drawing.all("paragraph", text="w₂")[0].box.top() for drawing in drawings}) == 1
