"""A row for each visit, right ones too, for a spreadsheet or as LaTeX."""

from perceptron_gui.files.atomic import replacing
from perceptron_gui.files.latex_table import visits_latex
from perceptron_gui.files.visits_table import write_visits
from perceptron_gui.ui.export.contract import Export, Format
from perceptron_gui.wording.bias import BIASES


def write_csv(export: Export) -> None:
    write_visits(export.run, export.path, export.progress)


def write_latex(export: Export) -> None:
    text = visits_latex(export.run, BIASES[export.lesson.view.bias], export.progress)
    with replacing(export.path) as file:
        file.write(text.encode())


CSV = Format(".csv", "Table of every visit (CSV)", write_csv, holds="visits", drawn=False)
LATEX = Format(".tex", "Table of every visit (LaTeX)", write_latex, holds="visits", drawn=False)
