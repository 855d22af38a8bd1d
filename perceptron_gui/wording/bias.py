"""The three ways in which books write the bias. None of them changes a number of the run."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from perceptron_gui.wording.numbers import factor, number

BiasName = Literal["b", "w0", "threshold"]


class Bias(NamedTuple):
    """What is written is `sign` times b. In a sum it comes last, unless it `leads`."""

    title: str
    symbol: str
    sign: int = 1
    leads: bool = False

    def value(self, b: float) -> str:
        return number(self.sign * b)

    def stated(self, b: float) -> str:
        """Such as "θ = 3"."""
        return f"{self.symbol} = {self.value(b)}"

    @property
    def operator(self) -> str:
        return "+" if self.sign > 0 else "−"

    def added_to(self, terms: Sequence[str], b: float | None = None) -> str:
        """A sum with the bias in its place: as a number if `b` is given, or else as its symbol."""
        written = self.symbol if b is None else factor(self.sign * b)
        if self.leads:
            return " + ".join([written, *terms])
        return f"{' + '.join(terms)} {self.operator} {written}"


BIASES: dict[BiasName, Bias] = {
    "b": Bias("b", "b"),
    "w0": Bias("w₀", "w₀", leads=True),
    "threshold": Bias("Threshold θ = −b", "θ", sign=-1),
}
AS_B = BIASES["b"]
