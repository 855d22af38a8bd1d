"""A step's arithmetic as sentences: the point, its score, and the update."""

from collections.abc import Iterator

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.wording.arithmetic.batch import BatchTeller
from perceptron_gui.wording.arithmetic.dual import DualTeller
from perceptron_gui.wording.arithmetic.many_classes import ManyClassTeller
from perceptron_gui.wording.arithmetic.one_line import OneLineTeller
from perceptron_gui.wording.arithmetic.teller import USUAL_TERMS, Sentence, Teller
from perceptron_gui.wording.bias import AS_B, Bias

_MOST_TERMS, _FEWEST_TERMS = 6, 2


def tellings(
    frame: Frame, visit: Visit | None, asking: bool = False, bias: Bias = AS_B
) -> Iterator[list[Sentence]]:
    """The same step told ever more briefly. A view takes the first that it has room for.

    While `asking`, the score and the update are held back.
    """
    problem, kind = frame.problem, _teller_of(frame.problem)
    over_rows = problem.is_dual or problem.batch_size > 1
    most = _MOST_TERMS if over_rows else max(_FEWEST_TERMS, min(problem.feature_count, _MOST_TERMS))

    def told(terms: int, with_sums: bool) -> list[Sentence]:
        first = _first_feature(visit.x, terms) if visit and not over_rows else 0
        return kind(problem, bias, terms, with_sums, first).tell(frame, visit, asking)

    for terms in range(most, _FEWEST_TERMS - 1, -1):
        yield told(terms, with_sums=True)
    yield told(_FEWEST_TERMS, with_sums=False)


def stand_in(problem: Problem, brief: bool = False, bias: Bias = AS_B) -> list[str]:
    """Sentences about as long as this problem's get, for a view to keep room for a whole run.

    With `brief`, they stand in for the last of the `tellings`.
    """
    terms = _FEWEST_TERMS if brief else USUAL_TERMS
    return _teller_of(problem)(problem, bias, terms, with_sums=not brief).stand_in()


def _first_feature(x: Floats, terms: int) -> int:
    """Where to begin, so that a row with blank ends, as a picture has, doesn't read as all 0."""
    if x[: terms - 1].any() or x[-1] or len(x) <= terms:
        return 0
    return int((x != 0).argmax())


def _teller_of(problem: Problem) -> type[Teller]:
    if problem.line_count > 1:
        return ManyClassTeller
    if problem.is_dual:
        return DualTeller
    return BatchTeller if problem.batch_size > 1 else OneLineTeller
