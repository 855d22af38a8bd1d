"""What the arithmetic of every learner has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.bias import Bias
from perceptron_gui.wording.classes import sign_of
from perceptron_gui.wording.numbers import factor, number, plus, written
from perceptron_gui.wording.outcomes import rule_title

USUAL_TERMS = 4
LONG_NUMBER = -0.123456
_SAMPLED_ROWS = 200


class Sentence(NamedTuple):
    """Two spaces in `text` mark where it is best broken across lines."""

    text: str
    tone: Literal["plain", "right", "mistake"] = "plain"


class LongNumbers(NamedTuple):
    """Numbers that are written about as long as a run's get."""

    x: float
    w: float
    z: float


@dataclass(frozen=True)
class Teller(ABC):
    """Writes lists up to so many `terms`, and either works `with_sums` or gives results alone.

    With a `first_feature` past 0, lists of the features begin there.
    """

    problem: Problem
    bias: Bias
    terms: int
    with_sums: bool
    first_feature: int = 0

    def tell(self, frame: Frame, visit: Visit | None, asking: bool) -> list[Sentence]:
        if visit is None:
            return self._between_steps(frame)
        point = Sentence(self.point(visit.row, visit.x, visit.label))
        if asking:
            question = f"What does it predict, and what happens to {self.learned}?"
            return [point, Sentence(self.question(visit)), Sentence(question)]
        return [point, self.judgement(visit), *map(Sentence, self.steps(frame, visit))]

    @abstractmethod
    def question(self, visit: Visit) -> str:
        """The score, up to its result."""

    @abstractmethod
    def judgement(self, visit: Visit) -> Sentence:
        """The score, and whether it is right."""

    @abstractmethod
    def steps(self, frame: Frame, visit: Visit) -> list[str]:
        """What the visit changes."""

    @abstractmethod
    def state(self, classifier: Classifier) -> str:
        """Such as "w = (1, 1),  b = −3"."""

    @abstractmethod
    def stand_in(self) -> list[str]:
        """The sentences of a visit with long numbers."""

    @property
    def learned(self) -> str:
        return "w"

    @property
    def score_name(self) -> str:
        return "Score" if self.problem.settings.rule == "classic" else "Working score"

    def target(self, label: int) -> str:
        return f"target y = {sign_of(label)}"

    def point(self, row: int, x: Floats, label: int) -> str:
        return self._with_units(f"Row {row + 1:,}:  x = {self.vector(x)},  {self.target(label)}")

    def vector(self, values: Floats) -> str:
        entries = self._written(len(values), lambda j: number(values[j]))
        return f"({', '.join(entries)})"

    def sum_of(self, terms: Sequence[str], b: float | None = None) -> str:
        """With the bias, if there is one: as a number if `b` is given, or else as its symbol."""
        return self.bias.added_to(terms, b) if self.problem.numbers.bias else " + ".join(terms)

    def products(self, line: Floats, x: Floats) -> str:
        """w·x + b with its numbers."""
        terms = self._written(len(x), lambda j: f"{factor(line[j])}·{factor(x[j])}")
        return self.sum_of(terms, line[-1])

    def weights(self, line: Floats) -> str:
        return f"w = {self.vector(line[:-1])}{self.and_bias(line[-1])}"

    def and_bias(self, b: float) -> str:
        return f",  {self.bias.stated(b)}" if self.problem.numbers.bias else ""

    def moved(self, old: Floats, step: Floats, new: Floats) -> str:
        """How a line moves, from the first equals sign on."""
        text = f"  = {self.vector(new[:-1])}{self.and_moved_bias(old[-1], step[-1], new[-1])}"
        if self.with_sums:
            return f" = {self.vector(old[:-1])} + {self.vector(step[:-1])}{text}"
        return text

    def and_moved_bias(self, old: float, step: float, new: float) -> str:
        bias = self.bias
        if self.problem.settings.holds_bias:
            return f",  {bias.symbol} stays {bias.value(new)}"
        if self.problem.numbers.bias and self.with_sums:
            change = plus(bias.sign * step)
            return f",  {bias.symbol} = {bias.value(old)} {change} = {bias.value(new)}"
        return self.and_bias(new)

    def long_numbers(self) -> LongNumbers:
        units = self.problem.numbers
        if not units.exact or units.denominator > 1:
            return LongNumbers(LONG_NUMBER, LONG_NUMBER / 10, LONG_NUMBER)
        sample = self.problem.train.points[:_SAMPLED_ROWS]
        largest = float(np.abs(sample).max(initial=1) / units.feature_scale)
        weight = largest * self.problem.rate
        if self.problem.feature_count > USUAL_TERMS:  # such runs are long, and their sums large
            weight *= 100
        return LongNumbers(
            _long_like(largest, units.places),
            _long_like(weight, units.weight_places),
            _long_like(largest * weight, units.places + units.weight_places),
        )

    def long_row(self) -> tuple[Floats, Floats]:
        """An x, and a line with its bias."""
        long, width = self.long_numbers(), min(self.problem.feature_count, USUAL_TERMS)
        return np.full(width, long.x), np.full(width + 1, long.w)

    def _written(self, count: int, write: Callable[[int], str]) -> list[str]:
        if not self.first_feature:
            return written(count, write, self.terms)
        places = range(self.first_feature, min(self.first_feature + self.terms - 1, count - 1))
        return ["…", *map(write, places), "…"]

    def _with_units(self, text: str) -> str:
        return f"{text} (scaled units)" if self.problem.numbers.scaler else text

    def _between_steps(self, frame: Frame) -> list[Sentence]:
        """The end gives the run's result. Before it come the weights that the next step uses."""
        settings = self.problem.settings
        classic = settings.rule == "classic"
        if frame.stopped:
            end = "End" if classic else f"End ({rule_title(settings)})"
            return [Sentence(self._with_units(f"{end}: {self.state(frame.reported)}"))]
        now = "Now" if classic else "Now (working weights)"
        state = self._with_units(self.state(frame.working))
        return [
            Sentence(f"{now if frame.position else 'Start'}: {state}"),
            Sentence("The next step shows one point’s arithmetic."),
        ]


def _long_like(size: float, places: int) -> float:
    """A negative number of this size with none of its decimal places 0, up to ten digits."""
    whole = f"{min(size, 1e9):.0f}"
    return -float(f"{whole}.{'8' * min(places, 10 - len(whole))}")
