"""The welcome, the ways on, advice in time, and the list of algorithms, in the real window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextDocument, QTextDocumentFragment, QTextOption
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from perceptron_gui.files.lessons.folders import example
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.algorithms import ALGORITHMS
from perceptron_gui.ui.window.model_card import ModelCard
from tests.support import data
from tests.ui.driver import LEFT
from tests.ui.figures.recorder import LI_HANG, XOR
from tests.ui.window.test_settings_form import THREE
from tests.ui.window.test_side_column import seen

PRESETS = {algorithm.title: algorithm for group in ALGORITHMS.values() for algorithm in group}
RINGS = example("rings").dataset
POCKET, KERNEL, FEATURES = "Keep the best line", "Bend it: kernel", "Add features"
HIDDEN = "Add a hidden layer"


def students():
    dice = np.random.default_rng(1)
    points = np.column_stack([dice.integers(1, 21, 200), dice.integers(40, 101, 200)])
    score = points @ (4, 1) - 110
    kept = np.flatnonzero(abs(score) > 8)[:40]
    return Dataset(points[kept], np.sign(score[kept]))


def ways(ui):
    return [way.text() for way in ui.side.ways_on.findChildren(QPushButton) if way.isVisible()]


def test_the_empty_window_offers_an_example_the_course_and_a_file(ui, tmp_path):
    ui.press("Watch it learn")
    assert (ui.document.lesson.title, ui.player.playing) == ("Two clouds", True)
    assert "Watch it learn" not in seen(ui.side)
    ui.do("new")
    ui.press("Take the course")
    assert ui.window.course.is_open
    ui.do("new")
    (path := tmp_path / "points.csv").write_text("a,b,label\n1,2,0\n3,4,1\n")
    ui.open(path)
    ui.do("new")
    ui.press("Open your data")
    assert ui.document.imported == path


def test_a_click_on_the_verdict_shows_the_widest_margin(ui):
    ui.show(LI_HANG)
    QTest.mouseClick(ui.side.verdict, LEFT)
    ui.settle()
    assert ("Widest margin: 1.414" in ui.words(), ways(ui)) == (True, [])
    ui.press("Show or hide the proof")
    assert "Widest margin" not in ui.words()


@pytest.mark.parametrize("way", [KERNEL, FEATURES, HIDDEN])
@pytest.mark.parametrize(
    "dataset", [XOR, RINGS, Dataset(RINGS.points * (1, 1000) + 50, RINGS.labels)]
)
def test_a_way_on_plays_solves_and_is_one_step_of_undo(ui, dataset, way):
    ui.show(dataset)
    ui.press("Show or hide the proof")
    assert ways(ui) == [POCKET, KERNEL, FEATURES, HIDDEN]
    ui.press(way)
    assert (ui.player.playing, ui.workspace.scene().in_3d) == (True, way == FEATURES)
    ui.keys("End")
    assert (ui.frame.stopped, ui.frame.misclassified) == ("converged", 0)
    ui.keys("Ctrl+Z")
    assert (ui.document.settings, ui.workspace.scene().in_3d) == (Settings(), False)
    assert ways(ui) == [POCKET, KERNEL, FEATURES, HIDDEN]


def test_only_the_pocket_is_offered_for_a_point_with_both_labels(ui):
    ui.show(data((1, 1, 1), (1, 1, -1), (3, 3, 1)))
    ui.press("Show or hide the proof")
    assert ways(ui) == [POCKET]
    ui.press(POCKET)
    assert ui.document.settings == Settings(rule="pocket")


def test_a_run_ten_times_shorter_is_offered_before_play(ui):
    ui.show(students())
    assert (ui.frame.position, ui.document.settings) == (0, Settings())
    assert "Scale to z-scores: that converges in" in seen(ui.side)
    long = ui.player.run.epochs
    ui.press("Do that")
    assert (ui.document.settings, ui.player.playing) == (Settings(scale="zscore"), True)
    assert (ui.player.run.stopped, 10 * ui.player.run.epochs <= long) == ("converged", True)
    ui.show(LI_HANG)
    assert "z-scores" not in seen(ui.side)


@pytest.mark.parametrize("dataset", [XOR, example("clouds").dataset, students()])
def test_no_card_moves_while_a_run_plays(ui, dataset):
    ui.show(dataset)
    parts, places = (ui.side.verdict, ui.side._chart, ui.side.findChild(ModelCard)), set()
    for _ in range(12):
        places.add(tuple(part.mapTo(ui.window, QPoint()).y() for part in parts))
        ui.keys("Right")
    assert len(places) == 1


def test_each_preset_is_one_step_of_undo_and_keeps_the_other_settings(ui):
    kept = {"scale": "zscore", "test_share": 0.2, "tie": "positive", "epochs": 3}
    ui.show(RINGS, rule="averaged", margin=2.0, **kept)
    start = ui.document.settings
    for title, algorithm in PRESETS.items():
        ui.choose("Algorithm", algorithm)
        value = 2.0 if algorithm.setting == "margin" else algorithm.value
        assert ui.document.settings == Settings(**kept, **{algorithm.setting: value})
        assert ui.control("Algorithm").currentText() == title
        ui.keys("Ctrl+Z")
        assert ui.document.settings == start


def test_a_preset_resets_what_does_not_combine_and_says_so(ui):
    ui.show(XOR, order="first-mistake", rate=5.0, lift="product")
    ui.choose("Algorithm", PRESETS["Adaline"])
    assert ui.document.settings == Settings(learner="adaline", lift="product")
    assert "Learning rate η, Order" in ui.words()


def test_a_mixture_made_in_the_sheet_is_named_in_the_list(ui):
    ui.show(XOR)
    ui.press("All settings")
    assert ui.canvas.isVisible()
    ui.choose("Reported weights", "pocket")
    ui.type("Margin", "0.5")
    assert "z = w·x + b" in seen(ui.side)
    ui.press("Close all settings")
    assert ui.control("Algorithm").currentText() == "Pocket, with a margin"
    assert ui.control("Margin").text() == "0.5"


def test_the_name_of_a_long_mixture_gets_more_lines(new_window):
    short = new_window("--example", "xor").control("Algorithm")
    mixture = "--hidden", "2", "--rule", "pocket", "--margin", "1"
    long = new_window("--example", "xor", *mixture).control("Algorithm")
    assert long.height() >= short.height() + short.fontMetrics().height()


def test_an_algorithm_that_cannot_train_is_greyed_with_the_reason(ui):
    ui.show(THREE)
    algorithms = ui.control("Algorithm")
    assert algorithms.currentText() == "Highest score wins"
    index = algorithms.findText("Adaline – Many classes need the perceptron.")
    assert not algorithms.model().item(index).isEnabled()
    ui.choose("Algorithm", PRESETS["Pocket"])
    assert algorithms.currentText() == "Highest score wins, with a pocket"


def test_class_names_stay_text_in_the_equations(ui):
    ui.show(replace(THREE, class_names=("<b>oak", "R&D", "<=50K")))
    ui.keys("End")
    shown = QTextDocumentFragment.fromHtml(ui.side.equation.text()).toPlainText()
    assert [line.split(":")[0] for line in shown.splitlines()] == ["<b>oak", "R&D", "<=50K"]


def test_the_menu_opens_the_settings_with_no_points_and_esc_closes_them(ui):
    ui.do("settings")
    ui.choose("Reported weights", "pocket")
    assert ui.document.settings == Settings(rule="pocket")
    ui.keys("Esc")
    assert "Watch it learn" in seen(ui.side)


def test_the_sheet_shows_the_count(ui):
    ui.show(LI_HANG)
    ui.press("All settings")
    assert "No line yet" in seen(ui.side)
    ui.keys("End")
    assert "0 of 3 misclassified" in seen(ui.side)


def test_a_converged_run_says_why_it_still_plays(ui):
    ui.show(LI_HANG)
    ui.document.change_view(speed=32)
    ui.keys("Space")
    ui.wait(lambda: ui.frame.stopped)
    assert "Still playing" in seen(ui.side)
    ui.keys("Space")
    assert "Still playing" not in seen(ui.side)


def test_the_column_holds_a_notice_an_ending_and_advice(ui, tmp_path):
    table = students()
    rows = [f"{a},{b},{y}" for (a, b), y in zip(table.points, table.labels, strict=True)]
    (path := tmp_path / "students.csv").write_text("\n".join(["hours,attendance,passed", *rows]))
    ui.open(path)
    ui.keys("End")
    assert "z-scores" in seen(ui.side)
    last = ui.control("All settings")
    ui.wait(lambda: last.visibleRegion().boundingRect() == last.rect())


def test_the_lists_of_the_sheet_end_at_one_edge(ui):
    ui.do("settings")
    lists = map(ui.control, ("Learning rule", "Reported weights", "Scale"))
    assert len({each.geometry().right() for each in lists}) == 1


@pytest.mark.parametrize("digits", range(1, 7))
def test_an_equation_is_never_wider_than_its_card(ui, digits):
    long = int("888888"[:digits])
    ui.show(XOR, init=(long, long + 0.5, -long))
    document = QTextDocument(documentMargin=0)
    document.setHtml(ui.side.equation.text())
    option = document.defaultTextOption()
    option.setWrapMode(QTextOption.WrapMode.WordWrap)  # as a label wraps
    document.setDefaultTextOption(option)
    document.setTextWidth(ui.side.equation.width())
    assert 0 < document.idealWidth() <= ui.side.equation.width()
