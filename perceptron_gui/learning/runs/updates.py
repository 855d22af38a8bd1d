"""A run's updates as columns, for tables. The numbers are in the units trained on."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows
from perceptron_gui.learning.fixed_point import divided
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.problem import Problem

_CHUNK_CELLS = 20_000


@dataclass(frozen=True, eq=False)
class Updates:
    """Some consecutive updates. `numbers`, `epochs` and `batches` count from 1, `rows` from 0.

    With many classes, the scores have a column for each. In batches, a row is its batch's last.
    """

    numbers: Rows
    epochs: Rows
    batches: Rows  # within the epoch
    rows: Rows  # in the dataset
    x: Floats
    labels: Labels
    scores_before: Floats
    before: Classifier  # both are stacks
    after: Classifier


def updates_of(run: Run) -> Iterator[Updates]:
    """All that are computed, a few thousand at a time."""
    problem = run.problem
    size = _CHUNK_CELLS // len(problem.start) + 1
    for segment in run.segments():
        epochs = segment.epoch_of_update
        for first in range(0, len(epochs), size):
            part, done = slice(first, first + size), segment.start.updates + first
            path, visits = segment.path[first : first + size + 1], segment.visits_at_update[part]
            yield _updates(problem, done, epochs[part], visits, segment.row_of_update[part], path)


def _updates(
    problem: Problem, done: int, epochs: Rows, visits: Rows, rows: Rows, path: Floats
) -> Updates:
    scores = problem.model.visit_scores(problem.train, path[:-1], rows)
    return Updates(
        numbers=done + 1 + np.arange(len(rows)),
        epochs=epochs,
        batches=(visits - 1) % max(len(problem.train), 1) // problem.batch_size + 1,
        rows=problem.dataset_rows(rows),
        x=divided(problem.train.inputs[rows], problem.numbers.feature_scale),
        labels=problem.train.labels[rows],
        scores_before=divided(scores, problem.model.score_scale),
        before=problem.classifier(path[:-1]),
        after=problem.classifier(path[1:]),
    )
