"""The soft margin on the plot, and its bar."""

import numpy as np
import pytest

from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.ui.figures.drawing.painter import DASHED
from perceptron_gui.ui.figures.plot.layers.soft_margin import SoftMarginLayer
from tests.ui.figures.recorder import LI_HANG, XOR, Drawing, scene_of


def test_the_line_the_support_points_and_their_slacks(qapp):
    drawing = Drawing(scene_of(LI_HANG, 7, "soft-margin", soft_margin_c=0.1))
    (line,) = drawing.all("lines", SoftMarginLayer, style=DASHED)
    assert drawing.in_data(line.lines).sum(axis=1) == pytest.approx([1.5, 1.5], abs=1e-5)
    (halos,) = drawing.all("dots", SoftMarginLayer)
    assert drawing.in_data(halos.spots) == pytest.approx(np.array([[3, 3], [1, 1]]))
    (slacks,) = drawing.all("segments", SoftMarginLayer)
    assert drawing.in_data(slacks.ends).sum(axis=1) == pytest.approx([6, 6.5, 2, -3.5], abs=1e-5)
    assert {"soft margin", "support vector", "slack"} <= set(drawing.words)


@pytest.mark.parametrize(
    ("dataset", "settings", "cause"),
    [(XOR, {}, "no line to draw"), (LI_HANG, {"no_bias": True}, "needs a bias")],
)
def test_it_says_why_it_is_not_drawn(qapp, dataset, settings, cause):
    drawing = Drawing(scene_of(dataset, 0, "soft-margin", settings=settings))
    assert cause in " ".join(drawing.words)
    assert not drawing.all("lines", SoftMarginLayer)


def test_it_follows_c_and_a_drag_without_a_gap_and_is_saved(ui, tmp_path):
    ui.show(LI_HANG)
    ui.keys("C")
    ui.wait(lambda: "C = 1: 2 support vectors, total slack 0." in ui.words())
    ui.type("C of the soft margin", "0.1")
    ui.wait(lambda: "C = 0.1: 2 support vectors, total slack 1.2." in ui.words())
    ui.type("C of the soft margin", "0")
    seen = []
    ui.drag((3, 3), (3, 2.5), (3, 2), during=lambda: seen.append("support vectors" in ui.words()))
    assert seen == [True, True]
    ui.control("Slide C").triggerAction(ui.control("Slide C").SliderAction.SliderSingleStepAdd)
    assert "support vectors" in ui.words()
    ui.will_save_to(tmp_path / "soft.json")
    ui.keys("Ctrl+S")
    view = read_lesson(tmp_path / "soft.json").view
    assert ("soft-margin" in view.shown, view.soft_margin_c) == (True, 0.11)
