"""The confusion matrix: how many points of each class are predicted as each class."""

from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels, Rows, class_indices
from perceptron_gui.learning.mistakes import own_and_rival
from perceptron_gui.learning.progress import Progress, chunks, ignore_progress
from perceptron_gui.learning.runs.frame import Frame

_CHUNK_WORK = 500_000


@dataclass(frozen=True, eq=False)
class Confusion:
    """The matrices for the training and test sets, after so many `updates`.

    Each has a row for each true class, and a column for each prediction. One more column, the
    last, has the ties that count as mistakes. So the diagonal holds just the correct points.
    """

    updates: int
    train: Rows
    test: Rows | None


def confusion_of(frame: Frame, progress: Progress = ignore_progress) -> Confusion:
    """Count the predictions of a frame's reported weights."""
    problem = frame.problem
    labels, classes = problem.dataset.labels, len(problem.dataset.class_names)
    true = class_indices(labels).astype(np.int64)
    predicted = true.copy()
    wrong = np.flatnonzero(frame.wrong)
    for part in chunks(len(wrong), _CHUNK_WORK // problem.model.update_work + 1, progress):
        rows = wrong[part]
        with np.errstate(all="ignore"):
            scores = frame.reported.scores(problem.points[rows])
        predicted[rows] = _columns_of_mistakes(scores, labels[rows], problem.settings.tie)

    def counted(cells: Rows) -> Rows:
        return np.bincount(cells, minlength=classes * (classes + 1)).reshape(classes, classes + 1)

    cells = true * (classes + 1) + predicted
    if problem.test is None:
        return Confusion(frame.updates, counted(cells), None)
    test = counted(cells[problem.test.indices])
    return Confusion(frame.updates, counted(cells) - test, test)


def _columns_of_mistakes(scores: Floats, labels: Labels, tie: str) -> Rows:
    """The matrix's column for each of some misclassified points."""
    if scores.ndim == 1:  # one line: class +1 scores z against the other's 0
        scores = np.column_stack([np.zeros(len(scores)), scores])
    # A rival must rank above the row's own class even after an overflow.
    own_score, rival_score, rival = own_and_rival(np.nan_to_num(scores), labels)
    if tie == "mistake":
        return np.where(own_score == rival_score, scores.shape[1], rival)
    return rival
