"""A slide: its type is large enough for the back row, and its layout holds for a whole run."""

import math
import re
from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.files.lessons.folders import COURSE, example, example_paths, lessons_in
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.figures.drawing.lettering import Lettering, RichText
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.maths import Formula
from perceptron_gui.ui.figures.stage.stage import ARITHMETIC, Stage
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import END, LI_HANG, XOR, Drawing, scene_of

SIZE = 1280, 720
SHAPES = [SIZE, (1024, 768), (714, 540), (800, 800), (600, 900), (2100, 900)]
LONG = " ".join(["The weights move towards each point that they get wrong."] * 11)[:600].strip()


def slide(scene, size=SIZE, stage=None):
    stage = stage or Stage()
    scene = stage.with_results(replace(scene, standalone=True))
    zoom = stage.zoom_for(size, scene)
    return Drawing(scene, stage, QRectF(0, 0, size[0] / zoom, size[1] / zoom))


def places(drawing):
    return {part.name: part.rect for part in drawing.figure.parts(drawing.scene, drawing.rect)}


def with_texts(scene, **texts):
    return replace(scene, lesson=replace(scene.lesson, **texts))


def moments(lesson):
    """The start, an update in mid-run, and the end."""
    run = Run(lesson.problem()).finish()
    for updates in (0, (run.updates + 1) // 2, END):
        frame = run.frame(run.position_of("update", updates))
        yield Scene(run, frame, lesson, LIGHT, standalone=True)


@pytest.fixture
def type_sizes(monkeypatch):
    """Each text that is drawn, with its size in the device's pixels."""
    drawn = []

    def note(painter, text, size):
        if text.strip() and painter.device().width() > 1:  # not where a figure is only measured
            drawn.append((text, size * math.sqrt(abs(painter.worldTransform().determinant()))))

    def plain(self, painter, *_):
        note(painter, self._layout.text(), self._font.pixelSize())

    def rich(self, painter, *_):
        for run in self._document.firstBlock().textFormats():
            font = run.format.font().resolve(self._document.defaultFont())
            note(painter, str(self), font.pixelSize())

    monkeypatch.setattr(Lettering, "draw", plain)
    monkeypatch.setattr(RichText, "draw", rich)
    monkeypatch.setattr(
        Formula, "draw", lambda _, painter, at, size, colour: note(painter.qt_painter, "$", size)
    )
    return drawn


@pytest.mark.parametrize(
    "path", [*example_paths().values(), *lessons_in(COURSE)], ids=lambda path: path.stem
)
def test_built_in_slides_have_large_type_and_hold_still(path, type_sizes):
    stage, image, layouts = Stage(), QImage(*SIZE, QImage.Format.Format_RGB32), []
    for scene in map(stage.with_results, moments(read_lesson(path))):
        zoom = stage.zoom_for(SIZE, scene)
        with QPainter(image) as painter:
            stage.paint(painter, SIZE, zoom, scene)
        parts = stage.parts(scene, QRectF(0, 0, SIZE[0] / zoom, SIZE[1] / zoom))
        layouts.append([(part.name, part.rect) for part in parts])
    assert layouts[0] == layouts[1] == layouts[2]
    assert type_sizes
    for text, size in type_sizes:
        is_number = re.fullmatch(r"[−\d.,e%]+", text)
        assert size >= SIZE[1] / (45 if is_number else 36) - 0.01, text


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("shown", [(), ("neuron",), ("neuron", "weights", "convergence")])
def test_parts_keep_apart_and_open_figures_never_shrink_the_type(size, shown):
    scene = with_texts(scene_of(XOR, 9, "verdict", *shown, unit="update"), title="XOR")
    drawing = slide(scene, size)
    rects = places(drawing).values()
    assert all(drawing.rect.contains(rect) for rect in rects)
    assert not any(a.intersects(b) for a, b in combinations(rects, 2))
    (figure, place), *others = drawing.figure.places.items()
    assert (place.height() >= figure.least_height - 1, others) == (True, [])
    assert size[0] / drawing.rect.width() == pytest.approx(min(size[0] / 576, size[1] / 432))


@pytest.mark.parametrize(
    ("view", "beside"),
    [
        ({}, "convergence"),
        ({"front": "neuron"}, "neuron"),
        ({"front": "chart"}, "chart"),
        ({"front": "gram"}, "convergence"),
        ({"focus": "losses"}, "plot"),
        ({"focus": "losses", "front": "neuron"}, "neuron"),
    ],
)
def test_the_front_figure_stands_beside_the_main_one(view, beside):
    drawing = slide(scene_of(LI_HANG, 3, "neuron", "convergence", **view))
    assert set(places(drawing)) == {"count", view.get("focus", "plot"), beside}


@pytest.mark.parametrize("focus", [None, "hidden"])
def test_the_hidden_space_is_as_large_as_the_plot_and_an_arrow_leads_to_it(focus):
    lesson = example("xor-hidden")
    *_, scene = moments(replace(lesson, view=replace(lesson.view, focus=focus)))
    drawing = slide(scene)
    (hidden,), plot = drawing.figure.places, drawing.figure.plot.flat.rect
    assert hidden._area.getRect()[1:] == pytest.approx(plot.getRect()[1:], abs=4)
    assert plot.right() < places(drawing)["arrow"].center().x() < hidden._area.left()


@pytest.mark.parametrize("focus", [None, "confusion"])
def test_a_confusion_matrix_with_long_names_keeps_its_place(focus):
    lesson = example("iris-3")
    names = tuple(f"A very long name for the flowers of class {name}" for name in "ABC")
    view = View(shown=frozenset({"confusion"}), focus=focus, unit="update")
    lesson = replace(lesson, dataset=replace(lesson.dataset, class_names=names), view=view)
    start, middle, end = (places(slide(scene)) for scene in moments(lesson))
    assert start == middle == end
    assert {"confusion", "plot"} <= set(start)


def test_the_arithmetic_stands_beside_a_large_plot():
    drawing = slide(scene_of(LI_HANG, 3, unit="update"))
    plot, arithmetic = (places(drawing)[name] for name in ("plot", ARITHMETIC))
    assert plot.right() < arithmetic.left()
    assert plot.height() > 0.8 * drawing.rect.height()
    assert plot.width() > 0.5 * drawing.rect.width()


@pytest.mark.parametrize("size", [SIZE, (1024, 768)])
@pytest.mark.parametrize("figure", ["neuron", "weights", "gram"])
def test_a_figure_of_the_step_leaves_room_for_its_arithmetic(figure, size):
    lesson = example("li-hang-dual" if figure == "gram" else "li-hang")
    for scene in moments(replace(lesson, view=View(unit="update", shown=frozenset([figure])))):
        found = places(slide(scene, size))
        three = [found[name] for name in ("plot", figure, ARITHMETIC)]
        assert not any(one.intersects(other) for one, other in combinations(three, 2))


@pytest.mark.parametrize("name", ["clouds", "target", "iris-3", "iris-adaline", "logistic"])
def test_no_line_of_the_arithmetic_breaks_inside_a_number_or_a_vector(name):
    _, scene, _ = moments(replace(example(name), view=View(unit="update")))
    for row in slide(scene).all("rich_text"):
        block = row.text._document.firstBlock()
        starts = (
            block.layout().lineAt(k).textStart() for k in range(1, block.layout().lineCount())
        )
        assert all(block.text()[start - 1] == " " for start in starts), block.text()


@pytest.mark.parametrize(
    ("updates", "line"),
    [
        (0, "0 updates · linearly separable"),
        (1, "1 update · 1 of 3 misclassified · linearly separable"),
        (END, "7 updates · 0 of 3 misclassified · converged · linearly separable"),
    ],
)
def test_the_count_is_one_line(updates, line):
    words = slide(scene_of(LI_HANG, updates, "verdict", unit="update")).words
    assert line in words
    assert any("x₁ +" in text for text in words) == bool(updates)


def test_weights_that_were_given_and_never_updated_have_the_count_alone():
    *_, scene = moments(example("xor-relu"))
    assert "0 of 4 misclassified" in slide(scene).words


@pytest.mark.parametrize(
    "name", ["and", "logistic", "moons", "iris-3", "iris-adaline", "parabola", "xor-hidden"]
)
def test_a_question_has_no_count_no_equation_and_no_tint(name):
    lesson = replace(example(name), caption="", view=View(unit="sample", chart=False))
    _, scene, _ = moments(lesson)
    visit = scene.run.frame(scene.frame.position + 1).visit
    answer, question = slide(scene), slide(replace(scene, question=visit))

    def tints(drawing):
        layers = (stroke.layer for stroke in drawing.all("fill") if stroke.layer)
        return [one for one in layers if one.__name__.endswith(("Tints", "Probability"))]

    assert tints(answer)
    assert not tints(question)
    assert not re.search(r"of [\d,]+ misclassified|loss|\xa0=\xa00\n", "\n".join(question.words))
    assert sum("Is this point misclassified?" in text for text in question.words) == 1
    assert places(question)["plot"] == places(answer)["plot"]


@pytest.mark.parametrize("standalone", [False, True])
@pytest.mark.parametrize(
    ("title", "shows"), [("Week 1. Lines", True), ("iris.csv", False), ("Pasted table", False)]
)
def test_a_title_shows_without_a_caption_unless_it_only_names_the_data(title, shows, standalone):
    scene = replace(with_texts(scene_of(LI_HANG, 1), title=title), standalone=standalone)
    assert (title in Drawing(scene, Stage()).words) == shows


def test_a_lesson_with_no_points_is_a_slide_of_text_but_the_window_keeps_its_plot():
    scene, *_ = moments(Lesson(title="Today", caption="Lines\nUpdates"))
    assert slide(scene).words == ["Today", "Lines", "Updates"]
    assert Drawing(replace(scene, standalone=False), Stage()).figure.plot.flat


@pytest.mark.parametrize("formula", [r"$$\sum_i x_i$$", "$$\n\\sum_i x_i\n$$"])
def test_a_displayed_formula_is_centred_on_a_line_of_its_own(formula, monkeypatch):
    drawn = []
    monkeypatch.setattr(Formula, "draw", lambda *arguments: drawn.append(arguments))
    drawing = slide(with_texts(scene_of(LI_HANG, 1), caption=f"Above {formula} below"))
    ((typeset, _, (left, baseline), size, _),) = drawn
    (above,), (below,) = (drawing.all("paragraph", text=text) for text in ("Above", "below"))
    assert above.box.bottom() < baseline - size * typeset.ascent
    assert baseline + size * typeset.descent < below.box.top()
    assert left + size * typeset.width / 2 == pytest.approx(drawing.rect.center().x())


@pytest.mark.parametrize("size", SHAPES)
@pytest.mark.parametrize("caption", [LONG, LONG.replace(" ", "\n")], ids=["words", "lines"])
def test_a_long_caption_is_whole_and_leaves_a_usable_plot(caption, size):
    scene = with_texts(scene_of(LI_HANG, 3, unit="update"), title="Updates", caption=caption)
    drawing = slide(scene, size)
    (text,) = drawing.all("paragraph", text=LONG)
    plot = drawing.figure.plot.flat.rect
    assert text.size >= 12
    assert min(plot.width(), plot.height()) > 200
    assert ARITHMETIC in places(drawing)
