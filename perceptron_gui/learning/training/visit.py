"""The arithmetic of one visit. Explanations read it here, and never work the step out again."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.schedule import rates_of
from perceptron_gui.learning.training.whole import divided, integers


@dataclass(frozen=True, eq=False)
class Visit:
    """In the units being trained on. `row` counts in the dataset.

    `gain` is rate·g, and `step` is what was added to the weights, bias last.
    """

    row: int
    x: Floats
    label: int
    score: float
    mistake: bool
    updated: bool
    gain: float
    step: Floats
    before: Classifier


def visit_of(problem: Problem, epoch: int, row: int, weights: Floats) -> Visit:
    """A visit to a training row, by the learner and the model that the loop calls."""
    units, before = problem.units, problem.classifier(weights)
    x, y = problem.train.inputs[row], int(problem.train.labels[row])
    rate, line = rates_of(problem, range(epoch, epoch + 1))[0], Line(units.constant)
    if units.exact:
        weights, x, rate, line = integers(weights), integers(x), int(rate), Line(int(line.constant))
    step = np.zeros(len(weights), weights.dtype)
    with np.errstate(all="ignore"):
        z = line.score(weights, x)
        g = problem.learner.step(z, y)
        updated = line.add(step, rate, g, x)
        return Visit(
            row=int(problem.dataset_rows(row)),
            x=divided(x, units.feature_unit),
            label=y,
            score=float(z / before.score_unit + 0.0),
            mistake=not line.is_right(z, y, problem.learner.tie),
            updated=updated,
            gain=float(rate * g / units.rate_unit),
            step=problem.classifier(step).trained,
            before=before,
        )
