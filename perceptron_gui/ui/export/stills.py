"""Scenes as PNG, SVG and PDF, drawn by the window's own layers."""

from collections.abc import Iterator
from typing import BinaryIO

from PIL import Image
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from perceptron_gui.ui.figures.plot.picture import Picture
from perceptron_gui.ui.figures.scene import Scene

Size = tuple[int, int]
_DPI = 96


def render(scene: Scene, size: Size, picture: Picture | None = None) -> QImage:
    """A `picture` kept from frame to frame saves placing the points again."""
    image = QImage(*size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        (picture or Picture()).paint(painter, size, _zoom(size), scene)
    return image


def write_png(scenes: Iterator[Scene], size: Size, file: BinaryIO) -> None:
    as_pillow(render(next(scenes), size)).save(file, "PNG")


def write_svg(scenes: Iterator[Scene], size: Size, file: BinaryIO) -> None:
    scene, buffer, svg = next(scenes), QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(_DPI)
    svg.setSize(QSize(*size))
    svg.setViewBox(QRect(0, 0, *size))
    svg.setTitle("perceptron-gui")
    with QPainter(svg) as painter:
        Picture().paint(painter, size, _zoom(size), scene, vector=True)
    file.write(buffer.data().data())


def write_pdf(scenes: Iterator[Scene], size: Size, file: BinaryIO) -> None:
    buffer, picture = QBuffer(), Picture()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(_DPI)
    points = QSizeF(*size) * 72 / _DPI
    pdf.setPageSize(
        QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    pdf.setCreator("perceptron-gui")

    def drain() -> None:
        """Pages go to the file as they are finished, so that memory doesn't grow."""
        file.write(buffer.data().data()[: buffer.pos()])
        buffer.seek(0)

    with QPainter(pdf) as painter:
        for page, scene in enumerate(scenes):
            if page:
                pdf.newPage()
                drain()
            picture.paint(painter, size, _zoom(size), scene, vector=True)
    drain()


def as_pillow(image: QImage) -> Image.Image:
    return Image.frombytes("RGB", (image.width(), image.height()), image.constBits(), "raw", "BGRX")


def _zoom(size: Size) -> float:
    """Type for a slide: larger than the window's, and the same layout at every size."""
    return min(size[0] / 800, size[1] / 560)


WRITERS = {".png": write_png, ".svg": write_svg, ".pdf": write_pdf}
