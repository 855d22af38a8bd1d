"""Marking a class in the real window."""

import csv

import pytest

from perceptron_gui.cli import main
from perceptron_gui.ui.homework.marking import ReportDialog
from tests.files.homework.test_marking import HEADING, workbook
from tests.support import WORKED


def grade(ui):
    """Gives what the teacher is told."""
    ui.dialog.ok.click()
    ui.wait(lambda: isinstance(ui.dialog, ReportDialog))
    said = " ".join(ui.control(name, ui.dialog).text() for name in ("Verdict", "Report"))
    ui.dialog.accept()
    return said


def test_a_class_is_marked_by_the_conventions_of_its_set(ui, tmp_path):
    folder, answers, marked = tmp_path / "set", tmp_path / "answers.csv", tmp_path / "marked.csv"
    main(["exercises", "--count", "2", "--rate", "0.5", "-o", str(folder)])
    answers.write_text((folder / "key.csv").read_text() + "01,0,99,0,0\n09,0,1,1,1\n")
    before = answers.read_text()
    ui.do("mark-class")
    ui.control("Folder of exercises").setText(str(folder))
    ui.control("Table of answers").setText(str(answers))
    ui.will_save_to(answers)
    ui.dialog.ok.click()
    ui.settle()
    assert "would be lost" in ui.control("Refusal", ui.dialog).text()
    assert answers.read_text() == before
    ui.will_save_to(marked)
    said = grade(ui)
    rows = csv.DictReader(marked.read_text(encoding="utf-8-sig").splitlines())
    assert [row["correct"] for row in rows] == ["true", "true", "false", ""]
    assert "2 of 4 answers correct. 1 couldn’t be graded" in said


def open_dialog(ui, tmp_path, answers):
    """For Li Hang's example, whose answer is 1, 1, −3. Gives where the marked copy will be."""
    (tmp_path / "01.csv").write_bytes((WORKED / "li-hang.csv").read_bytes())
    ui.do("mark-class")
    ui.control("Folder of exercises").setText(str(tmp_path))
    ui.control("Table of answers").setText(str(answers))
    ui.will_save_to(tmp_path / "marked.csv")
    return tmp_path / "marked.csv"


@pytest.mark.parametrize(("chosen", "saved"), [(None, "cp1251"), ("cp1251", "utf-8-sig")])
def test_names_in_a_code_page_are_kept(ui, tmp_path, chosen, saved):
    answers = tmp_path / "answers.csv"
    answers.write_text("name,exercise,w1,w2,b\nМосква,1,1,1,-3", encoding="cp1251")
    marked = open_dialog(ui, tmp_path, answers)
    ui.choose("Encoding", chosen)
    grade(ui)
    assert marked.read_text(encoding=saved).splitlines()[1].startswith("Москва,1,1,1,-3,true")


def test_of_two_sheets_of_answers_the_teacher_chooses_one(ui, tmp_path):
    answers = tmp_path / "answers.xlsx"
    book = workbook(Mon=[HEADING, ["Al", 1, 1, 1, -3]], Tue=[HEADING, ["Bo", 1, 1, 1, 3]])
    book.save(answers)
    marked = open_dialog(ui, tmp_path, answers)
    for _ in range(2):  # no sheet is taken unasked
        ui.dialog.ok.click()
        ui.settle()
        assert "Choose the one to grade" in ui.control("Refusal").text()
        assert not marked.exists()

    sheet = ui.control("Sheet")
    ui.choose("Sheet", "Mon")
    ui.control("Table of answers").setText("another.csv")
    assert (sheet.isVisible(), sheet.value) == (False, None)
    ui.control("Table of answers").setText(str(answers))
    ui.dialog.ok.click()
    ui.settle()

    ui.choose("Sheet", "Tue")
    said = grade(ui)
    assert marked.read_text().splitlines()[1].startswith("Bo,1,1,1,3,false")
    assert "Sheet “Tue”: 0 of 1" in said


@pytest.mark.parametrize(
    ("in_one_cell", "columns"), [(True, {"Answer": 4}), (False, {"w₁": 1, "w₂": 2, "Bias": 3})]
)
def test_the_teacher_picks_the_columns(ui, tmp_path, in_one_cell, columns):
    answers = tmp_path / "answers.csv"
    answers.write_text('"Which\nsheet?",A,B?,C,All\n1,1,1,-3,1 1 -3\n1,2,2,-6,2 2 -6')
    marked = open_dialog(ui, tmp_path, answers)
    ui.settle()
    assert ui.control("Exercise").itemText(1) == "1.  Which sheet?"
    ui.dialog.ok.click()
    assert ui.control("Refusal").text() == "Choose a column for “Exercise”."
    for name, value in {"Exercise": 0, "Weights": in_one_cell, **columns}.items():
        ui.choose(name, value)
    ui.control("Partial credit").setValue(0.25)
    assert "1 answer: the step was 2y·x" in grade(ui)
    with marked.open(newline="") as file:
        assert [row["score"] for row in csv.DictReader(file)] == ["1", "0.25"]
