"""The record of one visit, made from the weights before and after it.

The arithmetic and the tables read it, and never work a step out themselves.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, cast

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows, class_index
from perceptron_gui.learning.fixed_point import divided, integers
from perceptron_gui.learning.learners.learner import Learner, PerClass
from perceptron_gui.learning.models.model import Classifier, Parameter, UnitLayer
from perceptron_gui.learning.speed.compiling import for_python
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.schedule import rates_of, row_at
from perceptron_gui.learning.training.segment import Counters

MOST_LISTED = 1000  # of a batch's points


class WeightChange(NamedTuple):
    """One parameter as it was, what an update added to its values, and what they then were."""

    before: Parameter
    step: Floats
    after: Floats


def changes_between(before: Classifier, after: Classifier) -> list[WeightChange]:
    """Each step is a difference of the loop's own numbers, so the sum is true for any model."""
    with np.errstate(all="ignore"):
        step = Classifier(before.model, after.fixed_point - before.fixed_point)
    parameters = zip(before.parameters, step.parameters, after.parameters, strict=True)
    return [WeightChange(old, added.values, new.values) for old, added, new in parameters]


@dataclass(frozen=True, eq=False)
class Visit:
    """One point's turn in training, in the units trained on. `row` is its place in the dataset.

    `scores` (z), `g_values` (the learner's g) and `gains` (rate·g) hold one number, or one for each
    of many classes. In a batch, only the last visit can have `updated`.
    """

    row: int
    x: Floats
    label: int
    scores: Floats
    predicted: int
    mistake: bool
    rate: float
    g_values: Floats
    gains: Floats
    updated: bool
    before: Classifier
    after: Classifier

    @property
    def score(self) -> float:
        """With many classes, this is the score of the point's own class."""
        return float(self.scores[self._own])

    @property
    def g(self) -> float:
        return float(self.g_values[self._own])

    @property
    def gain(self) -> float:
        return float(self.gains[self._own])

    @cached_property
    def layers(self) -> list[UnitLayer]:
        """The terms of the score."""
        return self.before.layers(self.x)

    @cached_property
    def deltas(self) -> Floats | None:
        """Each hidden unit's δ = g·v·f′, or None if no hidden layer learns."""
        slopes = self.layers[0].slopes
        with np.errstate(all="ignore"):
            return None if slopes is None else self.g * self.layers[-1].weights[0] * slopes

    @cached_property
    def changes(self) -> list[WeightChange]:
        return changes_between(self.before, self.after)

    @property
    def step(self) -> Floats:
        """In a linear model: what the update added, laid out as `Classifier.trained`."""
        difference = self.after.fixed_point - self.before.fixed_point
        return Classifier(self.before.model, difference).trained

    @property
    def _own(self) -> int:
        return class_index(self.label) if len(self.scores) > 1 else 0


def visit_of(problem: Problem, counters: Counters, before: Floats, after: Floats) -> Visit:
    """The last visit that the `counters` count, between these fixed-point weights."""
    numbers, model, train, learner = problem.numbers, problem.model, problem.train, problem.learner
    row, rate = counters.row, rates_of(problem, range(counters.epoch, counters.epoch + 1))[0]
    y = int(train.labels[row])
    with np.errstate(all="ignore"):
        scores = model.visit_scores(train, before[None], np.array([row]))
        if numbers.exact:
            scores, rate = integers(scores), int(rate)
        if isinstance(learner, Learner):
            g = np.array([learner.step(scores[0], y)], scores.dtype)
        else:
            g = learner.step(PerClass(scores[0].copy()), y).of
        return Visit(
            row=int(problem.dataset_rows(row)),
            x=divided(train.inputs[row], numbers.feature_scale),
            label=y,
            scores=divided(scores.ravel(), model.score_scale),
            predicted=int(model.classes(scores)[0]),
            mistake=bool(model.wrong_by(scores, train.labels[[row]])[0]),
            rate=float(rate / numbers.rate_scale),
            g_values=g.astype(np.float64),
            gains=divided(g * rate, numbers.rate_scale),
            updated=counters.updated,
            before=problem.classifier(before),
            after=problem.classifier(after),
        )


@dataclass(frozen=True, eq=False)
class Batch:
    """The batch that a frame stands in, or has just ended. `done` of its `size` points are visited.

    `rows` has their places in the dataset, and `g_values` each one's g; of very many, just the last
    `MOST_LISTED`. `total` is the sum of their steps so far, or None partway through very many.
    """

    size: int
    done: int
    rows: Rows
    g_values: Floats
    total: Classifier | None


def batch_of(problem: Problem, counters: Counters, before: Floats, working: Floats) -> Batch:
    """`before` are the fixed-point weights at the batch's start."""
    train, learner = problem.train, problem.learner
    assert isinstance(learner, Learner)
    epoch, end = range(counters.epoch, counters.epoch + 1), counters.epoch_visits
    first = (end - 1) // problem.batch_size * problem.batch_size
    size = min(problem.batch_size, len(train) - first)
    rows = row_at(problem, counters.epoch, np.arange(max(first, end - MOST_LISTED), end))

    summed = np.zeros_like(before)
    given = problem.model.for_loop(), before, summed
    model, w, total_so_far = cast(tuple[Any, ...], for_python(given))  # several times as quick
    rate, steps = rates_of(problem, epoch).tolist()[0], []
    with np.errstate(all="ignore"):
        for x, y in zip(train.inputs[rows].tolist(), train.labels[rows].tolist(), strict=True):
            steps.append(learner.step(model.score(w, x), y))
            model.update(total_so_far, rate, steps[-1], x)
    total = None
    if len(rows) == end - first:
        total = problem.classifier(summed)
    elif end - first == size:
        total = problem.classifier(working - before)
    return Batch(size, end - first, problem.dataset_rows(rows), np.array(steps, np.float64), total)
