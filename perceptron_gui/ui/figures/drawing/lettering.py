"""The pictures' font, and text laid out in it.

Most words are the same from frame to frame, so their layouts are kept.
"""

import math
import threading
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_ALIGNMENTS = {
    LEFT: Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute,
    CENTRE: Qt.AlignmentFlag.AlignHCenter,
    RIGHT: Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute,
}
_WRAP = QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere
_UNHINTED = QFont.HintingPreference.PreferNoHinting  # scales evenly
_ENDLESS = 1e6  # pixels
_MOST_KEPT = 1024


class Lettering:
    """Plain text in lines that are at most `room` wide. `baseline` is that of the first."""

    def __init__(
        self, text: str, size: int, bold: bool, room: float = _ENDLESS, align: float = LEFT
    ) -> None:
        self._font = font_of(size, bold)
        self._layout = layout = QTextLayout(text.replace("\n", "\N{LINE SEPARATOR}"), self._font)
        option = QTextOption(_ALIGNMENTS[align])
        option.setWrapMode(_WRAP)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        self.width = self.height = 0.0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(room)
            top = math.ceil(self.height + line.leading()) if self.height else 0
            line.setPosition(QPointF(0, top))
            self.width = max(self.width, line.naturalTextWidth())
            self.height = top + line.ascent() + line.descent()
        layout.endLayout()
        self.baseline = layout.lineAt(0).ascent()

    def draw(self, painter: QPainter, left: float, top: float) -> None:
        painter.setFont(self._font)  # an SVG names the painter's font, and not the layout's
        self._layout.draw(painter, QPointF(left, top))


class _Kept(threading.local):
    """Qt lets no two threads share a layout."""

    def __init__(self) -> None:
        self.lettering = lru_cache(maxsize=_MOST_KEPT)(Lettering)


_kept = _Kept()


def one_line(text: str, size: int, bold: bool) -> Lettering:
    return _kept.lettering(text.replace("\n", " "), size, bold)


def wrapped(text: str, size: int, room: float, align: float = LEFT) -> Lettering:
    """Between words, and inside one that is too long for a line."""
    return _kept.lettering(text, size, False, room, align)


def wrapped_box(text: str, size: int, room: float) -> QRectF:
    lettering = wrapped(text, size, room)
    return QRectF(0, 0, lettering.width, lettering.height)


@lru_cache(maxsize=_MOST_KEPT)
def text_width(text: str, size: int, bold: bool) -> float:
    return QFontMetricsF(font_of(size, bold)).horizontalAdvance(text)


def font_of(size: int, bold: bool) -> QFont:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(_UNHINTED)
    return font
