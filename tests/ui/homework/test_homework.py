"""Practising, setting and marking in the real window."""

import json
import threading

import numpy as np
import pytest
from openpyxl import Workbook
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from perceptron_gui.cli import main
from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.files.lessons.lesson_file import read_lesson
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.homework import setting
from perceptron_gui.ui.homework.practice import PracticePlot

# From zero: (2, 3, 1) after row 1, (3, −1, 0) after row 2, and then no more mistakes.
POINTS = Dataset(np.array([[2.0, 3], [-1, 4], [1, -2]]), np.array([1, -1, 1], np.int8))


def practise(ui):
    ui.do("practise")
    assert QTest.qWaitForWindowActive(ui.dialog)


def key(ui, name):
    QTest.keySequence(QApplication.focusWidget(), QKeySequence(name))
    ui.settle()


def answer(ui, *answers):
    """By the keyboard alone."""
    for each in answers:
        if each in ("Y", "N"):
            key(ui, each)
        else:
            QTest.keyClicks(QApplication.focusWidget(), each)
            key(ui, "Return")


def text(ui, name):
    return ui.control(name, ui.dialog).text().replace("\u00a0", " ")


def all_text(ui):
    labels = ui.window.findChildren(QLabel)
    return "\n".join(label.text() for label in labels if label.isVisible()).replace("\u00a0", " ")


def test_a_whole_run_by_keyboard(ui):
    ui.show(POINTS)
    practise(ui)
    assert text(ui, "Point") == "Point 1:  x = (2, 3),  y = +1"
    answer(ui, "Y", "2 3 1", "N", "Y", "3, -1")
    assert ui.control("w₁").text() == "3, -1"  # an unreadable answer stays, to be put right
    answer(ui, "3, -1, 1")
    assert text(ui, "Weights") == "w₁ = 2,  w₂ = 3,  b = 1"
    answer(ui, "3, -1, 0", "N", "N", "N", "N")
    assert text(ui, "Question") == "Converged: 6 steps, 2 updates, 2 slips."
    key(ui, "Return")
    assert ui.dialog.practice.problem.dataset is not POINTS
    assert text(ui, "Question") == "Is this point misclassified?"
    key(ui, "Esc")
    assert ui.dialog is None
    assert ui.canvas.isVisible()
    assert ui.document.dataset is POINTS
    assert not ui.document.undo.canUndo()


def test_each_slip_in_the_weights_gets_its_hint_and_leaves_the_line(ui):
    ui.show(POINTS, rate=0.5, init=(1, 1, 2))
    practise(ui)
    answer(ui, "N", "Y")  # row 2 takes the weights to (1.5, −1, 1.5)
    for typed, hint in {
        "1 1 2": "the old weights",
        "1,5 -1 2": "bias was not updated",
        "1.5 1.5 -1": "bias was written first",
        "1/2 3 5/2": "step was subtracted",
        "1.5 -1 2.5": "b moved the wrong way",
        "2 -3 1": "double step",
        "0.5 -2 -0.5": "step alone",
        "1.5 0 2.5": "the step for point 3, but it is point 2’s turn",
        "1.5 7 1.5": "Check w₂.",
        "9 -1 9": "Check w₁ and b.",
    }.items():
        answer(ui, typed)
        assert hint in text(ui, "Verdict")
        assert text(ui, "Weights") == "w₁ = 1,  w₂ = 1,  b = 2"
        assert "1.5" not in all_text(ui)
    assert "your answer" in ui.words(on=ui.dialog.findChild(PracticePlot))
    ui.press("Show me")
    assert "(1.5, −1)" in text(ui, "Working")
    answer(ui, "1.5 -1 1.5")
    assert text(ui, "Weights") == "w₁ = 1.5,  w₂ = −1,  b = 1.5"
    assert "your answer" not in ui.words(on=ui.dialog.findChild(PracticePlot))


@pytest.mark.parametrize(
    ("settings", "answers", "hint"),
    [
        ({}, ["N"], "A score of 0 counts as a mistake."),
        ({"tie": "positive"}, ["Y"], "A score of 0 predicts +1."),
        ({"init": (1, 1, -6)}, ["N"], "leave the bias out"),
        ({"init": (1, 1, 0)}, ["Y"], "Work out the score"),
        ({"init": (1, 0, 0), "margin": 3}, ["N"], "Mind the margin"),
        ({"rate": 0.1}, ["Y", "2 3 1"], "rate was left out"),
        ({"update": "error"}, ["Y", "2 3 1"], "half a step"),
        ({"fixed_bias": True}, ["Y", "2 3 1"], "it is fixed"),
    ],
)
def test_hints_follow_the_conventions(ui, settings, answers, hint):
    ui.show(POINTS, **settings)
    practise(ui)
    answer(ui, *answers)
    assert hint in text(ui, "Verdict")


