"""A run that a student makes by hand, a step at a time, and the slip behind a wrong answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.homework.exercises import (
    MOST_UPDATES,
    ExerciseRequest,
    check_by_hand,
    make_exercises,
)
from perceptron_gui.learning.homework.grading import is_rounding
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem

MOST_ROWS, MOST_FEATURES = 200, 6
_ROUNDING = 1e-12  # what floats may be off by, as a share of the numbers that went in
_SHORT_DIGITS = 6  # a weight with more may be rounded,
_ROUNDED_SHARE = 0.005  # by this share of the step

Asking = Literal["mistake", "weights", "nothing"]
SlipName = Literal[
    # in judging a point
    "tie",
    "float",
    "margin",
    "bias-left-out",
    "score",
    # in the new weights
    "unchanged",
    "bias-not-updated",
    "bias-updated",
    "bias-first",
    "bias-last",
    "sign",
    "bias-sign",
    "double-step",
    "single-step",
    "rate-left-out",
    "step-alone",
    "wrong-point",
    "arithmetic",
]


@dataclass(frozen=True, eq=False)
class Slip:
    """The likely cause of a wrong answer.

    For an update, `weights` are those given, and `off` holds the places of the wrong ones. `row`
    is the point that the student used in place of the right one, if that was the slip.
    """

    name: SlipName
    weights: Floats | None = None
    off: tuple[int, ...] = ()
    row: int | None = None


class Practice:
    """A run that moves on only when the student gives the right answer.

    `frame` is where the student has got to, and `upcoming` is the frame after the visit in
    question. `asking` says what to answer next, and `slip` explains the last wrong answer.

    >>> practice = Practice(Dataset(np.array([[3, 3], [1, 1]]), np.array([1, -1])), Settings())
    >>> practice.judge(mistake=True)
    True
    >>> practice.update([3, 3, 0]), practice.slip.name
    (False, 'bias-not-updated')
    """

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self.problem = _problem_by_hand(dataset, settings)
        self.run = Run(self.problem)
        self.asking: Asking = "mistake"
        self.slips = 0
        self.slip: Slip | None = None
        self._go_to(0)

    @property
    def visit(self) -> Visit:
        """The visit in question, or at the end the last one."""
        assert self.upcoming.visit
        return self.upcoming.visit

    def judge(self, mistake: bool) -> bool:
        """Answer whether the point calls for an update. Returns whether that is right."""
        assert self.asking == "mistake"
        if mistake != self.visit.updated:
            return self._refuse(Slip(_misjudged(self.problem, self.visit)))
        if mistake:
            self.asking, self.slip = "weights", None
        else:
            self._go_to(self.upcoming.position)
        return True

    def update(self, weights: Sequence[float]) -> bool:
        """Answer with the new weights, bias last. Returns whether they are right."""
        assert self.asking == "weights"
        given, step = np.array(weights, np.float64), self.visit.step
        off = _places_off(given, self.upcoming.working.trained, step)
        if not off:
            self._go_to(self.upcoming.position)
            return True
        for name, slipped, row in _slipped_updates(self.problem, self.visit):
            if not _places_off(given, slipped, step):
                return self._refuse(Slip(name, given, off, row))
        return self._refuse(Slip("arithmetic", given, off))

    def _refuse(self, slip: Slip) -> bool:
        self.slip = slip
        if slip.name != "float":  # there the student is right on paper
            self.slips += 1
        return False

    def _go_to(self, position: int) -> None:
        self.run.finish(until=position + 1)
        self.frame: Frame = self.run.frame(position)
        self.upcoming: Frame = self.run.frame(position + 1)
        self.asking = "nothing" if self.frame.stopped else "mistake"
        self.slip = None


def check_practicable(settings: Settings) -> None:
    """Refuse settings under which a step is more than one point's mistake and its update."""
    learner = LEARNERS[settings.learner]
    for applies, instead in (
        (not learner.is_perceptron, f"the algorithm is {learner.title}"),
        (settings.multiclass != "none", "“Many classes” is on"),
        (settings.kernel != "none", "a kernel is on"),
        (settings.hidden > 0, "there is a hidden layer"),
        (settings.batch != 1, "the points go in batches"),
        (settings.scale != "none", "the features are scaled"),
    ):
        if applies:
            raise InputError(
                f"Practice is for the two-class perceptron, one point at a time, but {instead}. "
                "Change that in the settings first."
            )


