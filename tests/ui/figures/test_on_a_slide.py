"""Each figure as the main figure of a slide: its fit, its type, and its part in a question."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.data.dataset import Dataset, labels_of
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.figures.catalogue import FIGURES
from perceptron_gui.ui.figures.drawing.lettering import text_family
from perceptron_gui.ui.figures.drawing.painter import LEFT, Painter
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.true_error import disagreement_in
from perceptron_gui.ui.theme import LIGHT
from tests.ui.figures.recorder import Drawing

LEAST_TYPE = 12  # 1/36 of a slide's height
# Beside the small plot, alone, and above a step's arithmetic.
PLACES = (500, 280), (720, 290), (500, 220)
LONG_NAMES = tuple(f"A kind of iris with a very long name, number {n}" for n in range(10))
CASES = [
    ("convergence", "and"),
    *(("neuron", name) for name in ("li-hang", "iris-4d", "iris-3", "digits", "moons")),
    *(("neuron", name) for name in ("xor-hidden", "backpropagation", "rings-hidden")),
    ("weights", "through-origin"),
    ("weights", "iris-adaline"),
    *(("gram", name) for name in ("li-hang-dual", "quadratic-kernel", "moons")),
    *(("confusion", name) for name in ("iris-3", "digits", "long names")),
    ("hidden", "xor-hidden"),
    ("hidden", "rings-hidden"),
    ("pixels", "digits"),
    ("labellings", "xor"),
    ("losses", "logistic"),
    ("losses", "noisy"),
    *((name, "and") for name in ("shuffles", "sweep", "generalisation", "cover")),
]


@cache
def start_of(name):
    """An example as a slide, by update."""
    lesson = example("digits" if name == "long names" else name)
    if name == "long names":
        points = np.random.RandomState(0).randint(-2, 3, (60, 2))
        dataset = Dataset(points, labels_of(np.arange(60) % 10), (), LONG_NAMES)
        lesson = replace(lesson, dataset=dataset)
    settings = replace(lesson.settings, epochs=min(lesson.settings.epochs, 10))
    lesson = replace(lesson, settings=settings, view=replace(lesson.view, unit="update"))
    run = Run(lesson.problem()).finish()
    return Scene(run, run.frame(0), lesson, LIGHT, standalone=True)


def after(scene, updates):
    return replace(scene, frame=scene.run.frame(scene.run.position_of("update", updates)))


def asking(scene):
    """The question that comes before the scene's visit."""
    frame = scene.frame
    return replace(scene, frame=scene.run.frame(frame.position - 1), question=frame.visit)


@cache  # experiments take seconds
def moments(figure, name):
    start = FIGURES[figure]().with_results(start_of(name))
    scenes = [start, after(start, 1), asking(after(start, 1)), after(start, 10**9)]
    return [FIGURES[figure]().with_results(scene) for scene in scenes]


class Text(NamedTuple):
    words: str
    size: float
    box: QRectF


def texts_of(figure, scene, size):
    """Each text's size and box on the slide, after any zoom."""
    found, write_line, write_paragraph = [], Painter.text, Painter.paragraph

    def add(painter, words, size, box):
        zoom = painter.qt_painter.worldTransform()
        found.extend([Text(words, size * zoom.m22(), zoom.mapRect(box))] if words else [])

    def line(painter, at, words, size=13, colour=None, align=LEFT, bold=False):
        width = write_line(painter, at, words, size, colour, align, bold)
        add(painter, words, size, QRectF(at[0] - align * width, at[1] - size / 2, width, size))
        return width

    def paragraph(painter, box, words, size, colour=None, align=LEFT, bold=False):
        used = painter.measure(words, size, box.width() + 1)
        left = box.left() + align * (box.width() - used.width())
        add(painter, words, size, QRectF(left, box.top() + 1, used.width(), used.height() - 2))
        return write_paragraph(painter, box, words, size, colour, align, bold)

    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with (
        QPainter(image) as qt_painter,
        patch.multiple(Painter, text=line, paragraph=paragraph),
    ):
        figure.render(Painter(qt_painter, LIGHT, vector=True), scene, QRectF(0, 0, *size))
    return found


@pytest.mark.parametrize(("name", "data"), CASES)
def test_its_words_are_large_enough_and_inside_and_apart(name, data):
    for size in PLACES:
        for scene in moments(name, data):
            figure = FIGURES[name]()
            texts = texts_of(figure, scene, size)
            assert figure.least_height <= size[1]
            assert min(text.size for text in texts) >= LEAST_TYPE - 1e-6
            assert [text for text in texts if not QRectF(0, 0, *size).contains(text.box)] == []
            if name not in ("weights", "hidden", "losses"):  # their names follow moving marks
                cores = [(text.words, text.box.adjusted(1, 1, -1, -1)) for text in texts]
                assert [(a, b) for a, b in combinations(cores, 2) if a[1].intersects(b[1])] == []


@pytest.mark.parametrize(("name", "data"), CASES)
def test_its_height_holds_for_the_whole_run_on_a_slide_and_in_a_dock(name, data):
    for width, standalone in ((500, True), (240, True), (270, False), (460, False)):
        scenes = [replace(scene, standalone=standalone) for scene in moments(name, data)]
        assert len({round(FIGURES[name]().height_at(width, scene), 3) for scene in scenes}) == 1


