"""Slow results that pictures need. The window computes them in jobs, and an export in line."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar, cast

from perceptron_gui.learning.analysis.many_classes import AnyAnalysis, analyse_many
from perceptron_gui.learning.analysis.verdict import analyse, bound_from_zero
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.separability import Bound
from perceptron_gui.learning.training.problem import Problem

Answer = TypeVar("Answer")
_LIVE_CELLS = 20_000


@dataclass(frozen=True)
class Need(ABC, Generic[Answer]):
    """A question about a problem. Equal needs have the same answer, so it is computed once.

    A need that depends on more than the problem is a frozen dataclass with more fields.
    """

    problem: Problem
    waits_for_a_pause: ClassVar[bool] = False  # in the edits, since it would slow a drag

    @abstractmethod
    def compute(self, progress: Progress) -> Answer:
        """Runs in any thread, so it touches no widget."""

    def stands_in_for(self, other: "Need[Any]") -> bool:
        """Whether this need's answer may be shown while `other` is computed.

        In a drag, the answer of a millisecond ago is better than a flicker.
        """
        if self == other:
            return True
        old, new = self.problem, other.problem
        return (
            replace(self, problem=new) == other
            and len(new.train) > 0
            and new.epoch_work < _LIVE_CELLS
            and (old.settings, old.feature_count, old.line_count)
            == (new.settings, new.feature_count, new.line_count)
        )


class Results:
    """The latest answer to each kind of need. It never changes, so any thread may read it."""

    def __init__(self, answers: Mapping[Need[Any], object] | None = None) -> None:
        self._answers = answers or {}

    def __contains__(self, need: Need[Any]) -> bool:
        """Whether this very need is answered."""
        return need in self._answers

    def get(self, need: Need[Answer]) -> Answer | None:
        """The answer or a stand-in, or None while there is neither."""
        for answered, answer in self._answers.items():
            if answered.stands_in_for(need):
                return cast(Answer, answer)
        return None

    def adding(self, need: Need[Answer], answer: Answer) -> "Results":
        return Results({**self.without(type(need))._answers, need: answer})

    def without(self, kind: type[Need[Any]]) -> "Results":
        return Results({n: answer for n, answer in self._answers.items() if type(n) is not kind})


class Separability(Need[AnyAnalysis | None]):
    """The verdict on the training rows, if there are any."""

    def compute(self, progress: Progress) -> AnyAnalysis | None:
        if not len(self.problem.train):
            return None
        if self.problem.line_count > 1:
            return analyse_many(self.problem, progress)
        return analyse(self.problem, progress)


class MistakeBound(Need[Bound | None]):
    def compute(self, progress: Progress) -> Bound | None:
        return bound_from_zero(self.problem, progress)
