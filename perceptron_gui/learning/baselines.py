"""The four rules beside other classifiers, on the same split."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress, part_of, unwatched
from perceptron_gui.learning.settings import SPECS
from perceptron_gui.learning.training.problem import Problem, Sample
from perceptron_gui.learning.training.run import Run

TITLES = {
    **SPECS["rule"].choices,
    "majority": "Majority guess",
    "logistic-regression": "Logistic regression",
    "k-nearest-neighbours": "5 nearest neighbours",
}
_CHUNK_ROWS = 2000


@dataclass(frozen=True)
class Accuracy:
    train: float
    test: float | None


def compare(problem: Problem, progress: Progress = unwatched) -> Iterator[tuple[str, Accuracy]]:
    """Each of `TITLES` as it is finished, with the slow pocket rule last."""
    for done, name in enumerate(sorted(TITLES, key=lambda name: name == "pocket")):
        part = part_of(progress, done, len(TITLES))
        if name in SPECS["rule"].choices:
            settings = replace(problem.settings, rule=name)
            ruled = Problem(problem.dataset, settings, problem.continuation)
            frame = Run(ruled, counting=False).finish(part).last_frame()
            yield name, Accuracy(frame.accuracy, frame.test_accuracy)
        else:
            yield name, _baseline(name, problem, part)


def _baseline(name: str, problem: Problem, progress: Progress) -> Accuracy:
    from sklearn.dummy import DummyClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MaxAbsScaler, StandardScaler

    train = problem.train
    model: Any = DummyClassifier()
    if name == "k-nearest-neighbours":
        model = KNeighborsClassifier(min(5, len(train)))
    elif name == "logistic-regression" and train.labels.min() < train.labels.max():
        # Its penalty and its solver both assume features of about unit size.
        model = make_pipeline(MaxAbsScaler(), StandardScaler(), LogisticRegression(max_iter=1000))
    size = max(np.abs(train.points).max(), 1.0)  # keeps squared distances finite

    def features(sample: Sample, rows: slice) -> Floats:
        return np.ldexp(sample.points[rows], -np.frexp(size)[1])

    def accuracy(sample: Sample) -> float:
        right = 0
        for first in range(0, len(sample), _CHUNK_ROWS):
            progress(first / len(sample))
            rows = slice(first, first + _CHUNK_ROWS)
            right += int((model.predict(features(sample, rows)) == sample.labels[rows]).sum())
        return right / len(sample)

    with warnings.catch_warnings(action="ignore"):
        model.fit(features(train, slice(None)), train.labels)
    return Accuracy(accuracy(train), accuracy(problem.test) if problem.test else None)
