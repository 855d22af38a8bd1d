"""The open lesson."""

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.files.sources import OpenedLesson
from tests.ui.figures.recorder import LI_HANG, XOR


def test_a_lesson_is_not_unsaved_because_the_one_before_was(ui, tmp_path):
    ui.document.open(OpenedLesson(Lesson(LI_HANG)), unsaved=True)
    assert ui.document.unsaved
    ui.document.open(OpenedLesson(Lesson(XOR), tmp_path / "xor.json"))
    assert not ui.document.unsaved