def new_practice(settings: Settings, seed: int, progress: Progress = ignore_progress) -> Practice:
    """Practice on four new points, which take 3 to 5 updates if the settings allow that."""
    settings = _on_paper(replace(settings, pair=None))
    check_by_hand(settings)
    for least, most in ((3, 5), (1, MOST_UPDATES)):
        request = ExerciseRequest(
            count=1, points=4, least_updates=least, most_updates=most, seed=seed
        )
        try:
            (run,) = make_exercises(request, settings, progress)
        except InputError:
            continue
        return Practice(run.problem.dataset, settings)
    raise InputError(
        "No small exercise converges with these settings. Raise the epoch limit or learning rate."
    )


def _on_paper(settings: Settings) -> Settings:
    """The settings as a student follows them: exactly, with the working weights, to the end."""
    return replace(settings, rule="classic", arithmetic="exact", all_epochs=False)


def _problem_by_hand(dataset: Dataset, settings: Settings) -> Problem:
    check_practicable(settings)
    if not len(dataset):
        raise InputError("There are no points to practise on.")
    if len(dataset.class_names) > 2:
        raise InputError(f"Practice takes two classes, and there are {len(dataset.class_names)}.")
    if (rows := len(dataset) - dataset.test_count) > MOST_ROWS:
        raise InputError(f"Practice takes up to {MOST_ROWS} points, and there are {rows:,}.")
    problem = Problem(dataset, _on_paper(settings))
    if problem.feature_count > MOST_FEATURES:
        raise InputError(
            f"Practice takes up to {MOST_FEATURES} features, "
            f"and there are {problem.feature_count:,}."
        )
    if not Run(problem).finish(until=1).length("sample"):
        raise InputError("The weights overflow in the first epoch. Try a lower learning rate.")
    return problem


def _misjudged(problem: Problem, visit: Visit) -> SlipName:
    """The likely reason for a wrong answer to whether this visit makes an update."""
    weights = visit.before.trained
    tolerance = _ROUNDING * (np.abs(weights[:-1] * visit.x).sum() + abs(weights[-1]))
    if visit.updated and not visit.mistake:
        return "margin"
    if visit.score == 0:
        return "tie"
    if not problem.numbers.exact and abs(visit.score) <= tolerance:
        return "float"
    without_bias = visit.score - weights[-1]
    if abs(without_bias) > tolerance and (without_bias > 0) != (visit.score > 0):
        return "bias-left-out"
    return "score"


def _slipped_updates(
    problem: Problem, visit: Visit
) -> Iterator[tuple[SlipName, Floats, int | None]]:
    """The weights that each slip would give, the likeliest first, and the row of a wrong point."""
    old, step = visit.before.trained, visit.step
    new = old + step
    bias_moves = bool(step[-1])

    def with_bias(bias: float) -> Floats:
        return np.append(new[:-1], bias)

    yield "unchanged", old, None
    if bias_moves:
        yield "bias-not-updated", with_bias(old[-1]), None
    else:
        yield "bias-updated", with_bias(old[-1] + visit.gain), None
    yield "sign", old - step, None
    if problem.numbers.bias:
        yield "bias-first", np.roll(new, 1), None
        yield "bias-last", np.roll(new, -1), None
    yield "bias-sign", with_bias(old[-1] - step[-1]), None
    yield "double-step", old + 2 * step, None
    if problem.settings.update == "error":
        yield "single-step", old + step / 2, None
    yield "rate-left-out", old + step / visit.rate, None
    yield "step-alone", step, None
    for place, x in enumerate(problem.scaled_features):
        row = int(problem.dataset_rows(place))
        if row != visit.row:
            gain = abs(visit.gain) * int(problem.dataset.labels[row])
            yield "wrong-point", old + gain * np.append(x, float(bias_moves)), row


def _places_off(given: Floats, wanted: Floats, step: Floats) -> tuple[int, ...]:
    """Which weights are wrong. Long decimals, like thirds, may be rounded, but not short ones."""
    step_size = np.abs(step).max()
    tolerance = _ROUNDING * max(np.abs(wanted).max(), step_size)
    shortened = np.array([float(f"{weight:.{_SHORT_DIGITS}g}") for weight in wanted])
    is_short = np.abs(shortened - wanted).max() <= tolerance
    right = np.abs(given - wanted) <= tolerance
    if not is_short:
        right |= np.abs(given - wanted) <= _ROUNDED_SHARE * step_size
        right |= is_rounding(wanted, given, step_size, tolerance)
    return tuple(np.flatnonzero(~right).tolist())
