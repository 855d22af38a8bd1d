"""Pins, in the real window."""

from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.ui.figures.pins import shown_pins
from tests.ui.figures.recorder import LI_HANG


def names(ui):
    return [pin.name for pin in shown_pins(ui.workspace.scene())]


def test_a_pin_outlasts_a_change_of_settings_and_is_not_trained_again(ui):
    ui.show(LI_HANG)
    ui.keys("End")
    run = ui.player.run
    ui.press("Pin")
    ui.keys("R", "R")
    (pin,) = shown_pins(ui.workspace.scene())
    assert (pin.name, pin.pinned.run) == ("Perceptron", run)
    assert pin.pinned.frame.reported.weights.tolist() == [1, 1, -3]
    assert "Perceptron" in ui.words().splitlines()


def test_what_cannot_be_pinned_is_explained(ui):
    ui.show(LI_HANG)
    ui.keys("K")
    assert "no boundary to pin" in ui.words()
    ui.keys("Right", "K", "K")
    assert "pinned already" in ui.words()
    ui.keys("Right", "K", "Right", "K", "Right", "K")
    assert "The most is 3 pins" in ui.words()
    ui.keys("Shift+K")
    assert names(ui) == ["Perceptron, after 2 updates", "Perceptron, after 3 updates"]


def test_a_drag_removes_the_pins_and_undo_brings_them_back(ui):
    ui.show(LI_HANG)
    ui.keys("End", "K")
    ui.drag((1, 1), (1.5, 1), (2, 1))
    assert (names(ui), "the pins are gone" in ui.words()) == ([], True)
    ui.keys("Ctrl+Z")
    assert names(ui) == ["Perceptron"]
    ui.keys("Ctrl+Shift+Z")
    assert not ui.document.lesson.pins
    ui.keys("Ctrl+Z")
    ui.do("add-class")
    assert not ui.document.lesson.pins


def test_pins_are_renamed_removed_and_saved(ui, tmp_path):
    ui.show(LI_HANG)
    ui.keys("Right", "K", "End", "K")
    ui.press("Edit pins…")
    ui.control("Remove pin 1").click()
    ui.control("Name of pin 2").setText("<i>mine</i> & $x$")
    ui.dialog.accept()
    ui.activate()
    assert "<i>mine</i> & $x$" in ui.words()
    ui.will_save_to(tmp_path / "a.json")
    ui.keys("Ctrl+S")
    assert [pin.name for pin in read_lesson(tmp_path / "a.json").pins] == ["<i>mine</i> & $x$"]
    ui.keys("Ctrl+Z")
    assert (len(names(ui)), ui.document.unsaved) == (2, True)
