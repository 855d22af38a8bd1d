"""The table of a run's updates, for a homework key. Its numbers are in the units trained on."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from perceptron_gui.files.atomic import replacing
from perceptron_gui.files.spreadsheet import as_text
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.training.loop import score
from perceptron_gui.learning.training.run import Run
from perceptron_gui.learning.training.units import Model

_CHUNK_CELLS = 20_000


def write_updates(run: Run, path: Path, progress: Progress = unwatched) -> None:
    problem = run.problem
    suffix = " (scaled)" if problem.units.scaler else ""
    features = [as_text(name + suffix) for name in problem.feature_names]
    weights = [f"w{index + 1}" for index in range(problem.width)]
    with replacing(path) as file, io.TextIOWrapper(file, "utf-8-sig", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(["update", "epoch", "row", *features, "label", "score", *weights, "bias"])
        writer.writerows(update_rows(run, progress))


def update_rows(run: Run, progress: Progress = unwatched) -> Iterator[list[float]]:
    """Update, epoch, row, x, label, the score before, and the weights after."""
    problem, units = run.problem, run.problem.units
    size = _CHUNK_CELLS // (problem.width + 1)
    for record in run.records():
        for first in range(0, len(record.update_visits), size):
            progress((record.first_update + first) / run.updates)
            visits = record.update_visits[first : first + size]
            path = Model(units, record.path[first : first + size + 1])
            rows = record.rows_at(visits)
            x = problem.train.points[rows]
            with np.errstate(all="ignore"):
                scores = score(x.T, path.raw[:-1].T, units.constant) / path.score_unit + 0.0
            columns = [
                record.first_update + first + 1 + np.arange(len(visits)),
                (record.first_visit + visits) // run.rows + 1,
                problem.dataset_rows(rows) + 1,
                *(x / units.feature_unit).T,
                problem.train.labels[rows],
                scores,
                *path.trained[1:].T,
            ]
            yield from map(list, zip(*(column.tolist() for column in columns), strict=True))
