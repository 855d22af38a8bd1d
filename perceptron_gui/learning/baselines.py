"""The four rules beside other classifiers, on the same split."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.forms.form import RawRows
from perceptron_gui.learning.progress import Progress, part_of, unwatched
from perceptron_gui.learning.rules import RULES
from perceptron_gui.learning.settings import SPECS, RuleName
from perceptron_gui.learning.training.problem import Problem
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
        if name in RULES:
            settings = replace(problem.settings, rule=cast(RuleName, name))
            ruled = Problem(problem.dataset, settings, problem.continuation)
            raw = Run(ruled, watched=False).finish(part).last_classifier().raw
            test = _accuracy(ruled.test, raw) if ruled.test else None
            yield name, Accuracy(_accuracy(ruled.train, raw), test)
        else:
            yield name, _baseline(name, problem, part)


def _accuracy(rows: RawRows, weights: Floats) -> float:
    return int(np.count_nonzero(~rows.wrong(weights))) / len(rows)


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

    def features(sample: RawRows, rows: slice) -> Floats:
        return np.ldexp(sample.points[rows], -np.frexp(size)[1])

    def accuracy(sample: RawRows) -> float:
        right = 0
        for first in range(0, len(sample), _CHUNK_ROWS):
            progress(first / len(sample))
            rows = slice(first, first + _CHUNK_ROWS)
            right += int((model.predict(features(sample, rows)) == sample.labels[rows]).sum())
        return right / len(sample)

    with warnings.catch_warnings(action="ignore"):
        model.fit(features(train, slice(None)), train.labels)
    return Accuracy(accuracy(train), accuracy(problem.test) if problem.test else None)
