"""Different small data sets, each of which converges after a wanted number of updates."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, unwatched
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.fitting import check_fit
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.run import Run

MOST_EXERCISES, MOST_POINTS, MOST_UPDATES = 1000, 20, 60
REACH = 4  # coordinates run from −4 to 4
_MOST_MISSES = 2500  # in a row, after which the order is taken to be out of reach
_MOST_TRIES = 200_000  # in all; a search that is on course for more is given up at once
_NOT_BY_HAND = ("learner", "kernel", "multiclass", "lift", "scale", "test_share")


@dataclass(frozen=True)
class Order:
    """What is wanted. `seed` fixes the points."""

    count: int = 30
    points: int = 5
    least_updates: int = 3
    most_updates: int = 6
    seed: int = 0

    def __post_init__(self) -> None:
        for what, value, least, most in (
            ("exercises", self.count, 1, MOST_EXERCISES),
            ("points", self.points, 2, MOST_POINTS),
            ("updates", self.least_updates, 1, MOST_UPDATES),
            ("updates", self.most_updates, self.least_updates, MOST_UPDATES),
        ):
            if not least <= value <= most:
                raise InputError(
                    f"The number of {what} must be from {least} to {most:,}, not {value}."
                )


def make_exercises(order: Order, settings: Settings, progress: Progress = unwatched) -> list[Run]:
    """Each exercise as its finished run."""
    check_by_hand(settings)
    runs: list[Run] = []
    seen, misses = set(), 0
    for tries, dataset in enumerate(_candidates(order, settings)):
        progress(len(runs) / order.count)
        rows = frozenset(
            zip(map(tuple, dataset.points.tolist()), dataset.labels.tolist(), strict=True)
        )
        if rows in seen or not _meets(order, dataset, settings):
            misses += 1
            if misses == _MOST_MISSES:
                raise InputError(_out_of_reach(order, len(runs)))
            if tries > _MOST_MISSES + _MOST_TRIES * len(runs) / order.count:
                raise InputError(
                    f"Such exercises are too rare to find {order.count:,} of them. "
                    "Ask for fewer, or widen the range of updates."
                )
            continue
        seen.add(rows)
        runs.append(Run(Problem(dataset, settings)).finish())
        misses = 0
        if len(runs) == order.count:
            break
    return runs


def check_by_hand(settings: Settings) -> None:
    for name in _NOT_BY_HAND:
        if getattr(settings, name) != getattr(Settings, name):
            raise InputError(
                "Exercises are for the plain two-class perceptron on the points as they stand, "
                f"so they take no “{name.replace('_', '-')}”."
            )
    check_fit(Dataset(), settings)


def _candidates(order: Order, settings: Settings) -> Iterator[Dataset]:
    """Different points of both classes, split by a random line, without end."""
    random = np.random.RandomState([order.seed, 0, 2])
    grid = np.indices((2 * REACH + 1,) * 2).reshape(2, -1).T - REACH
    while True:
        points = grid[random.permutation(len(grid))[: order.points]]
        slopes = random.normal(size=2)
        bias = 0 if settings.no_bias else random.uniform(-2, 2) * np.hypot(*slopes)
        scores = points @ slopes + bias
        if scores.min() < 0 < scores.max() and scores.all():
            yield Dataset(points.astype(np.float64), np.sign(scores).astype(np.int8))


def _meets(order: Order, dataset: Dataset, settings: Settings) -> bool:
    # Every epoch but the last makes an update, so a longer run would have too many.
    epochs = min(settings.epochs, order.most_updates + 1)
    trial = replace(settings, rule="classic", epochs=epochs, all_epochs=False)
    run = Run(Problem(dataset, trial), watched=False).finish()
    return run.stopped == "converged" and order.least_updates <= run.updates <= order.most_updates


def _out_of_reach(order: Order, found: int) -> str:
    updates = f"{order.least_updates} to {order.most_updates}"
    if order.least_updates == order.most_updates:
        updates = f"{order.most_updates}"
    how_many = f"Only {found}" if found else "No"
    return (
        f"{how_many} exercises of {order.points} points that converge after {updates} updates "
        "could be found with these settings. "
        "Widen the range of updates, or change the points or the settings."
    )