def test_the_weights_as_pictures_hold_still_at_any_width():
    scenes = [replace(scene, standalone=False) for scene in moments("pixels", "digits")]
    for width in range(380, 500, 10):  # somewhere here, each title comes to fit on one line
        assert len({round(FIGURES["pixels"]().height_at(width, s), 3) for s in scenes}) == 1


@pytest.mark.parametrize(("name", "data"), CASES)
def test_it_also_fits_beside_a_large_plot(name, data):
    if data == "backpropagation" and text_family() == "DejaVu Sans":
        pytest.skip("in so wide a font the output moves below the sum, which takes more height")
    assert FIGURES[name]().height_at(310, moments(name, data)[-1]) <= 260


def test_shortened_names_can_still_be_told_apart():
    words = Drawing(
        after(start_of("long names"), 9), FIGURES["confusion"](), QRectF(0, 0, 500, 280)
    ).words
    names = {word for word in words if "…" in word}
    assert sorted(name[0] + name[-1] for name in names) == [
        f"{a}{n}" for n, a in enumerate("ABCDEFGHIJ")
    ]


def test_a_step_of_backpropagation_shows_the_deltas_and_the_new_weights():
    """Han and Kamber, Data Mining: the errors −0.0087 and −0.0065, and the weights after them."""
    scene, place = after(start_of("backpropagation"), 1), QRectF(0, 0, 720, 280)
    marks = {"δ₁ = −0.00872", "δ₂ = −0.00654", "→ 0.192, −0.306", "→ −0.261", "→ 0.218"}
    assert marks <= set(Drawing(scene, FIGURES["neuron"](), place).words)
    assert not marks & set(Drawing(asking(scene), FIGURES["neuron"](), place).words)


def test_the_axes_of_weight_space_hold_still():
    start = start_of("li-hang")
    drawings = (Drawing(after(start, k), FIGURES["weights"]()) for k in range(8))
    assert len({tuple((text.text, text.at) for text in one.all("text")) for one in drawings}) == 1


def answer_and_question(name, data, updates=3):
    scene = after(start_of(data), updates)
    return [Drawing(one, FIGURES[name](), QRectF(0, 0, 500, 280)) for one in (scene, asking(scene))]


@pytest.mark.parametrize(
    ("name", "data", "secrets"),
    [
        ("neuron", "li-hang", ["z = 4"]),
        ("neuron", "backpropagation", ["z = −0.1045", "o = 0.474", "h₁ = 0.332", "h₂ = 0.525"]),
        ("neuron", "digits", ["z = 0"]),
        ("weights", "through-origin", ["point 1 is right", "every point is right"]),
        ("confusion", "li-hang", ["2"]),
        ("losses", "li-hang", ["= 1."]),
        ("pixels", "digits", ["(+x)", "(−x)"]),
    ],
)
def test_a_question_holds_back_the_words_that_answer_it(name, data, secrets):
    drawings = answer_and_question(name, data, 1 if data == "backpropagation" else 3)
    answer, question = (" ".join(drawing.words) for drawing in drawings)
    assert [secret for secret in secrets if secret in answer] == secrets
    assert [secret for secret in secrets if secret in question] == []
    described = drawings[1].figure.description(drawings[1].scene)
    assert [secret for secret in secrets if secret in described] == []


@pytest.mark.parametrize(
    ("name", "data", "kind", "marks"),
    [
        ("neuron", "li-hang", "circle", {"fill": LIGHT.of(1)}),
        ("weights", "through-origin", "fill", {}),
        ("weights", "through-origin", "arrow", {}),
        ("losses", "li-hang", "circle", {}),
        ("hidden", "xor-hidden", "fill", {"colour": LIGHT.tint_of(1)}),
        ("hidden", "xor-hidden", "circle", {"fill": None}),
        ("pixels", "digits", "frame", {"colour": LIGHT.accent}),
    ],
)
def test_a_question_holds_back_the_marks_that_answer_it(name, data, kind, marks):
    answer, question = answer_and_question(name, data)
    assert answer.all(kind, **marks)
    assert not question.all(kind, **marks)


def test_a_question_holds_back_the_shades_of_the_confusion_matrix():
    answer, question = answer_and_question("confusion", "iris-3")
    assert len(answer.all("blocks")) > len(question.all("blocks")) == 1


@pytest.mark.parametrize(("name", "data"), [("convergence", "and"), ("gram", "li-hang-dual")])
def test_a_question_shows_nothing_that_its_update_changes(name, data):
    answer, question = answer_and_question(name, data)
    before, _ = answer_and_question(name, data, 2)

    def numbers(drawing):
        return drawing.words, [curve.corners.tolist() for curve in drawing.all("curve")]

    assert numbers(before) == numbers(question) != numbers(answer)


def test_a_question_holds_back_the_true_error():
    scene = after(start_of("target"), 2)
    assert disagreement_in(scene)
    assert not disagreement_in(asking(scene))
