"""The rules and the perceptron's family beside other classifiers, on the same split."""

import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.learners import LEARNERS, MANY_CLASS_LEARNERS
from perceptron_gui.learning.models.model import PointSet
from perceptron_gui.learning.progress import Progress, chunks, ignore_progress, part_of
from perceptron_gui.learning.rules import RULES
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import SPECS, RuleName, Settings
from perceptron_gui.learning.settings.checks import ruled_out
from perceptron_gui.learning.training.problem import Problem

_OTHERS = {
    "majority": "Majority guess",
    "logistic-regression": "Logistic regression, fully fitted",
    "k-nearest-neighbours": "5 nearest neighbours",
}


class _Relative(NamedTuple):
    title: str
    changes: dict[str, Any]  # the settings in which it differs from the plain perceptron


_FAMILY = {
    "margin": _Relative("Perceptron, margin 1", {"margin": 1}),
    "batch": _Relative("Perceptron, one batch", {"batch": "all"}),
    **{
        name: _Relative(learner.title, {"learner": name})
        for name, learner in LEARNERS.items()
        if not learner.is_perceptron
    },
}
_KERNELS = {
    "poly": _Relative("Polynomial kernel", {"kernel": "poly", "lift": "none"}),
    "rbf": _Relative("Gaussian kernel", {"kernel": "rbf", "lift": "none"}),
}
_MANY_CLASS_FAMILY = {
    name: _Relative(learner.title, {"multiclass": name})
    for name, learner in MANY_CLASS_LEARNERS.items()
}
# The settings that the family takes over from the user's.
_SHARED = (
    "epochs",
    "tie",
    "no_bias",
    "seed",
    "scale",
    "lift",
    "test_share",
    "pair",
    "gamma",
    "coef0",
    "degree",
)
_MOST_KERNEL_ROWS = 500  # a kernel's time grows with the square of the rows
_WORK_WORTH_A_THREAD = 10_000  # in an epoch; past this, pocket trains beside the others
_CHUNK_ROWS = 2000


@dataclass(frozen=True)
class Accuracy:
    train: float
    test: float | None


def contenders(problem: Problem) -> dict[str, str]:
    """The names and titles of those that suit the problem: the rules, the family, and others."""
    clashes = ruled_out(problem.settings, len(problem.dataset.class_names))
    refused = {clash.refused for clash in clashes if clash.setting == "rule"}
    rules = {name: title for name, title in SPECS["rule"].choices.items() if name not in refused}
    family = {name: relative.title for name, relative in _family(problem).items()}
    return {**rules, **family, **_OTHERS}


def compare(
    problem: Problem, progress: Progress = ignore_progress
) -> Iterator[tuple[str, Accuracy]]:
    """Each of the `contenders` as it is finished.

    On large data a second thread trains the slow pocket rule, and then helps with the family.
    """
    names, family = contenders(problem), deque(_family(problem))
    first = [name for name in names if name != "pocket" and name not in family]

    def pocket_and_the_rest(progress: Progress) -> dict[str, Accuracy]:
        turns = chain(["pocket"], _taken(family.pop))
        return {name: _accuracy_of(name, problem, progress) for name in turns}

    rest: Work[dict[str, Accuracy]] = pocket_and_the_rest
    on_a_thread = problem.epoch_work > _WORK_WORTH_A_THREAD
    with begun(rest) if on_a_thread else nullcontext(rest) as finish_rest:
        for done, name in enumerate(chain(first, _taken(family.popleft))):
            yield name, _accuracy_of(name, problem, part_of(progress, done, len(names)))
        yield from finish_rest(part_of(progress, len(names) - 1, len(names))).items()


def _taken(take: Callable[[], str]) -> Iterator[str]:
    """What `take` gives, until its queue is empty."""
    with suppress(IndexError):
        while True:
            yield take()


def _accuracy_of(name: str, problem: Problem, progress: Progress) -> Accuracy:
    if name in RULES:
        settings = replace(problem.settings, rule=cast(RuleName, name))
        return _trained(Problem(problem.dataset, settings, problem.warm_start), progress)
    if relative := _family(problem).get(name):
        return _trained(_changed(problem, relative.changes), progress)
    return _baseline(name, problem, progress)


def _family(problem: Problem) -> dict[str, _Relative]:
    if problem.is_multiclass:
        return _MANY_CLASS_FAMILY
    return _FAMILY | _KERNELS if len(problem.dataset) <= _MOST_KERNEL_ROWS else _FAMILY


def _changed(problem: Problem, changes: dict[str, Any]) -> Problem:
    """From a zero start at its own rate, in float, on the same split."""
    shared = {name: getattr(problem.settings, name) for name in _SHARED}
    order = "shuffled" if problem.settings.shuffles else "given"
    settings = Settings(**{**shared, "order": order, "arithmetic": "float", **changes})
    if not problem.warm_start:
        return Problem(problem.dataset, settings)
    fresh = Problem(problem.dataset, replace(settings, test_share=0))
    if problem.held_out is None:
        return fresh
    # Edits have changed which rows are held out, so the seed alone no longer tells.
    start = fresh.warm_start_from(fresh.classifier(fresh.start))
    scaler = problem.scaler if settings.lift == problem.settings.lift else start.scaler
    start = replace(start, scaler=scaler, held_out=problem.held_out)
    return Problem(problem.dataset, settings, start)


def _trained(problem: Problem, progress: Progress) -> Accuracy:
    raw = Run(problem, records_history=False).finish(progress).last_classifier().fixed_point
    test = _accuracy(problem.test, raw) if problem.test else None
    return Accuracy(_accuracy(problem.train, raw), test)


def _accuracy(rows: PointSet, weights: Floats) -> float:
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

    def features(sample: PointSet, rows: slice) -> Floats:
        return np.ldexp(sample.points[rows], -np.frexp(size)[1])

    def accuracy(sample: PointSet) -> float:
        right = 0
        for rows in chunks(len(sample), _CHUNK_ROWS, progress):
            right += int((model.predict(features(sample, rows)) == sample.labels[rows]).sum())
        return right / len(sample)

    with warnings.catch_warnings(action="ignore"):
        model.fit(features(train, slice(None)), train.labels)
    return Accuracy(accuracy(train), accuracy(problem.test) if problem.test else None)


Result = TypeVar("Result")
Work = Callable[[Progress], Result]

_PROGRESS_SECONDS = 0.02


@contextmanager
def begun(work: Work[Result]) -> Iterator[Work[Result]]:
    """Starts the work, and gives a function that waits for it. Leaving the block calls it off."""
    called_off, share_done = threading.Event(), 0.0

    def note(share: float) -> None:
        nonlocal share_done
        share_done = share
        if called_off.is_set():
            raise CancelledError

    def finish(progress: Progress) -> Result:
        while not wait([future], _PROGRESS_SECONDS).done:
            progress(share_done)
        return future.result()

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work, note)
        try:
            yield finish
        finally:
            called_off.set()
