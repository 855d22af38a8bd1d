"""What separability says about a problem's training rows."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.separability import (
    Bound,
    Separable,
    Verdict,
    decide,
    hull,
    mistake_bound,
)
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.units import slope_length


@dataclass(frozen=True, eq=False)
class Analysis:
    """The verdict on `problem`. Its rows count among the training rows."""

    problem: Problem
    verdict: Verdict
    hulls: dict[int, Floats] | None = None  # if asked for: the corners of each class, in 2-D

    @property
    def separable(self) -> bool:
        return isinstance(self.verdict, Separable)


def analyse(problem: Problem, progress: Progress = unwatched, with_hulls: bool = False) -> Analysis:
    features, labels = problem.train_features, problem.train.labels
    verdict = decide(features, labels, bias=problem.units.bias, progress=progress)
    if not with_hulls:
        return Analysis(problem, verdict)
    hulls = {}
    for label in (-1, 1) if len(problem.input_names) == 2 else ():
        if len(points := features[:, :2].compress(labels == label, axis=0)):
            hulls[label] = points[hull(points)]
    return Analysis(problem, verdict, hulls)


def bound_applies(problem: Problem) -> bool:
    return problem.settings.schedule == "constant" and not problem.start.any()


def bound_of(problem: Problem, progress: Progress = unwatched) -> Bound | None:
    if not bound_applies(problem):
        return None
    trained = problem.train.points / problem.units.feature_unit
    return mistake_bound(trained, problem.train.labels, bias=problem.units.bias, progress=progress)


def margin_of(points: Floats, labels: Labels, weights: Floats) -> float | None:
    """How far the nearest row is from a line that has every row on its right side."""
    with np.errstate(all="ignore"):
        unit = weights / slope_length(weights)
        margin = float((labels * (points @ unit[:-1] + unit[-1])).min())
    return margin if 0 < margin < np.inf else None
