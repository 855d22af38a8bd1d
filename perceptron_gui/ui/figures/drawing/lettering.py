"""The pictures' font, and text laid out in it.

Most words are the same from frame to frame, so their layouts are kept.
"""

import math
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QFontInfo,
    QFontMetricsF,
    QPainter,
    QTextDocument,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from perceptron_gui.wording.rich_text import Span, Style, as_html

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_ALIGNMENTS = {
    LEFT: Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute,
    CENTRE: Qt.AlignmentFlag.AlignHCenter,
    RIGHT: Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute,
}
_WRAP = QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere
_UNHINTED = QFont.HintingPreference.PreferNoHinting  # scales evenly
_ENDLESS = 1e6  # pixels
_MOST_KEPT, _MOST_DOCUMENTS = 1024, 64
_MATHS_FAMILIES = ["STIX Two Text", "Cambria", "Times New Roman", "Liberation Serif", "serif"]
_LEAST_WORDS = 12
_WORDS_SHARE = 0.75  # of the size of the maths beside them, whose font has smaller letters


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


class RichText:
    """One paragraph of Qt's rich text, in lines that are at most `room` wide.

    `baseline` is that of the first line.
    """

    def __init__(self, html: str, size: int, room: float, bold: bool = False) -> None:
        self._document = document = QTextDocument()
        option = QTextOption()
        option.setWrapMode(_WRAP)
        option.setUseDesignMetrics(True)
        document.setDefaultTextOption(option)
        document.setDefaultFont(font_of(size, bold))
        document.setDocumentMargin(0)
        document.setHtml(html)
        document.setTextWidth(room)
        self.width, self.height = document.idealWidth(), document.size().height()
        self.baseline = self.baseline_at(0).y()

    def __str__(self) -> str:
        return " ".join(self._document.toPlainText().replace("\N{LEFT-TO-RIGHT MARK}", "").split())

    def baseline_at(self, position: int) -> QPointF:
        """The left end of the character at this position, which is counted in UTF-16."""
        line = self._document.firstBlock().layout().lineForTextPosition(position)
        edges = (line.cursorToX(position, edge) for edge in QTextLine.Edge)
        return QPointF(min(cast(tuple[float, int], x)[0] for x in edges), line.y() + line.ascent())

    def draw(self, painter: QPainter, left: float, top: float) -> None:
        painter.setFont(self._document.defaultFont())
        self._document.firstBlock().layout().draw(painter, QPointF(left, top))


class _Kept(threading.local):
    """Qt lets no two threads share a layout."""

    def __init__(self) -> None:
        self.lettering = lru_cache(maxsize=_MOST_KEPT)(Lettering)
        self.rich_text = lru_cache(maxsize=_MOST_DOCUMENTS)(RichText)


_kept = _Kept()


def one_line(text: str, size: int, bold: bool) -> Lettering:
    return _kept.lettering(text.replace("\n", " "), size, bold)


def wrapped(
    text: str, size: int, room: float, align: float = LEFT, bold: bool = False
) -> Lettering:
    """Between words, and inside one that is too long for a line."""
    return _kept.lettering(text, size, bold, room, align)


def rich_text(html: str, size: int, room: float, bold: bool = False) -> RichText:
    return _kept.rich_text(html, size, room, bold)


def maths_html(
    spans: Iterable[Span], size: int, quiet: str, accent: str, room: float = _ENDLESS
) -> str:
    """Rich text for a figure or a label, with the maths in a serif font of this size.

    Words have the `quiet` colour, and the visited point's vector has the `accent`.
    """
    maths = f"font-family: '{maths_family()}'; font-size: {size}px"
    words = f"font-size: {words_size(size)}px; color: {quiet}"
    css: dict[Style, str] = {
        "maths": maths,
        "gap": maths,
        "point": f"{maths}; color: {accent}",
        "words": words,
    }

    def fits(text: str) -> bool:
        # Most texts are far too short to need measuring.
        return len(text) * size <= room or maths_width(text, size, False) + size <= room

    return f'<div dir="ltr">{as_html(spans, css, fits)}</div>'


def words_size(size: int) -> int:
    """Of words that stand beside maths of this size."""
    return max(round(_WORDS_SHARE * size), min(size, _LEAST_WORDS))


def wrapped_box(text: str, size: int, room: float) -> QRectF:
    lettering = wrapped(text, size, room)
    return QRectF(0, 0, lettering.width, lettering.height)


@lru_cache(maxsize=_MOST_KEPT)
def text_width(text: str, size: int, bold: bool) -> float:
    return QFontMetricsF(font_of(size, bold)).horizontalAdvance(text)


@lru_cache(maxsize=_MOST_KEPT)
def maths_width(text: str, size: int, italic: bool) -> float:
    font = font_of(size, bold=False)
    font.setFamily(maths_family())
    font.setItalic(italic)
    return QFontMetricsF(font).horizontalAdvance(text)


def text_family() -> str:
    return _real_family(QFont().family())


def maths_family() -> str:
    return _real_family(*_MATHS_FAMILIES)


def font_of(size: int, bold: bool) -> QFont:
    font = QFont(text_family())
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(_UNHINTED)
    # Some fonts swap − and brackets for raised forms, which are lost when a PDF's text is copied.
    font.setFeature(QFont.Tag("calt"), 0)
    return font


@cache
def _real_family(*wanted: str) -> str:
    """The font that is really used. A browser doesn't know an alias such as "Sans Serif"."""
    installed = (family for family in wanted if QFontDatabase.hasFamily(family))
    return QFontInfo(QFont(next(installed, wanted[-1]))).family()
