"""What the plot adds for a margin, a batch, Adaline, logistic regression and one lifted feature."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_gui.learning.learners.logistic import probability
from perceptron_gui.ui.figures.drawing.painter import DASHED
from perceptron_gui.ui.figures.plot.layers import algorithms, line, parabola, points, update_sum
from perceptron_gui.ui.figures.plot.layers.algorithms import Probability
from perceptron_gui.ui.figures.stage.stage import Stage
from perceptron_gui.ui.theme import LIGHT, faded
from tests.support import data
from tests.ui.figures.recorder import END, LI_HANG, Drawing, holds, scene_of

MIDDLE = data((-2, -1), (0.5, 1), (2.5, -1), (-0.4, 1))


def probes(drawing, count=60):
    rect = drawing.figure.flat.rect
    corners = (rect.left(), rect.top()), (rect.right(), rect.bottom())
    return np.random.default_rng(0).uniform(*corners, (count, 2))


@pytest.mark.parametrize("more", [{}, {"scale": "zscore"}, {"rule": "averaged"}, {"kernel": "rbf"}])
def test_the_band_is_where_the_working_score_is_within_the_margin(more):
    scene = scene_of(LI_HANG, 5, settings={"margin": 0.5, "rate": 0.3, **more})
    drawing = Drawing(scene)
    (band,) = drawing.all("fill", algorithms.MarginBand)
    pixels = probes(drawing, 200)
    inside = np.abs(scene.frame.working.scores(drawing.in_data(pixels))) <= 0.5
    assert 0 < inside.sum() < len(inside)
    assert [holds(band, at) for at in pixels] == inside.tolist()
    assert "margin: z = 0.5" in drawing.words


def test_among_many_features_the_band_holds_the_points_within_the_margin():
    rows = np.random.default_rng(1).normal(size=(30, 3)).round(1)
    dataset = data(*[(*row, 1 if row[0] > 0 else -1) for row in rows])
    scene = scene_of(dataset, 6, settings={"margin": 1.005, "epochs": 3})
    drawing = Drawing(scene)
    (band,) = drawing.all("fill", algorithms.MarginBand)
    inside = np.abs(scene.frame.working.scores(rows)) <= 1.005
    assert inside.any()
    assert [holds(band, at) for at in drawing.figure.flat.spots] == inside.tolist()


def test_a_group_is_marked_together_and_its_steps_run_head_to_tail():
    """From zero all three rows step, to w = (6, 5). Then only the third does."""
    view = {"unit": "update", "extent": (-1, 9, -1, 8), "settings": {"batch": "all"}}
    first, second = (Drawing(scene_of(LI_HANG, updates, **view)) for updates in (1, 2))
    chain = first.all("arrow", update_sum.UpdateSum, colour=faded(LIGHT.accent, 0.45))
    ends = first.in_data([(arrow.start, arrow.end) for arrow in chain])
    assert ends == pytest.approx(np.array([(0, 0), (3, 3), (3, 3), (7, 6), (7, 6), (6, 5)]))
    assert second.places(second.all("circle", points.BatchPoints, stroke=None)) == [[1, 1]]
    assert second.places(second.all("circle", points.BatchPoints, fill=LIGHT.of(1))) == [
        [3, 3],
        [4, 3],
    ]
    assert not second.all("circle", points.Visited)
    assert {"adds a step", "+ Δw"} <= set(second.words)


def test_a_scaled_groups_steps_end_at_the_new_weights():
    settings = {"batch": "all", "scale": "zscore", "learner": "adaline", "epochs": 3}
    drawing = Drawing(scene_of(LI_HANG, 2, unit="update", settings=settings), Stage())
    chain = drawing.all("arrow", colour=faded(LIGHT.accent, 0.45))
    (total,) = drawing.all("arrow", colour=LIGHT.accent)
    assert len(chain) == 3
    assert [*chain[0].start, *chain[-1].end] == pytest.approx([*total.start, *total.end])


def test_each_residual_runs_from_its_point_square_to_its_own_line():
    scene = scene_of(LI_HANG, 60, settings={"learner": "adaline", "epochs": 20})
    drawing, model = Drawing(scene), scene.frame.reported
    for label, rows in ((1, [0, 1]), (-1, [2])):
        stroke = drawing.all("segments", algorithms.Residuals)[label > 0]
        starts, ends = drawing.in_data(stroke.ends).reshape(-1, 2, 2).transpose(1, 0, 2)
        assert starts == pytest.approx(LI_HANG.points[rows])
        slopes, errors = model.weights[:2], label - model.scores(starts)
        assert ends - starts == pytest.approx(np.outer(errors, slopes) / (slopes @ slopes))
    (target,) = drawing.all("lines", algorithms.Residuals, style=DASHED, colour=LIGHT.of(1))
    assert drawing.is_boundary(target, model.weights - (0, 0, 1))


def test_each_place_is_in_the_band_of_its_probability():
    scene = scene_of(LI_HANG, 300, settings={"learner": "logistic", "epochs": 100})
    drawing = Drawing(scene)
    bands, pixels = drawing.all("fill", Probability), probes(drawing)
    tenths = (10 * probability(scene.frame.reported.scores(drawing.in_data(pixels)))).astype(int)
    found = [[index for index, band in enumerate(bands) if holds(band, at)] for at in pixels]
    assert found == tenths[:, None].tolist()
    assert len(set(tenths)) > 5
    assert not drawing.all("fill", line.Tints)


@pytest.mark.parametrize("rise", [0.4, 1.0])
def test_one_feature_rises_to_a_parabola_and_keeps_its_thresholds(rise):
    scene = replace(scene_of(MIDDLE, END, settings={"lift": "quadratic"}), rise=rise)
    drawing, (linear, square, bias) = Drawing(scene), scene.frame.reported.weights
    discs = drawing.places(drawing.all("circle", points.Points))
    assert np.array(discs) == pytest.approx(np.array([(-0.4, 0.16 * rise), (0.5, 0.25 * rise)]))
    (curve,) = drawing.all("lines", parabola.Parabola)
    x, y = drawing.in_data(curve.lines).T
    assert y == pytest.approx(rise * x**2, abs=1e-9)
    (boundary,) = drawing.all("lines", line.Line, width=3)
    assert drawing.is_boundary(boundary, np.array([linear, square / rise, bias]))
    ticks = drawing.all("lines", parabola.Thresholds, width=3)
    found = [drawing.in_data(tick.lines).mean(axis=0) for tick in ticks]
    roots = [(root, 0) for root in sorted(np.roots([square, linear, bias]))]
    assert np.array(found) == pytest.approx(np.array(roots), abs=1e-9)


@pytest.mark.parametrize(("tie", "tint", "sign"), [("negative", 0, "−1"), ("positive", 1, "+1")])
def test_weights_of_zero_take_the_tint_of_a_tie(tie, tint, sign):
    label = 1 if tie == "positive" else -1
    scene = scene_of(data((1, 1, label), (2, 0, -label)), settings={"tie": tie})
    drawing = Drawing(replace(scene, frame=scene.run.frame(1)))
    assert [block.colour for block in drawing.all("blocks", line.Tints)] == [LIGHT.tints[tint]]
    assert any(text.endswith(f"which predicts {sign}.") for text in drawing.words)


@pytest.mark.parametrize(("learner", "told"), [("logistic", True), ("adaline", False)])
def test_a_query_has_a_probability_only_under_logistic_regression(learner, told):
    # From (w₁, w₂, b) = (1.5, 1.5, 0.5), the query scores 2, and 1 / (1 + e⁻²) = 0.880797.
    scene = scene_of(
        LI_HANG, 1, settings={"learner": learner, "rate": 1, "epochs": 1}, query=(1, 0)
    )
    (note,) = [text for text in Drawing(scene).words if text.startswith("? at")]
    assert ("Probability" in note, note.endswith("of +1: 0.880797")) == (told, told)
