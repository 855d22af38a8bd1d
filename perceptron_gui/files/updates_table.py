"""The table of a run's updates, for a homework key. Its numbers are in the units trained on."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from perceptron_gui.files.atomic import replacing
from perceptron_gui.files.spreadsheet import as_text
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.training.run import Run
from perceptron_gui.learning.training.updates import updates_of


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
    for updates in updates_of(run):
        progress(int(updates.numbers[0] - 1) / run.updates)
        columns = [
            updates.numbers,
            updates.epochs,
            updates.rows + 1,
            *updates.x.T,
            updates.labels,
            updates.scores_before,
            *updates.after.trained.T,
        ]
        yield from map(list, zip(*(column.tolist() for column in columns), strict=True))
