"""Whether a problem's training points are linearly separable, for two classes or for many."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, class_indices
from perceptron_gui.learning.geometry.lines import slope_length
from perceptron_gui.learning.progress import Progress, ignore_progress, part_of
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.separability import (
    ArgmaxWeights,
    ArgmaxWitness,
    LabelledPoints,
    Separable,
    Verdict,
    decide_argmax,
    verdict_on,
)
from perceptron_gui.learning.training.problem import Problem


@dataclass(frozen=True, eq=False)
class Analysis:
    """A two-class problem and its verdict. Row numbers count among the training rows."""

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
    """Decide whether a line splits the training points, with their added features.

    >>> from perceptron_gui.learning.generators import generate
    >>> from perceptron_gui.learning.settings import Settings
    >>> xor = generate("xor", count=40, gap=1, noise=0, seed=0)
    >>> analyse(Problem(xor, Settings())).separable
    False
    >>> analyse(Problem(xor, Settings(lift="product"))).separable
    True
    """
    return Analysis(problem, verdict_on(labelled_points_of(problem), progress))


def labelled_points_of(problem: Problem) -> LabelledPoints:
    """A problem's training points, in the form that the solvers take."""
    features, labels = problem.train_features, problem.train.labels
    bias, lift = problem.numbers.bias, problem.settings.lift
    return LabelledPoints(problem.train_points, features, labels, bias, lift, moved_origin(problem))


def moved_origin(problem: Problem) -> Floats | None:
    """Where lines without a bias pass, in the file's units, if scaling has moved that from 0."""
    scaler = problem.scaler
    if problem.numbers.bias or scaler is None or not scaler.offset.any():
        return None
    return scaler.offset


@dataclass(frozen=True, eq=False)
class ArgmaxAnalysis:
    """An argmax problem, and whether any weights classify every training point correctly."""

    problem: Problem
    verdict: ArgmaxWeights | ArgmaxWitness

    @property
    def separable(self) -> bool:
        return isinstance(self.verdict, ArgmaxWeights)

    @property
    def too_thin(self) -> bool:
        return isinstance(self.verdict, ArgmaxWeights) and self.verdict.long_weights is not None

    @property
    def only_touches(self) -> bool:
        return isinstance(self.verdict, ArgmaxWitness) and self.verdict.touching


@dataclass(frozen=True, eq=False)
class OneVsRestAnalysis:
    """A one-vs-rest problem, and for each class whether a line splits it from the rest."""

    problem: Problem
    verdicts: tuple[Verdict, ...]

    @property
    def inseparable(self) -> list[str]:
        """The names of the classes that no line splits from the rest."""
        pairs = zip(self.problem.dataset.class_names, self.verdicts, strict=True)
        return [name for name, verdict in pairs if not isinstance(verdict, Separable)]

    @property
    def separable(self) -> bool:
        return not self.inseparable

    @property
    def too_thin(self) -> bool:
        return self.separable and any(each.too_thin for each in self._analyses)

    @property
    def only_touches(self) -> bool:
        overlaps = [each for each in self._analyses if not each.separable]
        return bool(overlaps) and all(each.only_touches for each in overlaps)

    @property
    def _analyses(self) -> list[Analysis]:
        return [Analysis(self.problem, verdict) for verdict in self.verdicts]


ManyClassAnalysis = ArgmaxAnalysis | OneVsRestAnalysis
AnyAnalysis = Analysis | ManyClassAnalysis


def analyse_many(problem: Problem, progress: Progress = ignore_progress) -> ManyClassAnalysis:
    """Decide whether a multiclass model can classify every training point correctly."""
    if not problem.is_one_vs_rest:
        return ArgmaxAnalysis(problem, _argmax_verdict(problem, progress))
    data, verdicts = labelled_points_of(problem), []
    for done, label in enumerate(problem.dataset.class_labels):
        labels = np.where(problem.train.labels == label, 1, -1).astype(np.int8)
        part = part_of(progress, done, problem.model.output_count)
        verdicts.append(verdict_on(replace(data, labels=labels), part))
    return OneVsRestAnalysis(problem, tuple(verdicts))


def _argmax_verdict(problem: Problem, progress: Progress) -> ArgmaxWeights | ArgmaxWitness:
    features, origin = problem.train_features, moved_origin(problem)
    classes = class_indices(problem.train.labels).astype(np.int64)
    measured = features if origin is None else features - origin
    verdict = decide_argmax(
        measured, classes, problem.model.output_count, bias=problem.numbers.bias, progress=progress
    )
    if origin is None or isinstance(verdict, ArgmaxWitness):
        return verdict
    return ArgmaxWeights(verdict.weights, -verdict.weights @ origin + 0.0)


@lru_cache(maxsize=1)  # every repaint asks again
def margin_of(frame: Frame) -> float | None:
    """The distance from the reported line to the nearest training point, as a run has it.

    It is None if any point is misclassified, and exactly 0 if the run scores a point as 0.
    """
    if frame.misclassified:
        return None
    problem, model = frame.problem, frame.reported
    with np.errstate(all="ignore"):
        scores = problem.train.labels * model.scores(problem.train_points)
        margin = float(scores.min(initial=np.inf) / slope_length(model.weights))
    return margin + 0.0 if 0 <= margin < np.inf else None
