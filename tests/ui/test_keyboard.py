"""Other keyboard layouts, and a Mac's keys and trackpad."""

import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from perceptron_gui.ui import keyboard
from perceptron_gui.ui.window import menus

PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
# Each platform's number for a key, by what a US keyboard has there.
PLACES = {
    "linux": {"1": 10, "2": 11, "3": 12, "0": 19, ".": 60, "H": 43, "M": 58, "Z": 52, "=": 21},
    "win32": {"1": 2, "2": 3, "3": 4, "0": 11, ".": 52, "H": 35, "M": 50, "Z": 44, "=": 13},
    "darwin": {"1": 18, "2": 19, "3": 20, "0": 29, ".": 47, "H": 4, "M": 46, "Z": 6, "=": 24},
}


@pytest.fixture(params=PLACES)
def press(request, ui, monkeypatch):
    """Sends a key as Qt does, and gives the names of the actions that it ran."""
    monkeypatch.setattr(keyboard, "sys", SimpleNamespace(platform=request.param))
    # Qt offers a press sent by a program a second time, without its place. The Czech + would match.
    ui.window.named_actions["faster"].setShortcut("=")
    ran = []
    for name, action in ui.window.named_actions.items():
        action.triggered.connect(lambda _=False, name=name: ran.append(name))

    def press(place, typed, modifiers=PLAIN):
        ran.clear()
        number = PLACES[request.param][place]
        scan_code, virtual_key = (0, number) if request.param == "darwin" else (number, 0)
        details = ord(typed.upper()), modifiers, scan_code, virtual_key, 0, typed
        offer = QKeyEvent(QEvent.Type.ShortcutOverride, *details)
        QApplication.sendEvent(ui.window.focusWidget(), offer)
        if offer.isAccepted():
            QApplication.sendEvent(
                ui.window.focusWidget(), QKeyEvent(QEvent.Type.KeyPress, *details)
            )
        ui.settle()
        return list(ran)

    return press


def test_digits_and_a_clickers_dot_work_in_french_and_czech(press):
    for row in ('&é"à', "+ěšé"):
        ran = [press(place, typed) for place, typed in zip("1230", row, strict=True)]
        assert ran == [["sample"], ["update"], ["epoch"], ["fit"]]
    assert press(".", ":") == ["play"]


def test_russian_letters_count_as_the_latin_ones_in_their_places(ui, press):
    assert press("H", "р") == ["hulls"]
    ui.click(1, 1)
    assert press("Z", "я", CTRL) == ["undo"]
    assert press(".", "ю") == ["play"]


def test_a_latin_layout_keeps_its_own_letters_and_punctuation(press):
    assert press("M", ",") == []  # French
    assert press(".", "v") == []  # Dvorak


def test_minus_is_not_taken_for_the_equals_sign_in_its_place(press):
    assert press("=", "-") == []  # French, on a Mac


def test_a_field_gets_what_is_typed_into_it(ui, press):
    ui.do("query")
    field = ui.control("Point to test")
    field.setFocus()
    assert press("1", "+") + press("H", "р") == []
    assert field.text() == "+р"


def scroll_with_fingers(ui, pixels, modifiers=PLAIN):
    spot, button = QPointF(ui.at(0, 0)), Qt.MouseButton.NoButton
    phase = Qt.ScrollPhase.ScrollUpdate
    event = QWheelEvent(spot, spot, pixels, pixels * 2, button, modifiers, phase, False)
    QApplication.sendEvent(ui.canvas, event)


def test_two_fingers_pan_and_zoom_only_with_the_command_key(ui):
    origin, corner = ui.at(0, 0), ui.at(2, 2)
    shift = QPoint(30, -20)
    scroll_with_fingers(ui, shift)
    assert (ui.at(0, 0) - origin - shift).manhattanLength() <= 1
    assert (ui.at(2, 2) - corner - shift).manhattanLength() <= 1
    scroll_with_fingers(ui, QPoint(0, 60), CTRL)
    assert (ui.at(2, 2) - ui.at(0, 0)).x() > 1.1 * (corner - origin).x()


def test_a_mac_gets_its_own_key_names_and_the_edit_items_that_file_dialogs_need(
    new_window, monkeypatch
):
    for module in (menus, keyboard):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    ui = new_window()
    titles = {action.text().replace("&", "").lower() for action in ui.window.actions()}
    assert {"copy", "paste", "select all"} <= titles
    ui.do("keys")
    assert "⌘click" in ui.words(ui.window.key_sheet)
    assert "Ctrl+click" not in ui.words(ui.window.key_sheet)


def test_the_list_of_keys_names_one_key_for_redo(ui):
    redo = "⇧⌘Z" if sys.platform == "darwin" else "Ctrl+Shift+Z"
    assert (redo, "Redo") in dict(ui.window.named_actions.key_list())["Edit"]


def test_select_all_selects_every_point(new_window):
    ui = new_window("--example", "xor")
    ui.keys("Ctrl+A", "Del")
    assert ui.points == []
