import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.fixed_point import decimal_places
from perceptron_gui.ui.figures.plot.layers.hidden_lines import straight_lines
from tests.ui.driver import LEFT
from tests.ui.figures.recorder import XOR

# Both lines lie between (0, 0) and the other three points.
START = (1, 1, -0.3, 1, 1, -0.7, 1, -1, -0.5)


def show(ui, **settings):
    view = View(extent=(-1, 2, -1, 2), shown=frozenset({"hidden"}), unit="update")
    ui.show(XOR, view, **({"hidden": 2, "activation": "step", "init": START} | settings))
    return ui.panel("hidden")


def lines(ui):
    return ui.frame.reported.hidden_weights


def arrow(ui, unit):
    ui.canvas.repaint()
    ends = straight_lines(ui.canvas.current_scene(), ui.canvas.plot.flat)[unit].arrow
    return [QPoint(round(x * ui.canvas.zoom), round(y * ui.canvas.zoom)) for x, y in ends]


def test_dragging_a_line_takes_xor_apart_and_is_one_undo(ui):
    figure = show(ui)
    assert "Not linearly separable in (h₁, h₂)" in ui.words(figure)
    ui.drag((0.35, 0.35), (0.5, 0.5), (0.75, 0.75))
    assert lines(ui) == pytest.approx(np.array([[1, 1, -0.3], [1, 1, -1.5]]), abs=0.03)
    assert decimal_places(ui.document.settings.init) <= 2
    assert (ui.frame.problem.numbers.exact, ui.document.lesson.warm_start) == (True, None)
    assert {"Linearly separable in (h₁, h₂)", "both +1 points"} <= set(ui.words(figure).split("\n"))
    ui.keys("Ctrl+Z")
    assert ui.document.settings.init == START


def test_the_arrow_turns_and_flips_its_line_and_other_clicks_place_points(ui):
    show(ui)
    QTest.mouseClick(ui.canvas, LEFT, pos=arrow(ui, 1)[1])
    assert (lines(ui)[1].tolist(), len(ui.points)) == ([-1, -1, 0.7], 4)
    foot, tip = arrow(ui, 1)
    ui.drag(tip, foot + QPoint(90, 0))
    assert lines(ui)[1, :2] == pytest.approx([1.41, 0], abs=0.06)
    assert (arrow(ui, 1)[0] - foot).manhattanLength() <= 3
    ui.click(0.15, 0.15)
    assert len(ui.points) == 5


def test_a_point_on_a_line_is_dragged_and_the_line_is_not(ui):
    show(ui, init=(1, 1, -1, *START[3:]))
    ui.drag((1, 0), (1.5, 0))
    assert (ui.points[2], lines(ui)[0].tolist()) == ([1.5, 0, 1], [1, 1, -1])


@pytest.mark.parametrize("schedule", ["constant", "decay"])
def test_in_mid_run_the_run_goes_on_exactly_from_the_dragged_line(ui, schedule):
    show(ui, schedule=schedule)
    ui.keys(*["Right"] * 5)
    position, output = ui.frame.position, ui.frame.reported.output_weights.tolist()
    ui.drag((0.35, 0.35), (0.5, 0.5), (0.75, 0.75))
    assert (ui.frame.reported.output_weights.tolist(), ui.document.settings.init) == (output, START)
    assert ui.frame.problem.numbers.exact
    ui.keys("End")
    assert ui.frame.misclassified == 0
    ui.keys("Ctrl+Z")
    assert (ui.frame.position, lines(ui)[1, 2]) == (position, -0.7)


def test_with_no_bias_a_scaled_line_turns_about_the_origin_trained_on(ui):
    show(ui, no_bias=True, scale="zscore", activation="tanh", init=(1, 0, 0, 0, 1, 0, 1, 1, 0))
    ui.drag((0.5, 1.7), (1.5, 1.5))
    assert lines(ui)[0] @ [[0.5, 1.5], [0.5, 1.5], [1, 1]] == pytest.approx([0, 0], abs=0.05)
    assert ui.document.settings.init[2] == 0


def test_a_scaled_line_lands_under_the_pointer(ui):
    show(ui, scale="zscore", init=(1, 0, 0, *START[3:]))
    ui.drag((0.5, 1.7), (1.5, 1.7))
    assert lines(ui)[0] == pytest.approx([2, 0, -3], abs=0.05)


def test_pointing_in_either_picture_marks_the_point_in_both(ui):
    figure = show(ui)

    def rings():
        accent = ui.workspace.theme.accent
        circles = (ui.drawn("circle", on=view) for view in (ui.canvas, figure))
        return [[call[0] for call in calls if call[2] == accent] for calls in circles]

    ui.hover(0, 0)
    marked = rings()
    assert list(map(len, marked)) == [1, 1]
    ui.hover(1.8, 1.8)
    assert rings() == [[], []]
    QTest.mouseMove(figure, QPoint(*map(round, marked[1][0])))
    ui.settle()
    assert rings() == marked


def test_a_click_chooses_the_pair_and_a_drag_turns_three_units(ui):
    figure = show(ui, hidden=4, init=None)
    button = next(call[0] for call in ui.drawn("text", on=figure) if call[1] == "h₄")
    QTest.mouseClick(figure, LEFT, pos=QPoint(*map(round, button)))
    assert ui.document.view.hidden_pair == (1, 3)
    show(ui, hidden=3, init=None)
    QTest.mousePress(figure, LEFT, pos=QPoint(100, 150))
    QTest.mouseMove(figure, QPoint(150, 150))
    QTest.mouseRelease(figure, LEFT, pos=QPoint(150, 150))
    assert ui.document.view.turn == (310, 20)


@pytest.mark.parametrize("settings", [{}, {"schedule": "decay"}, {"activation": "tanh"}])
def test_a_lesson_keeps_a_line_that_was_dragged_in_mid_run(ui, tmp_path, settings):
    show(ui, **settings)
    ui.keys("Right")
    foot, tip = arrow(ui, 1)
    ui.drag(tip, foot + QPoint(90, 0))
    dragged = ui.frame.reported.values.tolist()
    assert lines(ui)[1, 1] == pytest.approx(0, abs=0.05)
    ui.will_save_to(tmp_path / "dragged.json")
    ui.keys("Ctrl+S")
    ui.show(XOR)
    ui.open(tmp_path / "dragged.json")
    assert ui.frame.reported.values.tolist() == dragged


def test_on_one_feature_a_line_slides_and_turns_right_round(ui):
    points = Dataset([[0], [1], [2]], [-1, 1, -1])
    ui.show(points, View(extent=(-1, 3, -2, 2)), hidden=1, init=(2, -1, 1, 0))
    foot, tip = arrow(ui, 0)
    ui.drag(tip, foot + QPoint(-60, 20))
    assert lines(ui).tolist() == [[-2, 1]]
    ui.drag((0.5, -1.5), (1.5, -1.5))
    assert lines(ui)[0] == pytest.approx([-2, 3], abs=0.03)