def test_nothing_gives_the_answer_away(ui):
    ui.show(POINTS, View(unit="sample"), init=(-1, -1, 0))
    practise(ui)
    assert not ui.canvas.isVisible()
    for name in ("Right", "End", "Space"):
        key(ui, name)
    assert ui.frame.position == ui.dialog.practice.frame.position == 0
    plot = ui.dialog.findChild(PracticePlot)
    assert not ui.drawn("arrow", "fill", on=plot)
    assert "misclassified" not in ui.words(on=plot)
    assert "misclassified" not in all_text(ui).replace("Is this point misclassified?", "")


def test_classes_0_and_1_and_a_threshold(ui):
    dataset = Dataset(POINTS.points, POINTS.labels, class_names=("0", "1"))
    ui.show(dataset, View(bias="threshold"))
    practise(ui)
    answer(ui, "Y", "2 3 -1")
    assert text(ui, "Weights") == "w₁ = 2,  w₂ = 3,  θ = −1"
    assert text(ui, "Point") == "Point 2:  x = (−1, 4),  y = −1 (class 0)"


def test_an_empty_plot_gets_an_exercise_which_can_be_kept_and_undone(ui):
    practise(ui)
    ui.press("Keep points")
    assert len(ui.points) == 4
    ui.dialog.reject()
    ui.do("undo")
    assert ui.points == []


def test_a_lesson_reopens_after_an_exercise_took_the_place_of_sliced_points(ui, tmp_path):
    ui.show(Dataset(np.eye(2, 8), np.array([1, -1], np.int8)), View(slice=(3, 5)))
    practise(ui)
    ui.press("Keep points")
    ui.dialog.reject()
    ui.will_save_to(tmp_path / "kept.json")
    ui.do("save")
    lesson = read_lesson(tmp_path / "kept.json")
    assert (lesson.dataset.points.shape, lesson.view.slice) == ((4, 2), None)


def test_other_learners_are_refused_in_a_sentence(ui):
    ui.show(POINTS, learner="adaline")
    ui.do("practise")
    assert "two-class perceptron" in ui.dialog.text()
    assert "Adaline" in ui.dialog.text()
    for refused in (ui.window.homework.set_homework, ui.window.homework.mark_answer):
        with pytest.raises(InputError, match="two-class perceptron"):
            refused()


def set_homework(ui, folder, **numbers):
    ui.do("set-homework")
    ui.control("Folder").setText(str(folder))
    for name, value in {"Exercises": 2, **numbers}.items():
        ui.control(name).setValue(value)
    ui.dialog.ok.click()


def test_a_set_is_the_commands_and_replaces_another_only_when_told(ui, tmp_path):
    ui.show(POINTS, tie="positive")
    folder, other = tmp_path / "window", tmp_path / "command"
    set_homework(ui, folder, Seed=7)
    ui.wait(lambda: not ui.dialog)
    main(["exercises", "--count", "2", "--seed", "7", "--tie", "positive", "-o", str(other)])
    for name in ("01.csv", "02.csv", "key.csv", "conventions.json"):
        assert (folder / name).read_text() == (other / name).read_text()

    set_homework(ui, folder, Exercises=1)
    ui.settle()
    ui.dialog.findChild(QMessageBox).button(QMessageBox.StandardButton.Cancel).click()
    ui.settle()
    assert (folder / "key.csv").read_text() == (other / "key.csv").read_text()
    ui.dialog.ok.click()
    ui.settle()
    boxes = [box for box in ui.dialog.findChildren(QMessageBox) if box.isVisible()]
    boxes[0].button(QMessageBox.StandardButton.Yes).click()
    ui.wait(lambda: not ui.dialog)
    assert (folder / "01.csv").exists()
    assert not (folder / "02.csv").exists()


def test_a_refusal_stays_in_the_dialog_and_cancel_writes_nothing(ui, tmp_path, monkeypatch):
    (tmp_path / "file").write_text("mine")
    set_homework(ui, tmp_path / "file")
    ui.settle()
    assert "exercises need a folder" in text(ui, "Refusal")
    ui.dialog.reject()

    cancelled = threading.Event()
    monkeypatch.setattr(setting, "make_exercises", lambda *_: cancelled.wait())
    set_homework(ui, tmp_path / "set")
    ui.dialog.reject()
    cancelled.set()
    ui.settle()
    assert not (tmp_path / "set").exists()


