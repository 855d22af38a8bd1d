"""What every figure is: it paints a scene into a rectangle, at any size and on any device."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.learning.data.dataset import Labels
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.items import Part, render_parts
from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.scene import Scene

# Alone, a figure is this small before its zoom. At half a slide's width, type of 12 is 11 points.
_PAGE_WIDTH, _PAGE_HEIGHT = 520, 300


@dataclass(frozen=True)
class Seek:
    """Asks the window to go to the frame after so many visits."""

    position: int


@dataclass(frozen=True, eq=False)
class Relabel:
    """Asks for these labels on the training rows."""

    labels: Labels


@dataclass(frozen=True)
class TurnTo:
    """Asks for the page that holds the labelling at this place."""

    labelling: int


@dataclass(frozen=True)
class ChooseUnits:
    """Asks for this pair of hidden units on the axes of the hidden space."""

    pair: tuple[int, int]


Click = Seek | Relabel | TurnTo | ChooseUnits


@contextmanager
def measuring_painter(scene: Scene) -> Iterator[Painter]:
    """For finding out how much room a drawing takes."""
    nowhere = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(nowhere) as qt_painter, np.errstate(all="ignore"):
        yield Painter(qt_painter, scene.theme, vector=True)


class Figure(ABC):
    """Each place that shows a figure makes its own, so it may remember its last painting."""

    name: str  # in lessons and on the command line
    title: str
    subtitle = ""  # with one, it is in the picker of figures and opens in a dock
    requirement = ""  # what the picker says where the figure doesn't apply
    takes_clicks = False
    follows_motion = False  # whether it is drawn again all through an update's motion
    least_height = 0.0  # what the last drawing needed at its width. In less, a dock scrolls.
    _measured = False

    def applies(self, scene: Scene) -> bool:
        """Whether the figure means anything here. Where it doesn't, it is not offered."""
        return True

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        """The slow results to look for in `scene.results`, at most one of each kind.

        The window paints before they are known, and again as each arrives.
        """
        return []

    @abstractmethod
    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        """Draw on blank paper, inside `rect`, with all the words that explain the picture."""

    def parts(self, scene: Scene, rect: QRectF) -> list[Part]:
        """The same drawing in pieces, each of which has an item in the scene."""
        return [
            Part(self.name, rect, partial(self.draw, scene=scene, rect=rect), self.follows_motion)
        ]

    def render(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        """Paint the figure's items outside the window, with any painter."""
        render_parts(painter, self.parts(scene, rect))

    def make_room(self) -> bool:
        """For any part that outgrew its place in the last drawing. Returns whether one did."""
        return False

    def description(self, scene: Scene) -> str:
        """What a screen reader says of it."""
        return ""

    def click(self, at: Point) -> Click | None:
        """What a click or a drag at this place in the last drawing asks for."""
        return None

    def turn(self, direction: int) -> Click | None:
        """What asks for the next page (1) or the one before (−1), if the last drawing had pages."""
        return None

    def row_at(self, at: Point) -> int | None:
        """The row of the point that the last drawing had at this place."""
        return None

    def is_3d_at(self, at: Point) -> bool:
        """Whether a drag from this place in the last drawing turns a 3-D view."""
        return False

    def height_at(self, width: float, scene: Scene) -> float:
        """The `least_height` at this width, found by drawing where nothing shows."""
        if self.least_height or not self._measured:
            self._measured = True
            with measuring_painter(scene) as painter:
                render_parts(painter, self.parts(scene, QRectF(0, 0, width, _PAGE_HEIGHT)))
        return self.least_height

    def zoom_for(self, size: tuple[int, int], scene: Scene) -> float:
        """How much larger than life to paint it, where it has `size` pixels to itself."""
        zoom = min(size[0] / _PAGE_WIDTH, size[1] / _PAGE_HEIGHT)
        return min(zoom, size[1] / max(self.height_at(size[0] / zoom, scene), 1))

    def with_results(self, scene: Scene, progress: Progress = ignore_progress) -> Scene:
        """The scene with every background result computed now. One may call for another."""
        for result in self.background_results(scene):
            if result not in scene.results:
                results = scene.results.adding(result, result.compute(progress))
                return self.with_results(replace(scene, results=results), progress)
        return scene

    def paint(
        self,
        qt_painter: QPainter,
        size: tuple[int, int],
        zoom: float,
        scene: Scene,
        vector: bool = False,
    ) -> None:
        """Fill a whole device of `size` pixels, with everything `zoom` times larger than life."""
        width, height = size[0] / zoom, size[1] / zoom
        qt_painter.save()
        try:
            qt_painter.scale(zoom, zoom)
            painter = Painter(qt_painter, scene.theme, vector)
            painter.block(QRectF(0, 0, width + 1, height + 1), scene.theme.paper)
            with np.errstate(all="ignore"):
                self.render(painter, scene, QRectF(0, 0, width, height))
        finally:
            qt_painter.restore()
