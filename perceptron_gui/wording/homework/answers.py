"""Weights as a student types them, in the order and with the sign that the bias is written in."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from perceptron_gui.learning.data.dataset import Floats, subscripted
from perceptron_gui.learning.data.limits import MAX_VALUE
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.homework.conventions import conventions
from perceptron_gui.wording.notation import BIASES, Bias
from perceptron_gui.wording.numbers import counted, number, shortened, unbroken

# How people name the bias, in a heading or in an answer.
BIAS_BY_NAME = {
    "b": BIASES["b"],
    "w0": BIASES["w0"],
    **dict.fromkeys(("θ", "theta", "threshold"), BIASES["threshold"]),
}
_SYMBOL = rf"(?:w[0-9₀-₉]*|{'|'.join(BIAS_BY_NAME)})"
_LABEL = re.compile(rf"[(\[]?\b({_SYMBOL}(?:\s*,\s*{_SYMBOL}){{0,9}})[)\]]?\s*[=:]")
_SPELLED_OUT = r"\b(?:(b)ias|(w)eights)\b"
_TRANSPOSED = r"(?i)(?<=[)\]])\s*(?:\^?t\b|ᵀ|⊤)"  # as in (1, 1)ᵀ

_LIKE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
# Straight before a sign, or beside a number with a point, a comma can only part two numbers.
_PARTING_COMMA = re.compile(r",[+-]|,[0-9]*\.|\.[0-9]*,[0-9]")

# With no number before it, a comma can't part two numbers: ,5 is 0.5.
_BARE_DECIMAL_COMMA = re.compile(r"((?:^|[-+;(\[])\s*),(?=[0-9])")
# Chinese and Japanese keyboards type full-width forms. NFKC would also turn 2² into 22.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TO_ASCII = _FULL_WIDTH | str.maketrans("−–。、", "--.,")


@dataclass(frozen=True)
class AnswerForm:
    """Outside this class, weights always have b last, even where there is no bias."""

    problem: Problem
    bias: Bias

    @property
    def names(self) -> list[str]:
        """With the bias last."""
        return [*subscripted("w", self.problem.feature_count), self.bias.symbol]

    @property
    def symbols(self) -> list[str]:
        """Those of the weights that are typed, in their order."""
        return [self.names[place] for place in self._places]

    @property
    def heading(self) -> str:
        """Such as "w₁, w₂, b"."""
        return ", ".join(shortened(self.symbols, 7))

    def conventions(self) -> str:
        """A line for each, which stays short however many start weights there are."""
        lines = conventions(self.problem, self.bias)
        return "\n".join(textwrap.shorten(line, 300, placeholder=" …") for line in lines)

    def stated(self, weights: Floats) -> str:
        """Such as "w₁ = 1,  w₂ = 0,  b = −1"."""
        return ",  ".join(map(unbroken, self._equations(weights)))

    def as_typed(self, weights: Floats) -> str:
        """Such as "w1 = 1, w2 = 0, b = -1", which no spreadsheet takes for a formula or a date."""
        return _plain(", ".join(self._equations(weights))).replace("−", "-")

    def _equations(self, weights: Floats) -> list[str]:
        values = [*map(number, weights[:-1]), self.bias.value(weights[-1])]
        return [f"{self.names[at]} = {values[at]}" for at in self._places]

    def read(self, typed: str) -> list[float]:
        """A whole answer. Where there is no bias, it may still be written out in its place."""
        before, *labelled = _LABEL.split(re.sub(_SPELLED_OUT, r"\1\2", typed.casefold()))
        if labelled and not before.strip(" '(["):
            if len(labelled) > 2 or labelled[0] != "w":
                return self._read_labelled(labelled[::2], labelled[1::2])
            typed = labelled[1]
        count = len(self._places)
        numbers = read_numbers(typed, count)
        if len(numbers) not in (count, len(self.names)):
            raise InputError(
                f"An answer needs {counted(count, 'number')} ({self.heading}), "
                f"but this one has {len(numbers)}."
            )
        return self._with_bias_last(numbers)

    def _read_labelled(self, labels: list[str], texts: list[str]) -> list[float]:
        """Such as "b = 0, w = (3, -1)", where the names count, and not the order."""
        *weights, bias = map(_plain, self.names)
        given: list[tuple[str, float]] = []
        for label, text in zip(labels, texts, strict=True):
            symbols = re.findall(r"\w+", re.sub(r"\bw\b", " ".join(weights), _plain(label)))
            numbers = read_numbers(re.sub(r"\band\b", " ", text), len(symbols))
            if len(numbers) != len(symbols):
                raise InputError(f"{label} needs {counted(len(symbols), 'number')}.")
            for symbol, value in zip(symbols, numbers, strict=True):
                written = BIAS_BY_NAME.get(symbol)
                given.append((bias, written.sign * value) if written else (symbol, value))
        if len(given) == len(weights) == len(self._places):
            given.append((bias, 0.0))
        if sorted(symbol for symbol, _ in given) != sorted([*weights, bias]):
            raise InputError(f"An answer needs each of {self.heading} once.")
        return [dict(given)[symbol] for symbol in (*weights, bias)]

    def read_each(self, typed: Sequence[str]) -> list[float]:
        """A text for each of the `symbols`."""
        return self._with_bias_last(list(map(read_weight, self.symbols, typed)))

    def is_several_numbers(self, typed: str) -> bool:
        """Whether the text is meant as a whole answer, and not as one weight such as 0,5."""
        return len(self._places) > 1 and len(_parts(typed, wanted=1)) > 1

    def _with_bias_last(self, numbers: list[float]) -> list[float]:
        if len(numbers) < len(self.names):
            return [*numbers, 0.0]
        *weights, bias = [*numbers[1:], numbers[0]] if self.bias.leads else numbers
        return [*weights, self.bias.sign * bias]

    @property
    def _places(self) -> list[int]:
        """Of the weights that are typed, in their order."""
        width = self.problem.feature_count
        if not self.problem.numbers.bias:
            return list(range(width))
        return [width, *range(width)] if self.bias.leads else list(range(width + 1))


def _plain(symbols: str) -> str:
    return unicodedata.normalize("NFKC", symbols)


def read_weight(name: str, typed: str) -> float:
    """One number. A refusal begins with its `name`."""
    try:
        numbers = read_numbers(typed, wanted=1)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if len(numbers) != 1:
        raise InputError(f"{name} is {'not one number' if numbers else 'missing'}")
    return numbers[0]


def read_numbers(typed: str, wanted: int) -> list[float]:
    """However many there are. The count `wanted` tells a decimal comma from one between numbers."""
    return [_value(part) for part in _parts(typed, wanted)]


def _parts(typed: str, wanted: int) -> list[str]:
    text = _tidied(typed)
    parts = re.sub(r"(?<![0-9]),|,(?![0-9])", " ", text).split()  # keeps those between digits
    if len(parts) != wanted or _PARTING_COMMA.search(text):
        return text.replace(",", " ").split()
    return parts


def _tidied(typed: str) -> str:
    """In ASCII, with no brackets, no space inside a number, and a 0 before a bare decimal comma."""
    text = typed.translate(_TO_ASCII).strip().lstrip("'")  # a spreadsheet's guard before a sign
    text = re.sub(_TRANSPOSED, "", text)
    text = re.sub(r"(?<=[-+/])\s+|\s+(?=/)", "", text)
    text = _BARE_DECIMAL_COMMA.sub(r"\g<1>0,", text)
    if re.search(r"[0-9]\s+[-+0-9]|[0-9],[0-9]+\s|;", text):  # spaces part the numbers
        text = re.sub(r"(?<=\s),(?=[0-9])", "0,", text)
    return re.sub(r"[()\[\];]", " ", text)


def _value(part: str) -> float:
    if _LIKE_THOUSANDS.fullmatch(part):
        as_decimal, as_whole = part.replace(",", "."), part.replace(",", "")
        raise InputError(f"“{part}” could be {as_decimal} or {as_whole}. Type one of those.")
    above, slash, below = part.replace(",", ".").partition("/")
    try:
        value = float(above) / float(below) if slash else float(above)
    except (ValueError, ZeroDivisionError):
        raise InputError(f"“{part[:20]}” is not a number such as −2, 0.5 or 1/2.") from None
    if not abs(value) <= MAX_VALUE:
        raise InputError(f"A weight must be within ±1e100, not “{part[:20]}”.")
    return value
