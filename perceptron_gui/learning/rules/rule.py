"""What every rule provides."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.segment import Segment

Memory = TypeVar("Memory")


@dataclass(frozen=True, eq=False)
class Report(Generic[Memory]):
    """The reported weights at each of a segment's ends, and what to remember for the next segment.

    The weights are in fixed-point, and a mean's are to be divided by their `divisors`.
    """

    weights: Floats
    memory: Memory
    divisors: Floats | Rows | None = None

    @property
    def divisor_at_end(self) -> float:
        return 1 if self.divisors is None else self.divisors[-1].item()


class Rule(Generic[Memory]):
    """Follows the updates, and says which weights to report. It never changes the training.

    What it reports must not depend on where the run is cut into segments.
    """

    needs_path = True  # whether it looks at the weights after every update

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    def work_per_update(self) -> float:
        """In multiplications, at most."""
        return len(self.problem.start)

    def follow(self, memory: Memory | None, segment: Segment) -> Report[Memory]:
        """`memory` is None at the start of a run."""
        raise NotImplementedError


class Classic(Rule[None]):
    needs_path = False

    def follow(self, memory: None, segment: Segment) -> Report[None]:
        return Report(segment.weights_at_end, None)
