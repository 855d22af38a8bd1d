"""The lesson's title, caption and credit, across the top."""

from typing import Any

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.ui.figures.ink import Ink, Point
from perceptron_gui.ui.figures.needs import Need
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.maths import MATHS, Formulas
from perceptron_gui.ui.figures.stage.prose import Prose

_MOST_CAPTION, _MOST_OTHER = 600, 200  # characters
_GAP = 6


def caption_needs(scene: Scene) -> list[Need[Any]]:
    formulas = _formulas_of(scene)
    return [formulas] if formulas.sources else []


class Caption:
    """Until the maths is typeset, it shows as typed."""

    def __init__(self, scene: Scene, room: float) -> None:
        title, caption, credit = _texts(scene.lesson)
        self._paragraphs: list[tuple[Prose, str]] = []
        self.height = 0.0
        if caption:
            formulas, theme = scene.results.get(_formulas_of(scene)) or {}, scene.theme
            self._paragraphs = [
                (Prose(title, 16, room, bold=True, formulas=formulas), theme.text),
                (Prose(caption, 14, room, formulas=formulas), theme.text),
                (Prose(credit, 11, room), theme.muted),
            ]
            self.height = sum(prose.height for prose, _ in self._paragraphs) + _GAP

    def draw(self, ink: Ink, top_left: Point) -> None:
        left, top = top_left
        for prose, colour in self._paragraphs:
            prose.draw(ink, (left, top), colour)
            top += prose.height


def _formulas_of(scene: Scene) -> Formulas:
    title, caption, _ = _texts(scene.lesson)
    matches = [*MATHS.finditer(title), *MATHS.finditer(caption)] if caption else []
    return Formulas(scene.problem, tuple(match[2] for match in matches))


def _texts(lesson: Lesson) -> tuple[str, str, str]:
    return (
        _one_line(lesson.title, _MOST_OTHER),
        _one_line(lesson.caption, _MOST_CAPTION),
        _one_line(lesson.credit, _MOST_OTHER),
    )


def _one_line(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[:most] + "…"
