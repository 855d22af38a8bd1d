"""Writes the questions, the handouts and the key of a set of exercises as PDFs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtGui import QPainter

from perceptron_gui.files.homework.sets import exercise_name
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.learning.homework.exercises import MAX_COORDINATE
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.export.paper import PageWriter, RuledTable, paper_size
from perceptron_gui.ui.export.pictures import pdf_pages
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.gui_thread import in_gui_thread
from perceptron_gui.ui.theme import LIGHT
from perceptron_gui.wording.homework.conventions import conventions, random_draws, task
from perceptron_gui.wording.homework.solutions import (
    answer,
    answer_blanks,
    blank_table,
    points_table,
    worked_epochs,
    worked_table,
)
from perceptron_gui.wording.notation import Bias

NewPage = Callable[[], QPainter]
DrawExercise = Callable[[NewPage, Run, str], None]  # the last is the exercise's name
_SIDE = MAX_COORDINATE + 1
_VIEW = View(extent=(-_SIDE, _SIDE, -_SIDE, _SIDE), shown=frozenset({"numbers"}))
_FIGURE_WIDTH, _FIGURE_HEIGHT, _POINTS_WIDTH = 370, 340, 220
_PRINTED_ROW, _WRITING_ROW = 19, 25
_ABOVE_POINTS = 12  # so that their table starts level with the figure's legend
_BLANK = "_" * 12


def write_questions(runs: Sequence[Run], bias: Bias, path: Path, progress: Progress) -> None:
    """Write a page for each exercise, with its points and an empty table to fill in."""
    _write_exercises(runs, _question_drawer(runs, bias), path, progress)


def write_handouts(runs: Sequence[Run], bias: Bias, folder: Path, progress: Progress) -> None:
    """Write each exercise's question as a PDF of its own."""
    draw = in_gui_thread(_question_drawer(runs, bias))
    for done, run in enumerate(runs):
        progress(done / len(runs))
        name = exercise_name(done + 1)
        with pdf_pages(folder / f"{name}.pdf", paper_size()) as new_page:
            draw(new_page, run, name)


def _question_drawer(runs: Sequence[Run], bias: Bias) -> DrawExercise:
    # The same for every page, so that they don't tell how long one exercise is.
    epochs = max(worked_epochs(run) for run in runs)
    updates = max(run.updates for run in runs)

    def draw(new_page: NewPage, run: Run, name: str) -> None:
        problem, settings = run.problem, run.problem.settings
        page = PageWriter(new_page, f"Exercise {name}", f"Name: {_BLANK * 3}")
        page.paragraph(task(problem))
        for text in conventions(problem, bias):
            page.paragraph(text)
        _draw_points(page, run, run.frame(0))
        for text in random_draws(problem, epochs):
            page.paragraph(text)
        page.paragraph(answer_blanks(problem, bias, _BLANK))
        if settings.rule == "averaged" or settings.schedule != "constant":
            page.paragraph("Give fractions, or at least two decimals and three significant digits.")
        shown = " The line in it is the start’s." if problem.start[:-1].any() else ""
        page.paragraph(f"Note each update below, and draw your line in the figure.{shown}")
        rows = max(page.rows_that_fit(_WRITING_ROW), updates)
        table, example = blank_table(problem, bias, rows)
        page.table(RuledTable(table, page.free.width(), _WRITING_ROW, like=example))

    return draw


def write_key(runs: Sequence[Run], bias: Bias, path: Path, progress: Progress) -> None:
    """Write the answer and the worked table of each exercise."""

    def draw(new_page: NewPage, run: Run, name: str) -> None:
        page = PageWriter(new_page, f"Key to exercise {name}")
        page.paragraph(answer(run, bias))
        _draw_points(page, run, run.last_frame())
        page.table(RuledTable(worked_table(run, bias), page.free.width(), _PRINTED_ROW))

    _write_exercises(runs, draw, path, progress)


def _write_exercises(
    runs: Sequence[Run], draw: DrawExercise, path: Path, progress: Progress
) -> None:
    with pdf_pages(path, paper_size()) as new_page:
        for done, run in enumerate(runs):
            progress(done / len(runs))
            in_gui_thread(draw)(new_page, run, exercise_name(done + 1))


def _draw_points(page: PageWriter, run: Run, frame: Frame) -> None:
    """Draw a table of the points, and beside it their plot with the line of `frame`."""
    problem, rows = run.problem, points_table(run.problem.dataset)
    roomy = len(rows) * _WRITING_ROW + _ABOVE_POINTS <= _FIGURE_HEIGHT
    table = RuledTable(rows, _POINTS_WIDTH, _WRITING_ROW if roomy else _PRINTED_ROW)
    strip = page.take(max(_FIGURE_HEIGHT, _ABOVE_POINTS + sum(table.heights)))
    table.draw(page.painter, (strip.left(), strip.top() + _ABOVE_POINTS), range(len(rows)))
    strip.setHeight(_FIGURE_HEIGHT)
    strip.setLeft(strip.right() - _FIGURE_WIDTH)
    lesson = Lesson(problem.dataset, problem.settings, view=_VIEW)
    Plot().render(page.painter, Scene(run, frame, lesson, LIGHT, standalone=True, bare=True), strip)
