"""Drawing and opening more than two classes, in the real window."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.generators import MANY_CLASS_SHAPES, generate_many
from perceptron_gui.learning.separability import ArgmaxWeights, decide_argmax
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.panels.points_model import rows_from_text
from perceptron_gui.ui.window.actions import CLASS_ICONS, ToolButton
from perceptron_gui.ui.window.toolbar import Toolbar
from perceptron_gui.wording.notation import label_title
from tests.support import data
from tests.ui.driver import RIGHT
from tests.ui.figures.recorder import Drawing

TWO = data((1, 1, 1), (-1, -1, -1))
ADD, REMOVE = "Add a new class", "Remove an empty class"


def open_text(ui, path, text):
    ui.document.undo.setClean()
    path.write_text(text)
    ui.open(path)


def test_a_class_is_added_in_one_step_and_drops_what_clashes(ui):
    ui.show(TWO, margin=1.0, rule="lowest-error", init=(1.0, 0.0, 0.0), rate=0.5)
    ui.keys("Right")
    ui.press(ADD)
    assert ui.document.dataset.class_names == ("-1", "+1", "2")
    assert (ui.document.settings, ui.frame.position) == (Settings(rate=0.5), 0)
    assert "Reset to suit 3 classes" in ui.words()
    ui.keys("Ctrl+Z")
    assert (ui.document.dataset, ui.document.settings.margin, ui.workspace.label) == (TWO, 1, 1)


def test_clicks_and_keys_go_round_the_classes(ui):
    ui.show(TWO)
    ui.press(ADD)
    ui.click(0.5, -1)
    ui.click(-1, 1, RIGHT)
    ui.keys("X", "X")
    ui.click(0, 0)
    ui.hover(1, 1)
    ui.keys("F")
    assert ui.document.dataset.labels.tolist() == [-1, -1, 2, 1, -1]
    ui.keys("End")
    assert ui.frame.problem.model.output_count == 3
    assert not any(ui.window.named_actions[name].isVisible() for name in ("space", "own-line"))


def test_an_empty_class_can_be_removed(ui):
    ui.show(TWO)
    ui.press(ADD)
    ui.press(ADD)
    ui.click(0.5, -1)
    ui.press(REMOVE)
    assert ui.document.dataset.class_names == ("-1", "+1", "3")
    assert ui.document.dataset.labels.tolist() == [1, -1, 2]
    assert not ui.window.named_actions["remove-class"].isVisible()
    ui.hover(0.5, -1)
    ui.keys("Del")
    ui.press(REMOVE)
    assert ui.document.dataset.class_names == ("-1", "+1")


def test_ten_classes_fit_a_small_window_and_an_eleventh_is_refused(ui):
    ui.window.resize(1024, 768)
    for _ in range(9):
        ui.do("add-class")
    assert "10 classes at most" in ui.words()
    toolbar = ui.window.findChild(Toolbar)
    buttons = [button for button in toolbar.findChildren(ToolButton) if button.isVisible()]
    assert {"−1", "+1", *"23456789"} <= {button.text() for button in buttons}
    assert ui.window.width() == 1024
    boxes = [QRect(button.mapTo(toolbar, QPoint()), button.sizeHint()) for button in buttons]
    assert all(toolbar.rect().contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_the_table_and_the_generator_know_every_class(ui):
    ui.show(TWO)
    ui.press(ADD)
    ui.do("table")
    model = ui.panel("table").model
    assert model.setData(model.index(0, 2), "2")
    assert ui.document.dataset.labels.tolist() == [2, -1]
    pasted = rows_from_text(ui.document.dataset, "1.5\t2\t2\n3.5\t4\t-1\n", lambda _: None)
    assert pasted.labels.tolist() == [2, -1]
    ui.do("generator")
    ui.press("Generate")
    assert np.unique(ui.document.dataset.labels, return_counts=True)[1].tolist() == [20, 20, 20]


@pytest.mark.parametrize("classes", [3, 10])
def test_generated_classes_are_separable_only_where_promised(classes):
    for shape, separable in zip(MANY_CLASS_SHAPES, (True, False, False), strict=True):
        dataset = generate_many(shape, classes=classes, count=200, gap=0, noise=0, seed=1)
        verdict = decide_argmax(dataset.points, np.arange(200) % classes, classes)
        assert isinstance(verdict, ArgmaxWeights) == separable


def test_all_classes_come_first_whatever_was_set_before(ui, tmp_path):
    ui.show(TWO, learner="adaline")
    open_text(ui, tmp_path / "a.csv", "u,v,kind\n1.5,2,x\n4,5.5,y\n7,8,z\n")
    assert (ui.dialog.classes.currentIndex(), ui.dialog.classes.value) == (0, "all")
    assert not ui.dialog.positive.isVisible()
    ui.dialog.ok.click()
    ui.activate()
    assert ui.points == [[1.5, 2, -1], [4, 5.5, 1], [7, 8, 2]]
    ui.document.change_settings(multiclass="one-vs-rest")
    for classes, multiclass in (("all", "one-vs-rest"), ("two", "none")):
        ui.document.undo.setClean()
        ui.do("columns")
        ui.choose("Classes", classes)
        ui.dialog.ok.click()
        ui.activate()
        assert ui.document.settings.multiclass == multiclass
    ui.document.change_settings(multiclass="argmax")
    open_text(ui, tmp_path / "b.csv", "u,v,kind\n1.5,2,x\n4,5.5,y\n")
    assert (len(ui.points), ui.frame.problem.model.output_count) == (2, 1)


def test_with_many_classes_the_menus_speak_of_the_next_class(ui):
    def texts():
        return [ui.window.named_actions[name].iconText() for name in ("flip", "swap")]

    ui.show(TWO)
    assert texts() == ["Flip point’s class", "Place the other class"]
    ui.do("add-class")
    assert texts() == ["Give point the next class", "Place the next class"]


def class_order(ui):
    """The names and labels on the class buttons, which an export's legend must match."""
    dataset = ui.document.dataset
    buttons = [ui.window.findChild(QWidget, name) for name in CLASS_ICONS]
    shown = sorted((each.x(), each.objectName()) for each in buttons if each.isVisible())
    labels = [CLASS_ICONS[name] for _, name in shown]
    words = Drawing(replace(ui.workspace.scene(), bare=True)).words
    names = [label_title(dataset, label) for label in labels]
    assert [word.split()[0] for word in words if word.split()[0] in names] == names
    return list(zip(names, labels, strict=True))