def test_marking_an_answer_starts_from_the_start_weights(ui):
    ui.show(POINTS)
    ui.do("forward")
    ui.workspace.select(2)
    ui.do("flip")
    ui.do("flip")
    assert ui.document.lesson.warm_start  # the run on screen now goes on from the line
    ui.do("mark-answer")

    def marked(typed):
        ui.control("Answer").setPlainText(typed)
        ui.dialog.ok.click()
        ui.settle()
        return all_text(ui)

    assert "Correct." in marked("3, −1, 0")
    assert "Correct." in marked("2 3 1\n\n3 -1 0\n")
    doubled = marked("4 6 2\n6 -2 0")
    assert "Update 1 is the first" in doubled
    assert "double-step" in doubled
    assert "splits" in doubled
    assert "Line 2: An answer needs 3 numbers" in marked("2 3 1\n3 -1")


def test_marking_an_answer_names_a_bias_written_last_where_it_should_lead(ui):
    ui.show(POINTS, View(bias="w0"))
    ui.do("mark-answer")
    ui.control("Answer").setPlainText("3 -1 0")
    ui.dialog.ok.click()
    ui.settle()
    assert "the bias was written last" in text(ui, "Reasons")


def test_an_opened_exercise_brings_the_conventions_of_its_set(ui, tmp_path):
    main(["exercises", "--count", "1", "--rate", "0.5", "-o", str(tmp_path / "set")])
    ui.open(tmp_path / "set" / "01.csv")
    ui.do("mark-answer")
    final = (tmp_path / "set" / "key.csv").read_text().split()[1].split(",", 2)[2]
    ui.control("Answer").setPlainText(final)
    ui.dialog.ok.click()
    ui.settle()
    assert text(ui, "Verdict") == "Correct."
    ui.dialog.reject()
    practise(ui)
    assert "η is 0.5" in text(ui, "Conventions")


def test_an_opened_exercise_plays_to_its_key_and_says_why(new_window, tmp_path, capsys):
    folder, options = tmp_path / "set", ["--rate=0.5", "--tie=positive", "--init=1,-1,0"]
    main(["exercises", "--count", "2", *options, "-o", str(folder)])
    key = np.loadtxt(folder / "key.csv", delimiter=",", skiprows=1)[:, 2:].tolist()
    note = (
        "As this exercise was set (conventions.json): Learning rate η: 0.5; Score of 0: Predicts +1"
    )
    ui = new_window(folder / "01.csv")
    ui.keys("End")
    assert ui.weights == key[0]
    ui.document.change_settings(rate=3, update="error")
    ui.open(folder / "02.csv")
    ui.answer("Discard")
    ui.do("columns")
    ui.dialog.accept()
    ui.activate()
    ui.keys("End")
    said = " ".join(label.text() for label in ui.window.findChildren(QLabel) if label.isVisible())
    assert (ui.weights, note in said, "kept from before" in said) == (key[1], True, False)

    ui.document.change_settings(epochs=7)
    (tmp_path / "other.csv").write_text((folder / "01.csv").read_text())
    ui.open(tmp_path / "other.csv")
    ui.answer("Discard")
    assert ui.document.settings == Settings(epochs=7)

    capsys.readouterr()
    main(["train", str(folder / "01.csv"), "--json"])
    result, remarks = capsys.readouterr()
    fields = json.loads(result)
    assert ([*fields["weights"], fields["bias"]], "conventions.json" in remarks) == (key[0], True)
    assert new_window(folder / "01.csv", "--rate=2").document.settings.rate == 2


@pytest.mark.parametrize(
    ("width", "settings"), [(1, {}), (3, {}), (2, {"lift": "radius"}), (2, {"schedule": "decay"})]
)
def test_other_features_and_rates_are_practised_to_the_end(ui, width, settings):
    points = np.column_stack([POINTS.points[:, ::-1], [1, 0, 2]])[:, :width]
    ui.show(Dataset(points, POINTS.labels), epochs=3, **settings)
    practise(ui)
    practice, plot = ui.dialog.practice, ui.dialog.findChild(PracticePlot)
    while practice.asking != "nothing":
        answer(ui, "Y" if practice.visit.updated else "N")
        if practice.asking == "weights":
            weights = practice.upcoming.working.trained
            answer(ui, " ".join(["7"] * (len(weights) - 1) + ["-7.5"]))
            assert "1" in ui.words(on=plot)
            answer(ui, " ".join(f"{weight:.4f}" for weight in weights))
            assert practice.slip is None
    assert practice.slips == practice.frame.updates > 0


def test_too_many_points_give_way_to_an_exercise(ui):
    ui.show(Dataset(np.arange(402.0).reshape(-1, 2), np.resize(POINTS.labels, 201)))
    practise(ui)
    assert "up to 200 points, and there are 201" in text(ui, "Verdict")
    assert len(ui.dialog.practice.problem.dataset) == 4


