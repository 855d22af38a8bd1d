"""One moment, as shapes and text that a drawing program can edit."""

import re

from perceptron_gui.files.atomic import replacing
from perceptron_gui.ui.export.contract import Export, Format

_NOT_IN_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"  # not even when escaped


def write(export: Export) -> None:
    from PySide6.QtCore import QBuffer, QRect, QSize
    from PySide6.QtGui import QPainter
    from PySide6.QtSvg import QSvgGenerator

    from perceptron_gui.ui.export import painting, scenes

    scene = scenes.moment(export)
    buffer, svg = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(painting.DPI)
    svg.setSize(QSize(*export.size))
    svg.setViewBox(QRect(0, 0, *export.size))
    svg.setTitle("perceptron-gui")
    with QPainter(svg) as painter:
        painting.Easel(export.size, export.figure).paint(painter, scene, vector=True)
    text = bytes(buffer.data().data()).decode(errors="replace")
    text = re.sub(_NOT_IN_XML, "\N{REPLACEMENT CHARACTER}", text)
    # Qt names this computer's font alone, and a reader without it would fall back on a serif.
    text = re.sub(r'font-family="([^"]*)"', "font-family=\"'\\1', sans-serif\"", text)
    with replacing(export.path) as file:
        file.write(text.encode())


SVG = Format(".svg", "Vector picture (SVG)", write, holds="moment")
