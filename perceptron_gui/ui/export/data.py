"""Writes the formats that need no Qt: tables of points, updates or visits, and the lesson."""

from perceptron_gui.files.disk import replacing
from perceptron_gui.files.latex_table import updates_latex, visits_latex
from perceptron_gui.files.lessons.lesson_file import write_lesson
from perceptron_gui.files.saved_points import save_points
from perceptron_gui.files.step_tables import write_updates, write_visits
from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.export.formats import Export
from perceptron_gui.wording.notation import BIASES


def write_points_csv(export: Export) -> None:
    if not len(export.lesson.dataset):
        raise InputError("There are no points to save.")
    if note := save_points(export.lesson.dataset, export.path, export.progress):
        export.notes.append(note)


def write_updates_csv(export: Export) -> None:
    write_updates(export.run, export.path, export.progress)
    _note_working_weights(export)


def write_updates_latex(export: Export) -> None:
    text = updates_latex(export.run, BIASES[export.lesson.view.bias], export.progress)
    with replacing(export.path) as file:
        file.write(text.encode())
    _note_working_weights(export)


def write_visits_csv(export: Export) -> None:
    write_visits(export.run, export.path, export.progress)


def write_visits_latex(export: Export) -> None:
    text = visits_latex(export.run, BIASES[export.lesson.view.bias], export.progress)
    with replacing(export.path) as file:
        file.write(text.encode())


def _note_working_weights(export: Export) -> None:
    """Note that the table has the working weights, if the rule reports others."""
    rule = export.lesson.settings.rule
    if rule != "classic":
        export.notes.append(f"The table lists the working weights, not the {rule} ones.")


def write_lesson_file(export: Export) -> None:
    write_lesson(export.lesson, export.path, export.progress)
