"""Paints scenes for export, with the window's own figures."""

import math

from PySide6.QtGui import QImage, QPainter

from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.export.contract import Size
from perceptron_gui.ui.figures.catalogue import FIGURES
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.stage import Stage

DPI = 96


def figure_for(name: str | None, scene: Scene) -> Figure:
    """The figure of that name, or the whole picture for None."""
    if name is None:
        return Stage()
    offered = ", ".join(known for known, kind in FIGURES.items() if kind().applies(scene))
    if name not in FIGURES:
        raise InputError(f"There is no figure called {name}. Choose from: {offered}.")
    if not FIGURES[name]().applies(scene):
        raise InputError(
            f"The figure {name} doesn’t apply to these points and settings. "
            f"For --figure, choose from: {offered}."
        )
    return FIGURES[name]()


class Easel:
    """Paints at one size. Kept from frame to frame, it saves placing the points again."""

    def __init__(self, size: Size, figure_name: str | None) -> None:
        self._size, self._name = size, figure_name
        self._figure: Figure | None = None
        self._zoom = math.inf

    def paint(self, painter: QPainter, scene: Scene, vector: bool = False) -> None:
        figure = self._figure = self._figure or figure_for(self._name, scene)
        self._zoom = min(self._zoom, figure.zoom_for(self._size, scene))  # a film must not pulse
        figure.paint(painter, self._size, self._zoom, scene, vector=vector)

    def render(self, scene: Scene) -> QImage:
        image = QImage(*self._size, QImage.Format.Format_RGB32)
        if image.isNull():  # Qt's only sign that it got no memory
            raise MemoryError
        with QPainter(image) as painter:
            self.paint(painter, scene)
        return image


def picture(scene: Scene, size: Size, figure_name: str | None, progress: Progress) -> QImage:
    """It computes any slow results that the scene lacks, so it belongs in a job."""
    scene = figure_for(figure_name, scene).with_results(scene, progress)
    return Easel(size, figure_name).render(scene)
