"""The stage for a phone: everything at life size, one thing below another."""

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.caption import Caption
from perceptron_gui.ui.figures.stage.count import Count
from perceptron_gui.ui.figures.stage.stage import Stage, draw_heading
from perceptron_gui.ui.figures.stage.strip import Strip

_MARGIN, _GAP = 8, 12
_LEAST_FIGURE = 280


class Column(Stage):
    """It goes as far down as it takes, and `least_height` says how far that was."""

    def __init__(self) -> None:
        super().__init__()
        self._tallest: dict[Figure, float] = {}  # so that figures don't hop from step to step

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        left, width = rect.left() + _MARGIN, rect.width() - 2 * _MARGIN
        caption, strip, count = Caption(scene, width), Strip(scene, width), Count(scene, width)
        caption.draw(ink, (left, rect.top() + _MARGIN))
        plot = QRectF(rect.left(), rect.top() + caption.height, rect.width(), rect.width())
        self.plot.draw(ink, scene, plot.adjusted(-4, 0, 4, 0))  # the plot has its own margins
        strip.draw(ink, (left, plot.bottom()))
        top = plot.bottom() + strip.height + _MARGIN
        count.draw(ink, (left, top))
        top += count.height
        for figure in self._beside(scene):
            place = draw_heading(ink, figure, QRectF(left, top + _GAP, width, 0))
            needed = figure.height_at(place.width(), scene)
            self._tallest[figure] = max(self._tallest.get(figure, _LEAST_FIGURE), needed)
            place.setHeight(self._tallest[figure])
            with ink.clipped(place.adjusted(-7, 0, 7, 4)):
                figure.draw(ink, scene, place)
            top = place.bottom()
        self.least_height = top + _MARGIN - rect.top()
