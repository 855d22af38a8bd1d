"""The list of keys. It is drawn over the plot, so that a presentation needs no dialog."""

import math
import sys

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.drawing.ink import CENTRE, RIGHT, Ink

_LINE, _GAP, _COLUMNS = 21, 10, 2


def _mouse_list() -> list[tuple[str, str]]:
    # Qt calls a Mac's ⌘ key Ctrl. A click with its real Control key is a right click.
    on_mac = sys.platform == "darwin"
    return [
        ("Click", "Place a point"),
        ("Right click, ⌃click" if on_mac else "Right click", "Place the other, or next, class"),
        ("⌘click" if on_mac else "Ctrl+click", "Add to the selection"),
        ("Drag", "Move a point, or pan"),
        ("Pinch, wheel" if on_mac else "Wheel", "Zoom"),
        ("Tab, Return" if on_mac else "Tab, Enter", "Reach a button, press it"),
    ]


def draw_key_sheet(ink: Ink, width: int, height: int, keys: list[tuple[str, str]]) -> None:
    entries = [*_mouse_list(), *keys]
    rows = math.ceil(len(entries) / _COLUMNS)
    keys_width = max(ink.width(key, 14, bold=True) for key, _ in entries) + _GAP
    column = keys_width + max(ink.width(text, 14) for _, text in entries) + _GAP
    size = column * _COLUMNS + _GAP, _LINE * rows + 56
    zoom = min(width / size[0], height / size[1])
    ink.block(QRectF(0, 0, width, height), ink.theme.paper)
    ink.painter.translate((width - zoom * size[0]) / 2, (height - zoom * size[1]) / 2)
    ink.painter.scale(zoom, zoom)
    ink.text((size[0] / 2, 22), "Keys and mouse (Esc closes)", 17, None, CENTRE, True)
    for index, (key, text) in enumerate(entries):
        x, y = keys_width + column * (index // rows), 52 + _LINE * (index % rows)
        ink.text((x, y), key, 14, ink.theme.accent, RIGHT, True)
        ink.text((x + _GAP, y), text, 14)
