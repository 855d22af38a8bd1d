import pytest
from PySide6.QtCore import QRectF

from perceptron_gui.learning.generators import generate
from perceptron_gui.ui.figures.gram import Gram
from tests.ui.figures.recorder import END, LI_HANG, Drawing, scene_of

LINEAR = {"kernel": "linear"}


def rows_of(drawing):
    """The texts of the table, by their height."""
    rows = {}
    for stroke in sorted(drawing.all("text"), key=lambda stroke: stroke.at[0]):
        rows.setdefault(round(stroke.at[1], 3), []).append(stroke.text)
    return rows


def test_it_is_li_hangs_matrix_with_his_alphas():
    """Statistical Learning Methods, example 2.2."""
    drawing = Drawing(scene_of(LI_HANG, END, settings=LINEAR), Gram(), QRectF(0, 0, 270, 250))
    assert [texts for _, texts in sorted(rows_of(drawing).items())] == [
        ["point", "y", "1", "2", "3", "α"],
        ["1", "+1", "18", "21", "6", "2"],
        ["2", "+1", "21", "25", "7", "0"],
        ["3", "−1", "6", "7", "2", "5"],
    ]


@pytest.mark.parametrize(
    ("settings", "alphas", "bias"),
    [
        ({"rule": "pocket"}, ["1", "0", "2"], "−1"),
        ({"rule": "averaged"}, ["1", "0", "2"], "−1"),
        ({"update": "error", "rate": 0.25}, ["0.5", "0", "1"], "−0.5"),
    ],
)
def test_it_has_the_working_alphas_and_bias(settings, alphas, bias):
    drawing = Drawing(scene_of(LI_HANG, 3, settings=LINEAR | settings), Gram())
    assert [texts[-1] for _, texts in sorted(rows_of(drawing).items())] == ["α", *alphas]
    assert f"plus the bias of {bias}." in drawing.figure.description(drawing.scene)
    assert ("working weights" in drawing.figure.description(drawing.scene)) == ("rule" in settings)


@pytest.mark.parametrize(
    ("settings", "cells"),
    [
        ({"kernel": "poly", "gamma": 0.5, "coef0": 2, "degree": 3}, ["125", "166", "27"]),
        ({"kernel": "rbf", "gamma": 0.1}, ["0.449", "0.273", "1"]),  # exp(−0.8), exp(−1.3)
        ({"kernel": "linear", "scale": "minmax"}, ["0", "0", "0"]),
    ],
)
def test_the_cells_follow_the_kernels_numbers_and_the_scaling(settings, cells):
    rows = rows_of(Drawing(scene_of(LI_HANG, settings=settings), Gram()))
    assert rows[max(rows)][2:-1] == cells


def test_the_visited_row_is_framed():
    drawing = Drawing(scene_of(LI_HANG, 2, settings=LINEAR, unit="update"), Gram())
    (frame,) = drawing.all("frame")
    assert rows_of(drawing)[round(frame.rect.center().y(), 3)][0] == "3"


def test_it_is_for_the_dual_form_and_shows_the_first_of_many_points():
    assert not Gram().applies(scene_of(LI_HANG))
    clouds = generate("separable", count=100, gap=1, noise=0, seed=1)
    drawing = Drawing(scene_of(clouds, settings=LINEAR), Gram())
    assert "of the first 24 of 100 points" in drawing.words[0]
    assert len(rows_of(drawing)) == 1 + 24


@pytest.mark.parametrize(("kernel", "name"), [("linear", "dot product"), ("rbf", "kernel")])
def test_a_linear_kernel_is_called_the_dot_product(kernel, name):
    words = Drawing(scene_of(LI_HANG, 1, settings={"kernel": kernel}), Gram()).words
    assert any(text.startswith(f"The {name} of each pair") for text in words)
