"""A PDF that is written page by page, so that memory doesn't grow."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from perceptron_gui.files.atomic import replacing
from perceptron_gui.ui.export.contract import Size
from perceptron_gui.ui.export.painting import DPI


@contextmanager
def pdf_pages(path: Path, size: Size) -> Iterator[Callable[[], QPainter]]:
    """Gives a function that begins a page of `size` pixels, and returns its painter."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(DPI)
    points = QSizeF(*size) * 72 / DPI
    pdf.setPageSize(
        QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    pdf.setCreator("perceptron-gui")
    begun = False

    def drain() -> None:
        file.write(buffer.data().data()[: buffer.pos()])
        buffer.seek(0)

    def new_page() -> QPainter:
        nonlocal begun
        if begun:
            pdf.newPage()
            drain()
        begun = True
        return painter

    with replacing(path) as file:
        with QPainter(pdf) as painter:
            yield new_page
        drain()
