"""The lesson's title, caption and credit, across the top."""

from typing import Any

from PySide6.QtCore import QRectF

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.needs import Need
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.maths import MATHS, Formulas
from perceptron_gui.ui.figures.stage.prose import Prose

_MOST_CAPTION, _MOST_OTHER = 600, 200  # characters


def caption_needs(scene: Scene) -> list[Need[Any]]:
    formulas = _formulas_of(scene)
    return [formulas] if formulas.sources else []


def draw_caption(ink: Ink, scene: Scene, box: QRectF) -> QRectF:
    """Returns the rest of the box. Until the maths is typeset, it shows as typed."""
    title, caption, credit = _texts(scene.lesson)
    if not caption:
        return box
    formulas = scene.results.get(_formulas_of(scene)) or {}
    top, room, theme = box.top(), box.width(), ink.theme
    for prose, colour in (
        (Prose(ink, title, 16, room, bold=True, formulas=formulas), theme.text),
        (Prose(ink, caption, 14, room, formulas=formulas), theme.text),
        (Prose(ink, credit, 11, room), theme.muted),
    ):
        prose.draw((box.left(), top), colour)
        top += prose.height
    return box.adjusted(0, top + 6 - box.top(), 0, 0)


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
