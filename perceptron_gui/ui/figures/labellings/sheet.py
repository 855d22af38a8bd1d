"""The figure: the count of the separable labellings, above their pictures."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.labellings import (
    Labellings,
    count_labellings,
    why_uncounted,
)
from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.drawing.key import Mark, Meaning, draw_key
from perceptron_gui.ui.figures.figure import Click, Figure, Relabel
from perceptron_gui.ui.figures.labellings.grid import Grid, grid_for_all, grid_for_page
from perceptron_gui.ui.figures.labellings.pager import PAGER_HEIGHT, Pager
from perceptron_gui.ui.figures.labellings.thumbnails import Thumbnails
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.labellings import count_words, headline, uncounted_words

_ALWAYS_WHOLE = 16  # so few labellings are never split into pages
_MOST_MARKERS, _MOST_CURVES = 288, 16  # on a page, so that it is drawn within a frame
_HEADLINE = 24


class AllLabellings(BackgroundResult[Labellings]):
    def compute(self, progress: Progress) -> Labellings:
        return count_labellings(self.problem, progress)


class LabellingSheet(Figure):
    name = "labellings"
    title = "What a line can do"
    menu_text = "La&bellings: what a line can do"
    takes_clicks = True

    def __init__(self) -> None:
        self.tiles: dict[int, QRectF] = {}  # of the last drawing, by the index of their labelling
        self.pager: Pager | None = None
        self._thumbnails: Thumbnails | None = None

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [AllLabellings(scene.problem)] if _countable(scene) else []

    def description(self, scene: Scene) -> str:
        if found := _labellings_of(scene):
            return f"{headline(found)} {count_words(found)}"
        return "Counting…" if _countable(scene) else uncounted_words(scene.problem)

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        self.tiles, self.pager = {}, None
        box, found = rect.adjusted(8, 6, -8, -4), _labellings_of(scene)
        if found is None:
            self.least_height = 10 + ink.paragraph(box, self.description(scene), 13)
            return
        box.setTop(box.top() + _draw_heading(ink, found, box))
        self.least_height = box.top() - rect.top() + _least_room(found, box.width()) + 5
        current = found.index_of(scene.problem.train.labels)
        grid, shown = self._draw_page(ink, scene, found, box, current)
        self.tiles = {index: grid.tile(place) for place, index in enumerate(shown.tolist())}
        if self._thumbnails is None or self._thumbnails.labellings is not found:
            self._thumbnails = Thumbnails(found)
        for index, tile in self.tiles.items():
            self._thumbnails.draw(ink, index, tile, index == current)

    def click(self, at: Point) -> Click | None:
        for index, tile in self.tiles.items():
            if self._thumbnails and tile.contains(*at):
                return Relabel(self._thumbnails.labellings.labels[index])
        return self.pager.click(at) if self.pager else None

    def turn(self, direction: int) -> Click | None:
        return self.pager.turn(direction) if self.pager else None

    def _draw_page(
        self, ink: Ink, scene: Scene, found: Labellings, box: QRectF, current: int | None
    ) -> tuple[Grid, Rows]:
        """Draws the pager if one is needed. Returns the grid, and the labellings for it.

        Where all fit, each keeps its place while a point is dragged.
        """
        total, points = found.labels.shape
        most = _MOST_MARKERS // points
        if found.problem.settings.lift != "none":
            most = min(most, _MOST_CURVES)
        if total <= most:
            grid = grid_for_all(total, box)
            if total <= _ALWAYS_WHOLE or grid.pitch >= _least_pitch(found):
                return grid, np.arange(total)
        grid = grid_for_page(most, _least_pitch(found), box.adjusted(0, PAGER_HEIGHT, 0, 0))
        order = np.argsort(~found.separable, kind="stable")
        strip = QRectF(box.left(), box.top(), box.width(), PAGER_HEIGHT)
        self.pager = Pager(strip, total, grid.size, scene.view.labelling)
        place = None if current is None else int(np.argmax(order == current))
        self.pager.draw(ink, found.count, place)
        return grid, order[self.pager.shown]


def _countable(scene: Scene) -> bool:
    return not why_uncounted(scene.problem)


def _labellings_of(scene: Scene) -> Labellings | None:
    return scene.results.get(AllLabellings(scene.problem)) if _countable(scene) else None


def _draw_heading(ink: Ink, found: Labellings, box: QRectF) -> float:
    """Returns its height."""
    ink.text((box.left(), box.top() + _HEADLINE / 2), headline(found), _HEADLINE, bold=True)
    height = _HEADLINE + 3.0
    height += ink.paragraph(box.adjusted(0, height, 0, 0), count_words(found), 13) + 3
    meanings = [
        Meaning("impossible (×)", Mark.FRAME, ink.theme.bad),
        Meaning("on the plot", Mark.FRAME, ink.theme.accent),
    ]
    return height + draw_key(ink, meanings, box.adjusted(0, height, 0, 0))


def _least_pitch(found: Labellings) -> float:
    return 34 + 2.5 * len(found.rows)


def _least_room(found: Labellings, width: float) -> float:
    """The height for all of a few labellings, or for two rows of many."""
    pitch, total = _least_pitch(found), len(found.labels)
    columns = max(1, int(width // pitch))
    if total <= _ALWAYS_WHOLE:
        return pitch * math.ceil(total / columns)
    return PAGER_HEIGHT + 2 * max(pitch, width / columns)
