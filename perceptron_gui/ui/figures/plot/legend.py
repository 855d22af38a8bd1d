"""The rows above the plot that say what each mark means."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt

from perceptron_gui.ui.figures.drawing.ink import SOLID, Colour, Ink, Point
from perceptron_gui.ui.figures.drawing.key import flow
from perceptron_gui.ui.figures.drawing.shapes import RING, draw_marker
from perceptron_gui.ui.theme import Theme, faded

HEIGHT = 26  # of a legend of one row
_TYPE, _PITCH, _GAP = 13, 20, 13
_MARKER, _LINE = 21, 27  # the room for a sample
_SAMPLE = 22  # the length of a line's


class Group(IntEnum):
    """In the legend's order."""

    CLASSES = 0
    POINTS = 1
    LINES = 2
    ARROWS = 3


class Entry(NamedTuple):
    """`sample` draws the mark, rightwards from a place.

    A mark that comes and goes is listed all the while, and is `present` only while it is drawn.
    The legend keeps room for it, so the plot keeps its size from step to step.
    """

    text: str
    group: Group
    sample: Callable[[Ink, Point], None]
    present: bool = True

    @property
    def indent(self) -> int:
        return _MARKER if self.group <= Group.POINTS else _LINE

    def only_if(self, present: object) -> "Entry":
        return self._replace(present=bool(present))


def marker_entry(text: str, group: Group, shape: int, hollow: bool = False) -> Entry:
    def sample(ink: Ink, at: Point) -> None:
        draw_marker(ink, (at[0] + 8, at[1]), shape, 4 if shape == RING else 6, hollow)

    return Entry(text, group, sample)


def badge_entry(text: str, draw: Callable[[Ink, Point, float], None]) -> Entry:
    """For a mark that `draw` puts around a point, with a given radius."""
    return Entry(text, Group.POINTS, lambda ink, at: draw(ink, (at[0] + 8, at[1]), 8))


def line_entry(text: str, colour: Colour, style: Qt.PenStyle = SOLID, width: float = 2) -> Entry:
    def sample(ink: Ink, at: Point) -> None:
        ink.lines([[at, (at[0] + _SAMPLE, at[1])]], colour, width, style)

    return Entry(text, Group.LINES, sample)


def class_lines_entry(text: str, width: float, opacity: float = 1) -> Entry:
    """For lines that have their class's colour."""

    def sample(ink: Ink, at: Point) -> None:
        x, y = at
        for colour, rise in zip(ink.theme.classes, (3, -3), strict=True):
            ink.lines([[(x, y + rise), (x + _SAMPLE, y + rise)]], faded(colour, opacity), width)

    return Entry(text, Group.LINES, sample)


def area_entry(text: str, *looks: tuple[Colour, Colour]) -> Entry:
    """A patch for each pair of a fill and an edge, side by side."""

    def sample(ink: Ink, at: Point) -> None:
        width = _SAMPLE / len(looks)
        for index, (fill, edge) in enumerate(looks):
            patch = QRectF(at[0] + index * width, at[1] - 6, width - 1, 12)
            ink.use(edge, 1, fill=fill).drawRect(patch)

    return Entry(text, Group.LINES, sample)


def tints_entry(text: str, theme: Theme, labels: Sequence[int] = (-1, 1)) -> Entry:
    return area_entry(text, *((theme.tint_of(label), faded(theme.muted, 0.4)) for label in labels))


def arrow_entry(text: str, colour: Colour, width: float = 2) -> Entry:
    def sample(ink: Ink, at: Point) -> None:
        ink.arrow(at, (at[0] + _SAMPLE, at[1]), colour, width)

    return Entry(text, Group.ARROWS, sample)


def legend_height(ink: Ink, entries: list[Entry], width: float) -> float:
    """With room for the entries that are not present."""
    bottom = max((cell.bottom() for _, cell in _laid_out(ink, entries, width)), default=_PITCH)
    return bottom + HEIGHT - _PITCH


def draw_legend(ink: Ink, entries: list[Entry], box: QRectF) -> None:
    present = [entry for entry in entries if entry.present]
    for entry, cell in _laid_out(ink, present, box.width()):
        cell.translate(box.topLeft())
        middle = cell.top() + 11
        entry.sample(ink, (cell.left(), middle))
        if cell.height() > _PITCH:
            ink.paragraph(cell.adjusted(entry.indent, 3, 0, 0), entry.text, _TYPE)
        else:
            ink.text((cell.left() + entry.indent, middle), entry.text, _TYPE)


def _laid_out(ink: Ink, entries: list[Entry], width: float) -> list[tuple[Entry, QRectF]]:
    """One that is wider than a row takes several."""
    entries, sizes = sorted(entries, key=lambda entry: entry.group), []
    for entry in entries:
        wanted, height = entry.indent + ink.width(entry.text, _TYPE), float(_PITCH)
        if wanted > width:
            wrapped = ink.measure(entry.text, _TYPE, max(width - entry.indent, 1))
            wanted, height = width, max(wrapped.height(), _PITCH) + 4
        sizes.append((wanted, height))
    return list(zip(entries, flow(sizes, width, _GAP), strict=True))
