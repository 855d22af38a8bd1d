"""Writes a course as a PDF to read: each slide with its notes, its task and the end of its run."""

import textwrap
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from perceptron_gui.learning.progress import ignore_progress
from perceptron_gui.ui.export.formats import A4, Export
from perceptron_gui.ui.export.pictures import pdf_pages
from perceptron_gui.ui.export.rendering import Renderer, scene_at_moment
from perceptron_gui.ui.figures.drawing.painter import RIGHT, Painter
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.maths import MATHS, formulas_in
from perceptron_gui.ui.figures.stage.text import Prose
from perceptron_gui.ui.gui_thread import in_gui_thread

_MARGIN, _INDENT, _GAP = 40, 24, 8
_SLIDE = (714, 402)
_TYPE, _FOOTER_TYPE = 14, 12
_LONGEST_PARAGRAPH = 1500  # characters. It is sure to fit on a page.


def write_course_handout(export: Export) -> None:
    """Begin a new page for each lesson."""
    with pdf_pages(export.path, A4) as new_page:
        for number, part in enumerate(export.for_each_lesson(), 1):
            part.progress(0)
            lesson = part.lesson
            opening = scene_at_moment(replace(part, at_end=False))
            ending = None
            if len(lesson.dataset) and not opening.frame.stopped:
                by_epoch = replace(lesson.view, unit="epoch")  # which shows no arithmetic
                untitled = replace(lesson, title="", caption="", credit="", view=by_epoch)
                ending = scene_at_moment(replace(part, lesson=untitled, at_end=True))
            # Loads the typesetter here, and not in the GUI thread.
            formulas_in(opening.problem, lesson.notes, lesson.task).compute(part.progress)
            _draw_lesson(_Sheets(new_page, opening, number), ending, part.figure)


class _Sheets:
    """The pages of one lesson, which are filled from the top down."""

    def __init__(self, new_page: Callable[[], QPainter], opening: Scene, number: int) -> None:
        self.opening = opening
        self._new_page, self._number = new_page, number
        self._top = float(A4[1])  # so that the first thing drawn begins a page

    def keep_room(self, height: float) -> None:
        """Begin another page, unless so much fits on this one."""
        width, bottom, theme = A4[0], A4[1] - _MARGIN, self.opening.theme
        if self._top + height <= bottom - 2 * _GAP:
            return
        self._painter, self._top = Painter(self._new_page(), theme, vector=True), _MARGIN
        self._painter.block(QRectF(0, 0, *A4), theme.paper)
        chapter = textwrap.shorten(self.opening.lesson.chapter, 80, placeholder="…")
        self._painter.text((_MARGIN + _INDENT, bottom), chapter, _FOOTER_TYPE, theme.muted)
        corner = width - _MARGIN - _INDENT, bottom
        self._painter.text(corner, str(self._number), _FOOTER_TYPE, theme.muted, RIGHT)

    def write(self, text: str, bold: bool = False) -> None:
        """Write paragraphs. A page may break between them, but not inside a formula."""
        text = MATHS.sub(lambda formula: " ".join(formula[0].split()), text)
        formulas = formulas_in(self.opening.problem, text).compute(ignore_progress)
        for line in text.splitlines():
            for paragraph in textwrap.wrap(line, _LONGEST_PARAGRAPH):
                prose = Prose(paragraph, _TYPE, _SLIDE[0] - 2 * _INDENT, bold, formulas)
                self.keep_room(prose.height)
                prose.draw(self._painter, (_MARGIN + _INDENT, self._top), self.opening.theme.text)
                self._top += prose.height + (0 if bold else _GAP)

    def draw(self, scene: Scene, figure: str | None) -> None:
        self.keep_room(_SLIDE[1])
        qt_painter = self._painter.qt_painter
        qt_painter.save()
        qt_painter.translate(_MARGIN, self._top)
        Renderer(_SLIDE, figure).paint(qt_painter, scene, vector=True)
        qt_painter.restore()
        self._top += _SLIDE[1] + _GAP


@in_gui_thread
def _draw_lesson(sheets: _Sheets, ending: Scene | None, figure: str | None) -> None:
    lesson = sheets.opening.lesson
    sheets.draw(sheets.opening, figure)
    sheets.write(lesson.notes)
    if ending:
        sheets.keep_room(2 * _TYPE + _SLIDE[1])
        sheets.write("At the end of the run", bold=True)
        sheets.draw(ending, figure)
    if lesson.task:
        sheets.keep_room(4 * _TYPE)
        sheets.write("Try it in the app, perceptron-gui", bold=True)
        sheets.write(lesson.task)
