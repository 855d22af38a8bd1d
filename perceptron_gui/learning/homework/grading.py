"""Grades a student's weights, and finds the slips that would explain wrong ones.

A *slip* is a usual error in working by hand, such as forgetting the bias. It is not a *mistake*,
which is the perceptron's own word for a misclassified point.
"""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.mistakes import TIES
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.updates import updates_of
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem

SLIPS = {
    "tie": "a score of 0 was treated by another tie rule",
    "bias-not-updated": "the bias was not updated",
    "bias-first": "the bias was written first",
    "bias-last": "the bias was written last",
    "sign": "the step was subtracted",
    "double-step": "the step was 2y·x, not y·x",
    "first-mistake": "each update was followed by going back to point 1",
    "stopped-early": "the run was stopped before its end",
    "float": "floating point rounded a score of 0",
}
PARTIAL_CREDIT = 0.5
_CLOSE = 1e-9  # nobody types every digit of a float or a mean
_LAST_DIGITS = 1e-14
_SHORT_DECIMALS = 6  # weights with more may be rounded,
_FEWEST_DECIMALS = 2  # to this many or more

Answer = Sequence[float]


@dataclass(frozen=True)
class Grade:
    """The result of grading one student's answers.

    `first_wrong` counts the answers from 1, and one past the last means that some are missing.
    `separates` says whether the last weights classify every point correctly, even if they are not
    the run's. `explained_by` holds keys of `SLIPS`.
    """

    correct: bool
    first_wrong: int | None
    separates: bool
    explained_by: list[str]

    @property
    def whole_run_slips(self) -> list[str]:
        """The slips that explain the answer as the end of a run, and so earn partial credit."""
        return [name for name in self.explained_by if name != "stopped-early"]

    def score(self, partial_credit: float) -> float:
        if self.correct:
            return 1
        return partial_credit if self.whole_run_slips else 0


def check_gradable(problem: Problem) -> None:
    """Refuse a problem whose answer is not the weights of one perceptron."""
    if not problem.is_one_line_perceptron:
        raise InputError("Grading is for the two-class perceptron, with one straight line.")


class Grader:
    """Grades any number of students on one problem, and trains each slip just once.

    >>> from perceptron_gui.learning.data.dataset import Dataset
    >>> points = Dataset(np.array([[3, 3], [4, 3], [1, 1]]), np.array([1, 1, -1]))
    >>> grader = Grader(Problem(points, Settings()))
    >>> grader.grade([(1, 1, -3)]).correct
    True
    >>> grader.grade([(2, 2, -6)]).explained_by
    ['double-step']
    """

    def __init__(self, problem: Problem, progress: Progress = ignore_progress) -> None:
        check_gradable(problem)
        self._problem, self._progress = problem, progress
        self._right = Run(problem).finish(progress)

    @cached_property
    def expected(self) -> Floats:
        """The right final weights, with the bias last."""
        return self._right.last_classifier().weights

    def grade(self, answers: Sequence[Answer], bias_leads: bool = False) -> Grade:
        """Grade the final weights or, given several answers, the working weights after each update.

        Each has its bias last, also where the student was to write it first (`bias_leads`).
        """
        given = np.array(answers, np.float64)
        first_wrong = _first_wrong(self._right, given)
        slips = [] if first_wrong is None else self._slips(given, first_wrong, bias_leads)
        return Grade(
            correct=first_wrong is None,
            first_wrong=first_wrong,
            separates=self._separates(given[-1], final=len(given) == 1),
            explained_by=slips,
        )

    def _separates(self, weights: Floats, final: bool) -> bool:
        """Whether the weights classify every point correctly, judged as the start of a run."""
        problem, scaler = self._problem, self._problem.scaler
        if final and scaler:
            weights = scaler.weights_as_trained(weights)
        settings = replace(problem.settings, kernel="none", no_bias=False, rate=None, margin=0)
        start = replace(
            problem.warm_start_from(self._right.frame(0).working),
            weights=weights,
            places=None,
            dual=False,
        )
        return not Run(Problem(problem.dataset, settings, start)).frame(0).misclassified

    def _slips(self, given: Floats, first_wrong: int, bias_leads: bool) -> list[str]:
        found = set()
        for name, run in self._slipped_runs:
            wrong = _first_wrong(run, given)
            # A slipped run may never end, so its first updates will do, if they show the slip.
            begun = len(given) > 1 and first_wrong <= len(given) and wrong == len(given) + 1
            if wrong is None or begun:
                found.add(name)
        misplaced, shift = ("bias-last", 1) if bias_leads else ("bias-first", -1)
        if _first_wrong(self._right, np.roll(given, shift, axis=1)) is None:
            found.add(misplaced)
        if first_wrong > len(given) or (len(given) == 1 and self._is_on_the_way(given[0])):
            found.add("stopped-early")
        return [name for name in SLIPS if name in found]

    def _is_on_the_way(self, weights: Floats) -> bool:
        """Whether the right run has these weights at some point before its end."""
        problem = self._problem
        if _same(self._right.last_frame().working.weights, weights, problem):
            return False  # the whole run was made, but the rule reports other weights
        return any(
            _same(updates.after.weights, weights, problem).any()
            for updates in updates_of(self._right)
        )

    @cached_property
    def _slipped_runs(self) -> list[tuple[str, Run]]:
        problems = _slipped_problems(self._problem)
        runs = [(name, Run(problem, records_history=False)) for name, problem in problems]
        return [(name, run.finish(self._progress)) for name, run in runs]


