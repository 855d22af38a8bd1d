"""A lesson, which the window opens at the same moment."""

from perceptron_gui.files.lesson_file import write_lesson
from perceptron_gui.ui.export.contract import Export, Format


def write(export: Export) -> None:
    write_lesson(export.lesson, export.path, export.progress)


LESSON = Format(".json", "Lesson (JSON)", write, holds="moment", drawn=False)
