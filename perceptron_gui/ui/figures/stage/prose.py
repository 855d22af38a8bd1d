"""Text that wraps, and is never shrunk or cut. It may have formulas among its words."""

import re
from collections.abc import Iterator, Mapping

from perceptron_gui.ui.figures.drawing.ink import LEFT, Ink, Point
from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.stage.maths import MATHS, Formula

Piece = str | Formula
_ASCENT, _DESCENT = 1.0, 0.32  # of a line of text, for type of size 1
_BREAKS = (r"(?<=  )", r"(?<= )", r"(?<=.)")  # the best first: after two spaces, one, any letter


def line_height(size: int) -> float:
    return size * (_ASCENT + _DESCENT)


class Prose:
    """One paragraph, broken into `lines` no wider than `room`.

    With `formulas`, any `$…$` that is among them is typeset, and `\\$` is a dollar sign.
    """

    def __init__(
        self,
        text: str,
        size: int,
        room: float,
        bold: bool = False,
        formulas: Mapping[str, Formula] | None = None,
    ) -> None:
        self._size, self._room, self._bold = size, max(room, 2 * size), bold
        self.lines: list[list[Piece]] = []
        self._used = 0.0
        if formulas is None:
            self._add_text(text)
        else:
            for word in _words(text, formulas):
                self._add_word(word)
        self.height = sum(sum(self._reach(line)) for line in self.lines)

    def draw(self, ink: Ink, top_left: Point, colour: str, align: float = LEFT) -> None:
        left, y = top_left
        for line in self.lines:
            ascent, descent = self._reach(line)
            x, baseline = left, y + ascent
            if align != LEFT:
                x += align * (self._room - self._length(line))
            for piece in line:
                if isinstance(piece, Formula):
                    piece.draw(ink, (x, baseline), self._size_of(piece), colour)
                elif words := piece.strip(" "):
                    # SVG readers drop the spaces that a text begins with.
                    indent = self._width(piece[: piece.index(words)])
                    at = x + indent, baseline - 0.36 * self._size
                    ink.text(at, words, self._size, colour, bold=self._bold)
                x += self._width(piece)
            y = baseline + descent

    def _add_text(self, text: str, breaks: tuple[str, ...] = _BREAKS) -> None:
        width = self._width(text.rstrip(" "))
        if width > self._room and breaks:
            for part in re.split(breaks[0], text):
                self._add_text(part, breaks[1:])
        elif text:
            self._make_room(width)
            self._append(text)

    def _add_word(self, word: list[Piece]) -> None:
        """A formula stays on one line with the punctuation that touches it."""
        width = self._length(word)
        if width <= self._room:
            self._make_room(width)
            for piece in word:
                self._append(piece)
            return
        for piece in word:
            if isinstance(piece, Formula):
                self._make_room(self._width(piece))
                self._append(piece)
            else:
                self._add_text(piece)

    def _make_room(self, width: float) -> None:
        if not self.lines or (self._used and self._used + width > self._room):
            self.lines.append([])
            self._used = 0.0

    def _append(self, piece: Piece) -> None:
        line = self.lines[-1]
        self._used += self._width(piece)
        if line and isinstance(piece, str) and isinstance(line[-1], str):
            line[-1] += piece
        else:
            line.append(piece)

    def _length(self, pieces: list[Piece]) -> float:
        """Without any spaces at the end."""
        *others, last = pieces
        return sum(map(self._width, [*others, last.rstrip(" ") if isinstance(last, str) else last]))

    def _width(self, piece: Piece) -> float:
        if isinstance(piece, Formula):
            return piece.width * self._size_of(piece)
        return text_width(piece, self._size, self._bold)

    def _size_of(self, formula: Formula) -> float:
        """A formula can't be broken, so one that is wider than a whole line is made to fit."""
        return min(self._size, self._room / formula.width)

    def _reach(self, line: list[Piece]) -> tuple[float, float]:
        """Above and below the baseline."""
        ascent, descent = _ASCENT, _DESCENT
        for piece in line:
            if isinstance(piece, Formula):
                ascent, descent = max(ascent, piece.ascent), max(descent, piece.descent)
        return ascent * self._size, descent * self._size


def _words(text: str, formulas: Mapping[str, Formula]) -> Iterator[list[Piece]]:
    """The runs of pieces between spaces. Each has the space that follows it."""
    word: list[Piece] = []
    for piece in _pieces(text, formulas):
        word.append(piece)
        if isinstance(piece, str) and piece.endswith(" "):
            yield word
            word = []
    if word:
        yield word


def _pieces(text: str, formulas: Mapping[str, Formula]) -> Iterator[Piece]:
    def plain(words: str) -> list[str]:
        return re.findall(r"[^ ]+ ?| ", words.replace("\\$", "$"))

    done = 0
    for match in MATHS.finditer(text):
        if match[2] in formulas:
            yield from plain(text[done : match.start()])
            yield formulas[match[2]]
            done = match.end()
    yield from plain(text[done:])
