"""Paints scenes for export, with the window's own layers."""

from PySide6.QtGui import QImage, QPainter

from perceptron_gui.ui.export.contract import Size
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene

DPI = 96


class Easel:
    """Paints at one size. Kept from frame to frame, it saves placing the points again."""

    def __init__(self, size: Size) -> None:
        self._size, self._figure = size, Plot()
        # Type for a slide: larger than the window's, and the same layout at every size.
        self._zoom = min(size[0] / 800, size[1] / 560)

    def paint(self, painter: QPainter, scene: Scene, vector: bool = False) -> None:
        self._figure.paint(painter, self._size, self._zoom, scene, vector=vector)

    def render(self, scene: Scene) -> QImage:
        image = QImage(*self._size, QImage.Format.Format_RGB32)
        if image.isNull():  # Qt's only sign that it got no memory
            raise MemoryError
        with QPainter(image) as painter:
            self.paint(painter, scene)
        return image


def render(scene: Scene, size: Size) -> QImage:
    return Easel(size).render(scene)
