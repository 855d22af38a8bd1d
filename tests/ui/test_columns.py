"""The Columns dialog asks what a file leaves in doubt."""

import locale

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

SIDEWAYS = "0,0,1,1\n0,1,0,1\n0,0,0,1\n"
AND = [[0, 0, -1], [0, 1, -1], [1, 0, -1], [1, 1, 1]]


def open_file(ui, tmp_path, text, encoding="utf-8"):
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    ui.open(tmp_path / "a.csv")


def transpose(ui):
    ui.dialog.transpose.click()
    ui.settle()


def accept(ui):
    ui.dialog.ok.click()
    ui.activate()


def test_points_in_columns_are_asked_about_and_transposed(ui, tmp_path):
    open_file(ui, tmp_path, SIDEWAYS)
    assert "one point in each column" in ui.dialog.question.text()
    assert "--" not in ui.dialog.question.text()
    transpose(ui)
    assert (ui.dialog.cells.rowCount(), ui.dialog.question.text()) == (4, "")
    assert not ui.dialog.encoding.isVisible()
    accept(ui)
    assert ui.points == AND
    ui.do("columns")
    assert ui.dialog.transpose.isChecked()


def test_pasted_cells_can_be_transposed(ui):
    QGuiApplication.clipboard().setText(SIDEWAYS)
    ui.keys("Ctrl+V")
    QGuiApplication.clipboard().clear()
    transpose(ui)
    accept(ui)
    assert ui.points == AND


def test_a_reading_that_fails_says_why_and_can_be_taken_back(ui, tmp_path):
    open_file(ui, tmp_path, "1.5 2 a\n3 4\n5 6 b\n")
    ui.do("columns")
    transpose(ui)
    assert "can't be transposed" in ui.dialog.outcome.text()
    assert not ui.dialog.ok.isEnabled()
    assert not ui.dialog.label.isEnabled()
    transpose(ui)
    accept(ui)
    assert ui.points == [[1.5, 2, -1], [5, 6, 1]]


def test_the_encoding_is_chosen_from_a_list(ui, tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1252")
    open_file(ui, tmp_path, "高さ,幅,種類\n1.5,2,甲\n5.5,6,乙\n", "cp932")
    assert "encoding" in ui.dialog.question.text()
    ui.choose("Encoding", "cp932")
    accept(ui)
    assert ui.document.dataset.feature_names == ("高さ", "幅")
    ui.do("columns")
    assert ui.dialog.encoding.currentText() == "Japanese (cp932)"


def test_a_row_number_is_left_out_until_it_is_ticked(ui, tmp_path):
    lines = (f"{n + 1},{n / 4},{n * n},{n % 2}\n" for n in range(6))
    open_file(ui, tmp_path, "Nummer,a,b,label\n" + "".join(lines))
    assert "Nummer counts the rows" in ui.dialog.question.text()
    assert "2 features" in ui.dialog.outcome.text()
    ui.dialog.features.item(0).setCheckState(Qt.CheckState.Checked)
    ui.settle()
    accept(ui)
    assert ui.document.dataset.feature_names == ("Nummer", "a", "b")


def test_one_hot_columns_are_one_choice_of_label(ui, tmp_path):
    open_file(ui, tmp_path, "u,a,b,c\n1.5,1,0,0\n2.5,0,1,0\n3.5,0,0,1\n4.5,0,1,0\n")
    assert "3 classes" in ui.dialog.question.text()
    assert ui.dialog.label.currentText() == "one-hot a, b, c"
    assert ui.dialog.classes.currentText() == "All classes"
    ui.choose("Classes", "two")
    ui.choose("Class +1", "b")
    accept(ui)
    assert ui.points == [[1.5, -1], [2.5, 1], [3.5, -1], [4.5, 1]]
