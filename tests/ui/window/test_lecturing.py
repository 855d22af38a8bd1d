"""Asking the room, the keys of figures on a slide, and the pointer for the hall."""

from PySide6.QtCore import Qt, QTimer

from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.lessons.lesson_file import write_lesson
from perceptron_gui.ui.figures.description import step_parts
from perceptron_gui.ui.figures.history_chart import HistoryChart
from tests.ui.figures.recorder import LI_HANG, Drawing


def test_asking_stays_on_and_off_from_slide_to_slide(ui, tmp_path):
    for name in "abc":
        write_lesson(Lesson(LI_HANG, view=View(unit="sample")), tmp_path / f"{name}.json")
    ui.window.course.begin(tmp_path, 1)
    ui.settle()
    ui.keys("F5", "A")
    for turn in "NPP":
        ui.keys(turn, "Home", "PgDown")
        assert ui.player.question
    ui.keys("A", "N", "Home", "PgDown")
    assert not ui.player.question
    assert not ui.document.unsaved


def test_an_open_question_holds_back_the_counts_and_the_updates_to_come(ui):
    ui.show(LI_HANG)
    ui.do("updates")
    ui.keys("A", "Right", "Right", "Right")
    scene = ui.workspace.scene()
    assert ui.side.count.plain == "? of 3 misclassified"
    assert not Drawing(scene, HistoryChart()).all("curve")
    assert not any(part.startswith("Misclassified") for part in step_parts(scene))
    assert ui.panel("updates").model.rowCount() == 2
    ui.keys("Right")
    assert ui.side.count.plain == "1 of 3 misclassified"
    assert Drawing(ui.workspace.scene(), HistoryChart()).all("curve")


def test_another_step_unit_closes_the_question(ui):
    ui.show(LI_HANG)
    ui.keys("A", "Right", "Right", "Right", "2")
    assert (ui.player.question, ui.frame.position) == (None, 1)


def test_a_key_brings_an_open_figure_onto_the_slide_before_it_closes_it(ui):
    ui.show(LI_HANG, View(shown=frozenset({"neuron", "weights"})))
    ui.keys("End", "F5")
    for name in ("neuron", "chart", "weights"):
        ui.do(name)
        assert not ui.canvas.area_of(name).isEmpty()
    ui.do("weights")
    assert (ui.document.view.shown, ui.document.view.chart) == ({"neuron"}, True)


def test_the_pointer_is_large_while_it_moves_in_a_presentation(ui):
    ui.show(LI_HANG)
    ui.hover(2, 2)
    assert ui.canvas.cursor().shape() == Qt.CursorShape.CrossCursor
    ui.keys("F5")
    ui.hover(2, 2)
    cursor = ui.canvas.cursor()
    assert cursor.pixmap().width() > ui.canvas.height() / 15
    assert cursor.pixmap().toImage().pixelColor(cursor.hotSpot()) == ui.workspace.theme.accent
    ui.hover(3, 3)
    assert ui.workspace.hover == 0
    ui.canvas.pointer.findChild(QTimer).setInterval(0)
    ui.wait(lambda: ui.canvas.cursor().shape() == Qt.CursorShape.BlankCursor)
    assert ui.workspace.hover is None
    ui.keys("Esc")
    assert ui.canvas.cursor().shape() == Qt.CursorShape.CrossCursor
