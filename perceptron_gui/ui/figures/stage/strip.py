"""A step's arithmetic, with its update as a sum of vectors: on a card, or on a slide."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF

from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing import lettering
from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.plot.layers.update_sum import draw_sum_in, has_sums
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.stage.layout import Heights
from perceptron_gui.ui.theme import LIGHT, Theme
from perceptron_gui.wording.arithmetic import (
    Asking,
    Explanation,
    Row,
    batch_explanations,
    explanations,
    full_explanation,
    long_explanation,
)
from perceptron_gui.wording.notation import Bias
from perceptron_gui.wording.rich_text import GAP, Span

_GAP, _PADDING, _CORNER = 6, 10, 10
_SUM_WIDTH, _SUM_HEIGHT = 180, 100
_SUM_SHARE = 0.24  # of the card's width, at most
_NARROW = 520  # a narrower card has no sum of vectors
_SIZES = 21, 19, 17  # of the maths. A run takes the largest at which its rows are few enough.
_SLIDE_SIZES = 20, 18, 16, 14
_USUAL_ON_SLIDE, _MORE_LINES = 16, 1.08
_COLUMN = 420  # in less width, lines break between sums
_WHOLE_SHARE = 0.7  # of a line, which a sum may have to share with a name
_QUESTION_TYPE, _SMALLEST = 16, 9
_USUAL_MOST = 150  # the height of the arithmetic, past which it is written more briefly
_BACKPROPAGATION_MOST = 215  # it has rows for the way forward and for the way back
_CRAMPED, _CRAMPED_MOST = 360, 200  # a card that is this narrow needs more lines
_SLACK = 0.01  # for rounding, where heights are compared


def has_arithmetic(scene: Scene) -> bool:
    return scene.view.unit != "epoch" and bool(len(scene.problem.train))


def asking_in(scene: Scene) -> Asking:
    return scene.question is not None and scene.view.unit


class Strip:
    """The card below the plot. All steps of a run get one height."""

    def __init__(self, scene: Scene, width: float) -> None:
        self._scene, self._width, self.height = scene, width, 0.0
        if not has_arithmetic(scene):
            return
        # In a narrow window, the plot needs the height more than the sum of vectors does.
        self._has_sum = has_sums(scene.problem) and width >= _NARROW
        self._sum_width = min(_SUM_WIDTH, _SUM_SHARE * width)
        self._left = self._sum_width + 2 * _PADDING if self._has_sum else 1.5 * _PADDING
        room = width - self._left - _PADDING
        kept = _room_for_run(scene.problem, scene.bias, room)
        self._rows = _rows_of(scene, room, kept)
        self._kept = kept.height
        self.height = _GAP + max(kept.height, _SUM_HEIGHT * self._has_sum) + 2 * _PADDING

    def full_text(self) -> str:
        """The arithmetic as plain text, with the digits and terms that the card leaves out."""
        scene = self._scene
        if not self.height:
            return ""
        return "\n".join(
            full_explanation(scene.frame, scene.visit, asking_in(scene), scene.bias).lines
        )

    def draw(self, painter: Painter, top_left: Point) -> None:
        if not self.height:
            return
        card = QRectF(top_left[0], top_left[1] + _GAP, self._width, self.height - _GAP)
        painter.use(painter.theme.grid, fill=painter.theme.paper).drawRoundedRect(
            card, _CORNER, _CORNER
        )
        self._rows.draw(painter, card.left() + self._left, card.center().y() - self._kept / 2)
        if self._has_sum:
            box = card.adjusted(_PADDING, 6, -_PADDING, -6)
            box.setWidth(self._sum_width)
            draw_sum_in(painter, self._scene, box)


def heights_on_slide(scene: Scene, width: float) -> Heights:
    least, usual = (
        _long_height(scene.problem, scene.bias, brief, _SLIDE_SIZES[-1], width)
        for brief in (True, False)
    )
    return Heights(least, max(least, usual))


def draw_on_slide(painter: Painter, scene: Scene, place: QRectF) -> None:
    """In the largest type that suits the whole run. Any room below it gets the sum of vectors."""
    problem, width, height = scene.problem, place.width(), place.height()
    has_sum = has_sums(problem) and heights_on_slide(scene, width).usual + _SUM_HEIGHT <= height
    height -= _SUM_HEIGHT * has_sum
    kept = {size: _long_height(problem, scene.bias, False, size, width) for size in _SLIDE_SIZES}
    usual = kept[_USUAL_ON_SLIDE] / _USUAL_ON_SLIDE  # larger type must not break more lines
    suiting = (size for size in kept if kept[size] <= min(height, _MORE_LINES * usual * size))
    size = next(suiting, _SLIDE_SIZES[-1])
    _rows_of(scene, width, _Room(size, height)).draw(painter, place.left(), place.top())
    if has_sum:
        draw_sum_in(painter, scene, place.adjusted(0, height, 0, 0))


class _Rows:
    """An explanation laid out: its heading, and each row beside its title."""

    def __init__(
        self, explanation: Explanation, size: int, room: float, theme: Theme, asks: bool = False
    ) -> None:
        self._heading, self._room = explanation.heading, room
        self._word_size = min(lettering.words_size(size), 15)
        self._indent = lettering.text_width("Update", self._word_size, True) + 0.9 * size
        # A question is there for the whole hall to read.
        self._heading_size = min(size, _QUESTION_TYPE) if asks else self._word_size
        self._heading_colour = theme.accent if asks else theme.muted
        self.height = lettering.wrapped(self._heading, self._heading_size, room + 1).height
        self._rows = []
        rows = explanation.rows
        if room < _COLUMN:
            rows = [line for row in rows for line in _broken(row, size, room - self._indent)]
        for title, spans in rows:
            whole = room - self._indent  # a sum up to this wide is never broken
            if room < _COLUMN and sum(_width(span, size) for span in spans) > whole:
                whole *= _WHOLE_SHARE
            html = lettering.maths_html(spans, size, theme.muted, theme.accent, whole)
            top = self.height + (0.45 if title else 0.1) * size
            self._rows.append((title, html, top))
            self.height = top + self._text(html).height

    def draw(self, painter: Painter, left: float, top: float) -> None:
        size = self._word_size
        box = QRectF(left, top, self._room, 0)
        painter.paragraph(box, self._heading, self._heading_size, self._heading_colour)
        for title, html, offset in self._rows:
            text = self._text(html)
            painter.text((left, top + offset + text.baseline - 0.36 * size), title, size, bold=True)
            painter.rich_text((left + self._indent, top + offset), text)

    def _text(self, html: str) -> lettering.RichText:
        return lettering.rich_text(html, self._word_size, self._room - self._indent)


def _broken(row: Row, size: int, room: float) -> list[Row]:
    """In a narrow column, a sum that doesn't fit the rest of a line begins the next."""
    lines: list[list[Span]] = []
    for is_gap, spans in groupby(row.spans, lambda span: span == GAP):
        if is_gap:
            continue
        piece = list(spans)
        if lines and sum(_width(span, size) for span in [*lines[-1], GAP, *piece]) <= room:
            lines[-1] += [GAP, *piece]
        else:
            lines.append(piece)
    return [Row("" if place else row.title, line) for place, line in enumerate(lines)]


