"""Shares a box among the plot, the count and the other figures. It draws nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF

HeightAt = Callable[[float], float]  # the least height of something, at a width

_GAP = 14
_LEAST_COLUMN, _WIDEST_COLUMN = 290.0, 460.0
_COUNT_ALONE = 340.0
_LEAST_PLOT = 380
_AXES = 30  # so much wider than high, the plot is square inside its axes
_TALLEST = 1.1  # a figure's height for its width, unless it needs more
_SHARE_BELOW = 0.5


@dataclass(frozen=True)
class Layout:
    """`figures` has the place of each that found room, by its index."""

    plot: QRectF
    count: QRectF
    figures: dict[int, QRectF]

    @property
    def wastes_a_column(self) -> bool:
        """Whether there are figures, and yet the count has a column to itself."""
        lefts = [place.left() for place in self.figures.values()]
        return bool(lefts) and min(lefts) > self.count.right()


def lay_out(box: QRectF, count: HeightAt, figures: Sequence[HeightAt], wide: bool) -> Layout:
    """In as few columns as hold all the figures. Where none do, the earlier ones get the room."""
    if not wide:
        return _stacked(box, count, figures)
    most = max(1, int((box.width() - _LEAST_PLOT) // (_LEAST_COLUMN + _GAP)))
    for columns in range(1, most + 1):
        layout = _side_by_side(box, count, figures, columns)
        if len(layout.figures) == len(figures):
            break
    return layout


def _side_by_side(
    box: QRectF, count: HeightAt, figures: Sequence[HeightAt], columns: int
) -> Layout:
    spare = (box.width() - box.height() - _AXES) / columns - _GAP
    width = min(max(spare, _LEAST_COLUMN), _WIDEST_COLUMN if figures else _COUNT_ALONE)
    left = box.right() - columns * (width + _GAP) + _GAP
    places = [
        QRectF(left + column * (width + _GAP), box.top(), width, box.height())
        for column in range(columns)
    ]
    counted = QRectF(left, box.top(), width, count(width))
    places[0].setTop(counted.bottom() + _GAP / 2)
    plot = QRectF(box.left(), box.top(), left - _GAP - box.left(), box.height())
    return Layout(plot, counted, _filled(places, [figure(width) for figure in figures]))


def _stacked(box: QRectF, count: HeightAt, figures: Sequence[HeightAt]) -> Layout:
    """The count above the plot, and the figures below it."""
    counted = QRectF(box.left(), box.top(), box.width(), count(box.width()))
    plot = box.adjusted(0, counted.height(), 0, 0)
    if not figures:
        return Layout(plot, counted, {})
    columns = max(1, min(len(figures), int((box.width() + _GAP) // (_LEAST_COLUMN + _GAP))))
    width = (box.width() + _GAP) / columns - _GAP
    heights = [figure(width) for figure in figures]
    height = plot.height() * _SHARE_BELOW
    if len(figures) == columns:
        height = min(height, max(*heights, plot.height() / 3))
    places = [
        QRectF(box.left() + column * (width + _GAP), box.bottom() - height, width, height)
        for column in range(columns)
    ]
    return Layout(plot.adjusted(0, 0, 0, -height - _GAP), counted, _filled(places, heights))


def _filled(columns: list[QRectF], heights: list[float]) -> dict[int, QRectF]:
    places = {}
    for column, members in zip(columns, _shared_out(columns, heights), strict=True):
        top = column.top()
        spare = column.height() + _GAP - sum(heights[index] + _GAP for index in members)
        for index in members:
            tallest = max(heights[index], _TALLEST * column.width())
            height = min(heights[index] + spare / len(members), tallest)
            places[index] = QRectF(column.left(), top, column.width(), height)
            top += height + _GAP
    return places


def _shared_out(columns: list[QRectF], heights: list[float]) -> list[list[int]]:
    """The figures of each column: in their order if that fits, and otherwise the tallest first."""
    for kept in range(len(heights), 0, -1):
        for order in (range(kept), sorted(range(kept), key=lambda index: -heights[index])):
            members: list[list[int]] = [[] for _ in columns]
            spare = [column.height() + _GAP for column in columns]
            for index in order:
                emptiest = spare.index(max(spare))
                members[emptiest].append(index)
                spare[emptiest] -= heights[index] + _GAP
            if min(spare) >= -0.5:
                return [sorted(indices) for indices in members]
    return [[] for _ in columns]
