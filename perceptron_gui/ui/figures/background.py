"""Results that are too slow to compute while painting, and the cache that holds them.

The window computes them in jobs (`ui/state/background.py`). An export computes them first.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar, cast

from perceptron_gui.learning.analysis.convergence import bound_from_zero
from perceptron_gui.learning.analysis.verdict import AnyAnalysis, analyse, analyse_many
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.separability import Bound
from perceptron_gui.learning.training.problem import Problem

Value = TypeVar("Value")
_LIVE_CELLS = 20_000


@dataclass(frozen=True)
class BackgroundResult(ABC, Generic[Value]):
    """Names one slow result for a problem, and knows how to compute its value.

    It is the key of that value in a `ResultCache`, so equal ones are computed only once.
    A result that depends on more than the problem is a frozen dataclass with more fields.
    """

    problem: Problem
    waits_for_a_pause: ClassVar[bool] = False  # in the edits, since it would slow a drag

    @abstractmethod
    def compute(self, progress: Progress) -> Value:
        """Work out the value. This runs in any thread, so it must touch no widget."""

    def stands_in_for(self, other: "BackgroundResult[Any]") -> bool:
        """Whether this result's value may be shown while `other` is computed.

        In a drag, the value of a millisecond ago is better than a flicker.
        """
        if self == other:
            return True
        old, new = self.problem, other.problem
        return (
            replace(self, problem=new) == other
            and len(new.train) > 0
            and new.epoch_work < _LIVE_CELLS
            and (old.settings, old.feature_count, old.model.output_count)
            == (new.settings, new.feature_count, new.model.output_count)
        )


class ResultCache:
    """The latest value of each kind of result. It never changes, so any thread may read it."""

    def __init__(self, values: Mapping[BackgroundResult[Any], object] | None = None) -> None:
        self._values = values or {}

    def __contains__(self, result: BackgroundResult[Any]) -> bool:
        """Whether the cache has this very result, and not only one that stands in for it."""
        return result in self._values

    def get(self, result: BackgroundResult[Value]) -> Value | None:
        """The result's value or that of a stand-in, or None while there is neither."""
        for known, value in self._values.items():
            if known.stands_in_for(result):
                return cast(Value, value)
        return None

    def adding(self, result: BackgroundResult[Value], value: Value) -> "ResultCache":
        return ResultCache({**self.without(type(result))._values, result: value})

    def without(self, kind: type[BackgroundResult[Any]]) -> "ResultCache":
        return ResultCache({r: value for r, value in self._values.items() if type(r) is not kind})


class Separability(BackgroundResult[AnyAnalysis | None]):
    """The verdict on the training rows, if there are any."""

    def compute(self, progress: Progress) -> AnyAnalysis | None:
        if not len(self.problem.train):
            return None
        if self.problem.is_multiclass:
            return analyse_many(self.problem, progress)
        return analyse(self.problem, progress)


class MistakeBound(BackgroundResult[Bound | None]):
    def compute(self, progress: Progress) -> Bound | None:
        return bound_from_zero(self.problem, progress)
