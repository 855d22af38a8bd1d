"""Makes exercises: small data sets that each converge after a wanted number of updates."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.checks import check_fit
from perceptron_gui.learning.settings.spec import as_typed
from perceptron_gui.learning.training.problem import Problem

MOST_EXERCISES, MOST_POINTS, MOST_UPDATES = 1000, 20, 60
MAX_COORDINATE = 4  # coordinates run from −4 to 4
_MANY_MISSES = 500  # in a row, after which near misses get more tries
_NEAR = 0.35  # the share of the wanted updates by which a near miss is off, at most
_MOST_MISSES = 2500  # in a row, after which the request is taken to be out of reach
_MOST_TRIES = 200_000  # in all; a search that is on course for more is given up at once
_NOT_BY_HAND = ("learner", "kernel", "multiclass", "hidden", "lift", "scale", "test_share")


@dataclass(frozen=True)
class ExerciseRequest:
    """How many exercises are wanted, and their points and updates. `seed` fixes the points."""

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

    def is_met_by(self, updates: int, slack: float = 0) -> bool:
        """Whether so many updates are in the wanted range, widened by the share `slack`."""
        return (1 - slack) * self.least_updates <= updates <= (1 + slack) * self.most_updates


def make_exercises(
    request: ExerciseRequest, settings: Settings, progress: Progress = ignore_progress
) -> list[Run]:
    """Find the exercises, no two with the same points, and give each as its finished run.

    >>> request = ExerciseRequest(count=3, least_updates=4, most_updates=4)
    >>> [run.updates for run in make_exercises(request, Settings())]
    [4, 4, 4]
    """
    check_by_hand(settings)
    search = _ExerciseSearch(request, settings, progress)
    return [Run(Problem(search.find(), settings)).finish() for _ in range(request.count)]


def check_by_hand(settings: Settings) -> None:
    """Refuse settings that a student could not follow on paper."""
    for name in _NOT_BY_HAND:
        if getattr(settings, name) != getattr(Settings, name):
            raise InputError(
                "Exercises are for the plain two-class perceptron on the points as they stand, "
                f"so they take no “{as_typed(name)}”."
            )
    check_fit(Dataset(), settings)


class _ExerciseSearch:
    """Tries random points until some meet the request. It gives up by raising `InputError`."""

    def __init__(self, request: ExerciseRequest, settings: Settings, progress: Progress) -> None:
        self._request, self._progress = request, progress
        # Every epoch but the last makes an update, so a longer run would have too many.
        epochs = min(settings.epochs, request.most_updates + 1)
        self._settings = replace(settings, rule="classic", epochs=epochs, all_epochs=False)
        self._candidates = _candidates(request, settings)
        self._shuffler = np.random.RandomState([request.seed, 0, 3])
        self._found: set[frozenset[bytes]] = set()
        self._misses = self._misses_in_a_row = 0
        self._is_rare = False

    def find(self) -> Dataset:
        """The points of one more exercise, unlike those found so far."""
        while True:
            self._progress(len(self._found) / self._request.count)
            candidate = next(self._candidates)
            table = np.column_stack([candidate.points, candidate.labels])
            rows = frozenset(row.tobytes() for row in table)
            if rows in self._found:
                self._count_a_miss()
            elif (exercise := self._exercise_from(candidate)) is not None:
                self._found.add(rows)
                self._misses_in_a_row = 0
                return exercise

    def _exercise_from(self, candidate: Dataset) -> Dataset | None:
        """The candidate if it meets the request, or else None.

        Points that nearly meet a rare request often do meet it with their rows shuffled.
        """
        updates = self._try(candidate)
        if self._request.is_met_by(updates):
            return candidate
        if self._is_rare and self._request.is_met_by(updates, slack=_NEAR):
            for _ in range(len(candidate)):
                rows = self._shuffler.permutation(len(candidate))
                shuffled = Dataset(candidate.points[rows], candidate.labels[rows])
                if self._request.is_met_by(self._try(shuffled)):
                    return shuffled
        return None

    def _try(self, dataset: Dataset) -> int:
        """The updates that it takes to converge, or 0 if it doesn't."""
        run = Run(Problem(dataset, self._settings), records_history=False).finish()
        updates = run.updates if run.stopped == "converged" else 0
        if not self._request.is_met_by(updates):
            self._count_a_miss()
        return updates

    def _count_a_miss(self) -> None:
        request, found = self._request, len(self._found)
        self._misses += 1
        self._misses_in_a_row += 1
        if self._misses_in_a_row == _MANY_MISSES:
            self._is_rare = True
        if self._misses_in_a_row == _MOST_MISSES:
            raise InputError(_out_of_reach(request, found))
        if self._misses > _MOST_MISSES + _MOST_TRIES * found / request.count:
            raise InputError(
                f"Such exercises are too rare to find {request.count:,} of them. "
                "Ask for fewer, or widen the range of updates."
            )


def _candidates(request: ExerciseRequest, settings: Settings) -> Iterator[Dataset]:
    """An endless supply of small datasets, each with both classes, split by a random line."""
    random = np.random.RandomState([request.seed, 0, 2])
    grid = np.indices((2 * MAX_COORDINATE + 1,) * 2).reshape(2, -1).T - MAX_COORDINATE
    while True:
        points = grid[random.permutation(len(grid))[: request.points]]
        slopes = random.normal(size=2)
        bias = 0 if settings.no_bias else random.uniform(-2, 2) * np.hypot(*slopes)
        scores = points @ slopes + bias
        if scores.min() < 0 < scores.max() and scores.all():
            yield Dataset(points.astype(np.float64), np.sign(scores).astype(np.int8))


def _out_of_reach(request: ExerciseRequest, found: int) -> str:
    updates = f"{request.least_updates} to {request.most_updates}"
    if request.least_updates == request.most_updates:
        updates = f"{request.most_updates}"
    how_many = f"Only {found}" if found else "No"
    return (
        f"{how_many} exercises of {request.points} points that converge after {updates} updates "
        "could be found with these settings. "
        "Widen the range of updates, or change the points or the settings."
    )
