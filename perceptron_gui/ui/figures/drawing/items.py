"""The items that a figure is made of, in the window's scene and in that of the exports."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QGraphicsScene

from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.theme import LIGHT, Theme

Draw = Callable[[Painter], None]
Child = TypeVar("Child", bound="ChildItem")


class Part(NamedTuple):
    """A piece of a figure that the window can paint alone. If it `moves`, it shows the motion."""

    name: str
    rect: QRectF
    draw: Draw
    moves: bool = False


class Group(QGraphicsRectItem):
    """An item that only holds others."""

    def __init__(self, parent: QGraphicsItem | None = None) -> None:
        super().__init__(parent)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)


class FigureItem(Group):
    """A whole figure, with a `PartItem` for each of its parts."""

    def __init__(self, parent: QGraphicsItem | None = None) -> None:
        super().__init__(parent)
        self.theme, self.vector = LIGHT, False
        self.parts: dict[str, PartItem] = {}  # those on show
        self._made: dict[str, PartItem] = {}
        self._errors: list[Exception] = []

    def set_parts(self, parts: Sequence[Part], theme: Theme, vector: bool = False) -> None:
        self.theme, self.vector, self.parts = theme, vector, {}
        for order, part in enumerate(parts):
            if part.name not in self._made:
                self._made[part.name] = PartItem(self)
            item = self.parts[part.name] = self._made[part.name]
            item.part = part
            item.setRect(part.rect)
            item.setZValue(order)
        for name, item in self._made.items():
            item.setVisible(name in self.parts)
            if item.part and name not in self.parts:
                item.clear()

    def paint_item(self, qt_painter: QPainter, clip: QRectF, draw: Draw) -> None:
        """What every item's `paint` does. Without a clip, an SVG would keep the last item's."""
        try:
            qt_painter.setClipRect(clip)
            with np.errstate(all="ignore"):
                draw(Painter(qt_painter, self.theme, self.vector))
        except Exception as error:  # Qt would crash on it
            self._errors.append(error)

    def raise_any_error(self) -> None:
        errors, self._errors = self._errors, []
        if errors:
            raise errors[0]


class PartItem(QGraphicsRectItem):
    """Paints one part. That places its children, such as a chart's axes, which Qt paints next."""

    def __init__(self, figure: FigureItem) -> None:
        super().__init__(figure)
        self.figure, self.above = figure, Group(self)
        self.part: Part | None = None
        self.placed: list[ChildItem] = []  # by the last painting
        self.from_device = QTransform()
        self._made: list[ChildItem] = []

    def boundingRect(self) -> QRectF:
        return self.rect()

    def paint(self, qt_painter: QPainter, *_: object) -> None:
        self.placed, self.from_device = [], qt_painter.worldTransform().inverted()[0]
        self.figure.paint_item(qt_painter, self.rect(), self._draw)
        for child in self._made:
            child.setVisible(child in self.placed)

    def clear(self) -> None:
        """Let go of what was drawn, which may hold a large run."""
        self.part, self.placed = None, []
        for child in self._made:
            child.clear()

    def next_child(self, kind: type[Child]) -> Child:
        """The first of a kind that this painting hasn't placed. So each keeps its zoom."""
        free = (one for one in self._made if isinstance(one, kind) and one not in self.placed)
        if (child := next(free, None)) is None:
            child = kind(self)
            self._made.append(child)
        self.placed.append(child)
        return child

    def _draw(self, painter: Painter) -> None:
        if self.part:
            self.part.draw(PartInk(painter, self))


class PartInk(Painter):
    """The painter of a part's own painting, by which it can place children."""

    def __init__(self, painter: Painter, item: PartItem) -> None:
        super().__init__(painter.qt_painter, painter.theme, painter.vector)
        self.item = item


class ChildItem(Group):
    """Items that lie above a part's own marks, in the pixels of the painter that placed them."""

    def __init__(self, part: PartItem) -> None:
        super().__init__(part.above)
        self.figure = part.figure
        self._marks = _Marks(self)

    @classmethod
    def placed_by(cls: type[Child], painter: Painter) -> Child:
        assert isinstance(painter, PartInk), "Only a part has items. Draw it with render_parts."
        part = painter.item
        child = part.next_child(cls)
        child.clear()
        child.setTransform(painter.qt_painter.worldTransform() * part.from_device)
        child.setRect(child.transform().inverted()[0].mapRect(part.rect()))
        child._marks.setRect(child.rect())
        return child

    def draw_above(self, draw: Draw) -> None:
        """Have some marks drawn above the axes and the curves."""
        self._marks.draws.append(draw)

    def clear(self) -> None:
        self._marks.draws.clear()


class _Marks(QGraphicsRectItem):
    def __init__(self, parent: ChildItem) -> None:
        super().__init__(parent)
        self._figure = parent.figure
        self.draws: list[Draw] = []
        self.setZValue(1000)

    def paint(self, qt_painter: QPainter, *_: object) -> None:
        for draw in self.draws:
            self._figure.paint_item(qt_painter, self.rect(), draw)


@cache
def _hidden_scene() -> tuple[QGraphicsScene, FigureItem]:
    """It is kept, because making axes takes longer than painting them."""
    scene, figure = QGraphicsScene(), FigureItem()
    scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
    scene.addItem(figure)
    return scene, figure


def render_parts(painter: Painter, parts: Sequence[Part]) -> None:
    """Paint parts on any device, as the window does. Call it in the GUI thread."""
    (scene, figure), rect = _hidden_scene(), QRectF()
    for part in parts:
        rect |= part.rect
    figure.set_parts(parts, painter.theme, painter.vector)
    scene.render(painter.qt_painter, rect, rect)
    figure.set_parts([], painter.theme)
    figure.raise_any_error()
