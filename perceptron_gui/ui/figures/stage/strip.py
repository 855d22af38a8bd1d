"""The strip along the bottom that works through a step's arithmetic."""

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.prose import Prose, line_height
from perceptron_gui.wording.arithmetic import stand_in, tellings

_TYPE, _PADDING = 15, 10
_USUAL_MOST_LINES = 6


def draw_strip(ink: Ink, scene: Scene, box: QRectF) -> QRectF:
    """Returns the rest of the box. Except in a still, all steps of a run get one height."""
    if scene.view.unit == "epoch" or not len(scene.problem.train):
        return box
    room, theme = box.width() - 2 * _PADDING, ink.theme
    lines = _lines_to_keep(ink, scene, room)
    for sentences in tellings(scene.frame, scene.visit, scene.question is not None, scene.bias):
        paragraphs = [Prose(ink, sentence.text, _TYPE, room) for sentence in sentences]
        if _lines_of(paragraphs) <= lines:
            break
    if scene.still:
        lines = 0
    height = max(lines, _lines_of(paragraphs)) * line_height(_TYPE) + _PADDING
    strip = QRectF(box.left(), box.bottom() - height, box.width(), height)
    ink.use(fill=theme.panel).drawRoundedRect(strip, 6, 6)
    colours = {"plain": theme.text, "right": theme.good, "mistake": theme.bad}
    top = strip.top() + _PADDING / 2
    for sentence, paragraph in zip(sentences, paragraphs, strict=True):
        paragraph.draw((strip.left() + _PADDING, top), colours[sentence.tone])
        top += paragraph.height
    return box.adjusted(0, 0, 0, -height - 4)


def _lines_to_keep(ink: Ink, scene: Scene, room: float) -> int:
    def lines_for(brief: bool) -> int:
        texts = stand_in(scene.problem, brief, scene.bias)
        return _lines_of([Prose(ink, text, _TYPE, room) for text in texts])

    full = lines_for(brief=False)
    return full if full <= _USUAL_MOST_LINES else max(lines_for(brief=True), _USUAL_MOST_LINES)


def _lines_of(paragraphs: list[Prose]) -> int:
    return sum(len(paragraph.lines) for paragraph in paragraphs)
