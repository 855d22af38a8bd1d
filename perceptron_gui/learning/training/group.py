"""The group of a batch that a frame stands in, or has just ended."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.exact.whole import divided
from perceptron_gui.learning.learners.learner import Learner
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.record import Place
from perceptron_gui.learning.training.schedule import rates_of, row_at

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


def group_of(problem: Problem, place: Place, before: Floats, working: Floats) -> Group:
    """`before` are the raw weights at the group's start."""
    train, learner = problem.train, problem.learner
    assert isinstance(learner, Learner)
    epoch, end = range(place.epoch, place.epoch + 1), place.epoch_visits
    first = (end - 1) // problem.group_size * problem.group_size
    size = min(problem.group_size, len(train) - first)
    rows = row_at(problem, place.epoch, np.arange(max(first, end - MOST_LISTED), end))

    model, w, total = problem.form.model(), before.tolist(), np.zeros_like(before).tolist()
    rate, steps = rates_of(problem, epoch).tolist()[0], []
    with np.errstate(all="ignore"):
        for x, y in zip(train.inputs[rows].tolist(), train.labels[rows].tolist(), strict=True):
            steps.append(learner.step(model.score(w, x), y))
            model.add(total, rate, steps[-1], x)
    step = None
    if len(rows) == end - first:
        step = divided(np.array(total, before.dtype), problem.units.weight_unit)
    elif end - first == size:
        step = divided(working - before, problem.units.weight_unit)
    return Group(size, end - first, problem.dataset_rows(rows), np.array(steps, np.float64), step)
