"""The pictures' font, and the room that text takes in it.

Most words are the same from frame to frame, so their sizes are kept. Only plain numbers are, which
any thread may share.
"""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

_MOST_KEPT = 2048
_BY_WORD, _ANYWHERE = int(Qt.TextFlag.TextWordWrap), int(Qt.TextFlag.TextWrapAnywhere)
_UNHINTED = QFont.HintingPreference.PreferNoHinting  # scales evenly


class Wrapping(NamedTuple):
    flag: int  # for `QPainter.drawText`
    box: tuple[float, float, float, float]


def font_of(size: int, bold: bool) -> QFont:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(_UNHINTED)
    return font


@lru_cache(maxsize=_MOST_KEPT)
def text_width(text: str, size: int, bold: bool) -> float:
    return QFontMetricsF(font_of(size, bold)).horizontalAdvance(text)


@lru_cache(maxsize=_MOST_KEPT)
def wrapping(text: str, size: int, room: float) -> Wrapping:
    """Between words, unless one of them is too long for a line."""
    metrics, column = QFontMetricsF(font_of(size, False)), QRectF(0, 0, room, 1e4)
    flag, box = _BY_WORD, metrics.boundingRect(column, _BY_WORD, text)
    if box.width() > room + 1:
        flag, box = _ANYWHERE, metrics.boundingRect(column, _ANYWHERE, text)
    return Wrapping(flag, (box.x(), box.y(), box.width(), box.height()))


def wrapped_box(text: str, size: int, room: float) -> QRectF:
    return QRectF(*wrapping(text, size, room).box)
