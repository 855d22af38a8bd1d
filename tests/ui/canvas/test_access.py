"""The plot by keyboard, and what screen readers are told."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.ui.canvas import announcer
from tests.support import data

THREE = data((3, 3, 1), (4, 3, 1), (1, 1, -1))
WIDE = (-5, 5, -5, 5)


@pytest.fixture
def heard(monkeypatch):
    texts, event = [], announcer.QAccessibleAnnouncementEvent
    monkeypatch.setattr(
        announcer,
        "QAccessibleAnnouncementEvent",
        lambda widget, text: texts.append(text) or event(widget, text),
    )
    return texts


def test_keys_place_points_of_both_classes(ui, heard):
    ui.keys("G", "Return")
    assert (ui.points, ui.canvas.key_cursor.place) == ([], (0, 0))
    ui.keys("Return", "Shift+Up")
    x, y = ui.canvas.key_cursor.place
    ui.keys("Shift+Return")
    assert (ui.points, x, y > 0) == ([[0, 0, 1], [0, y, -1]], 0, True)
    assert any(text.startswith("Point 2") for text in heard)
    ui.keys("Shift+Down", "Del", "Esc")
    assert (ui.points, ui.canvas.key_cursor.place) == ([[0, y, -1]], None)


def test_keys_choose_and_move_a_point_as_one_undo_and_arrows_still_step(ui):
    ui.show(THREE, View(extent=WIDE))
    before = ui.points
    ui.keys("Shift+N", "Shift+P")
    assert (ui.workspace.selection.tolist(), ui.canvas.key_cursor.place) == ([2], (1, 1))
    for _ in range(3):
        QTest.simulateEvent(
            ui.canvas, True, Qt.Key.Key_Left, Qt.KeyboardModifier.ControlModifier, "", False
        )
    QTest.keyRelease(ui.canvas, Qt.Key.Key_Control)
    x, y, _ = ui.points[2]
    assert (x < 0.6, y, ui.document.in_drag) == (True, 1, False)
    ui.keys("Ctrl+Z", "Right")
    assert (ui.points, ui.frame.epoch) == (before, 1)


def test_choosing_a_point_out_of_sight_brings_it_into_view(ui):
    ui.show(data((40, 40, 1), (1, 1, -1)), View(extent=WIDE))
    ui.keys("Shift+N", "Ctrl+Up")
    x, y, _ = ui.points[0]
    assert (x, 40 < y < 41) == (40, True)


def test_the_verdict_and_each_step_are_announced(ui, heard):
    ui.show(THREE, View(unit="update"))
    ui.wait(lambda: "Linearly separable" in "".join(heard))
    ui.keys("Right")
    ui.wait(lambda: "Misclassified 1 of 3" in heard[-1])
    assert "Point 1 was misclassified" in heard[-1]
    assert "separable" not in heard[-1]


def test_fast_play_is_not_announced_step_by_step(ui, heard):
    ui.show(THREE, View(unit="sample", speed=60))
    ui.wait(lambda: heard)
    heard.clear()
    ui.keys("Space")
    ui.wait(lambda: "Converged" in "".join(heard))
    assert len(heard) <= 2 < ui.frame.position
