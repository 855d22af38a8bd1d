"""Writes still pictures as PNG, SVG and PDF: one moment, each update, or a deck of slides."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_gui.files.disk import draft_folder, explained, replacing
from perceptron_gui.ui.export.formats import Export, Size, numbered_files, numbered_path
from perceptron_gui.ui.export.rendering import (
    DPI,
    Renderer,
    scene_at_moment,
    scenes_of_slide,
    scenes_of_updates,
)
from perceptron_gui.ui.figures.drawing.lettering import maths_family, text_family
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.gui_thread import in_gui_thread

_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"  # not even when escaped


def write_png(export: Export) -> None:
    image = Renderer(export.size, export.figure).render(scene_at_moment(export))
    with replacing(export.path) as file:
        _save_png(image, file)


def write_pngs_of_steps(export: Export) -> None:
    """Write the pages of the PDF of steps as numbered files, once all of them are drawn."""
    renderer, paths = Renderer(export.size, export.figure), []
    with explained("save", export.path), draft_folder(export.path.parent) as draft:
        for number, scene in enumerate(scenes_of_updates(export)):
            paths.append(numbered_path(export.path, number))
            with (draft / paths[-1].name).open("x+b") as file:
                _save_png(renderer.render(scene), file)
        for path in paths:
            (draft / path.name).replace(path)
    export.notes.append(f"The pictures are {paths[0].name} to {paths[-1].name}.")
    if older := [path for path in numbered_files(export.path) if path not in paths]:
        export.notes.append(f"Older ones, from {older[0].name} on, are still in the folder.")


def _save_png(image: QImage, file: BinaryIO) -> None:
    size = image.width(), image.height()
    picture = Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX")
    picture.save(file, "PNG", compress_level=3)  # the usual 6 is 40% slower, to save 6% of the size


def write_svg(export: Export) -> None:
    scene, renderer = scene_at_moment(export), Renderer(export.size, export.figure)
    text = painted_svg(export.size, partial(renderer.paint, scene=scene, vector=True))
    # Qt names this computer's font alone, and a reader without it would fall back on a serif.
    text = re.sub(r'font-family="([^"]*)"', "font-family=\"'\\1', sans-serif\"", text)
    if maths_family() != text_family():  # they are the same on a computer with no serif font
        text = text.replace(f"'{maths_family()}', sans-serif", f"'{maths_family()}', serif")
    with replacing(export.path) as file:
        file.write(fit_for_xml(text).encode())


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
    return bytes(buffer.data().data()).decode(errors="replace")


def fit_for_xml(text: str) -> str:
    return re.sub(_NOT_IN_XML, "\N{REPLACEMENT CHARACTER}", text)


def write_pdf(export: Export) -> None:
    _write_pages(export, [[scene_at_moment(export)]])


def write_pdf_of_steps(export: Export) -> None:
    _write_pages(export, [scenes_of_updates(export)])


def write_deck(export: Export) -> None:
    _write_pages(export, map(scenes_of_slide, export.for_each_lesson()))


def _write_pages(export: Export, lessons: Iterable[Iterable[Scene]]) -> None:
    """Write a page for each scene of each lesson."""
    with pdf_pages(export.path, export.size) as new_page:
        for scenes in lessons:
            renderer = Renderer(export.size, export.figure)
            for scene in scenes:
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
