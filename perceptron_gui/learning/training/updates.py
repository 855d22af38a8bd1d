"""A run's updates as columns, for tables. The numbers are in the units trained on."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.training.checked_line import doubt_of
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run
from perceptron_gui.learning.training.whole import divided, integers, largest

_CHUNK_CELLS = 20_000


@dataclass(frozen=True, eq=False)
class Updates:
    """Some updates in a row. `numbers` and `epochs` count from 1, and `rows` in the dataset.

    With many classes, the scores have a column for each. In batches, a row is its group's last.
    """

    numbers: Rows
    epochs: Rows
    rows: Rows
    x: Floats
    labels: Labels
    scores_before: Floats
    after: Classifier  # a stack


def updates_of(run: Run) -> Iterator[Updates]:
    """All that are computed, a few thousand at a time."""
    problem = run.problem
    size = _CHUNK_CELLS // len(problem.start) + 1
    for record in run.records():
        epochs = record.epoch_of_update
        for first in range(0, len(epochs), size):
            rows = record.row_of_update[first : first + size]
            path, x = record.path[first : first + size + 1], problem.train.inputs[rows]
            yield Updates(
                numbers=record.start.updates + first + 1 + np.arange(len(rows)),
                epochs=epochs[first : first + size],
                rows=problem.dataset_rows(rows),
                x=divided(x, problem.units.feature_unit),
                labels=problem.train.labels[rows],
                scores_before=_scores(problem, path[:-1], rows),
                after=problem.classifier(path[1:]),
            )


def _scores(problem: Problem, stack: Floats, rows: Rows) -> Floats:
    """Each row's score under its own weights."""
    form, units, train = problem.form, problem.units, problem.train
    lines = form.lines(stack)
    if lines is None:
        scores = [form.true_scores(train, *pair) for pair in zip(stack, rows, strict=True)]
        return divided(np.concatenate(scores), form.score_unit)
    x, constant = train.inputs[rows], units.constant
    if units.exact and doubt_of(problem.width, largest(lines), form.largest_input):
        lines, x, constant = integers(lines), integers(x), int(constant)
    with np.errstate(all="ignore"):
        raw = np.asarray(Line(constant).score(lines.T, x.T))
    return divided(raw.T, form.score_unit)