def _slipped_problems(problem: Problem) -> Iterator[tuple[str, Problem]]:
    """The problem as each slip would have it."""
    settings = problem.settings
    changed: list[tuple[str, Settings]] = [
        *(("tie", replace(settings, tie=tie)) for tie in TIES),  # type: ignore[arg-type]
        ("bias-not-updated", replace(settings, fixed_bias=True)),
        ("double-step", replace(settings, update="error")),
        ("float", replace(settings, arithmetic="float")),
    ]
    if problem.batch_size == 1:
        changed.append(("first-mistake", replace(settings, order="first-mistake", batch=1)))
    for name, other in changed:
        if other != settings:
            yield name, Problem(problem.dataset, other, problem.warm_start)
    backwards = copy.copy(problem)
    backwards.learner = problem.learner._replace(delta=-problem.learner.delta)
    yield "sign", backwards


def _first_wrong(run: Run, given: Floats) -> int | None:
    """The number, from 1, of the first answer that is not the run's. None if all are right."""
    if len(given) == 1:
        final = run.last_classifier()
        return None if _same(final.weights, given[0], run.problem, final.divisor != 1) else 1
    done = 0
    for updates in updates_of(run):
        path = updates.after.trained[: len(given) - done]
        same = _same(path, given[done : done + len(path)], run.problem)
        if not same.all():
            return done + int(same.argmin()) + 1
        done += len(path)
        if done == len(given):
            break
    return None if done == len(given) == run.updates else done + 1


def _same(right: Floats, given: Floats, problem: Problem, is_mean: bool = False) -> np.ndarray:
    """Whether each row of weights matches. Means and long decimals, like thirds, may be rounded."""
    largest = np.abs(right).max(axis=-1, keepdims=True)
    # Even an exact run is matched by a program whose last digit is off.
    is_short = problem.numbers.exact and not is_mean and problem.settings.schedule == "constant"
    tolerance = (_LAST_DIGITS if is_short else _CLOSE) * largest
    same = np.abs(right - given) <= tolerance
    if not problem.scaler:  # with one, a weight that rounds to 0 may still matter
        with np.errstate(over="ignore", invalid="ignore"):
            is_long = np.abs(right - right.round(_SHORT_DECIMALS)) > tolerance
        may_round = is_mean | is_long.any(axis=-1, keepdims=True)
        if may_round.any():
            same |= may_round & is_rounding(right, given, largest, tolerance)
    return np.asarray(same.all(axis=-1))


def is_rounding(right: Floats, given: Floats, size: Floats, tolerance: Floats) -> np.ndarray:
    """Whether each given number is the right one, rounded or cut to 2 digits of `size` or more."""
    found = np.zeros(right.shape, bool)
    for decimals in range(_FEWEST_DECIMALS, 13):
        unit = 10.0**-decimals
        ends_here = np.abs(given - given.round(decimals)) <= _LAST_DIGITS * np.abs(given)
        is_nearest = np.abs(right - given) <= unit / 2 + tolerance
        dropped = (right - given) * np.sign(right)
        is_cut_off = (dropped > 0) & (dropped < unit - tolerance)
        found |= ends_here & (is_nearest | is_cut_off) & (size >= 10 * unit)
    return found
