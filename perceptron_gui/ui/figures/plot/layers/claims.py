"""One against the rest: each class's own line, and the areas that none or several claim."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.ui.figures.ink import Ink, Point
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.layers.class_regions import has_regions
from perceptron_gui.ui.figures.plot.legend import Entry, Group
from perceptron_gui.ui.figures.plot.regions import regions_for
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import Theme, faded

_HATCH_PITCH = 14
_NONE, _SEVERAL = (1,), (1, -1)  # the slants of the hatching


class Claims(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.multiclass == "one-vs-rest"

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not has_regions(scene, flat):
            return
        regions = regions_for(flat, scene.frame.reported)
        for outlines, slants in ((regions.unclaimed(), _NONE), (regions.contested(), _SEVERAL)):
            if outlines and ink.vector:
                with ink.within(outlines):
                    _hatch(ink, flat.rect, slants, _HATCH_PITCH)
            elif outlines:
                ink.tile(outlines, _hatched_tile(ink.theme, slants))
        labels, weights = scene.problem.dataset.class_labels, scene.frame.reported.weights
        for label, own in zip(labels, weights, strict=True):
            ink.lines(flat.trace(own), ink.theme.of(label), 1.5)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        if not flat.plane.holds_any_line:
            return []
        entries = [
            Entry("a class’s own line", Group.LINES, _draw_lines_sample),
            _hatched_entry("none claims", _NONE),
            _hatched_entry("several claim", _SEVERAL),
        ]
        return [entry.only_if(has_regions(scene, flat)) for entry in entries]


def _hatch(ink: Ink, rect: QRectF, slants: Sequence[int], pitch: float) -> None:
    """Line by line, which is slow, but which every SVG reader shows alike."""
    reach, top, bottom = rect.height() / 2, rect.top(), rect.bottom()
    middles = np.arange(rect.left() - reach, rect.right() + reach, pitch).tolist()
    ends = [(x + s * reach, top, x - s * reach, bottom) for s in slants for x in middles]
    ink.segments(ends, faded(ink.theme.muted, 0.35), 1)


@cache
def _hatched_tile(theme: Theme, slants: tuple[int, ...]) -> QImage:
    tile = QImage(_HATCH_PITCH, _HATCH_PITCH, QImage.Format.Format_ARGB32_Premultiplied)
    tile.fill(0)
    with QPainter(tile) as painter:
        around = QRectF(tile.rect()).adjusted(0, -_HATCH_PITCH, 0, _HATCH_PITCH)
        _hatch(Ink(painter, theme), around, slants, _HATCH_PITCH)
    return tile


def _hatched_entry(text: str, slants: Sequence[int]) -> Entry:
    def sample(ink: Ink, at: Point) -> None:
        patch = QRectF(at[0], at[1] - 7, 22, 14)
        ink.frame(patch, faded(ink.theme.muted, 0.4), 1)
        with ink.clipped(patch):
            _hatch(ink, patch, slants, 7)

    return Entry(text, Group.LINES, sample)


def _draw_lines_sample(ink: Ink, at: Point) -> None:
    x, y = at
    for colour, rise in zip(ink.theme.classes, (-3, 3), strict=True):
        ink.lines([[(x, y + rise), (x + 22, y + rise)]], colour, 1.5)
