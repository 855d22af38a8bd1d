"""The stage for a phone: everything at life size, one thing below another."""

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.caption import caption_of
from perceptron_gui.ui.figures.stage.count import count_of
from perceptron_gui.ui.figures.stage.stage import Stage
from perceptron_gui.ui.figures.stage.strip import Strip

_MARGIN, _GAP = 8, 12
_LEAST_FIGURE = 290


class Column(Stage):
    """It goes as far down as it takes, and `least_height` says how far that was."""

    def _draw_surroundings(self, ink: Ink, scene: Scene, rect: QRectF) -> QRectF:
        self.places = {}
        left, width = rect.left() + _MARGIN, rect.width() - 2 * _MARGIN
        caption, count = caption_of(scene, width), count_of(scene, width)
        strip = Strip(scene, width)
        caption.draw(ink, (left, rect.top() + _MARGIN))
        plot = QRectF(rect.left(), rect.top() + caption.height, rect.width(), rect.width())
        strip.draw(ink, (left, plot.bottom()))
        top = plot.bottom() + strip.height + _MARGIN
        count.draw(ink, (left, top))
        top += count.height
        for figure in self._beside(scene):
            height = max(self._height_of(figure, scene, width), _LEAST_FIGURE)
            self._draw_figure(ink, scene, figure, QRectF(left, top + _GAP, width, height))
            top += _GAP + height
        self.least_height = top + _MARGIN - rect.top()
        return plot.adjusted(-4, 0, 4, 0)  # the plot has its own margins
