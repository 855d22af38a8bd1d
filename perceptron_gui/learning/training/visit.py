"""The arithmetic of one visit. Explanations read it here, and never work the step out again."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, class_index
from perceptron_gui.learning.exact.whole import divided, integers
from perceptron_gui.learning.learners.learner import Learner
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.models.many_lines import PerClass
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.problem import Problem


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


def visit_of(problem: Problem, row: int, raw_rate: float, weights: Floats, updated: bool) -> Visit:
    """A visit to a training row, by the learner and the line that the loop calls."""
    units, form, train, learner = problem.units, problem.form, problem.train, problem.learner
    x, y, constant = train.inputs[row], int(train.labels[row]), units.constant
    if units.exact:
        x, raw_rate, constant = integers(x), int(raw_rate), int(constant)
    with np.errstate(all="ignore"):
        z = form.true_scores(train, weights, row)
        if isinstance(learner, Learner):
            g, scores = np.array([learner.step(z[0], y)], z.dtype), z
        else:
            g, scores = learner.step(PerClass(z.copy()), y).of, z[None]
        step = np.zeros((len(g), len(x) + 1), z.dtype)
        for line, line_g in zip(step, g, strict=True):
            Line(constant, form.bias_moves).add(line, raw_rate, line_g, x)
        step = divided(step, units.weight_unit) if problem.has_weights else np.empty((1, 0))
        return Visit(
            row=int(problem.dataset_rows(row)),
            x=divided(x, units.feature_unit),
            label=y,
            scores=divided(z, form.score_unit),
            predicted=int(form.classes(scores)[0]),
            mistake=bool(form.wrong_by(scores, train.labels[[row]])[0]),
            rate=float(raw_rate / units.rate_unit),
            steps=g.astype(np.float64),
            gains=divided(g * raw_rate, units.rate_unit),
            step=step if len(step) > 1 else step[0],
            updated=updated,
            before=problem.classifier(weights),
        )
