"""How to place points, until the plot has two classes."""

from perceptron_gui.learning.data.edits import following_label
from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.drawing.shapes import draw_marker
from perceptron_gui.ui.figures.plot.layer import Layer2D
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.notation import label_title

_SIZE, _RADIUS, _GAP = 22, 8, 7
_DOWN = 0.4  # of the plot's height, which is clear of the axis


class Hint(Layer2D):
    def applies(self, scene: Scene) -> bool:
        labels = scene.problem.dataset.labels
        if not len(labels):
            return True
        return not (scene.standalone or scene.target) and bool(labels.min() == labels.max())

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not flat.plane.editable or flat.small:
            return
        rect, dataset = flat.rect, scene.problem.dataset
        x, y = rect.center().x(), rect.top() + _DOWN * rect.height()
        if scene.target:
            text = "Click to place a point. The target gives it its class."
            painter.card((x, y), text, rect, 16, anchor=(0.5, 0.5))
            return
        labels = scene.label, following_label(dataset, scene.label)
        sentences = [
            (words, label, label_title(dataset, label))
            for words, label in zip(("Click for", "Right-click for"), labels, strict=True)
        ]
        widths = [_width(painter, words, name) for words, _, name in sentences]
        if sum(widths) + 60 < rect.width():
            left = x - sum(widths) / 2
            places = [(left, y), (left + widths[0], y)]
        else:
            left = max(x - max(widths) / 2, rect.left() + _GAP)
            places = [(left, y - 1.5 * _SIZE), (left, y)]
        for at, sentence in zip(places, sentences, strict=True):
            _draw_sentence(painter, at, *sentence)


def _width(painter: Painter, words: str, name: str) -> float:
    texts = painter.width(f"{words}.", _SIZE) + painter.width(name, _SIZE, bold=True)
    return texts + 2 * _RADIUS + 3 * _GAP


def _draw_sentence(painter: Painter, at: Point, words: str, label: int, name: str) -> None:
    (x, y), theme = at, painter.theme
    x += painter.text(at, words, _SIZE, theme.muted) + _GAP + _RADIUS
    draw_marker(painter, (x, y), label, _RADIUS)
    x += _RADIUS + _GAP
    x += painter.text((x, y), name, _SIZE, theme.of(label), bold=True)
    painter.text((x, y), ".", _SIZE, theme.muted)