def test_a_third_class_keeps_the_first_two_as_they_were_also_once_saved(ui, tmp_path):
    ui.show(replace(TWO, class_names=("no", "yes")))
    assert class_order(ui) == [("yes", 1), ("no", -1)]
    ui.press(ADD)
    assert class_order(ui) == [("yes", 1), ("no", -1), ("C", 2)]
    ui.will_save_to(tmp_path / "a.json")
    ui.do("save")
    ui.do("new")
    ui.open(tmp_path / "a.json")
    assert class_order(ui) == [("yes", 1), ("no", -1), ("C", 2)]
    assert ui.points == [[1, 1, 1], [-1, -1, -1]]


def test_a_lesson_of_three_classes_keeps_its_own_order(new_window):
    ui = new_window("--example", "iris-3")
    ui.press(ADD)
    assert class_order(ui) == [("setosa", -1), ("versicolor", 1), ("virginica", 2), ("D", 3)]


def test_points_with_an_added_class_come_back_from_a_csv_in_their_colours(ui, tmp_path):
    ui.show(data((1.5, 1.2, 1), (-1.5, -1.3, -1), (2.5, 0.4, 1), (-2.5, 0.7, -1)))
    ui.press(ADD)
    ui.click(0.5, -1)
    labels = ui.document.dataset.labels.tolist()
    ui.will_save_to(tmp_path / "a.csv")
    ui.do("save-points")
    ui.document.undo.setClean()
    ui.do("new")
    ui.open(tmp_path / "a.csv")
    if ui.dialog:
        ui.dialog.ok.click()
        ui.activate()
    assert ui.document.dataset.labels.tolist() == labels == [1, -1, 1, -1, 2]
