"""A row for each update, for a homework key or a slide."""

from perceptron_gui.files.atomic import replacing
from perceptron_gui.files.latex_table import updates_latex
from perceptron_gui.ui.export.contract import Export, Format
from perceptron_gui.wording.bias import BIASES


def write(export: Export) -> None:
    text = updates_latex(export.run.finish(export.progress), BIASES[export.lesson.view.bias])
    with replacing(export.path) as file:
        file.write(text.encode())
    export.note_working_weights()


LATEX = Format(".tex", "Table of updates (LaTeX)", write, holds="updates", drawn=False)
