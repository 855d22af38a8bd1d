"""Words and maths together, written once and given as plain text or as Qt's rich text."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from perceptron_gui.wording.numbers import unbroken

Style = Literal["words", "maths", "point", "gap"]  # "point" is maths: the visited point's vector

_SYMBOL = re.compile(r"(?<![A-Za-z0-9])[A-Za-zα-ωŷ](?![A-Za-z])|(?<=[0-9])[A-Za-df-z](?![A-Za-z])")
_SUBSCRIPT = re.compile("[₀-₉ᵢⱼₑₖ]+")
_LONGEST_UNBROKEN = 44  # characters
_KEPT_TOGETHER = re.compile(r"\([^()]*\)|[=≈≤>+−] ")
_BEFORE_OPEN_TERM = re.compile(r"\s(?=[+−]\s(?:\S+·)?$)")  # a term whose vector is the next span


class Span(NamedTuple):
    text: str
    style: Style = "maths"


GAP = Span(", ", "gap")  # between two sums. In rich text it is a wide space.


def words(text: str) -> Span:
    return Span(text, "words")


def as_plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def as_html(
    spans: Iterable[Span], css: Mapping[Style, str], fits: Callable[[str], bool] = lambda _: True
) -> str:
    """Symbols are in italics, and `css` gives each style its look. Users' text stays text.

    A short sum or a vector is never broken, if it `fits` in one line.
    """
    return "".join(
        f'<span style="{css.get(span.style, "")}">{_html(span, fits)}</span>' for span in spans
    )


def _html(span: Span, fits: Callable[[str], bool]) -> str:
    def kept_whole(text: str) -> str:
        is_short = len(text) <= _LONGEST_UNBROKEN and fits(text)
        return text[:1] + unbroken(text[1:]) if is_short else text

    if span.style == "gap":
        return "&nbsp;&nbsp;&nbsp;&nbsp; "
    text = kept_whole(span.text)
    if span.style == "words":
        text = "; ".join(map(kept_whole, text.split("; ")))
        # The mark keeps a right-to-left name from turning round the sum that follows it.
        return html.escape(text) + "\N{LEFT-TO-RIGHT MARK}"
    text = _KEPT_TOGETHER.sub(lambda match: kept_whole(match[0]), text)
    text = _BEFORE_OPEN_TERM.sub(" ", text)  # or the next span would be tied to all of this one
    text = _SYMBOL.sub(r"<i>\g<0></i>", html.escape(text, quote=False))
    return _SUBSCRIPT.sub(
        lambda match: f"<sub>{unicodedata.normalize('NFKC', match[0])}</sub>", text
    )
