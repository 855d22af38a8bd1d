"""The CSV tables of a run's updates and of its visits. The numbers are in the units trained on."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from perceptron_gui.files.spreadsheet import as_text, write_csv
from perceptron_gui.files.table_limits import CSV, finish_within
from perceptron_gui.learning.data.dataset import Labels, Rows, class_indices
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.updates import Updates, updates_of
from perceptron_gui.learning.training.problem import Problem

_IN_ASCII = {"α": "alpha", "b": "bias"}


def write_updates(run: Run, path: Path, progress: Progress = ignore_progress) -> None:
    finish_within(run, "update", CSV, progress)
    write_csv(_update_rows(run, progress), path)


def write_visits(run: Run, path: Path, progress: Progress = ignore_progress) -> None:
    finish_within(run, "sample", CSV, progress)
    write_csv(_visit_rows(run, progress), path)


def _update_rows(run: Run, progress: Progress) -> Iterator[Iterable[object]]:
    problem = run.problem
    where = ["group"] if problem.batch_size > 1 else ["row", *_point_headings(problem)]
    yield ["update", "epoch", *where, *_weight_headings(problem)]
    for updates in updates_of(run):
        progress(int(updates.numbers[0] - 1) / run.updates)
        columns = (values.tolist() for values in _update_columns(problem, updates))
        yield from zip(*columns, strict=True)


def _update_columns(problem: Problem, updates: Updates) -> list[np.ndarray]:
    where = [updates.batches]
    if problem.batch_size == 1:
        scores = updates.scores_before.reshape(len(updates.rows), -1)
        where = [updates.rows + 1, *updates.x.T, _labels(problem, updates.labels), *scores.T]
    return [updates.numbers, updates.epochs, *where, *_weights(updates.after, updates.rows).T]


def _visit_rows(run: Run, progress: Progress) -> Iterator[Iterable[object]]:
    problem, visits = run.problem, run.length("sample")
    headings, with_reported = _weight_headings(problem), problem.settings.rule != "classic"
    if with_reported:
        headings += [f"reported {heading}" for heading in headings]
    yield ["visit", "epoch", "row", *_point_headings(problem), "mistake", "updated", *headings]
    for position in range(1, visits + 1):
        progress(position / visits)
        frame = run.frame(position)
        visit = frame.visit
        assert visit
        rows, [label] = np.array([visit.row]), _labels(problem, np.array([visit.label], np.int8))
        weights = _weights(frame.working, rows)[0].tolist()
        if with_reported:
            weights += _weights(frame.reported, rows)[0].tolist()
        point = [*visit.x.tolist(), label, *visit.scores.tolist()]
        outcome = [str(visit.mistake).lower(), str(visit.updated).lower()]
        yield [position, frame.epoch, visit.row + 1, *point, *outcome, *weights]


def _point_headings(problem: Problem) -> list[str]:
    scaled = " (scaled)" if problem.scaler else ""
    outputs = problem.classifier(problem.start).layers()[-1].unit_names
    features = [as_text(name + scaled) for name in problem.feature_names]
    return [*features, "label", *(f"score{_of(unit)}" for unit in outputs)]


def _weight_headings(problem: Problem) -> list[str]:
    headings = []
    for symbol, values, role, unit in problem.classifier(problem.start).parameters:
        name = _IN_ASCII.get(symbol, symbol)
        names = [f"{name}{j + 1}" for j in range(len(values))] if role == "weights" else [name]
        headings += [each + _of(unit) for each in names]
    return headings


def _of(unit: str) -> str:
    """What tells one unit's columns from another's."""
    return f" ({unit})" if unit else ""


def _weights(classifier: Classifier, rows: Rows) -> np.ndarray:
    """A line for each of the visited `rows`. Of the weights that each point has, only its own."""
    columns = []
    for parameter in classifier.parameters:
        values = np.atleast_2d(parameter.values)
        own = parameter.role == "per point"
        columns.append(np.take_along_axis(values, rows[:, None], axis=1) if own else values)
    return np.hstack(columns)


def _labels(problem: Problem, labels: Labels) -> np.ndarray:
    if not problem.is_multiclass:
        return labels
    names = np.array([as_text(name) for name in problem.dataset.class_names], object)
    return names[class_indices(labels)]
