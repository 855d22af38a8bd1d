"""The strip along the bottom that works through a step's arithmetic."""

from functools import lru_cache

from PySide6.QtCore import QRectF

from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.paragraphs import Paragraphs
from perceptron_gui.ui.figures.stage.prose import Prose, line_height
from perceptron_gui.ui.theme import Theme
from perceptron_gui.wording.arithmetic import Sentence, explanations, long_explanation
from perceptron_gui.wording.notation import Bias

_TYPE, _PADDING, _GAP = 15, 10, 4
_HEADLINE_SIZES = 26, 22, 18
_USUAL_MOST = 6 * line_height(_TYPE)
_SLACK = 0.01  # for rounding, where heights are compared


class Strip:
    """Except in a still, all steps of a run get one height. Steps by epoch have no strip."""

    def __init__(self, scene: Scene, width: float) -> None:
        self._width, self.height = width, 0.0
        if scene.view.unit == "epoch" or not len(scene.problem.train):
            return
        room = width - 2 * _PADDING
        kept = _height_to_keep(scene.problem, scene.bias, room)
        for sentences in explanations(
            scene.frame, scene.visit, scene.question is not None, scene.bias
        ):
            self._words = _set(sentences, _TYPE, room, scene.theme)
            if self._words.height <= kept + _SLACK:
                break
        inside = self._words.height
        if not scene.still and inside <= kept + _SLACK:
            inside = kept
        self.height, self._drop = _GAP + inside + _PADDING, 0.0
        if scene.visit is None:  # a start or an end has little to say, and fills the room by size
            larger = (_set(sentences, size, room, scene.theme) for size in _HEADLINE_SIZES)
            self._words = next((words for words in larger if words.height <= inside), self._words)
            self._drop = (inside - self._words.height) / 2

    def draw(self, ink: Ink, top_left: Point) -> None:
        if self.height:
            panel = QRectF(top_left[0], top_left[1] + _GAP, self._width, self.height - _GAP)
            ink.use(fill=ink.theme.panel).drawRoundedRect(panel, 6, 6)
            top = panel.top() + _PADDING / 2 + self._drop
            self._words.draw(ink, (panel.left() + _PADDING, top))


def _set(sentences: list[Sentence], first_size: int, room: float, theme: Theme) -> Paragraphs:
    colours = {"plain": theme.text, "right": theme.good, "mistake": theme.bad}
    paragraphs = Paragraphs()
    for index, (text, tone) in enumerate(sentences):
        paragraphs.add(Prose(text, _TYPE if index else first_size, room), colours[tone])
    return paragraphs


@lru_cache(maxsize=2)  # a web page has two widths
def _height_to_keep(problem: Problem, bias: Bias, room: float) -> float:
    def height_of(brief: bool) -> float:
        return sum(
            Prose(text, _TYPE, room).height for text in long_explanation(problem, brief, bias)
        )

    full = height_of(brief=False)
    return full if full <= _USUAL_MOST + _SLACK else max(height_of(brief=True), _USUAL_MOST)
