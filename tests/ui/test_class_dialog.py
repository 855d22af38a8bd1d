"""Marking a class in the real window."""

import csv

from perceptron_gui.cli import main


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
    remarks = []
    ui.workspace.remarked.connect(remarks.append)
    ui.will_save_to(marked)
    ui.dialog.ok.click()
    ui.wait(lambda: not ui.dialog)
    rows = csv.DictReader(marked.read_text(encoding="utf-8-sig").splitlines())
    assert [row["correct"] for row in rows] == ["true", "true", "false", ""]
    assert "2 of 4 answers correct. 1 couldn’t be marked" in remarks[-1]
