"""Vector pages: one moment, or the start and each update."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from perceptron_gui.files.atomic import replacing
from perceptron_gui.ui.export.contract import Export, Format

if TYPE_CHECKING:
    from perceptron_gui.ui.figures.scene import Scene


def write_moment(export: Export) -> None:
    from perceptron_gui.ui.export import scenes

    _write_pages(export, [scenes.moment(export)])


def write_steps(export: Export) -> None:
    from perceptron_gui.ui.export import scenes

    _write_pages(export, scenes.updates(export))


def _write_pages(export: Export, pages: Iterable["Scene"]) -> None:
    from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
    from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

    from perceptron_gui.ui.export.painting import DPI, Easel

    buffer, easel = QBuffer(), Easel(export.size, export.figure)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(DPI)
    points = QSizeF(*export.size) * 72 / DPI
    pdf.setPageSize(
        QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    pdf.setCreator("perceptron-gui")
    with replacing(export.path) as file:

        def drain() -> None:
            """Pages go to the file as they are finished, so that memory doesn't grow."""
            file.write(buffer.data().data()[: buffer.pos()])
            buffer.seek(0)

        with QPainter(pdf) as painter:
            for page, scene in enumerate(pages):
                if page:
                    pdf.newPage()
                    drain()
                easel.paint(painter, scene, vector=True)
        drain()


PDF = Format(".pdf", "Vector picture (PDF)", write_moment, holds="moment")
PDF_OF_STEPS = Format(".pdf", "A page for each update (PDF)", write_steps, holds="updates")
