"""The table of points: typing, copying, pasting and reordering."""

import pytest
from PySide6.QtGui import QGuiApplication

from perceptron_gui.files.lessons.lesson import View
from tests.support import data

THREE = data((3, 3, 1), (4, 3, 1), (1, 1, -1))
WIDE = View(extent=(-5, 5, -5, 5))


def test_the_table_edits_reorders_and_shares_its_selection(ui):
    ui.show(THREE, WIDE)
    ui.do("table")
    grid = ui.control("Points")
    ui.click(4, 3)
    assert {index.row() for index in grid.selectedIndexes()} == {1}
    grid.setFocus()
    ui.keys("Down", "2", ".", "5", "Tab", "Tab", "1", "Return", "Up")
    assert (ui.workspace.selection.tolist(), ui.points[2]) == ([2], [2.5, 1, 1])
    ui.press("Move up")
    assert ui.points == [[3, 3, 1], [2.5, 1, 1], [4, 3, 1]]
    assert ui.document.view.unit == "epoch"
    ui.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert ui.points == [[3, 3, 1], [4, 3, 1], [1, 1, -1]]


def test_a_table_is_typed_straight_through_copied_and_pasted(ui):
    ui.do("table")
    ui.press("Add")
    ui.keys("3", "Tab", "3", "Tab", "1", "Tab", "4", "Tab", "2", "Tab", "-", "1", "Return")
    assert ui.points == [[3, 3, 1], [4, 2, -1]]
    ui.keys("Up", "Ctrl+C")
    assert QGuiApplication.clipboard().text() == "4\t2\t-1\n"
    ui.keys("Ctrl+V")
    QGuiApplication.clipboard().clear()
    assert ui.points == [[3, 3, 1], [4, 2, -1], [4, 2, -1]]


def test_escape_takes_back_what_was_typed(ui):
    ui.click(1, 1)
    ui.control("Learning rate η").setFocus()
    ui.keys("5", "Esc")
    assert (ui.document.settings.rate, ui.control("Learning rate η").text()) == (None, "")


def type_keys(ui, keys):
    ui.keys(*keys.split())


def test_enter_in_the_table_starts_the_next_row(ui):
    ui.do("table")
    ui.press("Add")
    type_keys(ui, "2 Tab 2 Tab - 1 Return 1 Tab 3 Tab 1 Return")
    assert ui.points == [[2, 2, -1], [1, 3, 1]]


def test_enter_goes_down_a_column_or_back_to_where_tab_began(new_window):
    ui = new_window("--example", "and")
    ui.do("table")
    grid = ui.control("Points")
    grid.setFocus()
    grid.setCurrentIndex(grid.model().index(0, 1))
    type_keys(ui, "5 Return 6 Tab 1 Return 7 , Return 8 Return")
    assert ui.points[:3] == [[0, 5, -1], [0, 6, 1], [1, 8, -1]]


@pytest.mark.parametrize("typed", ["", "7", "Return"])
def test_after_esc_the_keys_work_and_nothing_is_typed(ui, typed):
    ui.do("table")
    ui.press("Add")
    type_keys(ui, f"{typed} Esc 2")
    assert (ui.points, ui.document.view.unit) == ([], "update")


def test_esc_takes_back_what_was_typed_over_a_cell(new_window):
    ui = new_window("--example", "and")
    before = ui.points
    ui.do("table")
    grid = ui.control("Points")
    grid.setFocus()
    grid.setCurrentIndex(grid.model().index(1, 1))
    type_keys(ui, "7 8 Esc 1")
    assert (ui.points, ui.document.view.unit) == (before, "sample")
