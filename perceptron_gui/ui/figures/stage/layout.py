"""Shares a box among the main figure, the count and the other figures. It draws nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from PySide6.QtCore import QRectF

HeightAt = Callable[[float], float]  # the least height of something, at a width

_GAP = 14
_LEAST_COLUMN, _WIDEST_COLUMN, _COUNT_ALONE = 290.0, 460.0, 340.0
_LEAST_PLOT = 380
_SMALL_SHARE = 0.27  # of the width, for the plot beside another main figure
_PLOT_SHAPE = 1.1  # its width for its height, before the columns get more than their least
_COLUMNS_SHARE = 0.3  # of the width, at most, unless the columns need more
_NARROWEST_PLOT = 0.75  # for its height
_LEAST_FILLED = 0.45  # of each of several columns, by the least heights of what it holds
_SHARE_BELOW = 0.5


class Flaw(IntEnum):
    """From the best to the worst."""

    NONE = auto()
    BARE_COLUMN = auto()
    NARROW_PLOT = auto()
    NO_ROOM = auto()


@dataclass(frozen=True)
class Layout:
    """`figures` has the places of the first so many, as far as they found room."""

    main: QRectF
    count: QRectF
    figures: list[QRectF]
    flaw: Flaw


def lay_out(
    box: QRectF, count: HeightAt, figures: Sequence[HeightAt], wide: bool, square: bool
) -> Layout:
    """In as few columns as hold all the figures. Where none do, the earlier ones get the room.

    A main figure that is content to be `square` leaves the columns more width.
    """
    if not wide:
        return _stacked(box, count, figures)
    most = max(1, int((box.width() - _LEAST_PLOT) // (_LEAST_COLUMN + _GAP)))
    for columns in range(1, most + 1):
        layout = _side_by_side(box, count, figures, columns, square)
        if layout.flaw is not Flaw.NO_ROOM:
            break
    return layout


def beside_small_plot(box: QRectF) -> tuple[QRectF, QRectF]:
    """The places of the main figure and of the plot, where there is nothing else."""
    side = _SMALL_SHARE * box.width()
    return box.adjusted(0, 0, -side - _GAP, 0), box.adjusted(box.width() - side, 0, 0, 0)


def square_in(place: QRectF) -> QRectF:
    """The middle of a place, no higher than it is wide."""
    spare = max(place.height() - place.width(), 0) / 2
    return place.adjusted(0, spare, 0, -spare)


def _side_by_side(
    box: QRectF, count: HeightAt, figures: Sequence[HeightAt], along_x: int, square: bool
) -> Layout:
    """The plot, and right of it columns of figures. The count heads the first."""
    unused = min(box.width() - _PLOT_SHAPE * box.height(), _COLUMNS_SHARE * box.width())
    spare = unused / along_x - _GAP if square else 0
    width = min(max(spare, _LEAST_COLUMN), _WIDEST_COLUMN if figures else _COUNT_ALONE)
    left = box.right() - along_x * (width + _GAP) + _GAP
    columns = _columns(QRectF(left, box.top(), width, box.height()), along_x)
    counted = QRectF(left, box.top(), width, count(width))
    columns[0].setTop(counted.bottom() + _GAP / 2)
    plot = QRectF(box.left(), box.top(), left - _GAP - box.left(), box.height())
    places, most_spare = _filled(columns, [figure(width) for figure in figures])
    flaw = _flaw_of(plot, places, figures)
    if along_x > 1 and most_spare > (1 - _LEAST_FILLED) * box.height():
        flaw = max(flaw, Flaw.BARE_COLUMN)
    return Layout(plot, counted, places, flaw)


def _stacked(box: QRectF, count: HeightAt, figures: Sequence[HeightAt]) -> Layout:
    """The count above the plot, and the figures below it."""
    counted = QRectF(box.left(), box.top(), box.width(), count(box.width()))
    plot = box.adjusted(0, counted.height(), 0, 0)
    places: list[QRectF] = []
    if figures:
        along_x = max(1, min(len(figures), int((box.width() + _GAP) // (_LEAST_COLUMN + _GAP))))
        width = (box.width() + _GAP) / along_x - _GAP
        heights = [figure(width) for figure in figures]
        height = plot.height() * _SHARE_BELOW
        if len(figures) == along_x:
            height = min(height, max(*heights, plot.height() / 3))
        first = QRectF(box.left(), box.bottom() - height, width, height)
        places, _ = _filled(_columns(first, along_x), heights)
        plot.setBottom(first.top() - _GAP)
    return Layout(plot, counted, places, _flaw_of(plot, places, figures))


def _flaw_of(plot: QRectF, places: list[QRectF], figures: Sequence[HeightAt]) -> Flaw:
    if len(places) < len(figures):
        return Flaw.NO_ROOM
    return Flaw.NARROW_PLOT if plot.width() < _NARROWEST_PLOT * plot.height() else Flaw.NONE


def _columns(first: QRectF, count: int) -> list[QRectF]:
    return [first.translated(index * (first.width() + _GAP), 0) for index in range(count)]


def _filled(columns: list[QRectF], heights: list[float]) -> tuple[list[QRectF], float]:
    """The places, stretched to fill their columns, and the most that any column had to spare."""
    members, spares = _shared_out(columns, heights)
    places = {}
    for column, indices, spare in zip(columns, members, spares, strict=True):
        top = column.top()
        for index in sorted(indices):
            height = heights[index] + spare / len(indices)
            places[index] = QRectF(column.left(), top, column.width(), height)
            top += height + _GAP
    return [places[index] for index in sorted(places)], max(spares)


def _shared_out(columns: list[QRectF], heights: list[float]) -> tuple[list[list[int]], list[float]]:
    """Each column's figures and spare height. The tallest go first, each where most is free."""
    members: list[list[int]] = [[] for _ in columns]
    spares = [column.height() + _GAP for column in columns]
    for index in sorted(range(len(heights)), key=lambda index: -heights[index]):
        emptiest = spares.index(max(spares))
        members[emptiest].append(index)
        spares[emptiest] -= heights[index] + _GAP
    if heights and min(spares) < -0.5:
        return _shared_out(columns, heights[:-1])
    return members, spares
