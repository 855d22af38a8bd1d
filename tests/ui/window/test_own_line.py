from fractions import Fraction

import numpy as np
import pytest

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.plot.own_line import own_line_of
from tests.support import data

LI_HANG = data((3, 3, 1), (4, 3, 1), (1, 1, -1))


def line_of(dataset, handles, weights=None, **settings):
    view = View(shown=frozenset({"own-line"}), own_line=handles, own_weights=weights)
    return own_line_of(Problem(dataset, Settings(**settings)), view)


@pytest.mark.parametrize(("scale", "pin", "wrong"), [("none", [0, 0], 1), ("zscore", [5, 3], 0)])
def test_with_no_bias_the_line_is_pinned_to_the_origin_trained_on(scale, pin, wrong):
    line = line_of(data((4, 2, -1), (6, 4, 1)), (1, 1, 5, 9), no_bias=True, scale=scale)
    assert (line.handles[0].tolist(), line.misclassified) == (pin, wrong)


@pytest.mark.parametrize("handles", [(0, 4, 4, 0), (4, 0, 0, 4)])
def test_handles_alone_face_the_way_of_fewer_mistakes(handles):
    line = line_of(LI_HANG, handles)
    assert (line.typed, tuple(line.handles.ravel())) == ((4, 4, -16), handles)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("settings", [{}, {"scale": "zscore"}, {"tie": "positive"}], ids=str)
def test_the_count_is_exact_with_points_on_the_line(seed, settings):
    random = np.random.default_rng(seed)
    tenths, labels = random.integers(-9, 10, (300, 2)), random.choice([-1, 1], 300)
    whole = random.integers(1, 4, 2)
    bias = -int(tenths[0] @ whole)
    weights = (*(whole / 10).tolist(), float(Fraction(bias, 100)))
    line = line_of(Dataset(tenths / 10, labels), (0, 0, 1, 1), weights, **settings)
    scores = tenths @ whole + bias
    wrong = (scores >= 0) != (labels > 0) if "tie" in settings else labels * scores <= 0
    assert line.wrong.tolist() == wrong.tolist()
    assert line.handles @ weights[:2] + weights[2] == pytest.approx([0, 0])


def test_it_starts_unsolved_keeps_its_side_and_starts_the_training(ui):
    ui.show(LI_HANG, View(extent=(-5, 5, -5, 5)))
    ui.keys("L")
    assert ui.canvas.current_scene().own_line.misclassified > 0
    handles = ui.document.view.own_line
    ui.drag(handles[:2], (0, 4))
    ui.drag(handles[2:], (4, 0))
    if ui.canvas.current_scene().own_line.misclassified == 0:
        ui.press("Swap sides")
    ui.drag((4, 0), (3, 0), (4, 0))
    assert "Your line misclassifies 3 of 3" in ui.words()
    ui.press("Swap sides")
    assert "Your line misclassifies 0 of 3" in ui.words()
    ui.press("Train from your line")
    assert (ui.document.settings.init, ui.frame.stopped) == ((4, 4, -16), "converged")


def test_the_side_column_counts_the_line_that_has_the_rings(ui):
    score = ui.side.count

    def shown():
        return [text.text() for text in (score.title, score.number, score.progress)]

    ui.show(LI_HANG)
    ui.keys("L")
    for name, text in {"w₁": "-1", "w₂": "-1", "b": "4"}.items():
        ui.type(f"Your {name}", text)
    assert score.number.isVisible()
    assert shown() == ["of 3 misclassified by your line", "3", "No trained line yet"]
    ui.keys("End")
    assert shown() == ["of 3 misclassified by your line", "3", "By the trained line: 0"]
    assert ui.side.equation.plain.startswith("Trained: ")
    ui.type("Your b", "6.5")
    assert shown()[1] == "2"
    ui.keys("F5")
    assert "0 of 3 misclassified by the trained line" in " ".join(ui.words().split())
    ui.keys("Esc", "L")
    assert shown() == ["of 3 misclassified", "0", "Epoch 6 · 7 updates"]


def test_its_weights_are_typed_slid_and_saved(ui, tmp_path):
    ui.show(LI_HANG)
    ui.keys("L")
    for name, text in {"w₁": "0", "w₂": "0", "b": "-3"}.items():
        ui.type(f"Your {name}", text)
    assert "2 of 3. With w at 0" in ui.words()
    ui.type("Your w₂", "1.5")
    for text in ("1,5", "nan", "one"):
        ui.type("Your w₂", text)
        assert ("must be one number" in ui.words(), ui.control("Your w₂").text()) == (True, "1.5")
    ui.control("Slide w₁").setFocus()
    ui.keys("Up")
    w1, *rest = ui.document.view.own_weights
    assert (0 < w1 < 0.1, rest, float(ui.control("Your w₁").text())) == (True, [1.5, -3], w1)
    ui.will_save_to(tmp_path / "mine.json")
    ui.do("save")
    assert read_lesson(tmp_path / "mine.json").view == ui.document.view


@pytest.mark.filterwarnings("error")
def test_extreme_weights_are_drawn_and_counted(ui):
    ui.show(LI_HANG)
    ui.keys("L")
    for weights, wrong in {("1e-320", "0", "1e100"): 1, ("1e100", "1e-320", "-1e100"): 1}.items():
        for name, text in zip(("w₁", "w₂", "b"), weights, strict=True):
            ui.type(f"Your {name}", text)
        assert f"Your line misclassifies {wrong} of 3" in ui.words()


def test_a_linear_kernel_says_why_it_cannot_start_from_the_line(ui):
    ui.show(LI_HANG, kernel="linear")
    ui.keys("L", "Shift+L")
    assert "A kernel starts with every α at 0" in ui.canvas.current_scene().remark
    assert ui.document.settings == Settings(kernel="linear")
