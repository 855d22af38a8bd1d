"""The arithmetic of one visit. Explanations read it here, and never work the step out again."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows, class_index
from perceptron_gui.learning.exact.whole import divided, integers
from perceptron_gui.learning.learners.learner import Learner
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.models.many_lines import PerClass
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.schedule import rates_of, row_at
from perceptron_gui.learning.training.segment import Counters


@dataclass(frozen=True, eq=False)
class Visit:
    """In the units being trained on. `row` counts in the dataset.

    `scores` (z) and `steps` (the learner's g) hold one number, or one for each of many classes.
    `step` is rate·g·x, laid out as `Classifier.trained`; a curved kernel has only `gain`.
    In a batch it is this row's share, and only the group's last visit can have `updated`.
    """

    row: int
    x: Floats
    label: int
    scores: Floats
    predicted: int
    mistake: bool
    rate: float
    steps: Floats
    gains: Floats
    step: Floats
    updated: bool
    before: Classifier

    @property
    def score(self) -> float:
        """With many classes, that of the row's own."""
        return float(self.scores[self._own])

    @property
    def g(self) -> float:
        return float(self.steps[self._own])

    @property
    def gain(self) -> float:
        """rate·g"""
        return float(self.gains[self._own])

    @property
    def _own(self) -> int:
        return class_index(self.label) if len(self.scores) > 1 else 0


def visit_of(
    problem: Problem, row: int, fixed_point_rate: float, weights: Floats, updated: bool
) -> Visit:
    """A visit to a training row, by the learner and the line that the loop calls."""
    units, form, train, learner = (
        problem.numbers,
        problem.form,
        problem.train,
        problem.learner,
    )
    x, y, constant = train.inputs[row], int(train.labels[row]), units.constant
    if units.exact:
        x, fixed_point_rate, constant = integers(x), int(fixed_point_rate), int(constant)
    with np.errstate(all="ignore"):
        z = form.true_scores(train, weights, row)
        if isinstance(learner, Learner):
            g, scores = np.array([learner.step(z[0], y)], z.dtype), z
        else:
            g, scores = learner.step(PerClass(z.copy()), y).of, z[None]
        step = np.zeros((len(g), len(x) + 1), z.dtype)
        for line, line_g in zip(step, g, strict=True):
            Line(constant, form.bias_moves).add(line, fixed_point_rate, line_g, x)
        step = divided(step, units.weight_scale) if problem.has_weights else np.empty((1, 0))
        return Visit(
            row=int(problem.dataset_rows(row)),
            x=divided(x, units.feature_scale),
            label=y,
            scores=divided(z, form.score_scale),
            predicted=int(form.classes(scores)[0]),
            mistake=bool(form.wrong_by(scores, train.labels[[row]])[0]),
            rate=float(fixed_point_rate / units.rate_scale),
            steps=g.astype(np.float64),
            gains=divided(g * fixed_point_rate, units.rate_scale),
            step=step if len(step) > 1 else step[0],
            updated=updated,
            before=problem.classifier(weights),
        )


MOST_LISTED = 1000


@dataclass(frozen=True, eq=False)
class Group:
    """`done` of its `size` rows have been visited. `rows` lists them, by their place in the
    dataset, with each one's g in `steps`; of very many, just the last `MOST_LISTED`.

    `step` is the sum of rate·g·x so far, bias last. It is None partway through very many.
    """

    size: int
    done: int
    rows: Rows
    steps: Floats
    step: Floats | None


def batch_of(problem: Problem, place: Counters, before: Floats, working: Floats) -> Group:
    """`before` are the raw weights at the group's start."""
    train, learner = problem.train, problem.learner
    assert isinstance(learner, Learner)
    epoch, end = range(place.epoch, place.epoch + 1), place.epoch_visits
    first = (end - 1) // problem.batch_size * problem.batch_size
    size = min(problem.batch_size, len(train) - first)
    rows = row_at(problem, place.epoch, np.arange(max(first, end - MOST_LISTED), end))

    model, w, total = problem.form.model(), before.tolist(), np.zeros_like(before).tolist()
    rate, steps = rates_of(problem, epoch).tolist()[0], []
    with np.errstate(all="ignore"):
        for x, y in zip(train.inputs[rows].tolist(), train.labels[rows].tolist(), strict=True):
            steps.append(learner.step(model.score(w, x), y))
            model.add(total, rate, steps[-1], x)
    step = None
    if len(rows) == end - first:
        step = divided(np.array(total, before.dtype), problem.numbers.weight_scale)
    elif end - first == size:
        step = divided(working - before, problem.numbers.weight_scale)
    return Group(size, end - first, problem.dataset_rows(rows), np.array(steps, np.float64), step)
