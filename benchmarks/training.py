"""Warm training and prediction, beside scikit-learn on the same epochs."""

import itertools
import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron as Peer
from sklearn.linear_model import SGDClassifier, SGDRegressor
from sklearn.neural_network import MLPClassifier

from perceptron_gui import Perceptron
from perceptron_gui.learning.separability import decide

from . import measure
from .measure import Row, faster, medians, noisy, within

HEADING = measure.HEADING
EPOCHS, RATE = 20, 0.001
_ours = partial(Perceptron, epochs=EPOCHS, all_epochs=True)
_SAME = {"max_iter": EPOCHS, "tol": None, "shuffle": False}
_PLAIN_STEPS = {**_SAME, "penalty": None, "learning_rate": "constant"}


def rows() -> Iterator[Row]:
    for count, width, target in (
        (100, 2, 2),
        (12_000, 2, 4),
        (10**6, 2, 4),
        (10**5, 20, 2),
        (20_000, 200, 3),
    ):
        yield _beside("Given order", _ours(), Peer(**_SAME), _arrays(count, width), target)
    for count, width in ((12_000, 2), (20_000, 200)):
        yield from _family(count, width)
    yield _network(*_arrays(1000, 2))
    X, y = _arrays(18_000, 180)
    predictions = (partial(model.fit(X, y).predict, X) for model in (_ours(), Peer(**_SAME)))
    yield faster("`predict`, 18,000×180", *medians(*predictions), 1)
    for count, limit in ((200, 0.016), (10**6, 0.5)):
        dataset = noisy(count, wrong=0)
        (seconds,) = medians(partial(decide, dataset.points, dataset.labels))
        yield within(f"The verdict on {count:,} separable points", seconds, limit)


def _family(count: int, width: int) -> Iterator[Row]:
    X, y = data = _arrays(count, width)
    seeds = itertools.count()  # a repeated seed would find its shuffles remembered
    times = medians(
        lambda: _ours(order="shuffled", seed=next(seeds)).fit(X, y),
        lambda: Peer(**{**_SAME, "shuffle": True}).fit(X, y),
    )
    yield faster(f"Shuffled, {count:,}×{width}", *times, 2)
    averaging = SGDClassifier("perceptron", average=True, eta0=1, **_PLAIN_STEPS)
    yield _beside("Averaged", _ours(rule="averaged"), averaging, data, 2)
    regressor = SGDRegressor(eta0=RATE, **_PLAIN_STEPS)
    yield _beside("Adaline", _ours(learner="adaline", rate=RATE), regressor, data, 2)
    logistic = SGDClassifier("log_loss", eta0=RATE, **_PLAIN_STEPS)
    yield _beside("Logistic", _ours(learner="logistic", rate=RATE), logistic, data, 1.5)
    five = X, (X @ np.random.default_rng().normal(size=(width, 5))).argmax(axis=1)
    yield _beside("One against the rest", _ours(multiclass="one-vs-rest"), Peer(**_SAME), five, 2)


def _network(X: np.ndarray, y: np.ndarray) -> Row:
    """The same work: plain gradient descent, a point at a time. The peer is slow, so 2 epochs."""
    ours = _ours(hidden=8, learner="logistic", epochs=2)
    plain = {"alpha": 0, "momentum": 0, "shuffle": False, "batch_size": 1, "max_iter": 2}
    peer = MLPClassifier((8,), "tanh", solver="sgd", learning_rate_init=0.1, **plain)
    with warnings.catch_warnings(action="ignore"):  # that it has not converged
        times = medians(partial(ours.fit, X, y), partial(peer.fit, X, y))
    return faster("8 hidden units against `MLPClassifier`, 1,000×2", *times, 10)


def _arrays(count: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    dataset = noisy(count, width)
    return dataset.points.copy(), dataset.labels.astype(int)


def _beside(name: str, ours: Perceptron, peer: object, data: tuple, target: float) -> Row:
    times = medians(partial(ours.fit, *data), partial(peer.fit, *data))
    np.testing.assert_allclose(ours.coef_.ravel(), peer.coef_.ravel(), rtol=1e-6, atol=1e-9)
    count, width = data[0].shape
    return faster(f"{name}, {count:,}×{width}", *times, target)
