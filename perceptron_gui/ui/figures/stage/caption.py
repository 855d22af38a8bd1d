"""The lesson's title, caption and credit, across the top."""

from typing import Any

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.maths import MATHS, Formulas
from perceptron_gui.ui.figures.stage.text import Paragraphs, Prose

_MOST_CAPTION, _MOST_OTHER = 600, 200  # characters
_GAP = 6


def caption_formulas(scene: Scene) -> list[BackgroundResult[Any]]:
    formulas = _formulas_of(scene)
    return [formulas] if formulas.sources else []


def caption_of(scene: Scene, room: float) -> Paragraphs:
    """Until the maths is typeset, it shows as typed."""
    title, caption, credit = _texts(scene.lesson)
    paragraphs, theme = Paragraphs(), scene.theme
    if caption:
        formulas = scene.results.get(_formulas_of(scene)) or {}
        paragraphs.add(Prose(title, 16, room, bold=True, formulas=formulas), theme.text)
        paragraphs.add(Prose(caption, 14, room, formulas=formulas), theme.text)
        paragraphs.add(Prose(credit, 11, room), theme.muted, gap=_GAP)
    return paragraphs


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
