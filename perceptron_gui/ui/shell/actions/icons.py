"""The buttons' icons, drawn so that they follow the theme and need no special font."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.ui.figures.drawing.ink import CENTRE, Ink, Point
from perceptron_gui.ui.figures.drawing.shapes import draw_marker
from perceptron_gui.ui.theme import Theme

# The name of each class's icon and action, and its label.
CLASS_ICONS = {"negative": -1, "positive": 1, **{f"class-{n}": n for n in range(2, MAX_CLASSES)}}
_MINUS: list[Point] = [(4, 10), (16, 10)]
_STROKES: dict[str, list[list[Point]]] = {
    "add-class": [_MINUS, [(10, 4), (10, 16)]],
    "remove-class": [_MINUS],
}
_BAR: list[Point] = [(15, 4), (17.5, 4), (17.5, 16), (15, 16)]
_SOLIDS: dict[str, list[list[Point]]] = {
    "play": [[(5, 3), (17, 10), (5, 17)]],
    "pause": [[(x, 4), (x + 4, 4), (x + 4, 16), (x, 16)] for x in (4, 12)],
    "forward": [[(8, 4), (15.5, 10), (8, 16), (6, 14), (11, 10), (6, 6)]],
    "end": [[(4, 4), (14, 10), (4, 16)], _BAR],
    "erase": [
        [(11, 3), (18, 9), (13, 14.5), (6, 8.5)],
        [(5, 9.5), (12, 15.5), (10, 17), (6, 17), (2, 13)],
    ],
}
_MIRRORED = {"back": "forward", "start": "end"}
_SPRAY = [(10, 10), (5, 6), (14, 5), (16, 12), (10, 16), (4, 13), (9, 3)]


@cache
def icon(name: str, theme: Theme) -> QIcon:
    pixmap = QPixmap(60, 60)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.scale(3, 3)
        ink = Ink(painter, theme)
        if name in _MIRRORED:
            painter.translate(20, 0)
            painter.scale(-1, 1)
        if name in CLASS_ICONS:
            draw_marker(ink, (10, 10), CLASS_ICONS[name], 7.5)
        elif name in _STROKES:
            ink.lines(_STROKES[name], theme.text, 2)
        elif name == "spray":
            for spot in _SPRAY:
                ink.circle(spot, 1.6, None, fill=theme.text)
        elif name == "query":
            ink.circle((10, 10), 8.5, theme.text, 1.5)
            ink.text((10, 10), "?", 13, None, CENTRE, True)
        else:
            ink.fill(_SOLIDS[_MIRRORED.get(name, name)], theme.text)
    return QIcon(pixmap)
