"""The table of a run's updates, for a homework key. Its numbers are in the units trained on."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from perceptron_gui.files.spreadsheet import as_text, write_csv
from perceptron_gui.files.table_limits import CSV, finish_within
from perceptron_gui.learning.data.dataset import class_indices
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.updates import Updates, no_updates, updates_of
from perceptron_gui.learning.training.problem import Problem

Column = tuple[str, np.ndarray]  # a heading, and a value for each update


def write_updates(run: Run, path: Path, progress: Progress = ignore_progress) -> None:
    finish_within(run, "update", CSV, progress)
    write_csv(_rows(run, progress), path)


def _rows(run: Run, progress: Progress) -> Iterator[Iterable[object]]:
    problem = run.problem
    yield [heading for heading, _ in _columns(problem, no_updates(problem))]
    for updates in updates_of(run):
        progress(int(updates.numbers[0] - 1) / run.updates)
        columns = (values.tolist() for _, values in _columns(problem, updates))
        yield from zip(*columns, strict=True)


def feature_headings(problem: Problem) -> list[str]:
    scaled = " (scaled)" if problem.numbers.scaler else ""
    return [as_text(name + scaled) for name in problem.feature_names]


def score_headings(problem: Problem) -> list[str]:
    return [f"score{suffix}" for suffix in _suffixes(problem)]


def weight_headings(problem: Problem) -> list[str]:
    headings = [*(f"w{index + 1}" for index in range(problem.feature_count)), "bias"]
    return [f"{heading}{suffix}" for suffix in _suffixes(problem) for heading in headings]


def _columns(problem: Problem, updates: Updates) -> list[Column]:
    columns: list[Column] = [("update", updates.numbers), ("epoch", updates.epochs)]
    if problem.batch_size > 1:
        columns.append(("group", updates.groups))
    else:
        columns += _visit_columns(problem, updates)
    if problem.is_dual:
        columns.append(("alpha", updates.alphas))
    if not problem.has_weights:
        return [*columns, ("bias", updates.biases)]
    headings = weight_headings(problem)
    weights = updates.after.trained.reshape(-1, len(headings))
    return [*columns, *zip(headings, weights.T, strict=True)]


def _visit_columns(problem: Problem, updates: Updates) -> list[Column]:
    labels: np.ndarray = updates.labels
    if problem.line_count > 1:
        names = np.array([as_text(name) for name in problem.dataset.class_names], object)
        labels = names[class_indices(updates.labels)]
    scores = updates.scores_before.reshape(-1, problem.line_count)
    return [
        ("row", updates.rows + 1),
        *zip(feature_headings(problem), updates.x.T, strict=True),
        ("label", labels),
        *zip(score_headings(problem), scores.T, strict=True),
    ]


def _suffixes(problem: Problem) -> list[str]:
    """What tells one class's columns from another's."""
    if problem.line_count == 1:
        return [""]
    return [f" ({name})" for name in problem.dataset.class_names]
