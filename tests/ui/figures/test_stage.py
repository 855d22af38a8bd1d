"""The whole picture: what it holds, and that nothing in it overlaps, shrinks or hops."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.figures.neuron import Neuron
from perceptron_gui.ui.figures.plot.layers.row_numbers import RowNumbers
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.maths import MATHS, Formula
from perceptron_gui.ui.figures.stage.stage import Stage
from perceptron_gui.ui.figures.stage.strip import Strip
from perceptron_gui.ui.theme import DARK, LIGHT
from tests.support import data
from tests.ui.figures.recorder import LI_HANG, XOR, Drawing, scene_of


def staged(scene, size=(1280, 720)):
    stage = Stage()
    scene = stage.with_results(replace(scene, standalone=True))
    zoom = stage.zoom_for(size, scene)
    return Drawing(scene, stage, QRectF(0, 0, size[0] / zoom, size[1] / zoom))


def captioned(caption, title=""):
    scene = scene_of(LI_HANG, 7)
    return replace(scene, lesson=replace(scene.lesson, caption=caption, title=title))


def test_a_figure_is_measured_once_and_again_laid_out_when_it_outgrows_its_place(monkeypatch):
    needs, drawn = [180], []

    def draw(self, painter, scene, rect):
        self.least_height = needs[0]
        drawn.append(rect)

    monkeypatch.setattr(Neuron, "draw", draw)
    first = staged(scene_of(LI_HANG, 3, "neuron", unit="update"))
    drawn.clear()
    Drawing(first.scene, first.figure, first.rect)
    (place,) = {rect.getRect() for rect in drawn}
    needs[0] = place[3] + 10
    page = Drawing(first.scene, first.figure, first.rect)
    assert drawn[-1].height() >= needs[0] - 1
    assert page.words.count("Neuron") == 1  # a vector page would keep what is painted over


def test_a_hidden_chart_is_left_out_and_the_window_has_no_figures_on_its_plot():
    assert not staged(scene_of(LI_HANG, 3, chart=False)).figure.places
    assert not Drawing(scene_of(LI_HANG, 3, "neuron"), Stage()).figure.places


@pytest.mark.parametrize("width", [400, 700])
@pytest.mark.parametrize("name", ["clouds", "iris-4d", "banknote", "cs188"])
def test_the_arithmetic_stays_on_its_card_and_keeps_its_height(name, width):
    lesson = example(name)
    lesson = replace(lesson, caption="", view=replace(lesson.view, unit="sample"))
    run, heights = Run(lesson.problem()).finish(), set()
    for position in (0, 1, 2, 7, run.length("sample") // 2, run.length("sample")):
        scene = Scene(run, run.frame(position), lesson, LIGHT)
        drawing = Drawing(scene, Stage(), QRectF(0, 0, width, 640))
        strip = Strip(scene, width - 24)
        heights.add(strip.height)
        assert bool({"Score", "Scores"} & set(drawing.words)) == (position > 0)
        assert ("Score" in strip.full_text()) == (position > 0)
        last = drawing.all("rich_text")[-1]
        assert 640 - strip.height < last.at[1] < 640 - last.text.height
    assert len(heights) == 1


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("clouds", {"margin": 1}),
        ("clouds", {"learner": "adaline"}),
        ("banknote", {"learner": "logistic", "batch": "all"}),
        ("clouds", {"kernel": "rbf"}),
        ("digits", {"multiclass": "argmax"}),
        ("digits", {"multiclass": "one-vs-rest"}),
    ],
)
def test_every_learners_arithmetic_keeps_its_height(name, settings):
    whole = example(name).dataset
    rows = slice(None, None, len(whole) // 150 + 1)
    dataset = replace(whole, points=whole.points[rows], labels=whole.labels[rows])
    lesson = Lesson(dataset, Settings(epochs=2, **settings), view=View(unit="sample"))
    run = Run(lesson.problem()).finish()
    positions = [run.position_of("update", run.updates * step // 5) for step in range(7)]
    scenes = [Scene(run, run.frame(position), lesson, LIGHT) for position in positions]
    for width in (400, 700):
        assert len({Strip(scene, width).height for scene in scenes}) == 1


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$5 and $10", []),
        ("from $5-$10", []),
        ("5$ to 10$", []),
        (r"\$x\$", []),
        ("$5 buys $x_1$ or $$y$$.", ["x_1", "y"]),
    ],
)
def test_what_counts_as_maths(text, formulas):
    assert [match[2] for match in MATHS.finditer(text)] == formulas


def test_maths_wraps_with_its_words_in_the_themes_colour(monkeypatch):
    drawn = []
    monkeypatch.setattr(Formula, "draw", lambda *arguments: drawn.append(arguments))
    scene = replace(captioned(r"so $w \cdot x + b$, " * 12, r"On $\eta$"), theme=DARK)
    drawing = Drawing(scene, Stage(), QRectF(0, 0, 500, 640))
    assert (len(drawn), {colour for *_, colour in drawn}) == (13, {DARK.text})
    assert len({at[1] for _, _, at, _, _ in drawn}) > 3
    assert all(at[0] + formula.width * size <= 500 for formula, _, at, size, _ in drawn)
    assert "$" not in "".join(drawing.words)


@pytest.mark.parametrize("caption", ["$5 and $10", r"$\frac{a$ b", r"$\nosuch x$", "$x^$"])
def test_prices_and_bad_maths_show_as_typed(caption):
    assert caption in Drawing(captioned(caption), Stage()).words


def test_a_caption_with_no_spaces_is_broken_and_whole():
    (caption,) = Drawing(captioned("ж" * 500), Stage()).all("paragraph", text="ж" * 500)
    assert caption.box.height() > 3 * caption.size


def test_a_bare_plot_has_only_axes_points_the_line_and_the_classes():
    scene = scene_of(XOR, 3, "hulls", "proof", unit="update", settings={"rule": "pocket"})
    drawing = Drawing(replace(scene, bare=True, standalone=True))
    layers = {stroke.layer.__name__ for stroke in drawing.strokes if stroke.layer}
    assert layers == {"Grid", "Line", "Points"}
    assert len([s for s in drawing.all("lines") if s.layer and s.layer.__name__ == "Line"]) == 1
    assert [s.text for s in drawing.all("paragraph") if not s.layer] == ["+1", "−1"]


def test_numbers_keep_clear_of_each_other_and_points_in_one_place_share_one():
    points = np.random.default_rng(1).normal(size=(60, 2)).round(3)
    rows = [(*point, 1) for point in points.tolist()]
    drawing = Drawing(scene_of(data(*rows, (*rows[0][:2], -1)), 0, "numbers"))
    numbers = drawing.all("text", RowNumbers)
    assert [text.text for text in numbers] == ["1,61", *map(str, range(2, 61))]
    boxes = [
        QRectF(text.at[0] - width / 2, text.at[1] - 5, width, 10)
        for text in numbers
        for width in [drawing.width_of(text)]
    ]
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
    pixels = drawing.figure.flat.place(points)
    assert np.median(np.hypot(*(pixels - [text.at for text in numbers]).T)) < 25


def test_too_many_points_to_number_get_a_note():
    points = np.random.default_rng(1).normal(size=(300, 2))
    dataset = Dataset(points, np.where(points[:, 0] > 0, 1, -1).astype(np.int8))
    drawing = Drawing(scene_of(dataset, 0, "numbers"))
    assert not drawing.all("text", RowNumbers)
    assert any("at most 200 points" in text for text in drawing.words)
