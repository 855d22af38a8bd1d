"""Text that wraps, and is never shrunk or cut. It may have formulas among its words."""

import html
from collections.abc import Iterator, Mapping

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.drawing import lettering
from perceptron_gui.ui.figures.drawing.painter import LEFT, Colour, Painter, Point
from perceptron_gui.ui.figures.stage.maths import MATHS, Formula, displayed

_SPACE_AROUND = 0.06  # above and below a paragraph, for type of size 1
_SPACE_AROUND_FORMULA = 0.4  # above and below one on a line of its own, likewise
_PARAGRAPH_GAP = 0.35  # likewise
_DISPLAYED = 1.1  # its size, for that of the words
_BLANK = "\N{NO-BREAK SPACE}"


class Prose:
    """Text that keeps its line breaks, and that Qt breaks into lines no wider than `room`.

    With `formulas` (from `formulas_in`), any `$…$` that is among them is typeset, `$$…$$` is
    centred on a line of its own, and `\\$` is a dollar sign. If it is `spaced`, each line break
    begins a paragraph.
    """

    def __init__(
        self,
        text: str,
        size: int,
        room: float,
        bold: bool = False,
        formulas: Mapping[str, Formula] | None = None,
        align: float = LEFT,
        spaced: bool = False,
    ) -> None:
        self.text, self._align, room = text, align, max(room, 2 * size)
        self._blocks = [
            _Display(block, size, room)
            if isinstance(block, Formula)
            else _Words(block, size, room, bold, formulas)
            for whole in _blocks(text, formulas or {})
            for block in (
                filter(None, whole.split("\n")) if spaced and isinstance(whole, str) else [whole]
            )
        ]
        self._gap = _PARAGRAPH_GAP * size * spaced
        self.height = sum(block.height for block in self._blocks)
        self.height += self._gap * max(len(self._blocks) - 1, 0)

    def draw(
        self, painter: Painter, top_left: Point, colour: str, align: float | None = None
    ) -> None:
        left, top = top_left
        for block in self._blocks:
            block.draw(painter, (left, top), colour, self._align if align is None else align)
            top += block.height + self._gap


class _Display:
    """A formula on a line of its own. One that is wider than the line is made to fit."""

    def __init__(self, formula: Formula, size: int, room: float) -> None:
        self._formula, self._room = formula, room
        self._size = min(_DISPLAYED * size, room / formula.width)
        self.height = self._size * (formula.ascent + formula.descent + 2 * _SPACE_AROUND_FORMULA)

    def draw(self, painter: Painter, top_left: Point, colour: str, align: float) -> None:
        formula, size = self._formula, self._size
        left = top_left[0] + (self._room - size * formula.width) / 2
        baseline = top_left[1] + size * (_SPACE_AROUND_FORMULA + formula.ascent)
        formula.draw(painter, (left, baseline), size, colour)


class _Words:
    """Words, with any formulas that stand among them."""

    def __init__(
        self, text: str, size: int, room: float, bold: bool, formulas: Mapping[str, Formula] | None
    ) -> None:
        self._size, self._room, self._bold = size, room, bold
        self.text, self._html = "", ""
        self._formulas: dict[int, Formula] = {}  # by the position of the blank that each fills
        for piece in [text] if formulas is None else _pieces(text, formulas):
            if isinstance(piece, Formula):
                self._formulas[len(self.text.encode("utf-16-le", "replace")) // 2] = piece
                self.text += _BLANK
                self._html += self._blank_for(piece)
            else:
                self.text += piece
                self._html += html.escape(piece).replace("\n", "<br>")
        if self._formulas:
            height = self._rich_text().height
        else:
            height = lettering.wrapped(self.text, size, self._room + 1, LEFT, bold).height
        self.height = height + 2 * _SPACE_AROUND * size if self.text else 0.0

    def draw(self, painter: Painter, top_left: Point, colour: str, align: float) -> None:
        left, top = top_left[0], top_left[1] + _SPACE_AROUND * self._size
        if not self._formulas:
            box = QRectF(left, top, self._room, self.height)
            painter.paragraph(box, self.text, self._size, colour, align, self._bold)
            return
        text = self._rich_text()
        left += align * (self._room - text.width)
        painter.rich_text((left, top), text, colour)
        for position, formula in self._formulas.items():
            at = text.baseline_at(position)
            formula.draw(painter, (left + at.x(), top + at.y()), self._size_of(formula), colour)

    def _rich_text(self) -> lettering.RichText:
        return lettering.rich_text(self._html, self._size, self._room, self._bold)

    def _blank_for(self, formula: Formula) -> str:
        """A space as wide and as tall as the formula, for Qt to lay out in its place."""
        size = self._size_of(formula)
        tall = round(max(self._size, size * (formula.ascent + formula.descent)))
        spacing = size * formula.width - lettering.text_width(_BLANK, tall, self._bold)
        return f'<span style="font-size: {tall}px; letter-spacing: {spacing:.2f}px">&nbsp;</span>'

    def _size_of(self, formula: Formula) -> float:
        """A formula can't be broken, so one that is wider than a whole line is made to fit."""
        return min(self._size, self._room / formula.width)


def _blocks(text: str, formulas: Mapping[str, Formula]) -> Iterator[str | Formula]:
    """The displayed formulas, and the text between them."""
    done = 0
    for match in MATHS.finditer(text):
        if match[1] == "$$" and (formula := formulas.get(displayed(match[2]))):
            yield text[done : match.start()].strip()
            yield formula
            done = match.end()
    yield text[done:].strip() if done else text


def _pieces(text: str, formulas: Mapping[str, Formula]) -> Iterator[str | Formula]:
    done = 0
    for match in MATHS.finditer(text):
        if match[2] in formulas:
            yield text[done : match.start()].replace("\\$", "$")
            yield formulas[match[2]]
            done = match.end()
    yield text[done:].replace("\\$", "$")


class Paragraphs:
    def __init__(self) -> None:
        self.height = 0.0
        self._entries: list[tuple[Prose, Colour, float]] = []

    def add(self, prose: Prose, colour: Colour, least_height: float = 0, gap: float = 0) -> None:
        """Later ones close up over one with no text, but its room still counts in the `height`."""
        height = max(prose.height, least_height) + gap
        self.height += height
        if prose.text:
            self._entries.append((prose, colour, height))

    def add_to_next(self, prose: Prose, colour: Colour) -> None:
        """Add one that shares its line with the next."""
        if prose.text:
            self._entries.append((prose, colour, 0))

    def draw(self, painter: Painter, top_left: Point) -> None:
        left, top = top_left
        for prose, colour, height in self._entries:
            prose.draw(painter, (left, top), colour)
            top += height
