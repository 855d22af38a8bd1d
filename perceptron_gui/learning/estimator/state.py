"""What an estimator keeps after a fit: its weights for `partial_fit`, and its counts by epoch."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats, Rows
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.models.setup import WarmStart
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem


@dataclass(frozen=True, eq=False)
class Fitted:
    """All that is kept of the training so far. `groups` counts the visits that a mean is over."""

    start: WarmStart
    reported: Classifier
    groups: int
    rate: float

    @classmethod
    def from_run(cls, run: Run) -> "Fitted":
        problem, (working, reported) = run.problem, run.last_classifiers()
        start = replace(problem.warm_start_from(working), held_out=None, epochs=run.epochs)
        return cls(start, reported, problem.batches_in(run.length("sample")), problem.rate)


def one_more_epoch(dataset: Dataset, settings: Settings, before: Fitted | None) -> Run:
    """Every row trains. A rate that wasn't given never rises, since longer rows have been seen."""
    settings = replace(settings, epochs=1, test_share=0)
    problem = Problem(dataset, settings, before.start if before else None)
    if before and before.rate < problem.rate and settings.rate is None:
        problem = Problem(dataset, replace(settings, rate=before.rate), before.start)
    return Run(problem).finish()


def combined(before: Fitted | None, run: Run) -> Fitted:
    """The rule's weights over both: their mean, or whichever does better on the new rows."""
    now, problem = Fitted.from_run(run), run.problem
    if before is None:
        return now
    reported, groups = now.reported, before.groups + now.groups
    if problem.settings.rule == "averaged":
        total = before.reported.trained * before.groups + reported.trained * now.groups
        reported = _classifier_of(problem, (total / groups).ravel())
    elif problem.settings.rule != "classic":
        reported = min(before.reported, reported, key=lambda each: _cost(problem, each))
    start = replace(now.start, epochs=before.start.epochs + run.epochs)
    return Fitted(start, reported, groups, now.rate)


def _classifier_of(problem: Problem, weights: Floats) -> Classifier:
    """It belongs to the same problem in floats, which any weights suit."""
    start = WarmStart(weights, None, problem.scaler)
    in_floats = Problem(problem.dataset, replace(problem.settings, arithmetic="float"), start)
    return in_floats.classifier(weights)


def mistakes_and_loss(problem: Problem, classifier: Classifier) -> tuple[int, float]:
    """The rows that it misclassifies, and its loss. It may come from another problem."""
    scores, labels = classifier.scores(problem.points), problem.dataset.labels
    losses = problem.point_losses(scores, labels)
    return int(np.count_nonzero(problem.model.wrong_by(scores, labels))), float(losses.sum())


def _cost(problem: Problem, classifier: Classifier) -> float:
    if problem.settings.rule == "pocket":
        return mistakes_and_loss(problem, classifier)[0]
    return float(((classifier.scores(problem.points) - problem.dataset.labels) ** 2).sum())


_SLOW_TO_COPY = 100_000  # values


@dataclass(eq=False)
class KnownHistory:
    misclassified: Rows
    loss: Floats


class LazyHistory:
    """Trains again to count, on first use. The dataset must be its own, and is dropped then."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self._source: tuple[Dataset, Settings] | KnownHistory = dataset, settings

    @property
    def misclassified(self) -> Rows:
        return self._counted().misclassified

    @property
    def loss(self) -> Floats:
        return self._counted().loss

    def _counted(self) -> KnownHistory:
        if isinstance(self._source, tuple):
            with compiling.allowed():
                history = Run(Problem(*self._source), with_loss=True).finish().history
            self._source = KnownHistory(history.misclassified.copy(), history.loss.copy())
        return self._source


@contextmanager
def copying(points: Floats) -> Iterator[Floats]:
    """An array that is a copy once the block has ended. Another core makes a large one."""
    if points.size < _SLOW_TO_COPY:
        yield points.copy()
        return
    copy = np.empty_like(points)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(np.copyto, copy, points)
        yield copy
