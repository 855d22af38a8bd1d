"""What separability says about a problem with a line for each class."""

from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.analysis.verdict import Analysis, moved_origin, question_of
from perceptron_gui.learning.data.dataset import class_indices
from perceptron_gui.learning.progress import Progress, ignore_progress, part_of
from perceptron_gui.learning.separability import (
    ArgmaxWeights,
    ArgmaxWitness,
    Separable,
    Verdict,
    answer,
    decide_argmax,
)
from perceptron_gui.learning.training.problem import Problem


@dataclass(frozen=True, eq=False)
class ArgmaxAnalysis:
    """Whether any weights get every training row right. Its rows count among those."""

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
    """For each class in turn, whether a line splits it from the rest."""

    problem: Problem
    verdicts: tuple[Verdict, ...]

    @property
    def inseparable(self) -> list[str]:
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
    if problem.multiclass == "argmax":
        return ArgmaxAnalysis(problem, _argmax_verdict(problem, progress))
    question, verdicts = question_of(problem), []
    for done, label in enumerate(problem.dataset.class_labels):
        labels = np.where(problem.train.labels == label, 1, -1).astype(np.int8)
        part = part_of(progress, done, problem.line_count)
        verdicts.append(answer(replace(question, labels=labels), part))
    return OneVsRestAnalysis(problem, tuple(verdicts))


def _argmax_verdict(problem: Problem, progress: Progress) -> ArgmaxWeights | ArgmaxWitness:
    features, origin = problem.train_features, moved_origin(problem)
    classes = class_indices(problem.train.labels).astype(np.int64)
    measured = features if origin is None else features - origin
    verdict = decide_argmax(
        measured, classes, problem.line_count, bias=problem.numbers.bias, progress=progress
    )
    if origin is None or isinstance(verdict, ArgmaxWitness):
        return verdict
    return ArgmaxWeights(verdict.weights, -verdict.weights @ origin + 0.0)
