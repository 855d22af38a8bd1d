import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMenu

from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.window.menus import list_recent

FILES = {
    "X.csv": "0.5,2\n3,4.5\n1,1.5\n",
    "y.csv": "cat\ndog\ncat\n",
    "test.csv": "4,4,dog\n",
}
POINTS = [[0.5, 2, -1], [3, 4.5, 1], [1, 1.5, -1], [4, 4, 1]]


@pytest.fixture
def paths(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return [tmp_path / name for name in FILES]


def confirm(ui):
    ui.dialog.ok.click()
    ui.settle()


def test_dropped_files_open_by_the_first_guess(ui, paths):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    ui.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, *nothing))
    ui.settle()
    assert ui.dialog.outcome.text() == "The classes come from y.csv."
    confirm(ui)
    assert (ui.points, ui.document.dataset.test_count) == (POINTS, 1)


def test_wrong_roles_can_be_corrected(ui, paths):
    ui.open(*paths[:2])
    ui.choose("X.csv", "test")
    assert not ui.dialog.ok.isEnabled()
    ui.choose("X.csv", "train")
    ui.choose("y.csv", "train")
    assert ui.dialog.outcome.text() == "Each training file is one class: X, y."
    confirm(ui)
    assert "X.csv has 2 columns, but y.csv has 1" in ui.control("Refusal").text()
    ui.choose("y.csv", "labels")
    confirm(ui)
    assert ui.points == POINTS[:3]


def test_the_files_stay_together(ui, paths):
    ui.open(*paths)
    confirm(ui)
    ui.window.files.choose_columns()
    ui.settle()
    ui.dialog.features.item(0).setCheckState(Qt.CheckState.Unchecked)
    ui.settle()
    confirm(ui)
    assert (ui.points, ui.document.dataset.test_count) == ([row[1:] for row in POINTS], 1)

    for path in paths:
        ui.will_save_to(path)
        with pytest.raises(InputError, match="is the source"):
            ui.window.files.save_points()

    ui.do("new")
    menu = QMenu()
    list_recent(ui.window.open, menu)
    (action,) = menu.actions()
    action.trigger()
    ui.settle()
    assert (ui.points, ui.document.dataset.test_count) == (POINTS, 1)
