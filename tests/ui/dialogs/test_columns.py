"""The Columns dialog asks what a file leaves in doubt."""

import locale

import openpyxl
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
    assert not ui.dialog.sheet.isVisible()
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


def test_words_at_both_ends_are_asked_about(ui, tmp_path):
    open_file(ui, tmp_path, "ill,1.5,no\nill,1.7,yes\nwell,3.5,no\nwell,3.1,yes\n")
    assert "which column is the label" in ui.dialog.question.text()
    ui.choose("Label", (0,))
    accept(ui)
    assert ui.points == [[1.5, -1], [1.7, -1], [3.5, 1], [3.1, 1]]


def test_the_column_that_was_taken_for_the_label_becomes_a_feature(ui, tmp_path):
    open_file(ui, tmp_path, "x1,x2,kind\n2,0,10\n3,1,20\n-1,1,30\n")
    assert ui.dialog.label.currentText() == "x2"
    ui.choose("Label", (2,))
    accept(ui)
    dataset = ui.document.dataset
    assert (dataset.feature_names, dataset.class_names) == (("x1", "x2"), ("10", "20", "30"))


def test_one_point_of_each_class_opens_as_three_classes(ui, tmp_path):
    open_file(ui, tmp_path, "x1,x2,label\n2,0,1 # odd one\n3,1,2\n－１,1,3\n")
    accept(ui)
    assert ui.document.dataset.points.tolist() == [[2, 0], [3, 1], [-1, 1]]
    assert ui.document.dataset.class_names == ("1", "2", "3")


def test_a_question_with_garbled_names_points_to_the_encoding(ui, tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "getencoding", lambda: "cp1252")
    lines = (f"{n + 1},{n / 4},{n * n},{n % 2}\n" for n in range(6))
    open_file(ui, tmp_path, "序号,长度,宽度,类别\n" + "".join(lines), "gbk")
    assert ui.dialog.question.text().startswith("The file was read as cp1252")
    ui.choose("Encoding", "gbk")
    assert ui.dialog.question.text().startswith("Column 序号 counts the rows")
    accept(ui)
    assert ui.document.dataset.feature_names == ("长度", "宽度")


def test_a_column_of_words_is_a_feature_once_it_is_ticked(ui, tmp_path):
    open_file(ui, tmp_path, "size,sky,kind\n1.5,sun,a\n2.5,rain,b\n3.5,fog,b\n4.5,sun,a\n")
    ui.do("columns")
    assert not ui.dialog.features.item(1).isHidden()
    ui.dialog.features.item(1).setCheckState(Qt.CheckState.Checked)
    ui.settle()
    assert "sky (a 0/1 column for each of fog, rain, sun)" in ui.dialog.outcome.text()
    accept(ui)
    assert ui.points[:2] == [[1.5, 0, 0, 1, -1], [2.5, 0, 1, 0, 1]]


def test_among_words_the_column_that_was_taken_for_the_label_becomes_a_feature(ui, tmp_path):
    open_file(ui, tmp_path, "ill,y,no\nill,n,yes\nwell,y,no\nwell,y,yes\nill,y,no\n")
    ui.choose("Label", (0,))
    accept(ui)
    assert ui.points[:3] == [[1, 0, -1], [0, 1, -1], [1, 0, 1]]


def test_another_sheet_is_chosen_from_a_list(ui, tmp_path):
    book = openpyxl.Workbook()
    sheets = {"Prices": [[1.5, 2.5], [3.5, 4.25], [5.5, 6.75]], "Notes": [["Nothing"]], "And": AND}
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    book.save(tmp_path / "a.xlsx")
    ui.open(tmp_path / "a.xlsx")
    assert ui.dialog.question.text().startswith("Prices may be the wrong sheet. No column")
    ui.choose("Sheet", "Notes")
    assert not ui.dialog.ok.isEnabled()
    ui.choose("Sheet", "And")
    accept(ui)
    assert ui.points == AND
    ui.do("columns")
    assert ui.dialog.sheet.currentText() == "And"
