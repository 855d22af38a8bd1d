"""Writes still pictures: PNG, SVG, and PDF with one page or a page for each update."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_gui.files.disk import replacing
from perceptron_gui.ui.export.formats import Export, Size
from perceptron_gui.ui.export.rendering import (
    DPI,
    Renderer,
    scene_at_moment,
    scenes_of_updates,
)
from perceptron_gui.ui.figures.drawing.lettering import maths_family
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.gui_thread import in_gui_thread

_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"  # not even when escaped


def write_png(export: Export) -> None:
    image = Renderer(export.size, export.figure).render(scene_at_moment(export))
    with replacing(export.path) as file:
        Image.frombytes("RGB", export.size, image.constBits(), "raw", "BGRX").save(file, "PNG")


def write_svg(export: Export) -> None:
    scene, renderer = scene_at_moment(export), Renderer(export.size, export.figure)
    text = painted_svg(export.size, partial(renderer.paint, scene=scene, vector=True))
    # Qt names this computer's font alone, and a reader without it would fall back on a serif.
    text = re.sub(r'font-family="([^"]*)"', "font-family=\"'\\1', sans-serif\"", text)
    text = text.replace(f"'{maths_family()}', sans-serif", f"'{maths_family()}', serif")
    with replacing(export.path) as file:
        file.write(text.encode())


@in_gui_thread
def painted_svg(size: Size, paint: Callable[[QPainter], None]) -> str:
    """The SVG text of whatever `paint` draws."""
    buffer, svg = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(DPI)
    svg.setSize(QSize(*size))
    svg.setViewBox(QRect(0, 0, *size))
    svg.setTitle("perceptron-gui")
    with QPainter(svg) as painter:
        paint(painter)
    text = bytes(buffer.data().data()).decode(errors="replace")
    return re.sub(_NOT_IN_XML, "\N{REPLACEMENT CHARACTER}", text)


def write_pdf(export: Export) -> None:
    _write_pages(export, [scene_at_moment(export)])


def write_pdf_of_steps(export: Export) -> None:
    _write_pages(export, scenes_of_updates(export))


def _write_pages(export: Export, pages: Iterable[Scene]) -> None:
    renderer = Renderer(export.size, export.figure)
    with pdf_pages(export.path, export.size) as new_page:
        for scene in pages:
            renderer.paint(new_page(), scene, vector=True)


@contextmanager
def pdf_pages(path: Path, size: Size) -> Iterator[Callable[[], QPainter]]:
    """Open a PDF, and give a function that begins a page of `size` pixels and returns its painter.

    Each page goes to the file as the next begins, so that memory does not grow.
    """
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

    @in_gui_thread
    def new_page() -> QPainter:
        nonlocal begun
        if begun:
            pdf.newPage()
            drain()
        begun = True
        return painter

    with replacing(path) as file:
        painter = QPainter(pdf)
        try:
            yield new_page
        finally:
            in_gui_thread(painter.end)()  # it embeds that thread's fonts
        drain()
