"""The stage for a phone: everything at life size, one thing below another."""

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.drawing.items import Part
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.caption import caption_of
from perceptron_gui.ui.figures.stage.count import count_of
from perceptron_gui.ui.figures.stage.stage import ARITHMETIC, Stage, text_part
from perceptron_gui.ui.figures.stage.strip import Strip
from perceptron_gui.ui.figures.stage.text import Paragraphs

_MARGIN, _GAP = 8, 12
_LEAST_FIGURE = 290


class Column(Stage):
    """It goes as far down as it takes, and `least_height` says how far that was."""

    def _arrange(self, scene: Scene, rect: QRectF) -> list[Part]:
        left, width = rect.left() + _MARGIN, rect.width() - 2 * _MARGIN
        top, parts = rect.top() + _MARGIN, []

        def add_text(name: str, text: Paragraphs | Strip) -> None:
            nonlocal top
            parts.append(text_part(name, text, left, top, width))
            top += text.height

        def add_figure(figure: Figure, least: float) -> None:
            nonlocal top
            height = max(self._height_of(figure, scene, width), least)
            parts.append(self._part_for(figure, scene, QRectF(left, top, width, height)))
            top += height

        main, *others = self._on_show(scene)
        add_text("caption", caption_of(scene, width))
        add_figure(main, width)
        add_text(ARITHMETIC, Strip(scene, width))
        top += _MARGIN
        add_text("count", count_of(scene, width))
        for figure in others:
            top += _GAP
            add_figure(figure, _LEAST_FIGURE)
        self.least_height = top + _MARGIN - rect.top()
        return parts
