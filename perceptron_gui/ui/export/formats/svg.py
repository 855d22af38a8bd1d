"""One moment, as shapes and text that a drawing program can edit."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from perceptron_gui.files.atomic import replacing
from perceptron_gui.ui.export.contract import Export, Format, Size

if TYPE_CHECKING:
    from PySide6.QtGui import QPainter

_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"  # not even when escaped


def write(export: Export) -> None:
    from perceptron_gui.ui.export import painting, scenes

    scene, easel = scenes.moment(export), painting.Easel(export.size, export.figure)
    text = painted_svg(export.size, partial(easel.paint, scene=scene, vector=True))
    # Qt names this computer's font alone, and a reader without it would fall back on a serif.
    text = re.sub(r'font-family="([^"]*)"', "font-family=\"'\\1', sans-serif\"", text)
    with replacing(export.path) as file:
        file.write(text.encode())


def painted_svg(size: Size, paint: Callable[["QPainter"], None]) -> str:
    from PySide6.QtCore import QBuffer, QRect, QSize
    from PySide6.QtGui import QPainter
    from PySide6.QtSvg import QSvgGenerator

    from perceptron_gui.ui.export import painting

    buffer, svg = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(painting.DPI)
    svg.setSize(QSize(*size))
    svg.setViewBox(QRect(0, 0, *size))
    svg.setTitle("perceptron-gui")
    with QPainter(svg) as painter:
        paint(painter)
    text = bytes(buffer.data().data()).decode(errors="replace")
    return re.sub(_NOT_IN_XML, "\N{REPLACEMENT CHARACTER}", text)


SVG = Format(".svg", "Vector picture (SVG)", write, holds="moment")
