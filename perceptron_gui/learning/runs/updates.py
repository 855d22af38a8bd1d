"""A run's updates as columns, for tables. The numbers are in the units trained on."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows
from perceptron_gui.learning.exact.checked_line import doubt_of
from perceptron_gui.learning.exact.whole import divided, integers, largest
from perceptron_gui.learning.models.line import Line
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.learning.training.problem import Problem

_CHUNK_CELLS = 20_000


@dataclass(frozen=True, eq=False)
class Updates:
    """Some updates in a row. `numbers`, `epochs` and `groups` count from 1, `rows` from 0.

    With many classes, the scores have a column for each. In batches, a row is its group's last.
    """

    numbers: Rows
    epochs: Rows
    groups: Rows  # within the epoch
    rows: Rows  # in the dataset
    x: Floats
    labels: Labels
    scores_before: Floats
    before: Classifier  # both are stacks
    after: Classifier

    @property
    def alphas(self) -> Floats:
        """In dual form: that of each update's row, after it."""
        signed = self.after.form.signed_alphas(self.after.fixed_point)
        assert signed is not None
        own = signed[np.arange(len(self.rows)), self.rows]
        return np.abs(divided(own, self.after.form.numbers.rate_scale))

    @property
    def biases(self) -> Floats:
        form = self.after.form
        return divided(form.bias(self.after.fixed_point)[:, 0], form.numbers.weight_scale)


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


def no_updates(problem: Problem) -> Updates:
    """Empty columns of the right shapes, for a table's headings."""
    nothing = np.empty(0, np.int64)
    return _updates(problem, 0, nothing, nothing, nothing, problem.start[None])


def _updates(
    problem: Problem, done: int, epochs: Rows, visits: Rows, rows: Rows, path: Floats
) -> Updates:
    return Updates(
        numbers=done + 1 + np.arange(len(rows)),
        epochs=epochs,
        groups=(visits - 1) % max(len(problem.train), 1) // problem.batch_size + 1,
        rows=problem.dataset_rows(rows),
        x=divided(problem.train.inputs[rows], problem.numbers.feature_scale),
        labels=problem.train.labels[rows],
        scores_before=_scores(problem, path[:-1], rows),
        before=problem.classifier(path[:-1]),
        after=problem.classifier(path[1:]),
    )


def _scores(problem: Problem, stack: Floats, rows: Rows) -> Floats:
    """Each row's score under its own weights."""
    form, units, train = problem.form, problem.numbers, problem.train
    lines = form.lines(stack)
    if lines is None:
        scores = [form.true_scores(train, w, row)[0] for w, row in zip(stack, rows, strict=True)]
        return divided(np.array(scores, object if units.exact else float), form.score_scale)
    x, constant = train.inputs[rows], units.constant
    if units.exact and doubt_of(
        problem.feature_count, largest(lines), form.arithmetic.largest_input
    ):
        lines, x, constant = integers(lines), integers(x), int(constant)
    with np.errstate(all="ignore"):
        raw = np.asarray(Line(constant).score(lines.T, x.T))
    return divided(raw.T, form.score_scale)
