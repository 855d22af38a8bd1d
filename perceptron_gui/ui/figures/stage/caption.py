"""The lesson's title, caption and credit: across the top, or as a whole slide of text."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.painter import CENTRE, LEFT
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.maths import Formulas, formulas_in
from perceptron_gui.ui.figures.stage.text import Paragraphs, Prose

_MOST_CAPTION, _MOST_ALONE, _MOST_OTHER = 600, 2000, 200  # characters
_CREDIT_TYPE = 12
_TALLEST = 170  # above a figure. A taller caption loses its line breaks.
_NAMED_AFTER_DATA = re.compile(r"Pasted table|.*\S\.[A-Za-z]\w{1,4}")


class _Type(NamedTuple):
    title: int
    caption: int
    gap: int  # below the title


_IN_WINDOW = (_Type(16, 14, 0),)
_ON_SLIDE = _Type(24, 15, 1), _Type(21, 13, 1), _Type(18, 12, 0)
_ALONE = _Type(34, 22, 16), _Type(30, 18, 12), _Type(24, 15, 8), _Type(18, 12, 4)


def caption_formulas(scene: Scene) -> list[BackgroundResult[Any]]:
    formulas = _formulas_of(scene)
    return [formulas] if formulas.sources else []


def has_text(lesson: Lesson) -> bool:
    return any(_texts(lesson)[:2])


def caption_of(scene: Scene, room: float) -> Paragraphs:
    """At life size. Until the maths is typeset, it shows as typed."""
    return _fitted(scene, room, _IN_WINDOW, _TALLEST, _TALLEST, scene.theme.text)


def slide_caption_of(scene: Scene, room: float, height: float) -> Paragraphs:
    """A long one has smaller type, so that the figure keeps most of the slide's `height`."""
    return _fitted(scene, room, _ON_SLIDE, 0.3 * height, 0.42 * height, scene.theme.muted)


def text_slide_of(scene: Scene, room: float, height: float) -> Paragraphs:
    """A title with no caption is centred."""
    align = LEFT if scene.lesson.caption.strip() else CENTRE
    return _fitted(scene, room, _ALONE, height, height, scene.theme.text, align)


def _fitted(
    scene: Scene,
    room: float,
    types: Sequence[_Type],
    wanted: float,
    most: float,
    colour: str,
    align: float = LEFT,
) -> Paragraphs:
    """In the largest type that is no taller than `wanted`, or else in the smallest."""
    title, caption, credit = _texts(scene.lesson)
    formulas, theme = scene.results.get(_formulas_of(scene)) or {}, scene.theme

    def set_in(sizes: _Type, title: str, caption: str) -> Paragraphs:
        paragraphs = Paragraphs()
        if title:
            heading = Prose(title, sizes.title, room, True, formulas, align)
            paragraphs.add(heading, theme.text, gap=sizes.gap if caption or credit else 0)
        if caption:
            body = Prose(caption, sizes.caption, room, formulas=formulas, spaced=types is _ALONE)
            paragraphs.add(body, colour, gap=sizes.gap if credit else 0)
        if title or caption:
            paragraphs.add(Prose(credit, _CREDIT_TYPE, room, align=align), theme.muted)
        return paragraphs

    for sizes in types:
        if (paragraphs := set_in(sizes, title, caption)).height <= wanted:
            break
    if paragraphs.height > most:
        return set_in(sizes, _in_one_line(title), _in_one_line(caption))
    return paragraphs


def _formulas_of(scene: Scene) -> Formulas:
    return formulas_in(scene.problem, *_texts(scene.lesson)[:2])


def _texts(lesson: Lesson) -> tuple[str, str, str]:
    """A title that only names the data's file is left to the window's title bar."""
    title = _tidied(lesson.title, _MOST_OTHER)
    caption = _tidied(lesson.caption, _MOST_CAPTION if len(lesson.dataset) else _MOST_ALONE)
    if not caption and len(lesson.dataset) and _NAMED_AFTER_DATA.fullmatch(title):
        title = ""
    return title, caption, " ".join(_tidied(lesson.credit, _MOST_OTHER).split())


def _tidied(text: str, most: int) -> str:
    text = "\n".join(" ".join(line.split()) for line in text.strip().splitlines())
    return text if len(text) <= most else text[:most] + "…"


def _in_one_line(text: str) -> str:
    return " ".join(re.sub(r"\$\$\s*([^$]+?)\s*\$\$", r"$\1$", text).split())
