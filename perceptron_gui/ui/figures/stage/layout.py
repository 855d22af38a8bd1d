"""Shares a slide among the main figure, one figure beside it and the arithmetic."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.plot.legend import ROW_HEIGHT

GAP = 16
SIDE_SHARE, SMALL_SHARE = 0.44, 0.27  # of the room, for a second figure and for the small plot
_LONG_SUMS_SHARE = 0.56  # for arithmetic such as a network's
_ARROW = 56  # the room for it, between two figures of equal size
_WIDE = 1.45  # from this width for its height, a box has the arithmetic at its side
_LEAST_CHART = 105  # its height, below the arithmetic
_LEAST_ABOVE = 250  # the height of figures that have the arithmetic below them
_LEAST_ABOVE_WITH_CHART = 300
_LEAST_SQUEEZED, _LEAST_COLUMN = 180, 220  # the figures' height, and the arithmetic's width

Split = Callable[[QRectF], tuple[QRectF, QRectF]]


class Layout(NamedTuple):
    """What has no place is left out."""

    main: QRectF | None
    beside: QRectF | None = None
    arithmetic: QRectF | None = None


class Heights(NamedTuple):
    """Of a run's arithmetic at one width: written as briefly as can be, and as usual."""

    least: float
    usual: float


HeightsAt = Callable[[float], Heights]


def split(box: QRectF, share: float, gap: float = GAP) -> tuple[QRectF, QRectF]:
    """Two places, of which the second has this share. In an upright box, it is the lower."""
    if box.width() >= box.height():
        second = share * (box.width() - gap)
        return box.adjusted(0, 0, -second - gap, 0), box.adjusted(box.width() - second, 0, 0, 0)
    return _split_off_foot(box, share * (box.height() - gap), gap)


def equal_squares(box: QRectF) -> tuple[QRectF, QRectF]:
    """Each with a line of words above it, and with room for an arrow between them."""
    first, second = (
        square_in(half.adjusted(0, ROW_HEIGHT, 0, 0)).adjusted(0, -ROW_HEIGHT, 0, 0)
        for half in split(box, 0.5, _ARROW)
    )
    return first, second


def square_in(place: QRectF) -> QRectF:
    side = min(place.width(), place.height())
    return QRectF(place.center().x() - side / 2, place.center().y() - side / 2, side, side)


def with_arithmetic(box: QRectF, heights: HeightsAt, gives_way: bool) -> Iterator[Layout]:
    """The ways to show one figure and the arithmetic, from the best.

    A figure that `gives_way` is made narrower, so that long sums can be written out.
    """
    if box.width() >= _WIDE * box.height():
        shares = [SIDE_SHARE, _LONG_SUMS_SHARE]
        if gives_way and heights(split(box, SIDE_SHARE)[1].width()).usual > box.height():
            shares.reverse()
        for main, column in (split(box, share) for share in shares):
            if heights(column.width()).least <= column.height():
                yield Layout(main, None, column)
    least, usual = heights(box.width())
    main, foot = _split_off_foot(box, max(least, min(usual, box.height() - _LEAST_ABOVE - GAP)))
    yield Layout(main, None, foot)


def with_chart_and_arithmetic(box: QRectF, heights: HeightsAt) -> Iterator[Layout]:
    """Those ways that leave the main figure large."""
    main, column = split(box, SIDE_SHARE)
    spare = column.height() - heights(column.width()).usual - GAP / 2
    if box.width() >= _WIDE * box.height() and spare >= _LEAST_CHART:
        arithmetic, chart = _split_off_foot(column, min(spare, column.height() / 2), GAP / 2)
        yield Layout(main, chart, arithmetic)
    above, foot = _split_off_foot(box, heights(box.width()).usual)
    if above.height() >= _LEAST_ABOVE_WITH_CHART:
        yield Layout(*split(above, 0.36), foot)


def with_both(box: QRectF, share_out: Split, heights: HeightsAt) -> Iterator[Layout]:
    """Two figures above the arithmetic, if that leaves them large enough."""
    above, foot = _split_off_foot(box, heights(box.width()).usual)
    if above.height() >= _LEAST_ABOVE:
        yield Layout(*share_out(above), foot)


def squeezed(box: QRectF, heights: HeightsAt) -> Iterator[Layout]:
    """The plot, a figure and the arithmetic, all smaller, so that none is left out."""
    rest, column = split(box, 0.33)
    is_wide = column.width() >= _LEAST_COLUMN and column.height() == box.height()
    if is_wide and heights(column.width()).least <= column.height():
        yield Layout(*split(rest, 0.48), column)
    for height in reversed(heights(box.width())):
        above, foot = _split_off_foot(box, height, GAP / 2)
        if above.height() >= _LEAST_SQUEEZED:
            yield Layout(*split(above, 0.5), foot)


def _split_off_foot(box: QRectF, height: float, gap: float = GAP) -> tuple[QRectF, QRectF]:
    return box.adjusted(0, 0, 0, -height - gap), box.adjusted(0, box.height() - height, 0, 0)
