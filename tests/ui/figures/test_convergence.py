import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.convergence import bound_from_zero, convergence_proof
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.convergence import Convergence, proof_chart
from perceptron_gui.ui.figures.drawing.lettering import wrapped_box
from perceptron_gui.ui.figures.drawing.painter import DOTTED
from perceptron_gui.ui.figures.plot.layers.proof import BoundMarks
from perceptron_gui.ui.theme import LIGHT
from perceptron_gui.wording.outcomes import cycle_note
from tests.support import any_settings, data, datasets
from tests.ui.figures.recorder import END, XOR, Drawing, scene_of

AND = data((0, 0, -1), (0, 1, -1), (1, 0, -1), (1, 1, 1))
# With no bias, w* = (1, 0), γ = 1 and R = 5.
WEDGE = data((1, 2, 1), (-1, 2, -1), (3, 4, 1))
NO_BIAS = {"no_bias": True}


@given(
    datasets(),
    any_settings("update", "tie", "order", "scale", "rule", epochs=st.just(40)),
    st.none() | st.lists(st.integers(-9, 9).map(float), min_size=5, max_size=5),
    st.lists(st.integers(-3, 3), min_size=4, max_size=4),
)
def test_every_run_stays_between_the_floor_and_the_ceiling(dataset, settings, start, target):
    separable = np.where(dataset.points @ target[: dataset.feature_count] > 0, 1, -1)
    if start:
        bias = 0.0 if settings.no_bias else start[-1]
        settings = replace(settings, init=(*start[: dataset.feature_count], bias))
    problem = Problem(replace(dataset, labels=separable), settings)
    bound = bound_from_zero(problem)
    if bound is None:
        return
    proof, run = convergence_proof(problem, bound), Run(problem).finish()
    weights = run.path_to(run.last_frame(), 1000).trained[:-1]
    k = np.arange(run.updates + 1)
    assert (proof.lower_bound(k) <= proof.projection(weights) + 1e-9).all()
    assert (proof.norm(weights) <= proof.upper_bound(k) + 1e-9).all()
    assert run.updates <= proof.crossing
    assert proof.lower_bound(proof.crossing) == pytest.approx(
        proof.upper_bound(proof.crossing), abs=1e-6
    )


def chart_of(scene):
    proof = convergence_proof(scene.problem, bound_from_zero(scene.problem))
    return proof_chart(Convergence().with_results(scene), proof)


def words(scene):
    drawn = Drawing(scene, Convergence()).words
    return [word.replace("\u00a0", " ").replace("\u2060", "") for word in drawn]


@pytest.mark.parametrize(
    "settings", [{}, {"rate": 0.1, "update": "error"}, {"init": (1.0, -3.0, 2.0), "rate": 0.5}]
)
def test_the_length_lies_between_two_curves_that_meet_at_the_dot(settings):
    scene = scene_of(AND, END, settings=settings)
    length, crossing, floor, ceiling = chart_of(scene).series
    weights = scene.run.path_to(scene.frame, 1000).trained[:-1]
    assert length.y == pytest.approx(np.linalg.norm(weights, axis=1))
    assert (np.interp(length.x, floor.x, floor.y) <= length.y).all()
    assert (length.y <= 1.001 * np.interp(length.x, ceiling.x, ceiling.y)).all()
    for curve in (floor, ceiling):
        assert np.interp(crossing.x, curve.x, curve.y) == pytest.approx(crossing.y, rel=1e-3)


def test_each_mark_is_named():
    said = words(scene_of(AND, END))
    assert said[0] == "18 updates so far, of at most 51. R = 1.732, γ = 0.2425."
    assert {"‖w‖", "floor kγ", "ceiling R√k", "k = (R/γ)² ≈ 51"} <= set(said)


def test_a_point_in_the_margin_moves_the_crossing_to_the_right():
    closer = data((0.9, 2, 1), (-1, 2, -1), (3, 4, 1))
    before, after = (
        Drawing(scene_of(d, settings=NO_BIAS), Convergence()).all("circle", fill=LIGHT.text)[0].at
        for d in (WEDGE, closer)
    )
    assert after[0] > before[0] + 10


def test_the_step_scales_both_curves_and_is_defined():
    scene = scene_of(AND, END, settings={"rate": 0.1, "update": "error"})
    for part in ("of at most 51.", "floor skγ", "ceiling sR√k", "step s = 0.2"):
        assert part in " ".join(words(scene))
    figure = Convergence()
    assert "twice the learning rate" in figure.description(figure.with_results(scene))


def test_another_start_has_its_own_crossing():
    """(−3 + k)² = 5² + 25k at k = 31.5."""
    scene = scene_of(WEDGE, settings={"init": (-3.0, 4.0, 0.0), **NO_BIAS})
    assert words(scene)[0].startswith("0 updates so far, of at most 31.")
    assert "k ≈ 31" in words(scene)


def test_a_long_run_is_plotted_at_few_places():
    scene = scene_of(data((1, 1), (1.02, -1)), END)
    assert scene.frame.updates > 150 > 2 * len(chart_of(scene).series[0].x) - 3


def test_a_far_crossing_leaves_the_chart_to_the_run():
    scene = scene_of(data((100, 0, 1), (1, 0, 1), (-1, 0, -1)), END, settings=NO_BIAS)
    assert chart_of(scene).along_x.high < 20
    assert words(scene)[0].startswith("1 update so far, of at most 10,000.")
    assert "updates k (they cross far to the right)" in words(scene)