@pytest.mark.parametrize("between", ["Tab", "Return"])
@pytest.mark.parametrize(("bias", "typed"), [("b", "1 1,5 ,5"), ("w0", "1/2 1 1.5")])
def test_each_weight_has_a_field(ui, between, bias, typed):
    ui.show(POINTS, View(bias=bias), rate=0.5)
    practise(ui)
    answer(ui, "Y")
    for number, then in zip(typed.split(), [between, between, "Return"], strict=True):
        QTest.keyClicks(QApplication.focusWidget(), number)
        key(ui, then)
    assert text(ui, "Verdict") == "Right, for point 1."
    assert ui.dialog.practice.problem.dataset is POINTS


def marked(ui, typed):
    ui.do("mark-answer")
    ui.control("Answer").setPlainText(typed)
    ui.dialog.ok.click()
    ui.settle()
    verdict = text(ui, "Verdict")
    ui.dialog.reject()
    ui.activate()
    return verdict


@pytest.mark.parametrize("has_file", [True, False], ids=["new set", "set of 0.2.0"])
def test_an_exercise_with_the_default_conventions_drops_the_windows_rate(ui, tmp_path, has_file):
    main(["exercises", "--count", "1", "-o", str(tmp_path)])
    if not has_file:
        (tmp_path / "conventions.json").unlink()
    ui.document.change_settings(rate=0.5)
    ui.open(tmp_path / "01.csv")
    assert ui.document.settings == Settings()
    assert marked(ui, (tmp_path / "key.csv").read_text().split()[1].split(",", 2)[2]) == "Correct."


def test_a_set_keeps_the_windows_notation(ui, tmp_path):
    ui.show(POINTS, View(bias="w0"))
    ui.do("set-homework")
    ui.control("Folder").setText(str(tmp_path))
    ui.control("Exercises").setValue(1)
    ui.dialog.ok.click()
    ui.activate()
    ui.show(POINTS)
    ui.open(tmp_path / "01.csv")
    w1, w2, b = (tmp_path / "key.csv").read_text().split()[1].split(",")[2:]
    assert marked(ui, f"{b}, {w1}, {w2}") == "Correct."
    practise(ui)
    assert "z = w₀ + w·x" in text(ui, "Conventions")
    assert text(ui, "Weights").startswith("w₀ = 0")


@pytest.mark.parametrize("way", ["command line", "open", "drop"])
def test_the_handouts_lesson_opens_in_practice(new_window, tmp_path, way):
    main(["exercises", "--count=1", "--rate=0.5", "--notation=w0", "-o", str(tmp_path)])
    path = tmp_path / "handout" / "practice.json"
    ui = new_window(path) if way == "command line" else new_window()
    if way == "open":
        ui.open(path)
    elif way == "drop":
        data, mouse = QMimeData(), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        data.setUrls([QUrl.fromLocalFile(path)])
        ui.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *mouse))
    ui.wait(lambda: ui.dialog)
    assert ui.dialog.practice.problem.dataset is ui.document.dataset
    assert "η is 0.5" in text(ui, "Conventions")
    assert text(ui, "Weights").startswith("w₀ = 0")
    ui.dialog.reject()


def test_a_roster_sets_the_count_once_its_sheet_is_chosen(ui, tmp_path):
    book = Workbook()
    for sheet in (book.active, book.create_sheet("B")):
        for cells in (["id", "name"], ["01", f"Ada {sheet.title}"]):
            sheet.append(cells)
    book.save(tmp_path / "class.xlsx")
    ui.do("set-homework")
    ui.control("Folder").setText(str(tmp_path))
    ui.control("Roster").setText(str(tmp_path / "class.xlsx"))
    ui.settle()
    assert "several sheets" in text(ui, "Refusal")
    ui.choose("Sheet", "B")
    ui.settle()
    assert (ui.control("Exercises").value(), ui.control("Exercises").isEnabled()) == (1, False)
    assert "has 1 student" in text(ui, "Students")
    ui.dialog.ok.click()
    ui.wait(lambda: not ui.dialog)
    assert (tmp_path / "assigned.csv").read_text() == "id,name,exercise\n01,Ada B,01\n"


def test_a_set_that_falls_short_says_so_until_it_is_read(ui, tmp_path):
    ui.show(POINTS, epochs=2)
    set_homework(ui, tmp_path, Exercises=6, **{"Points in each": 2, "Fewest updates": 1})
    ui.wait(lambda: isinstance(ui.dialog, QMessageBox))
    assert "not spread evenly" in ui.dialog.text()


def test_tab_leaves_a_path_by_its_button(ui):
    ui.do("set-homework")
    assert QTest.qWaitForWindowActive(ui.dialog)
    ui.control("Roster").setFocus()
    for name in ("Choose the roster", "Exercises"):
        key(ui, "Tab")
        assert QApplication.focusWidget().accessibleName() == name
