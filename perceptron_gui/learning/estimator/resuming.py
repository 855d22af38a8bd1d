"""One more epoch on rows that may be new, from where the last fit left off."""

from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.continuation import Continuation
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run


@dataclass(frozen=True, eq=False)
class Learned:
    """All that is kept of the training so far. `groups` counts the visits that a mean is over."""

    start: Continuation
    reported: Classifier
    groups: int
    rate: float

    @classmethod
    def from_run(cls, run: Run) -> "Learned":
        problem, (working, reported) = run.problem, run.last_classifiers()
        start = replace(problem.continued_from(working), held_out=None, epochs=run.epochs)
        return cls(start, reported, problem.groups_in(run.length("sample")), problem.rate)


def one_more_epoch(dataset: Dataset, settings: Settings, before: Learned | None) -> Run:
    """Every row trains. A rate that wasn't given never rises, since longer rows have been seen."""
    settings = replace(settings, epochs=1, test_share=0)
    problem = Problem(dataset, settings, before.start if before else None)
    if before and before.rate < problem.rate and settings.rate is None:
        problem = Problem(dataset, replace(settings, rate=before.rate), before.start)
    return Run(problem).finish()


def joined(before: Learned | None, run: Run) -> Learned:
    """The rule's weights over both: their mean, or whichever does better on the new rows."""
    now, problem = Learned.from_run(run), run.problem
    if before is None:
        return now
    reported, groups = now.reported, before.groups + now.groups
    if problem.settings.rule == "averaged":
        total = before.reported.trained * before.groups + reported.trained * now.groups
        reported = _classifier_of(problem, (total / groups).ravel())
    elif problem.settings.rule != "classic":
        reported = min(before.reported, reported, key=lambda each: _cost(problem, each))
    start = replace(now.start, epochs=before.start.epochs + run.epochs)
    return Learned(start, reported, groups, now.rate)


def _classifier_of(problem: Problem, weights: Floats) -> Classifier:
    """It belongs to the same problem in floats, which any weights suit."""
    start = Continuation(weights, None, problem.units.scaler)
    in_floats = Problem(problem.dataset, replace(problem.settings, arithmetic="float"), start)
    return in_floats.classifier(weights)


def figures_of(problem: Problem, classifier: Classifier) -> tuple[int, float]:
    """The rows that it misclassifies, and its loss. It may come from another problem."""
    scores, labels = classifier.scores(problem.points), problem.dataset.labels
    losses = problem.row_losses(scores, labels)
    return int(np.count_nonzero(problem.form.wrong_by(scores, labels))), float(losses.sum())


def _cost(problem: Problem, classifier: Classifier) -> float:
    if problem.settings.rule == "pocket":
        return figures_of(problem, classifier)[0]
    return float(((classifier.scores(problem.points) - problem.dataset.labels) ** 2).sum())
