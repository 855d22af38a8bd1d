"""Sums written with their numbers, short enough to read and never looking false."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.wording.numbers import number, written

USUAL_DIGITS, ALL_DIGITS = 4, 13
_AGREEMENT = 2e-3  # between the written terms and their result, as a share of the result
_TINY = 5e-4  # as a share of the largest term


@dataclass
class SumWriter:
    """Writes the numbers of one sum, and remembers whether it rounded any.

    In an `exact` run, only a number with more than `ALL_DIGITS` is rounded. Lists have up to
    `terms` items.

    >>> writer = SumWriter(exact=False, terms=4)
    >>> writer.number(2 / 3), writer.equals
    ('0.6667', '≈')
    """

    exact: bool
    terms: int
    digits: int = USUAL_DIGITS
    has_rounded: bool = False

    @property
    def equals(self) -> str:
        """Ask for it after the numbers are written."""
        return "≈" if self.has_rounded else "="

    def number(self, value: float, digits: int | None = None) -> str:
        shown = self._rounded(value, digits or self.digits)
        self.has_rounded |= not math.isclose(shown, value, rel_tol=1e-14)
        return number(shown, ALL_DIGITS)

    def factor(self, value: float) -> str:
        return f"({self.number(value)})" if value < 0 else self.number(value)

    def plus(self, value: float) -> str:
        return f"{'−' if value < 0 else '+'} {self.number(abs(value))}"

    def times(self, value: float) -> str:
        """What stands before a vector: "+ ", "− " or "+ 0.5·"."""
        return self.plus(value).removesuffix("1") if abs(value) == 1 else f"{self.plus(value)}·"

    def vector(self, values: Floats, first: int = 0) -> str:
        """A long one is cut short. With a `first` past 0, it is shown from there on."""

        def item(place: int) -> str:
            return self.number(values[place])

        if first:
            places = range(first, min(first + self.terms - 1, len(values) - 1))
            return f"({', '.join(['…', *map(item, places), '…'])})"
        return f"({', '.join(written(len(values), item, self.terms))})"

    def products(self, weights: Floats, inputs: Floats, bias: float | None, leads: bool) -> str:
        """Such as "2·3 − 1·4 + 5". Of many terms, the largest are written, and "…" is the rest.

        The `bias` comes last, unless it `leads`.
        """
        with np.errstate(all="ignore"):
            sizes = np.abs(weights * inputs)
        places = np.arange(len(sizes))
        if len(sizes) > self.terms:
            places = np.sort(np.argsort(-sizes, kind="stable")[: self.terms - 1])
        tiny = 0 if self.exact or self.digits == ALL_DIGITS else _TINY * sizes.max(initial=0)
        if len(sizes) > 2:
            places = places[~((sizes[places] < tiny) & (inputs[places] != 0))]
        is_whole = len(places) == len(sizes)
        if bias and abs(bias) < tiny:
            bias, is_whole = None, False
        if is_whole:
            self.keep_true([*zip(weights, inputs, strict=True), (bias or 0,)])
        terms = [f"{self.plus(weights[j])}·{self.factor(inputs[j])}" for j in places]
        if not is_whole:
            terms.append("+ …")
        if bias is not None:
            terms.insert(0 if leads else len(terms), self.plus(bias))
        return joined(terms)

    def keep_true(self, terms: Sequence[Sequence[float]]) -> None:
        """Where these products nearly cancel, write more digits, so that they still add up."""

        def total(write: Callable[[float], float]) -> float:
            return sum(math.prod(map(write, factors)) for factors in terms)

        result = total(float)
        for digits in range(self.digits, ALL_DIGITS):
            shown = total(partial(self._rounded, digits=digits))
            if abs(shown - result) <= _AGREEMENT * abs(result):
                self.digits = digits
                return

    def _rounded(self, value: float, digits: int) -> float:
        value = float(value)
        if self.exact and float(f"{value:.{ALL_DIGITS}g}") == value:
            return value
        if 10**digits <= abs(value) < 10**ALL_DIGITS:  # 12340 is no shorter than 12345
            return float(round(value))
        return float(f"{value:.{digits}g}")


def joined(terms: Iterable[str]) -> str:
    """Terms that each begin with a sign, as a sum: "− 3·2" and "+ 1" make "−3·2 + 1"."""
    text = " ".join(terms)
    return text.replace(" ", "", 1).removeprefix("+") if text else "0"