def _width(span: Span, size: int) -> float:
    if span.style == "words":
        return lettering.text_width(span.text, lettering.words_size(size), False)
    return lettering.maths_width(" " * 5 if span == GAP else span.text, size, False)


class _Room(NamedTuple):
    size: int
    height: float


@lru_cache(maxsize=2)
def _room_for_run(problem: Problem, bias: Bias, room: float) -> _Room:
    """The size of type and the height that suit a long step of this run."""
    usual = long_explanation(problem, bias=bias)
    for size in _SIZES:
        height = _Rows(usual, size, room, LIGHT).height
        if height <= (_USUAL_MOST if size == _SIZES[-1] else _SUM_HEIGHT + 10):
            return _Room(size, height)
    brief = _Rows(long_explanation(problem, True, bias), size, room, LIGHT)
    most = _CRAMPED_MOST if room < _CRAMPED else _USUAL_MOST
    if problem.settings.backpropagates:
        most = _BACKPROPAGATION_MOST
    return _Room(size, max(brief.height, min(height, most)))


@lru_cache(maxsize=16)
def _long_height(problem: Problem, bias: Bias, brief: bool, size: int, width: float) -> float:
    return _Rows(long_explanation(problem, brief, bias), size, width, LIGHT).height


def _rows_of(scene: Scene, width: float, room: _Room) -> _Rows:
    asking = asking_in(scene)
    by_batch = scene.view.unit == "update" and scene.batch is not None
    return _fitted(scene.frame, scene.visit, asking, by_batch, scene.bias, width, room, scene.theme)


@lru_cache(maxsize=2)  # each frame of an update's motion has the same arithmetic
def _fitted(
    frame: Frame,
    visit: Visit | None,
    asking: Asking,
    by_batch: bool,
    bias: Bias,
    width: float,
    room: _Room,
    theme: Theme,
) -> _Rows:
    """The fullest explanation that fits. If even the briefest doesn't, its type is made smaller."""
    size, height = room
    found = (
        batch_explanations(frame, bias) if by_batch else explanations(frame, visit, asking, bias)
    )
    for explanation in found:
        rows = _Rows(explanation, size, width, theme, bool(asking))
        if rows.height <= height + _SLACK:
            return rows
    while rows.height > height + _SLACK and size > _SMALLEST:
        size -= 1
        rows = _Rows(explanation, size, width, theme, bool(asking))
    return rows
