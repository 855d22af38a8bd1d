"""Writes PDFs for paper: the questions and the key of a set of exercises, and a whole course."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from perceptron_gui.files.homework.sets import exercise_name
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.learning.homework.exercises import MAX_COORDINATE
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.export.formats import A4, Export
from perceptron_gui.ui.export.paper import PageWriter, RuledTable, paper_size
from perceptron_gui.ui.export.pictures import pdf_pages
from perceptron_gui.ui.export.rendering import Renderer, scene_at_moment
from perceptron_gui.ui.figures.drawing.painter import RIGHT, Painter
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
_SIDE = MAX_COORDINATE + 1
_VIEW = View(extent=(-_SIDE, _SIDE, -_SIDE, _SIDE), shown=frozenset({"numbers"}))
_FIGURE_WIDTH, _FIGURE_HEIGHT, _POINTS_WIDTH = 370, 340, 220
_PRINTED_ROW, _WRITING_ROW = 19, 25
_ABOVE_POINTS = 12  # so that their table starts level with the figure's legend
_BLANK = "_" * 12
_COURSE_MARGIN = 40
_OPENING, _ENDING = (714, 540), (714, 450)  # the first picture has the caption too
_HEADING = 32
_NEEDS_THE_APP = "Keys, clicks and drags need the app, perceptron-gui."


def write_questions(runs: Sequence[Run], bias: Bias, path: Path, progress: Progress) -> None:
    """Write a page for each exercise, with its points and an empty table to fill in."""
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

    _write_exercises(runs, draw, path, progress)


def write_key(runs: Sequence[Run], bias: Bias, path: Path, progress: Progress) -> None:
    """Write the answer and the worked table of each exercise."""

    def draw(new_page: NewPage, run: Run, name: str) -> None:
        page = PageWriter(new_page, f"Key to exercise {name}")
        page.paragraph(answer(run, bias))
        _draw_points(page, run, run.last_frame())
        page.table(RuledTable(worked_table(run, bias), page.free.width(), _PRINTED_ROW))

    _write_exercises(runs, draw, path, progress)


def _write_exercises(
    runs: Sequence[Run], draw: Callable[[NewPage, Run, str], None], path: Path, progress: Progress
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


def write_course_handout(export: Export) -> None:
    """Write a page for each lesson, which shows how it opens and how its run ends."""
    with pdf_pages(export.path, A4) as new_page:
        for number, part in enumerate(export.for_each_lesson(), 1):
            part.progress(0)
            _draw_lesson(new_page(), part, number)


def _draw_lesson(qt_painter: QPainter, export: Export, number: int) -> None:
    lesson = export.lesson
    by_epoch = replace(lesson.view, unit="epoch")  # which has no strip for the arithmetic
    if lesson.position == 0:  # the strip and the chart would be empty
        export = replace(export, lesson=replace(lesson, view=replace(by_epoch, chart=False)))
    opening = scene_at_moment(replace(export, at_end=False))
    ending = None
    if not opening.frame.stopped:
        uncaptioned = replace(lesson, caption="", view=by_epoch)
        ending = scene_at_moment(replace(export, lesson=uncaptioned, at_end=True))
    _draw_lesson_page(qt_painter, opening, ending, export.figure, number)


@in_gui_thread
def _draw_lesson_page(
    qt_painter: QPainter, opening: Scene, ending: Scene | None, figure: str | None, number: int
) -> None:
    lesson, painter = opening.lesson, Painter(qt_painter, opening.theme, vector=True)
    painter.block(QRectF(0, 0, *A4), painter.theme.paper)
    painter.text(
        (A4[0] - _COURSE_MARGIN, A4[1] - _COURSE_MARGIN),
        str(number),
        12,
        painter.theme.muted,
        RIGHT,
    )
    footer = QRectF(
        _COURSE_MARGIN + 12, A4[1] - _COURSE_MARGIN - 8, _OPENING[0] - 60, _COURSE_MARGIN
    )
    notes = [lesson.chapter, _NEEDS_THE_APP if lesson.caption else ""]
    painter.paragraph(footer, " · ".join(note for note in notes if note), 12, painter.theme.muted)
    qt_painter.save()
    qt_painter.translate(_COURSE_MARGIN, _COURSE_MARGIN)
    Renderer(_OPENING, figure).paint(qt_painter, opening, vector=True)
    if ending:
        qt_painter.translate(0, _OPENING[1] + _HEADING)
        painter.text((10, -10), "At the end of the run", 13, bold=True)
        Renderer(_ENDING, figure).paint(qt_painter, ending, vector=True)
    qt_painter.restore()
