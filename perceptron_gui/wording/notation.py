"""How the bias and the classes are written. No choice here changes a number of the run."""

from typing import Literal, NamedTuple

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.wording.numbers import number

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

    def written(self, symbol: str) -> tuple[str, int]:
        """How a parameter is written, and the sign of its value. Only b follows the notation."""
        return (self.symbol, self.sign) if symbol == "b" else (symbol, 1)

    @property
    def operator(self) -> str:
        return "+" if self.sign > 0 else "−"

    def added_to(self, formula: str) -> str:
        """A sum with the bias's symbol in its place."""
        if self.leads:
            return f"{self.symbol} + {formula}"
        return f"{formula} {self.operator} {self.symbol}"


BIASES: dict[BiasName, Bias] = {
    "b": Bias("b", "b"),
    "w0": Bias("w₀", "w₀", leads=True),
    "threshold": Bias("Threshold θ = −b", "θ", sign=-1),
}
AS_B = BIASES["b"]


def sign_of(label: int) -> str:
    return "+1" if label > 0 else "−1"


def is_sign_of(name: str, label: int) -> bool:
    """Whether a class's name is just its label, −1 or +1."""
    return name in (("1", "+1") if label > 0 else ("-1", "−1"))


def class_title(name: str) -> str:
    """A class as the window shows it: its own name, but −1 with a real minus sign."""
    return "−1" if name == "-1" else name


def label_title(dataset: Dataset, label: int) -> str:
    """The title of the class that has this label."""
    return class_title(dataset.class_name(label))


def class_legend(dataset: Dataset, label: int) -> str:
    """A class's name, with its sign unless the name says as much."""
    name = dataset.class_name(label)
    return class_title(name) if is_sign_of(name, label) else f"{name} ({sign_of(label)})"
