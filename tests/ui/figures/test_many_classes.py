"""The plot of three classes or more."""

from dataclasses import asdict, replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.data.dataset import Dataset, labels_of
from perceptron_gui.learning.data.edits import with_class_added
from perceptron_gui.learning.generators import generate_many
from perceptron_gui.ui.figures.drawing.painter import DASHED, polygon
from perceptron_gui.ui.figures.plot.layers.grid import Grid
from perceptron_gui.ui.figures.plot.layers.many_classes import (
    Claims,
    ClassArrows,
    ClassBorders,
    ClassTints,
)
from perceptron_gui.ui.figures.plot.layers.points import ProofPoints
from perceptron_gui.ui.figures.plot.layers.proof import ClassProof, Hulls
from perceptron_gui.ui.figures.plot.regions import regions_of
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import END, Drawing, scene_of

THREE = generate_many("separable", classes=3, count=30, gap=1, noise=0, seed=0)
FEATURES = (1, "none"), (2, "none"), (2, "quadratic"), (2, "radius"), (5, "none"), (1, "quadratic")
ARGMAX = {"multiclass": "argmax"}
REST = {"multiclass": "one-vs-rest"}


def holds(outlines, at):
    path = QPainterPath()
    for outline in outlines:
        path.addPolygon(polygon(outline))
    return path.contains(QPointF(*at))


def tints_at(drawing, at):
    fills = [s.colour for s in drawing.all("fill", ClassTints) if holds(s.outlines, at)]
    lanes = [s.colour for s in drawing.all("blocks", ClassTints) if s.rects[0].contains(*at)]
    return fills + lanes


@pytest.mark.parametrize("seed", range(30))
def test_every_point_without_a_ring_lies_on_its_own_tint(seed):
    random = np.random.RandomState(seed)
    width, lift = FEATURES[seed % len(FEATURES)]
    classes = random.randint(3, 11)
    index = np.arange(60) % classes
    points = (random.normal(0, 3, (classes, width))[index] + random.randn(60, width)).round(3)
    dataset = Dataset(points, labels_of(index), class_names=tuple("ABCDEFGHIJ"[:classes]))
    settings = {
        "lift": lift,
        "epochs": 8,
        "multiclass": str(random.choice(["argmax", "one-vs-rest"])),
        "rule": str(random.choice(["classic", "averaged", "pocket"])),
    }
    scene = scene_of(dataset, random.randint(20, 200), settings=settings)
    drawing, right = Drawing(scene), np.flatnonzero(~scene.ringed)
    assert len(right)
    for row, at in zip(right, drawing.figure.flat.place(points[right]), strict=True):
        assert tints_at(drawing, at) == [LIGHT.tint_of(dataset.labels[row])]


def test_a_zero_start_shows_only_the_points():
    drawing = Drawing(replace(scene_of(THREE), standalone=True))
    assert not [s for s in drawing.strokes if s.layer in (ClassTints, ClassBorders, ClassArrows)]
    assert drawing.words[-3:] == ["A", "B", "C"]


def test_borders_lie_where_the_two_highest_scores_tie():
    scene = scene_of(THREE, END, unit="epoch")
    drawing = Drawing(scene)
    (stroke,) = drawing.all("lines", ClassBorders)
    scores = np.sort(scene.frame.reported.scores(drawing.in_data(stroke.lines)))
    assert len(stroke.lines) == 3
    assert np.allclose(scores[:, -1], scores[:, -2])


def test_a_lifts_borders_lie_on_the_true_curves():
    # The scores are 4 − r², 0 and r² − 9, so the borders are circles of radius 2 and 3.
    start = {"lift": "radius", "init": (0.0, 0, -1, 4, 0, 0, 0, 0, 0, 0, 1, -9)}
    drawing = Drawing(scene_of(THREE, settings=start, extent=(-4, 4, -4, 4)))
    (stroke,) = drawing.all("lines", ClassBorders)
    radii = np.hypot(*drawing.in_data([at for line in stroke.lines for at in line]).T)
    assert set(radii.round(2)) == {2, 3}


def test_each_arrow_has_its_classs_direction():
    scene = scene_of(THREE, END)
    drawing = Drawing(scene)
    for arrow, weights in zip(
        drawing.all("arrow", ClassArrows), scene.frame.reported.weights, strict=True
    ):
        start, end = drawing.in_data([arrow.start, arrow.end])
        assert np.isclose(np.arctan2(*(end - start)), np.arctan2(*weights[:2]))


@pytest.mark.parametrize("lift", ["none", "quadratic"])
def test_one_against_the_rest_marks_what_none_or_several_claim(lift):
    scene = scene_of(THREE, END, settings={**REST, "lift": lift})
    drawing, model = Drawing(scene), scene.frame.reported
    assert {"no score above 0", "several above 0"} <= set(drawing.words)
    assert [s.colour for s in drawing.all("lines", Claims)] == [LIGHT.of(n) for n in (-1, 1, 2)]
    flat = drawing.figure.flat
    regions = regions_of(flat, model.weights)
    spots = np.random.RandomState(0).uniform(*flat.viewport.corners[::2], (300, 2))
    claims = (model.scores(drawing.in_data(spots)) > 0).sum(axis=1)
    none, several = regions.unclaimed(), regions.contested()
    assert {0, 1, 2} <= set(claims)
    for stroke, counts in zip(drawing.all("segments", Claims), ({0}, {2, 3}), strict=True):
        ends = np.reshape(stroke.ends, (-1, 2, 2))
        middles = ends[np.ptp(ends[..., 0], axis=1) > 4].mean(axis=1)
        assert set((model.scores(drawing.in_data(middles)) > 0).sum(axis=1)) <= counts
    assert [holds(none, at) for at in spots] == (claims == 0).tolist()
    assert [holds(several, at) for at in spots] == (claims > 1).tolist()


