"""What every rule provides."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.record import Record

Memory = TypeVar("Memory")


@dataclass(frozen=True, eq=False)
class Report(Generic[Memory]):
    """The reported weights at each of a record's ends, and what to remember for the next record.

    The weights are raw. The last of them is to be divided by `divisor`; the others only serve
    to count mistakes, which their size doesn't change.
    """

    weights: Floats
    memory: Memory
    divisor: float = 1


class Rule(Generic[Memory]):
    """Follows the updates, and says which weights to report. It never changes the training.

    What it reports must not depend on where the run is cut into records.
    """

    needs_path = True  # whether it looks at the weights after every update

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    def work_per_update(self) -> float:
        """In multiplications, at most."""
        return len(self.problem.start)

    def follow(self, memory: Memory | None, record: Record) -> Report[Memory]:
        """`memory` is None at the start of a run."""
        raise NotImplementedError
