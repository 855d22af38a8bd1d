"""What separability says about a problem's training rows."""

from dataclasses import dataclass

import numpy as np

from .dataset import Floats, Labels
from .problem import Problem
from .progress import Progress, unwatched
from .separability import Bound, Separable, Verdict, decide, explain, hull, mistake_bound
from .units import slope_length
from .words import moved_origin_note, rounded


@dataclass(frozen=True, eq=False)
class Analysis:
    """The verdict on `problem`. Its rows count among the training rows."""

    problem: Problem
    verdict: Verdict
    hulls: dict[int, Floats] | None = None  # if asked for: the corners of each class, in 2-D

    @property
    def separable(self) -> bool:
        return isinstance(self.verdict, Separable)

    @property
    def headline(self) -> str:
        problem, verdict = self.problem, self.verdict
        where = " after the lift" * (problem.settings.lift != "none")
        where += " through the origin" * problem.settings.no_bias
        if not isinstance(verdict, Separable):
            return f"Not linearly separable{where}"
        if problem.train.labels.min() == problem.train.labels.max():
            return f"Only one class, so separable{where}"
        margin = f"{'' if verdict.widest else 'at least '}{rounded(verdict.margin)}"
        return f"Linearly separable{where}, margin {margin}"

    @property
    def reason(self) -> str:
        """Why no line can split the classes, or nothing if one can."""
        if isinstance(self.verdict, Separable):
            return ""
        problem = self.problem
        return explain(self.verdict, problem.train.labels, problem.width, problem.units.bias)

    @property
    def outlook(self) -> str:
        """What more epochs would do, where the verdict settles that."""
        settings = self.problem.settings
        if moved_origin_note(settings):
            return ""
        if self.separable:
            return "The points are separable, so it needs more epochs."
        if settings.no_bias and settings.tie == "positive":
            return ""  # it may yet converge, with points resting on the line
        return "The points are not separable, so it can never converge."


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
