"""The three beats of an update, and what has the eye."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.plot.emphasis import proof_rows
from perceptron_gui.ui.figures.plot.layers.line import Arrows, FadeIn, Line, Tints
from perceptron_gui.ui.figures.plot.layers.many_classes import ClassArrows
from perceptron_gui.ui.figures.plot.layers.points import BatchPoints, Visited
from perceptron_gui.ui.figures.plot.layers.update_sum import UpdateSum
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import THREE_D
from perceptron_gui.ui.figures.stage.stage import Stage
from perceptron_gui.ui.theme import LIGHT, faded
from tests.support import data
from tests.ui.figures.recorder import LI_HANG, Drawing, scene_of

CLOUDS, IRIS = example("clouds").dataset, example("iris-3").dataset
RUNS = {
    "perceptron": (CLOUDS, {}),
    "averaged": (CLOUDS, {"rule": "averaged"}),
    "adaline": (CLOUDS, {"learner": "adaline", "epochs": 2}),
    "logistic": (CLOUDS, {"learner": "logistic", "epochs": 2, "scale": "zscore"}),
    "batch": (CLOUDS, {"batch": 4}),
    "rbf": (CLOUDS, {"kernel": "rbf"}),
    "polynomial": (CLOUDS, {"kernel": "poly"}),
    "3-D": (CLOUDS, {"lift": "radius"}, THREE_D),
    "many classes": (IRIS, {"epochs": 3}),
    "many features": (example("iris-4d").dataset, {"epochs": 3}),
}


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_at_each_moment_the_count_equals_the_rings_of_the_weights_drawn(run):
    dataset, settings, *shown = run
    rest = replace(scene_of(dataset, 3, *shown, settings=settings, unit="update"), standalone=True)
    old, new = rest.run.frame(rest.frame.position - 1).reported, rest.frame.reported
    for motion in (0, 0.5, 0.65, 0.75, 0.85, 1):
        scene = replace(rest, motion=motion)
        blend = old.values + scene.swing * (new.values - old.values)
        assert scene.drawn.reported.values == pytest.approx(
            blend, abs=np.abs(new.values).max() / 500
        )
        wrong = np.count_nonzero(scene.drawn.reported.classes(dataset.points) != dataset.labels)
        rings = Drawing(scene).all("circle", stroke=LIGHT.muted, fill=None)
        assert len([ring for ring in rings if ring.layer]) == wrong  # the legend has one more
        assert f"{wrong} of {len(dataset)}" in " ".join(Drawing(scene, Stage()).words)


def test_the_point_lights_up_and_only_then_the_line_swings_with_its_tints_and_w():
    rest = scene_of(LI_HANG, 7, unit="update")
    halos = []
    for motion, weights in (0.1, (2, 2, -2)), (0.5, (2, 2, -2)), (0.775, (1.5, 1.5, -2.5)):
        drawing = Drawing(replace(rest, motion=motion))
        halos.append(drawing.all("circle", Visited, stroke=None)[0].radius)
        assert drawing.is_boundary(*drawing.all("lines", Line, width=3), weights)
        (side,), (arrow,) = drawing.all("fill", Tints), drawing.all("arrow", Arrows)
        scores = drawing.in_data([*side.outlines[0], arrow.start]) @ weights[:2] + weights[2]
        assert (scores.min(), scores[-1]) == pytest.approx((0, 0))
        assert ("before" in drawing.words) == (motion > 0.5)
    assert 2 * halos[0] == pytest.approx(halos[1]) == halos[2]


def test_from_a_zero_start_there_is_no_line_and_no_count_until_the_swing():
    scene = replace(scene_of(LI_HANG, 1, unit="update"), motion=0.5, standalone=True)
    assert not any(stroke.lines for stroke in Drawing(scene).all("lines", Line))
    assert not any("of 3" in text for text in Drawing(scene, Stage()).words)


@pytest.mark.parametrize(
    ("shown", "unit", "lit"),
    [((), "epoch", [0, 1, 2]), ((), "update", [2]), (("proof",), "epoch", [0, 2])],
)
def test_the_visited_point_or_the_proof_has_the_eye_and_the_rest_is_dimmed(shown, unit, lit):
    scene = scene_of(LI_HANG, 7, *shown, unit=unit, extent=(0.5, 5, 0.5, 5))
    plot, image = Plot(), QImage(900, 640, QImage.Format.Format_RGB32)
    with QPainter(image) as qt_painter:
        plot.render(Painter(qt_painter, LIGHT), plot.with_results(scene), QRectF(image.rect()))
    seen = [image.pixelColor(round(x) - 4, round(y)).name() for x, y in plot.flat.spots]
    assert [row for row, colour in enumerate(seen) if colour in LIGHT.classes] == lit


def test_the_first_line_fades_in_and_later_ones_do_not():
    def veils(updates, motion):
        scene = replace(scene_of(LI_HANG, updates, unit="update"), motion=motion)
        return [QColor(each.colour).alphaF() for each in Drawing(scene).all("blocks", FadeIn)]

    assert veils(1, 0.775) == [pytest.approx(0.5, abs=0.01)]
    assert veils(1, None) == veils(2, 0.775) == []


@pytest.mark.parametrize(
    ("motion", "equation", "step"), [(0.5, "2x₁", 6), (0.9, "2x₁", 6), (1, "x₁", 7)]
)
def test_the_equation_and_the_chart_wait_for_the_line_to_land(motion, equation, step):
    scene = replace(scene_of(LI_HANG, 7, unit="update"), motion=motion, standalone=True)
    assert any(text.startswith(equation) for text in Drawing(scene, Stage()).words)
    assert Drawing(scene, HistoryChart()).figure.charts[0].series[0].x[-1] == step


def test_the_side_column_waits_for_the_line_to_land(ui):
    ui.show(LI_HANG)
    ui.player.seek("update", 7)
    ui.settle()
    ui.player.show_motion(0.8, None)
    assert ui.side.equation.plain.startswith("2x₁")
    ui.player.show_motion(None, None)
    assert ui.side.equation.plain.startswith("x₁")


def test_weights_of_0_have_no_equation():
    words = Drawing(replace(scene_of(LI_HANG, 4), standalone=True), Stage()).words
    assert any(text.startswith("No boundary, because w") for text in words)


@pytest.mark.parametrize("updates", [2, 3, 4, 5])
def test_w_glides_through_a_swing(updates):
    rest = scene_of(CLOUDS, updates, unit="update")
    scenes = [replace(rest, motion=motion) for motion in np.linspace(0.55, 1, 33)]  # 60 a second
    feet = [Drawing(scene).all("arrow", Arrows)[0].start for scene in scenes]
    assert np.hypot(*np.diff(feet, axis=0).T).max() < 48  # the arrow's own length


@pytest.mark.parametrize(("dataset", "layer"), [(IRIS, ClassArrows), (LI_HANG, UpdateSum)])
@pytest.mark.parametrize("updates", [2, 3, 5, 6])
def test_the_visited_points_name_is_clear_of_the_arrows(dataset, layer, updates):
    drawing = Drawing(scene_of(dataset, updates, unit="update", settings={"epochs": 6}))
    (name,) = (each for each in drawing.all("text", bold=True) if each.text.startswith("("))
    shafts = np.vstack([np.linspace(each.start, each.end) for each in drawing.all("arrow", layer)])
    assert not (np.abs(shafts - name.at) < (drawing.width_of(name) / 2, 8)).all(axis=1).any()


def test_a_batch_of_all_points_is_one_update_with_no_point_singled_out():
    settings = example("iris-adaline").settings
    scene = scene_of(CLOUDS, 1, unit="update", settings=vars(settings))
    drawing = Drawing(scene, Stage())
    assert not drawing.all("circle", BatchPoints, stroke=None, fill=faded(LIGHT.accent, 0.3))
    assert any(text.startswith("The steps of a batch of 40 points") for text in drawing.words)
    assert "Score" not in drawing.words


def test_a_chart_on_the_stage_catches_up_when_the_line_lands(ui):
    ui.show(LI_HANG, View(unit="update"))
    ui.workspace.present(True)
    ui.player.seek("update", 2)
    ui.settle()
    (chart,) = ui.canvas.figure.places
    ui.player.animated = True
    ui.keys("Right")
    ui.wait(lambda: ui.player.motion is None)
    ui.settle()
    assert chart.charts[0].series[0].x[-1] == 3


def test_a_proof_from_before_a_point_was_erased_lights_no_point():
    old = Plot().with_results(scene_of(LI_HANG, 7, "proof"))
    new = replace(scene_of(data((3, 3, 1), (1, 1, -1)), 7, "proof"), results=old.results)
    assert new.verdict is old.verdict
    assert (proof_rows(old).tolist(), proof_rows(new).tolist()) == ([0, 2], [])
