import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QAbstractButton, QApplication, QMessageBox, QPlainTextEdit

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.ui.window.playback_bar import PlaybackBar
from perceptron_gui.ui.window.status_bars import Notices
from perceptron_gui.ui.window.toolbar import Toolbar


@pytest.fixture
def large_text(qapp):
    usual = QApplication.font()
    large = QFont(usual)
    large.setPointSizeF(1.5 * usual.pointSizeF())
    QApplication.setFont(large)
    yield
    QApplication.setFont(usual)


def test_play_is_greyed_until_there_is_a_point(ui):
    play = ui.control("Play or pause")
    assert not play.isEnabled()
    ui.click(1, 1)
    ui.click(-1, -1, Qt.MouseButton.RightButton)
    play.click()
    assert (ui.player.playing, play.text()) == (True, "Pause")
    play.click()
    assert (ui.player.playing, play.text()) == (False, "Play")
    ui.do("clear")
    assert not play.isEnabled()


def test_one_unit_of_stepping_is_chosen_by_button_or_key(ui):
    def chosen():
        return [name for name in ("Point", "Update", "Epoch") if ui.control(name).isChecked()]

    for _ in range(2):
        ui.press("Update")
        assert (ui.document.view.unit, chosen()) == ("update", ["Update"])
    ui.keys("1")
    assert chosen() == ["Point"]


def test_the_speed_is_chosen_from_a_menu(ui):
    speed = ui.control("Speed")
    speed.menu().aboutToShow.emit()
    choices = {action.text(): action for action in speed.menu().actions()}
    assert [text for text, action in choices.items() if action.isChecked()] == ["2 steps/s"]
    choices["8 steps/s"].trigger()
    assert (ui.document.view.speed, speed.text()) == (8, "8 steps/s ▾")


def test_the_toolbar_undoes_and_redoes(ui):
    ui.click(1, 1)
    ui.press("Undo")
    assert len(ui.points) == 0
    ui.press("Redo")
    assert len(ui.points) == 1


def test_a_dismissed_notice_leaves_no_empty_room(new_window, tmp_path):
    (tmp_path / "a.csv").write_text("a,b,class\n3,3,1\n1,1,-1\n")
    ui = new_window(tmp_path / "a.csv")
    notices, size = ui.window.findChild(Notices), ui.canvas.size()
    assert notices.height() > 0
    ui.press("OK")
    assert (notices.height(), ui.canvas.size()) == (0, size)


def test_large_text_clips_no_button(large_text, ui):
    ui.show(example("and").dataset)
    assert ui.window.size().toTuple() == (1280, 720)
    for bar in map(ui.window.findChild, (Toolbar, PlaybackBar)):
        for button in filter(QAbstractButton.isVisible, bar.findChildren(QAbstractButton)):
            assert button.width() >= button.sizeHint().width(), button.text()
            assert bar.rect().contains(button.mapTo(bar, button.rect().bottomRight()))


def test_a_question_has_no_stock_icon(ui):
    ui.click(1, 1)
    ui.do("new")
    assert ui.dialog.icon() == QMessageBox.Icon.NoIcon
    assert all(button.icon().isNull() for button in ui.dialog.buttons())


def test_practice_is_maximized_over_a_maximized_window(ui):
    ui.show(example("and").dataset)
    ui.window.showMaximized()
    ui.do("practise")
    assert ui.dialog.isMaximized()


def test_a_dialog_opens_with_the_focus_in_its_first_field(ui):
    ui.show(example("and").dataset)
    ui.do("mark-answer")
    assert isinstance(ui.dialog.focusWidget(), QPlainTextEdit)
    assert all(button.icon().isNull() for button in ui.dialog.buttons.buttons())


def test_large_text_clips_no_feature_name_beside_panels(large_text, new_window):
    ui = new_window("--example", "banknote")
    for name in ("neuron", "updates", "table"):
        ui.do(name)
    ui.choose("Horizontal column", 1)
    assert ui.window.width() == 1280
    picker, header = ui.control("Horizontal column"), ui.control("Points").horizontalHeader()
    assert picker.width() > picker.fontMetrics().horizontalAdvance("skewness") + 30
    for section in range(header.count()):
        assert header.sectionSize(section) >= header.sectionSizeHint(section)
