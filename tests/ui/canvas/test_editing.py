import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.learning.generators import generate
from tests.support import data, state
from tests.ui.driver import LEFT, RIGHT

THREE = data((3, 3, 1), (4, 3, 1), (1, 1, -1))
WIDE = View(extent=(-5, 5, -5, 5))


def test_clicks_place_short_decimals_of_either_class(ui):
    assert "Click for" in ui.words()
    corner = ui.at(-4, 4)
    ui.click(1.23, 2.31)
    ui.click(-3, 0.5, RIGHT)
    ui.keys("X", "G")
    ui.click(2.2, -3.9)
    assert ui.points == [[1.2, 2.3, 1], [-3, 0.5, -1], [2, -4, -1]]
    assert ui.at(-4, 4) == corner


def test_no_quick_or_shaky_click_is_lost(ui):
    random, spot = np.random.RandomState(0), ui.at(1, 1)
    for _ in range(25):
        shaken = spot + QPoint(*random.randint(-6, 7, 2).tolist())
        QTest.mousePress(ui.canvas, LEFT, pos=spot)
        QTest.mouseMove(ui.canvas, shaken)
        QTest.mouseRelease(ui.canvas, LEFT, pos=shaken)
        QTest.mouseDClick(ui.canvas, LEFT, pos=spot)  # a double click is its second press alone
        QTest.mouseRelease(ui.canvas, LEFT, pos=spot)
    assert ui.points == [[1, 1, 1]] * 50


def test_each_kind_of_edit_is_one_step_of_undo(ui):
    ui.show(THREE, WIDE)
    seen = [ui.points]

    def did():
        assert ui.points != seen[-1]
        seen.append(ui.points)
        return ui.points

    ui.drag((1, 1), (0, 0), (-1, 0), (-2, 1))
    assert did()[2] == [-2, 1, -1]
    ui.hover(3, 3)
    assert "Point 1: (3, 3)\nClass +1, score 0" in ui.words()
    ui.keys("F")
    assert did()[0] == [3, 3, -1]
    ui.keys("Del")
    assert did() == [[4, 3, 1], [-2, 1, -1]]
    ui.keys("S")
    ui.drag((-3, -3), (-2, -3), during=lambda: ui.wait(lambda: len(ui.points) > 10))
    assert len(did()) > 10
    ui.keys("E")
    ui.drag((2, 3), (4.9, 3))
    assert [4, 3, 1] not in did()
    ui.do("clear")
    assert did() == []
    for points in seen[-2::-1]:
        ui.keys("Ctrl+Z")
        assert ui.points == points
    for points in seen[1:]:
        ui.keys("Ctrl+Shift+Z")
        assert ui.points == points


def test_zoom_holds_the_spot_under_the_cursor_and_a_drag_pans(ui):
    ui.show(THREE, WIDE)
    spot, other = ui.at(3, 3), ui.at(1, 1)
    ui.wheel(spot, 3)
    assert (ui.at(3, 3) - spot).manhattanLength() <= 2
    assert ui.at(1, 1).x() < other.x() - 40
    ui.drag(spot - QPoint(200, 0), spot - QPoint(260, -30))
    assert (ui.at(3, 3) - spot - QPoint(-60, 30)).manhattanLength() <= 2
    ui.keys("0")
    assert (ui.document.view.extent, len(ui.points)) == (None, 3)


def test_clear_takes_points_outside_the_view_too(ui, tmp_path):
    ui.show(data((0.5, 0.5, 1), (5, 5, -1)), View(extent=(0, 1, 0, 1)))
    ui.do("clear")
    ui.will_save_to(tmp_path / "a.json")
    ui.keys("Ctrl+S")
    assert (ui.points, ui.player.run.rows) == ([], 0)
    assert '"rows": [\n ]' in (tmp_path / "a.json").read_text(encoding="utf-8")


def test_an_edit_in_mid_run_keeps_the_line_and_undo_brings_the_run_back(ui):
    ui.show(THREE, WIDE)
    ui.keys("Right", "Right")
    before = state(ui.frame)
    ui.click(-2, 2)
    assert ui.weights == before[1][0]
    assert "continued" in ui.side.count.progress.text()
    ui.keys("Home")
    assert (ui.weights, ui.frame.problem.warm_start) == ([0, 0, 0], None)
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert state(ui.frame) == before


def test_editing_while_playing_plays_on(ui):
    ui.show(data((0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1)), WIDE)
    ui.keys("Space")
    ui.click(3, 3)
    assert ui.player.playing
    ui.wait(lambda: ui.frame.epoch > 0)
    assert ui.frame.problem.warm_start


def test_rows_keep_their_side_of_the_split_and_their_scaler(ui):
    ui.show(
        generate("clouds", count=20, gap=2, noise=0, seed=0), WIDE, test_share=0.3, scale="zscore"
    )
    ui.keys("Right")
    problem, weights = ui.frame.problem, ui.weights
    ui.workspace.select(0)
    ui.keys("Del")
    ui.click(-7, 4)
    assert ui.frame.problem.held_out.tolist() == [*problem.held_out[1:], False]
    assert (ui.frame.problem.scaler, ui.weights) == (
        problem.scaler,
        weights,
    )


def test_too_few_points_for_the_test_share_all_train(ui):
    ui.show(data((0, 0, -1), (1, 0, -1), (3, 3, 1), (4, 3, 1)), test_share=0.5)
    ui.workspace.select(0)
    ui.keys("Del")
    assert ui.player.run.rows == 3
    assert "leaves class -1 empty" in ui.words()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("Learning rate η", "0", "above 0"),
        ("Learning rate η", "nan", "finite"),
        ("Start weights", "1, 2", "need 3 numbers"),
        ("Test share", "0.5", "empty"),
    ],
)
def test_a_bad_setting_names_its_cause_and_changes_nothing(ui, name, text, cause):
    ui.show(THREE)
    ui.press("All settings")
    settings = ui.document.settings
    ui.type(name, text)
    assert any(cause in label.text() for label in ui.side.findChildren(QLabel))
    assert (ui.document.settings, len(ui.points)) == (settings, 3)
