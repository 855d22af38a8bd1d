"""Cuts a view along curves that are parabolas in each column of pixels, as a lift's scores are.

A parabola is the three numbers of a·t² + b·t + c, where t runs from −1 at the top to 1 at the
bottom. Its roots are solved for, so every corner of an outline lies on the true curve.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.ui.figures.drawing.painter import Polyline

Outlines = list[Polyline]  # one that lies inside another is a hole
_COLUMN_PIXELS = 2
_FINER = 16  # times as many columns, where a band begins or ends


class Columns(NamedTuple):
    """In each column, the t at which each band begins, and its kind. Spare places hold 1 and −1."""

    starts: Floats
    kinds: Rows


class _Run(NamedTuple):
    """Columns with the same `kinds` of band. `corners` has a polyline for each edge of a band."""

    corners: Floats
    kinds: list[int]


class Bands:
    """`areas` has the outlines of each kind of place, and `borders` the curves between kinds."""

    def __init__(self, rect: QRectF, cut: Callable[[Floats], Columns]) -> None:
        x = np.linspace(rect.left(), rect.right(), int(rect.width() / _COLUMN_PIXELS) + 2)
        coarse = cut(x)
        extra = x[_changes(coarse.kinds), None] + np.arange(1, _FINER) * (x[1] - x[0]) / _FINER
        fine, x = cut(extra.ravel()), np.append(x, extra)
        order = np.argsort(x)
        x, kinds = x[order], np.vstack([coarse.kinds, fine.kinds])[order]
        used = slice(np.count_nonzero(kinds.max(axis=0) >= 0) + 1)
        kinds, starts = kinds[:, used], np.vstack([coarse.starts, fine.starts])[order, used]
        y = rect.center().y() + starts * rect.height() / 2
        # A run of like columns reaches to the next run's first, so that no gap is left.
        ends = np.append(_changes(kinds) + 1, len(x))
        corners = np.empty((y.shape[1], len(x) + len(ends), 2))
        corners[..., 0] = np.insert(x, ends, x.take(ends, mode="clip"))
        corners[..., 1] = np.insert(y, ends, y[ends - 1], axis=0).T
        parts = pairwise([0, *(ends + np.arange(1, len(ends) + 1)).tolist()])
        self._runs: list[_Run] = []
        for (first, end), row in zip(parts, kinds[ends - 1].tolist(), strict=True):
            count = row.index(-1)
            self._runs.append(_Run(corners[: count + 1, first:end], row[:count]))

    @cached_property
    def areas(self) -> defaultdict[int, Outlines]:
        areas: defaultdict[int, Outlines] = defaultdict(list)
        for corners, kinds in self._runs:
            ends = slice(None, None, corners.shape[1] - 1)  # the view's top and bottom are straight
            curves = [corners[0, ends], *corners[1:-1], corners[-1, ends]]
            for kind, (upper, lower) in zip(kinds, pairwise(curves), strict=True):
                areas[kind].append(np.concatenate([upper, lower[::-1]]))
        return areas

    @cached_property
    def borders(self) -> Outlines:
        borders: Outlines = list(self._runs[0].corners[1:-1])
        for left, right in pairwise(self._runs):
            borders += [*right.corners[1:-1], *_seam(left, right)]
        return borders


def _seam(left: _Run, right: _Run) -> Outlines:
    """The upright borders between two neighbouring runs."""
    x = right.corners[0, 0, 0].item()
    before, after = left.corners[:, -1, 1].tolist(), right.corners[:, 0, 1].tolist()
    return [
        [(x, top), (x, bottom)]
        for top, bottom in pairwise(sorted({*before, *after}))
        if left.kinds[bisect(before, top) - 1] != right.kinds[bisect(after, top) - 1]
    ]


def cut_columns(scores: Floats, curves: Floats, kind_of: Callable[[Floats], Rows]) -> Columns:
    """Both hold a, b and c, by parabola and column. The kind can change only at a curve's root."""
    a, b, c = curves
    with np.errstate(all="ignore"):
        q = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2  # this form loses no digits
        roots = np.vstack([q / a, c / q])
    roots = np.sort(np.where(np.abs(roots) < 1, roots, 1).T, axis=1)
    ones = np.ones((len(roots), 1))
    cuts = np.hstack([-ones, roots[:, : (roots < 1).sum(axis=1).max(initial=0)], ones])
    # Slivers between roots that should be equal are rounding, and join the band above.
    wide = np.diff(cuts) > 1e-6
    column, place = np.nonzero(wide)
    t = (cuts[column, place] + cuts[column, place + 1]) / 2
    a, b, c = scores.take(column, axis=2)
    kind = kind_of((a * t + b) * t + c)
    begins = (np.diff(kind, prepend=-1) != 0) | (np.diff(column, prepend=-1) != 0)
    column, place, kind = column[begins], place[begins], kind[begins]
    band = np.arange(len(column)) - np.searchsorted(column, column)
    shape = len(cuts), 2 * curves.shape[1] + 2
    starts, kinds = np.ones(shape), np.full(shape, -1)
    starts[column, band], kinds[column, band] = cuts[column, place], kind
    return Columns(starts, kinds)


def _changes(kinds: Rows) -> Rows:
    """The columns whose bands differ from the next one's."""
    return np.flatnonzero((kinds[:-1] != kinds[1:]).any(axis=1))
