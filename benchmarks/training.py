"""Training beside scikit-learn on the same epochs, and the verdict."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron as Peer
from sklearn.linear_model import SGDClassifier

from perceptron_gui import Perceptron
from perceptron_gui.learning.separability import decide

from . import measure
from .measure import Row, faster, medians, noisy, within

HEADING = measure.HEADING
EPOCHS = 20


def rows() -> Iterator[Row]:
    for count, width, target in ((10**4, 2, 4), (10**6, 2, 4), (10**5, 20, 2), (20_000, 200, 1.5)):
        yield from _at_size(count, width, target)
    for count, limit in ((200, 0.016), (10**6, 0.5)):
        for name, wrong in (("separable", 0), ("not separable", 0.02)):
            dataset = noisy(count, wrong=wrong)
            (seconds,) = medians(partial(decide, dataset.points, dataset.labels))
            yield within(f"Verdict, {count:,} points, {name}", seconds, limit)


def _at_size(count: int, width: int, target: float) -> Iterator[Row]:
    dataset = noisy(count, width)
    X, y, size = dataset.points.copy(), dataset.labels.astype(int), f"{count:,}×{width}"
    ours = partial(Perceptron, epochs=EPOCHS, all_epochs=True)
    same = {"max_iter": EPOCHS, "tol": None, "shuffle": False}
    averaging = {"average": True, "penalty": None, "learning_rate": "constant", "eta0": 1}
    for name, mine, peer, goal in (
        ("Given order", ours(), Peer(**same), target),
        ("Shuffled", ours(order="shuffled"), Peer(**{**same, "shuffle": True}), 1),
        ("Averaged", ours(rule="averaged"), SGDClassifier("perceptron", **averaging, **same), 2),
    ):
        times = medians(partial(mine.fit, X, y), partial(peer.fit, X, y))
        if name != "Shuffled":
            np.testing.assert_allclose(mine.coef_, peer.coef_, rtol=1e-6)
        yield faster(f"{name}, {size}", *times, goal)

    def count_in_a_loop() -> list[int]:
        peer = Peer(shuffle=False)
        return [(peer.partial_fit(X, y, [-1, 1]).predict(X) != y).sum() for _ in range(EPOCHS)]

    if width == 2:
        times = medians(lambda: ours().fit(X, y).misclassified_per_epoch_, count_in_a_loop)
        yield faster(f"Both counts for every epoch, {size}", *times, 15)
