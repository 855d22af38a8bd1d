"""Writes a set of exercises in Moodle's XML format, as Cloze questions that Moodle grades."""

import html
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from perceptron_gui.files.disk import replacing
from perceptron_gui.files.tables.cells import format_number
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.wording.homework.answers import AnswerForm
from perceptron_gui.wording.homework.conventions import conventions, random_draws, task
from perceptron_gui.wording.homework.solutions import (
    TextTable,
    answer,
    points_table,
    worked_epochs,
    worked_table,
)
from perceptron_gui.wording.notation import BIASES, Bias, BiasName

_CELL_STYLE = "padding: 2px 12px; text-align: center"


def write_moodle(
    runs: Sequence[Run],
    notation: BiasName,
    title: str,
    path: Path,
    progress: Progress = ignore_progress,
) -> None:
    """Write a category named after `title`, with a question for each exercise."""
    quiz, bias = Element("quiz"), BIASES[notation]
    name = "".join(filter(str.isprintable, f"Perceptron {title}")).strip()
    category = SubElement(quiz, "question", type="category")
    _add_text(category, "category", name.replace("/", "//"))  # one slash would begin a subcategory
    epochs = max(worked_epochs(run) for run in runs)  # so that no question tells its own length
    for number, run in enumerate(runs, 1):
        progress(number / len(runs))
        question = SubElement(quiz, "question", type="cloze")
        name = f"Exercise {number:02}"
        _add_text(question, "name", name)
        # Moodle's report of responses, which `mark` can read, has only a question's text.
        text = _paragraphs([f"{name}."]) + _question(run, bias, epochs)
        _add_text(question, "questiontext", text, format="html")
        working = _paragraphs([answer(run, bias)]) + _table(worked_table(run, bias))
        _add_text(question, "generalfeedback", working, format="html")
    indent(quiz)
    with replacing(path) as file:
        ElementTree(quiz).write(file, "UTF-8", xml_declaration=True)


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = text


def _question(run: Run, bias: Bias, epochs: int) -> str:
    problem = run.problem
    ask = "Give the answer in decimals, such as -0.5."
    if _may_be_rounded(run):
        ask = "Give the answer with at least two decimals and three significant digits."
    return (
        _paragraphs([task(problem), *conventions(problem, bias)])
        + _table(points_table(problem.dataset))
        + _paragraphs([*random_draws(problem, epochs), ask, *_blanks(run, bias)])
    )


def _blanks(run: Run, bias: Bias) -> list[str]:
    """Return a numerical blank for each final weight, in the order of the sheets."""
    *w, b = run.last_classifier().weights
    form, tolerance = AnswerForm(run.problem, bias), _tolerance(run)
    values = dict(zip(form.names, [*w, bias.sign * b], strict=True))
    return [
        f"{symbol} = {{1:NUMERICAL:={format_number(values[symbol] + 0.0)}:{tolerance:g}}}"
        for symbol in form.symbols
    ]


def _may_be_rounded(run: Run) -> bool:
    settings = run.problem.settings
    return settings.rule == "averaged" or settings.schedule != "constant"


def _tolerance(run: Run) -> float:
    """Return how far off an answer may be. Moodle takes no fractions, such as 1/3."""
    largest = float(abs(run.last_classifier().weights).max())
    if _may_be_rounded(run) and largest:
        return min(0.01, 10.0 ** (math.floor(math.log10(largest)) - 1))
    return 0 if run.problem.numbers.exact else 1e-9 * largest


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{html.escape(text)}</p>" for text in texts)


def _table(table: TextTable) -> str:
    def row(tag: str, cells: list[str]) -> str:
        inside = (f'<{tag} style="{_CELL_STYLE}">{html.escape(cell)}</{tag}>' for cell in cells)
        return f"<tr>{''.join(inside)}</tr>"

    heading, *rows = table
    return (
        f'<table border="1">{row("th", heading)}{"".join(row("td", each) for each in rows)}</table>'
    )
