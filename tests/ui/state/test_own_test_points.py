"""A dataset's own test points, in the window."""

import numpy as np
from PySide6.QtCore import Qt

from perceptron_gui.learning.data.edits import Remove
from perceptron_gui.learning.homework.practice import MOST_ROWS, Practice
from perceptron_gui.learning.settings import Settings
from tests.support import data

ROWS = (3, 3, 1), (2, 0, 1), (4, 3, 1), (1, 1, -1), (0, 2, -1)
POINTS = data(*ROWS, test_rows=np.array([False, True, False, False, True]))


def held_out(ui):
    problem = ui.frame.problem
    return problem.points[problem.test.indices].tolist() if problem.test else []


def test_they_outlast_edits_undo_and_a_restart(ui):
    ui.show(POINTS)
    ui.keys("End")
    ui.click(2, 2)
    ui.document.edit("delete", Remove(np.array([0, 1])))
    ui.keys("End", "Home")
    assert held_out(ui) == [[0, 2]]
    ui.do("clear")
    assert ui.document.dataset.test_rows is None
    while ui.document.undo.canUndo():
        ui.keys("Ctrl+Z")
    assert held_out(ui) == [[2, 0], [0, 2]]


def test_the_last_training_point_stays(ui, qtbot):
    ui.show(POINTS)
    with qtbot.waitSignal(ui.document.refused):
        ui.document.edit("delete", Remove(np.array([0, 2, 3])))
    assert ui.document.dataset is POINTS


def test_a_test_share_gives_way_and_is_greyed(ui):
    ui.show(data(*ROWS), test_share=0.4)
    ui.side.show_sheet(True)
    ui.document.replace_points("new points", POINTS)
    ui.settle()
    share = ui.control("Test share")
    assert held_out(ui) == [[2, 0], [0, 2]]
    assert not share.isEnabled()
    assert "test points of its own" in share.toolTip()
    ui.keys("Ctrl+Z")
    assert (share.isEnabled(), share.text()) == (True, "0.4")


def test_the_table_names_them(ui):
    ui.show(POINTS)
    ui.do("table")
    model = ui.panel("table").model
    ui.document.edit("delete", Remove(np.array([0])))
    ui.settle()
    titles = [model.headerData(row, Qt.Orientation.Vertical) for row in range(5)]
    assert titles == ["1 test", "2", "3", "4 test", "new"]


def test_practice_visits_and_counts_only_training_points():
    rows = [(0, 2, -1)] * MOST_ROWS + [(3, 3, 1), (1, 1, -1)]
    practice = Practice(data(*rows, test_rows=np.arange(len(rows)) < MOST_ROWS), Settings())
    assert practice.visit.row == MOST_ROWS
