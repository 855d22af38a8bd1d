"""What separability says about a problem's training rows."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.separability import (
    Bound,
    Question,
    Separable,
    Verdict,
    answer,
    mistake_bound,
)
from perceptron_gui.learning.training.classifier import slope_length
from perceptron_gui.learning.training.problem import Problem


@dataclass(frozen=True, eq=False)
class Analysis:
    """The verdict on `problem`. Its rows count among the training rows."""

    problem: Problem
    verdict: Verdict

    @property
    def separable(self) -> bool:
        return isinstance(self.verdict, Separable)

    @property
    def too_thin(self) -> bool:
        """Whether it is separable, but by no line that floats can hold."""
        return isinstance(self.verdict, Separable) and self.verdict.long_line is not None

    @property
    def only_touches(self) -> bool:
        """Whether it is inseparable, but known to be so only within the tolerance."""
        return not isinstance(self.verdict, Separable) and self.verdict.touching


def analyse(problem: Problem, progress: Progress = ignore_progress) -> Analysis:
    return Analysis(problem, answer(question_of(problem), progress))


def question_of(problem: Problem) -> Question:
    features, labels = problem.train_features, problem.train.labels
    bias, lift = problem.numbers.bias, problem.settings.lift
    return Question(problem.train_points, features, labels, bias, lift, moved_origin(problem))


def moved_origin(problem: Problem) -> Floats | None:
    """Where lines without a bias pass, in the file's units, if scaling has moved that from 0."""
    scaler = problem.numbers.scaler
    if problem.numbers.bias or scaler is None or not scaler.offset.any():
        return None
    return scaler.offset


def proof_applies(problem: Problem) -> bool:
    """The proof is for the plain perceptron: one line, with one step for each mistake."""
    settings = problem.settings
    if not problem.is_one_line_perceptron or problem.batch_size > 1:
        return False
    return not (settings.holds_bias or settings.margin) and settings.schedule == "constant"


def bound_of(problem: Problem, progress: Progress = ignore_progress) -> Bound | None:
    """For a run that it holds for as it stands, which is one from zero."""
    return None if problem.start.any() else bound_from_zero(problem, progress)


def bound_from_zero(problem: Problem, progress: Progress = ignore_progress) -> Bound | None:
    """R, γ and w* are the same from any start."""
    if not proof_applies(problem):
        return None
    trained = problem.scaled_features
    return mistake_bound(
        trained, problem.train.labels, bias=problem.numbers.bias, progress=progress
    )


@lru_cache(maxsize=1)  # every repaint asks again
def margin_of(frame: Frame) -> float | None:
    """How far the nearest training row is from the reported line. None if it gets a row wrong.

    The run's own scores judge the rows, so one that the run has on the line gives exactly 0.
    """
    if frame.misclassified:
        return None
    problem, model = frame.problem, frame.reported
    with np.errstate(all="ignore"):
        scores = problem.train.labels * model.scores(problem.train_points)
        margin = float(scores.min(initial=np.inf) / slope_length(model.weights))
    return margin + 0.0 if 0 <= margin < np.inf else None
