"""The strip along the bottom that works through a step's arithmetic."""

from functools import lru_cache

from PySide6.QtCore import QRectF

from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.ink import Ink, Point
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.prose import Prose, line_height
from perceptron_gui.wording.arithmetic import stand_in, tellings
from perceptron_gui.wording.bias import Bias

_TYPE, _PADDING, _GAP = 15, 10, 4
_HEADLINE_SIZES = 26, 22, 18
_USUAL_MOST_LINES = 6


class Strip:
    """Except in a still, all steps of a run get one height. Steps by epoch have no strip."""

    def __init__(self, scene: Scene, width: float) -> None:
        self._width, self.height = width, 0.0
        if scene.view.unit == "epoch" or not len(scene.problem.train):
            return
        room, asking = width - 2 * _PADDING, scene.question is not None
        lines = _lines_to_keep(scene.problem, scene.bias, room)
        for sentences in tellings(scene.frame, scene.visit, asking, scene.bias):
            paragraphs = [Prose(sentence.text, _TYPE, room) for sentence in sentences]
            if _lines_of(paragraphs) <= lines:
                break
        kept = 0 if scene.still else lines * line_height(_TYPE)
        self._sentences, self._paragraphs, self._drop = sentences, paragraphs, 0.0
        if scene.visit is None:
            self._fill(kept, room)
        self.height = _GAP + max(kept, _lines_of(paragraphs) * line_height(_TYPE)) + _PADDING

    def draw(self, ink: Ink, top_left: Point) -> None:
        if not self.height:
            return
        left, top, theme = top_left[0], top_left[1] + _GAP, ink.theme
        panel = QRectF(left, top, self._width, self.height - _GAP)
        ink.use(fill=theme.panel).drawRoundedRect(panel, 6, 6)
        colours = {"plain": theme.text, "right": theme.good, "mistake": theme.bad}
        top += _PADDING / 2 + self._drop
        for sentence, paragraph in zip(self._sentences, self._paragraphs, strict=True):
            paragraph.draw(ink, (left + _PADDING, top), colours[sentence.tone])
            top += paragraph.height

    def _fill(self, kept: float, room: float) -> None:
        """A start or an end has only its weights to tell, so they get the room in larger type."""
        for size in _HEADLINE_SIZES:
            paragraphs = [Prose(self._sentences[0].text, size, room), *self._paragraphs[1:]]
            if _height_of(paragraphs) <= kept:
                self._paragraphs, self._drop = paragraphs, (kept - _height_of(paragraphs)) / 2
                return


@lru_cache(maxsize=2)  # a web page has two widths
def _lines_to_keep(problem: Problem, bias: Bias, room: float) -> int:
    def lines_for(brief: bool) -> int:
        return _lines_of([Prose(text, _TYPE, room) for text in stand_in(problem, brief, bias)])

    full = lines_for(brief=False)
    return full if full <= _USUAL_MOST_LINES else max(lines_for(brief=True), _USUAL_MOST_LINES)


def _height_of(paragraphs: list[Prose]) -> float:
    return sum(paragraph.height for paragraph in paragraphs)


def _lines_of(paragraphs: list[Prose]) -> int:
    return sum(len(paragraph.lines) for paragraph in paragraphs)
