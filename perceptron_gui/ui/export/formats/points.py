"""The points alone, as a table that opens again."""

from perceptron_gui.files.tables import write_points
from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.export.contract import Export, Format


def write(export: Export) -> None:
    if not len(export.lesson.dataset):
        raise InputError("There are no points to save.")
    write_points(export.lesson.dataset, export.path, export.progress)


POINTS = Format(".csv", "Table of points (CSV)", write, holds="points", drawn=False)
