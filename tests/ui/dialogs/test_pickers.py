"""The gallery of examples, the picker of figures, and what is left in the menus."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from perceptron_gui.files.lessons.folders import example, example_paths
from tests.ui.driver import LEFT


def pictures(tiles):
    return {bytes(tile.picture.constBits()) for tile in tiles}


def press(popup, *keys):
    for key in keys:
        QTest.keyClick(popup.focusWidget(), Qt.Key[f"Key_{key}"])


def picker_of(ui):
    ui.do("figures")
    return QApplication.activePopupWidget()


def test_the_gallery_draws_each_example_and_opens_one_by_keys(ui):
    ui.do("gallery")
    gallery = ui.dialog
    titles = sorted(tile.accessibleName() for tile in gallery.grid.tiles)
    assert titles == sorted(example(name).title for name in example_paths())
    assert len(pictures(gallery.grid.tiles)) == len(titles)
    press(gallery, "Down", "Up", "Right", "Right", "Right")
    assert "Anderson and Fisher" in gallery.credit.text()
    press(gallery, "Left", "Left", "Return")
    ui.activate()
    assert (ui.dialog, ui.document.lesson.title) == (None, "Two clouds, narrow gap")


def test_the_gallery_leads_to_the_generator(ui):
    ui.do("gallery")
    ui.press("Generate points…")
    ui.activate()
    ui.press("Generate")
    assert len(ui.points) == 60


def test_the_picker_opens_and_closes_a_figure_by_keys_and_by_a_click(new_window):
    ui = new_window("--example", "and")
    picker = picker_of(ui)
    assert len(pictures(picker.grid.tiles)) == len(picker.grid.tiles)
    press(picker, "Right", "Return")
    ui.settle()
    assert (ui.panel("neuron").isVisible(), ui.frame.position) == (True, 0)
    tile = ui.control("Neuron", picker_of(ui))
    assert tile.isChecked()
    QTest.mouseClick(tile, LEFT)
    assert "neuron" not in ui.document.view.shown


def test_a_figure_that_does_not_apply_is_greyed_with_the_reason(ui):
    picker = picker_of(ui)
    gram = ui.control("Gram matrix", picker)
    assert (gram.isEnabled(), gram.accessibleDescription()) == (False, "Needs a kernel")
    assert not gram.picture.isNull()
    press(picker, "Escape")
    assert QApplication.activePopupWidget() is None


def test_closing_the_main_figure_brings_the_plot_back(new_window):
    ui = new_window("--example", "and")
    picker = picker_of(ui)
    ui.choose("Main figure", "weights")
    assert ui.document.view.focus == "weights"
    QTest.mouseClick(ui.control("Weight space", picker), LEFT)
    assert (ui.document.view.focus, ui.document.view.shown) == (None, {"verdict"})


def test_the_menus_are_few_and_no_two_items_share_a_letter(ui):
    items = ui.window.menuBar().actions()  # PySide6 6.8 drops a menu when its item is dropped
    menus = {item.text().replace("&", ""): item.menu() for item in items}
    assert list(menus) == ["File", "Edit", "View", "Run", "Teach", "Help"]
    for menu in menus.values():
        texts = [item.text().lower() for item in menu.actions() if "&" in item.text()]
        assert len({text.split("&")[1][0] for text in texts}) == len(texts) <= 11


def test_the_list_of_keys_has_headings_and_every_key(ui):
    ui.keys("F1")
    words = ui.words(ui.window.key_sheet).splitlines()
    assert {"Mouse", "Tools", "Run", "Teach", "Figures"} <= set(words)
    listed = {key for line in words for key in line.split(", ")}
    for action in ui.window.named_actions.values():
        if action.isVisible() and action.shortcuts():
            key = action.shortcut()
            assert key.toString(key.SequenceFormat.NativeText) in listed


def test_the_list_of_keys_covers_the_window_until_a_click_that_places_no_point(ui):
    sheet = ui.window.key_sheet
    ui.keys("5", "F1", "Return", "Return")
    assert sheet.size() == ui.window.centralWidget().size()
    assert "X: Place the other class;" in sheet.accessibleDescription()
    QTest.mouseClick(ui.window.windowHandle(), LEFT, pos=ui.canvas.mapTo(ui.window, ui.at(0, 0)))
    assert (sheet.isVisible(), ui.points, ui.window.focusWidget()) == (False, [], ui.canvas)
