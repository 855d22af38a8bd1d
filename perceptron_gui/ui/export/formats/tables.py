"""A row for each point, update or visit, for a spreadsheet or as LaTeX."""

from perceptron_gui.files.atomic import replacing
from perceptron_gui.files.latex_table import updates_latex, visits_latex
from perceptron_gui.files.tables import write_points
from perceptron_gui.files.updates_table import write_updates
from perceptron_gui.files.visits_table import write_visits
from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.export.contract import Export, Format
from perceptron_gui.wording.bias import BIASES


def _points_csv(export: Export) -> None:
    if not len(export.lesson.dataset):
        raise InputError("There are no points to save.")
    write_points(export.lesson.dataset, export.path, export.progress)


def _updates_csv(export: Export) -> None:
    write_updates(export.run, export.path, export.progress)
    _note_working_weights(export)


def _updates_latex(export: Export) -> None:
    text = updates_latex(export.run, BIASES[export.lesson.view.bias], export.progress)
    with replacing(export.path) as file:
        file.write(text.encode())
    _note_working_weights(export)


def _visits_csv(export: Export) -> None:
    write_visits(export.run, export.path, export.progress)


def _visits_latex(export: Export) -> None:
    text = visits_latex(export.run, BIASES[export.lesson.view.bias], export.progress)
    with replacing(export.path) as file:
        file.write(text.encode())


def _note_working_weights(export: Export) -> None:
    """Updates are those of the working weights, which not every rule reports."""
    rule = export.lesson.settings.rule
    if rule != "classic":
        export.notes.append(f"The table lists the working weights, not the {rule} ones.")


TABLES = (
    Format(".csv", "Table of points (CSV)", _points_csv, holds="points", drawn=False),
    Format(".csv", "Table of updates (CSV)", _updates_csv, holds="updates", drawn=False),
    Format(".tex", "Table of updates (LaTeX)", _updates_latex, holds="updates", drawn=False),
    Format(".csv", "Table of every visit (CSV)", _visits_csv, holds="visits", drawn=False),
    Format(".tex", "Table of every visit (LaTeX)", _visits_latex, holds="visits", drawn=False),
)