def test_hulls_the_query_and_hover_follow():
    start = {"init": (1.0, 0, 0, 0, 1, 0, -1, -1, 0)}
    scene = replace(scene_of(THREE, 0, "hulls", settings=start, query=(1.0, 2.0)), hover=2)
    drawing = Drawing(scene)
    assert len(drawing.all("fill", Hulls)) == 3
    assert "? at (1, 2)\nPredicted B. Scores of B: 2; A: 1; C: −3" in drawing.words
    assert any(text.startswith("Point 3") and "Class C" in text for text in drawing.words)


def test_the_proof_shows_a_solution_or_the_rows_in_conflict():
    (solution,) = Drawing(scene_of(THREE, 0, "proof")).all("lines", ClassProof, style=DASHED)
    assert len(solution.lines) == 3
    between = Dataset([[0, 0], [1, 1], [2, 2], [9, 0]], [-1, 1, -1, 2], class_names=tuple("ABC"))
    drawing = Drawing(scene_of(between, 0, "proof"))
    lit = [s for s in drawing.strokes if s.layer is ProofPoints]
    assert drawing.places(lit) == [[0, 0], [1, 1], [2, 2]]
    assert "No weights get all the highlighted points right." in drawing.words


def test_a_class_without_a_row_gets_a_note():
    assert (
        "Class D has no point to train on." in Drawing(scene_of(with_class_added(THREE), 3)).words
    )


AWKWARD = {
    "no points": np.empty((0, 2)),
    "one point": [[2, 2]],
    "all alike": [[1, 1, 1]] * 3,
    "huge": [[1e100, -1e100], [-1e100, 1e99], [0, 0]],
    "tiny": [[1e-300, 0], [-1e-320, 1e-310], [0, 1e-305]],
    "far away": [[1e15, 1e15], [1e15 + 0.25, 1e15], [1e15, 1e15 + 1]],
    "four huge features": [[1e100, 0, 1, -1e100], [0, 1e100, 2, 3], [5, 5, 5, 5]],
    "no points of four features": np.empty((0, 4)),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("points", AWKWARD.values(), ids=AWKWARD)
def test_awkward_data_draws(points):
    dataset = Dataset(points, [-1, 1, 2][: len(points)], class_names=tuple("ABC"))
    lift = {"lift": "quadratic"} if dataset.feature_count == 2 else {}
    for settings in ({}, {"rate": 1e300}, {"init": "random"}, REST, lift, {**REST, **lift}):
        for updates in (0, 1, END):
            scene = scene_of(dataset, updates, "proof", "hulls", settings={"epochs": 3, **settings})
            assert {"A", "B", "C"} <= set(Drawing(replace(scene, standalone=True)).words)


def test_a_density_has_each_classs_colour():
    dataset = generate_many("separable", classes=4, count=20_000, gap=1, noise=0, seed=0)
    drawing = Drawing(scene_of(dataset, settings={"epochs": 1}), rect=QRectF(0, 0, 400, 300))
    (stroke,) = drawing.all("image")
    for label in dataset.class_labels:
        middle = dataset.points[dataset.labels == label].mean(axis=0, keepdims=True)
        x, y = drawing.figure.flat.place(middle)[0] - stroke.rect.topLeft().toTuple()
        cell = stroke.rect.width() / stroke.image.width()
        seen = stroke.image.pixelColor(int(x / cell), int(y / cell)).getRgb()[:3]
        assert np.allclose(seen, QColor(LIGHT.of(label)).getRgb()[:3], atol=4)


@pytest.mark.parametrize("width", [480, 580, 900, 1400])
def test_lanes_are_named_on_one_line_each_and_clear_of_notes(width):
    scene = scene_of(example("digits").dataset, END, settings=ARGMAX)
    drawing = Drawing(replace(scene, remark="Saved digits.json."), rect=QRectF(0, 0, width, 400))
    names = drawing.all("text", ClassBorders)
    assert [name.text.removeprefix("predicted ") for name in names] == list("0123456789")
    (note,) = [stroke for stroke in drawing.all("paragraph") if "Saved" in stroke.text]
    assert note.box.left() > max(name.at[0] + drawing.width_of(name) for name in names)
    ticks = [stroke.text for stroke in drawing.all("text", Grid)]
    assert "0" in ticks
    assert not any(tick.startswith("−") for tick in ticks)  # no lead is below 0


@pytest.mark.parametrize("size", [(420, 220), (340, 240)])
@pytest.mark.parametrize("updates", [20, 34, 44, 60, END])
def test_long_names_of_w_keep_clear_of_each_other_and_of_the_axes_names(updates, size):
    iris = example("iris-3")
    scene = scene_of(iris.dataset, updates, settings=asdict(iris.settings) | {"epochs": 10})
    drawing = Drawing(scene, rect=QRectF(0, 0, *size))
    names = [
        QRectF(text.at[0], text.at[1] - 6, drawing.width_of(text), 12)
        for text in drawing.all("text", ClassArrows, size=12)
    ]
    assert names
    boxes = names + drawing.figure.flat.axes.name_boxes()
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
