"""Weights as a student types them, in the order and with the sign that the bias is written in."""

import re
import textwrap
from dataclasses import dataclass

from perceptron_gui.learning.data.dataset import Floats, subscripted
from perceptron_gui.learning.data.limits import MAX_VALUE
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.bias import AS_B, Bias
from perceptron_gui.wording.homework.conventions import conventions
from perceptron_gui.wording.numbers import counted, number, shortened

_LIKE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
# Straight before a sign, or beside a number with a point, a comma can only part two numbers.
_PARTING_COMMA = re.compile(r",[+-]|,[0-9]*\.|\.[0-9]*,[0-9]")


@dataclass(frozen=True)
class AnswerForm:
    """Outside this class, weights always have b last, even where there is no bias."""

    problem: Problem
    bias: Bias

    @property
    def names(self) -> list[str]:
        """With the bias last."""
        return [*subscripted("w", self.problem.width), self.bias.symbol]

    @property
    def heading(self) -> str:
        """Such as "w₁, w₂, b"."""
        return ", ".join(shortened([self.names[place] for place in self._places], 7))

    def conventions(self) -> str:
        """A line for each, which stays short however many start weights there are."""
        lines = [
            textwrap.shorten(line, 300, placeholder=" …") for line in conventions(self.problem)
        ]
        if self.bias != AS_B and self.problem.units.bias:
            lines.append(f"Write {self.bias.symbol} for {'b' if self.bias.sign > 0 else '−b'}.")
        return "\n".join(lines)

    def stated(self, weights: Floats) -> str:
        """Such as "w₁ = 1,  w₂ = 0,  b = −1"."""
        values = [*map(number, weights[:-1]), self.bias.value(weights[-1])]
        return ",  ".join(f"{self.names[at]}\u00a0=\u00a0{values[at]}" for at in self._places)

    def read(self, typed: str) -> list[float]:
        count = len(self._places)
        numbers = read_numbers(typed, count)
        if not self.problem.units.bias and len(numbers) == count + 1 and numbers[-1] == 0:
            numbers.pop()  # the bias of 0, written out
        if len(numbers) != count:
            raise InputError(f"Type {counted(count, 'number')}: {self.heading}.")
        weights = [0.0] * (self.problem.width + 1)
        for place, value in zip(self._places, numbers, strict=True):
            weights[place] = value
        weights[-1] *= self.bias.sign
        return weights

    @property
    def _places(self) -> list[int]:
        """Of the weights that are typed, in their order."""
        width = self.problem.width
        if not self.problem.units.bias:
            return list(range(width))
        return [width, *range(width)] if self.bias.leads else list(range(width + 1))


def read_numbers(typed: str, wanted: int) -> list[float]:
    """However many there are. The count `wanted` tells a decimal comma from one between numbers."""
    text = _tidied(typed)
    parts = re.sub(r"(?<![0-9]),|,(?![0-9])", " ", text).split()  # keeps those between digits
    if len(parts) != wanted or _PARTING_COMMA.search(text):
        parts = text.replace(",", " ").split()
    return [_value(part) for part in parts]


def _tidied(typed: str) -> str:
    """With plain minus signs, no brackets, and no space inside a number."""
    text = re.sub(r"[−–]", "-", typed)
    text = re.sub(r"[()\[\];]", " ", text)
    return re.sub(r"(?<=[-+/])\s+|\s+(?=/)", "", text)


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
