"""The row above the plot that says what each mark means."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt

from perceptron_gui.ui.figures.ink import SOLID, Ink, Point
from perceptron_gui.ui.figures.markers import RING, draw_marker

HEIGHT = 26
_TYPE = 13
_MARKER, _LINE = 21, 29  # the room for a sample


class Group(IntEnum):
    """In the legend's order."""

    CLASSES = 0
    POINTS = 1
    LINES = 2


class Entry(NamedTuple):
    """`sample` draws the mark, rightwards from a place."""

    text: str
    group: Group
    sample: Callable[[Ink, Point], None]

    @property
    def indent(self) -> int:
        return _LINE if self.group is Group.LINES else _MARKER


def marker_entry(text: str, group: Group, shape: int, hollow: bool = False) -> Entry:
    def sample(ink: Ink, at: Point) -> None:
        draw_marker(ink, (at[0] + 8, at[1]), shape, 4 if shape == RING else 6, hollow)

    return Entry(text, group, sample)


def line_entry(text: str, colour: str, style: Qt.PenStyle = SOLID) -> Entry:
    def sample(ink: Ink, at: Point) -> None:
        ink.lines([[at, (at[0] + 24, at[1])]], colour, 2.5, style)

    return Entry(text, Group.LINES, sample)


def draw_legend(ink: Ink, entries: list[Entry], box: QRectF) -> None:
    entries = sorted(entries, key=lambda entry: entry.group)
    texts = [
        ink.elided(entry.text, _TYPE, box.width() / 4)
        if entry.group is Group.CLASSES
        else entry.text
        for entry in entries
    ]
    spacing = sum(entry.indent + 7 for entry in entries) + 30
    size = ink.fitted(["".join(texts)], _TYPE, box.width() - spacing)
    gap = 14 if size == _TYPE else 5
    x, y = box.left(), box.top() + 11
    for entry, text in zip(entries, texts, strict=True):
        fits = x + entry.indent + ink.width(text, size) <= box.right() + 10
        if entry.group is Group.LINES and not fits:
            break
        entry.sample(ink, (x, y))
        x += ink.text((x + entry.indent, y), text, size) + entry.indent + gap