@pytest.mark.parametrize("width", [200, 270, 520])
def test_in_its_least_height_all_the_words_are_inside(width):
    scene, figure = Convergence().with_results(scene_of(AND, END)), Convergence()
    height = figure.height_at(width, scene)
    drawing = Drawing(scene, figure, QRectF(0, 0, width, height))
    last = max(drawing.all("paragraph"), key=lambda stroke: stroke.box.top())
    assert last.box.top() + wrapped_box(last.text, last.size, last.box.width()).height() <= height


@pytest.mark.parametrize("rate", [1e-300, 1e300])
def test_numbers_beyond_a_chart_still_get_the_bound(rate):
    drawing = Drawing(scene_of(AND, settings={"rate": rate, "epochs": 1}), Convergence())
    assert drawing.words[0] == "0 updates so far, of at most 51."


def test_the_plot_has_the_circle_the_margin_and_the_best_direction():
    drawing = Drawing(scene_of(WEDGE, 0, "convergence", settings=NO_BIAS))
    circle, radius = drawing.all("lines", BoundMarks, style=DOTTED)
    assert np.hypot(*drawing.in_data(circle.lines[0]).T) == pytest.approx(5)
    assert drawing.in_data(radius.lines[0]) == pytest.approx(np.array([(0, 0), (3, 4)]))
    (gamma,) = drawing.all("lines", BoundMarks, width=4)
    assert drawing.in_data(gamma.lines[0])[:, 0] == pytest.approx([0, -1])
    foot, tip = drawing.in_data(drawing.all("lines", BoundMarks, width=2)[-1].lines[0])
    x, y = tip - foot
    assert math.atan2(y, x) == pytest.approx(0, abs=1e-6)
    assert [text.text for text in drawing.all("text", BoundMarks)] == ["R", "w*", "γ"]


@pytest.mark.parametrize(
    ("dataset", "shown", "settings"),
    [
        (WEDGE, "verdict", NO_BIAS),
        (WEDGE, "convergence", {}),
        (WEDGE, "convergence", {"scale": "zscore", **NO_BIAS}),
        (WEDGE, "convergence", {"lift": "product", **NO_BIAS}),
        (WEDGE, "convergence", {"margin": 1, **NO_BIAS}),
        (data((1, 1), (2, -1)), "convergence", {}),
    ],
)
def test_the_plot_has_them_only_where_they_lie_in_its_plane(dataset, shown, settings):
    assert not BoundMarks().applies(scene_of(dataset, 0, shown, settings=settings))


def test_with_no_bound_nothing_is_charted_and_the_cycle_is_named():
    scene = scene_of(XOR, END)
    drawing = Drawing(scene, Convergence())
    status, cycle = drawing.words[0].split("\n\n")
    assert drawing.all("blocks") == []
    assert status.endswith("doesn’t apply, since no weights get every point right.")
    assert cycle == cycle_note(scene.run.cycle(), scene.frame)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"learner": "adaline"}, "steps down the loss ½ Σ (y − z)²"),
        ({"learner": "logistic"}, "the weights grow on"),
        ({"margin": 1}, "doesn’t apply with a margin"),
        ({"schedule": "decay"}, "doesn’t apply while the learning rate changes"),
        ({"batch": 2}, "doesn’t apply to batches"),
        ({"fixed_bias": True}, "may never stop"),
        ({"kernel": "rbf"}, "whether or not a line can"),
        ({"kernel": "poly", "coef0": -1}, "no theorem"),
        ({"multiclass": "argmax"}, "own class the highest score"),
        ({"multiclass": "one-vs-rest"}, "each class from all the rest"),
    ],
)
def test_it_says_only_what_holds_for_the_settings(settings, said):
    drawing = Drawing(scene_of(AND, 2, settings={"epochs": 3, **settings}), Convergence())
    (sentence,) = drawing.words
    assert sentence.startswith("The convergence proof doesn’t apply ")
    text = drawing.figure.description(drawing.scene).replace("\u00a0", " ")
    assert (said in text, "Novikoff" in text, drawing.all("blocks")) == (True, False, [])


@pytest.mark.parametrize("size", [(420, 480), (570, 420), (900, 640)])
def test_the_best_direction_is_in_view_and_clear_of_the_points_and_of_r(size):
    above, below = (
        [(-2, 2.5), (0, 2), (1, 3), (2.5, 1.5)],
        [(-1, -2), (-2.5, 1), (0, -2), (-2.5, -0.5)],
    )
    dataset = data(*((*at, 1) for at in above), *((*at, -1) for at in below))
    scene = scene_of(dataset, 0, "convergence", settings=NO_BIAS)
    drawing = Drawing(scene, rect=QRectF(0, 0, *size))
    flat, (radius, name, _) = drawing.figure.flat, drawing.all("text", BoundMarks)
    shaft = np.linspace(*drawing.all("lines", BoundMarks, width=2)[-1].lines[0], 20)
    (gamma,) = drawing.all("lines", BoundMarks, width=4)[0].lines
    others = [radius.at, *flat.place(dataset.points)]
    assert min(math.dist(a, b) for a in [name.at, *shaft, *gamma] for b in others) > 28
    assert flat.rect.adjusted(8, 8, -8, -8).contains(*name.at)
