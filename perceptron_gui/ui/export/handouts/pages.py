"""The printed pages of a set of exercises: the questions, and their worked solutions."""

from collections.abc import Sequence
from pathlib import Path

from perceptron_gui.files.homework import exercise_name
from perceptron_gui.files.lesson import Lesson, View
from perceptron_gui.learning.homework.exercises import MAX_COORDINATE
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.export.handouts.sheet import Sheet, paper_size
from perceptron_gui.ui.export.handouts.table import Table
from perceptron_gui.ui.export.pdf_file import pdf_pages
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import LIGHT
from perceptron_gui.wording.bias import Bias
from perceptron_gui.wording.homework.conventions import conventions, random_draws, task
from perceptron_gui.wording.homework.solutions import (
    answer,
    answer_blanks,
    blank_table,
    points_table,
    worked_epochs,
    worked_table,
)

_SIDE = MAX_COORDINATE + 1
_VIEW = View(extent=(-_SIDE, _SIDE, -_SIDE, _SIDE), shown=frozenset({"numbers"}))
_FIGURE_WIDTH, _FIGURE_HEIGHT, _POINTS_WIDTH = 370, 340, 220
_PRINTED_ROW, _WRITING_ROW = 19, 25
_ABOVE_POINTS = 12  # so that their table starts level with the figure's legend
_BLANK = "_" * 12


def write_questions(runs: Sequence[Run], bias: Bias, path: Path, progress: Progress) -> None:
    # The same for every page, so that they don't tell how long one exercise is.
    epochs = max(worked_epochs(run) for run in runs)
    updates = max(run.updates for run in runs)
    with pdf_pages(path, paper_size()) as new_page:
        for done, run in enumerate(runs):
            progress(done / len(runs))
            sheet = Sheet(new_page, f"Exercise {exercise_name(done + 1)}", f"Name: {_BLANK * 3}")
            sheet.paragraph(task(run.problem))
            for text in conventions(run.problem, bias):
                sheet.paragraph(text)
            _draw_points(sheet, run, run.frame(0))
            for text in random_draws(run.problem, epochs):
                sheet.paragraph(text)
            sheet.paragraph(answer_blanks(run.problem, bias, _BLANK))
            if (
                run.problem.settings.rule == "averaged"
                or run.problem.settings.schedule != "constant"
            ):
                sheet.paragraph(
                    "Give fractions, or at least two decimals and three significant digits."
                )
            shown = " The line in it is the start’s." if run.problem.start[:-1].any() else ""
            sheet.paragraph(f"Note each update below, and draw your line in the figure.{shown}")
            rows = max(sheet.rows_that_fit(_WRITING_ROW), updates)
            table, example = blank_table(run.problem, bias, rows)
            sheet.table(Table(table, sheet.free.width(), _WRITING_ROW, like=example))


def write_key(runs: Sequence[Run], bias: Bias, path: Path, progress: Progress) -> None:
    with pdf_pages(path, paper_size()) as new_page:
        for done, run in enumerate(runs):
            progress(done / len(runs))
            sheet = Sheet(new_page, f"Key to exercise {exercise_name(done + 1)}")
            sheet.paragraph(answer(run, bias))
            _draw_points(sheet, run, run.last_frame())
            sheet.table(Table(worked_table(run, bias), sheet.free.width(), _PRINTED_ROW))


def _draw_points(sheet: Sheet, run: Run, frame: Frame) -> None:
    """Their table, and beside it their figure with the line of `frame`."""
    problem, rows = run.problem, points_table(run.problem.dataset)
    roomy = len(rows) * _WRITING_ROW + _ABOVE_POINTS <= _FIGURE_HEIGHT
    table = Table(rows, _POINTS_WIDTH, _WRITING_ROW if roomy else _PRINTED_ROW)
    strip = sheet.take(max(_FIGURE_HEIGHT, _ABOVE_POINTS + sum(table.heights)))
    table.draw(sheet.ink, (strip.left(), strip.top() + _ABOVE_POINTS), range(len(rows)))
    strip.setHeight(_FIGURE_HEIGHT)
    strip.setLeft(strip.right() - _FIGURE_WIDTH)
    lesson = Lesson(problem.dataset, problem.settings, view=_VIEW)
    Plot().draw(sheet.ink, Scene(run, frame, lesson, LIGHT, standalone=True, bare=True), strip)
