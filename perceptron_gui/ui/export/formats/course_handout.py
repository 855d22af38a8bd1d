"""A course on paper: a sheet for each lesson, with how it opens and how its run ends."""

from dataclasses import replace
from typing import TYPE_CHECKING

from perceptron_gui.ui.export.contract import A4, Export, Format

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

_MARGIN = 40
_OPENING, _ENDING = (714, 540), (714, 450)  # the first picture has the caption too
_HEADING = 32
_NEEDS_THE_APP = "Keys, clicks and drags need the app, perceptron-gui."


def write(export: Export) -> None:
    from perceptron_gui.ui.export.pdf_file import pdf_pages

    with pdf_pages(export.path, A4) as new_page:
        for number, part in enumerate(export.for_each_lesson(), 1):
            part.progress(0)
            _draw_sheet(new_page(), part, number)


def _draw_sheet(painter: "QPainter", export: Export, number: int) -> None:
    from PySide6.QtCore import QRectF

    from perceptron_gui.ui.export import painting, scenes
    from perceptron_gui.ui.figures.drawing.ink import RIGHT, Ink

    lesson = export.lesson
    by_epoch = replace(lesson.view, unit="epoch")  # which has no strip for the arithmetic
    if lesson.position == 0:  # the strip and the chart would be empty
        export = replace(export, lesson=replace(lesson, view=replace(by_epoch, chart=False)))
    opening = scenes.moment(replace(export, at_end=False))
    ink = Ink(painter, opening.theme, vector=True)
    ink.block(QRectF(0, 0, *A4), ink.theme.paper)
    ink.text((A4[0] - _MARGIN, A4[1] - _MARGIN), str(number), 12, ink.theme.muted, RIGHT)
    footer = QRectF(_MARGIN + 12, A4[1] - _MARGIN - 8, _OPENING[0] - 60, _MARGIN)
    notes = [lesson.chapter, _NEEDS_THE_APP if lesson.caption else ""]
    ink.paragraph(footer, " · ".join(note for note in notes if note), 12, ink.theme.muted)
    painter.save()
    painter.translate(_MARGIN, _MARGIN)
    painting.Easel(_OPENING, export.figure).paint(painter, opening, vector=True)
    if not opening.frame.stopped:
        painter.translate(0, _OPENING[1] + _HEADING)
        ink.text((10, -10), "At the end of the run", 13, bold=True)
        uncaptioned = replace(lesson, caption="", view=by_epoch)
        ending = scenes.moment(replace(export, lesson=uncaptioned, at_end=True))
        painting.Easel(_ENDING, export.figure).paint(painter, ending, vector=True)
    painter.restore()


COURSE_HANDOUT = Format(".pdf", "The whole tour as a handout (PDF)", write, holds="sheets")
