"""Makes exercises: small data sets that each converge after a wanted number of updates."""

import heapq
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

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
_PATIENCE = 1500  # tries that bring no better set, after which the best so far will do
_NOT_BY_HAND = ("learner", "kernel", "multiclass", "hidden", "lift", "scale", "test_share")

Answer = tuple[float, ...]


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

    @property
    def bins(self) -> int:
        """The equal parts of the range of updates, which should each get as many exercises."""
        return min(self.count, self.most_updates - self.least_updates + 1)

    def bin_of(self, updates: int) -> int:
        width = self.most_updates - self.least_updates + 1
        return (updates - self.least_updates) * self.bins // width


class _Exercise(NamedTuple):
    dataset: Dataset
    updates: int
    answer: Answer


def make_exercises(
    request: ExerciseRequest, settings: Settings, progress: Progress = ignore_progress
) -> list[Run]:
    """Find the exercises, no two with the same points, and give each as its finished run.

    As far as the search can, it gives no two the same answer, and then spreads the numbers of
    updates evenly. The order is random.

    >>> request = ExerciseRequest(count=3, least_updates=4, most_updates=4)
    >>> [run.updates for run in make_exercises(request, Settings())]
    [4, 4, 4]
    """
    check_by_hand(settings)
    selection, last_gain = _Selection(request), 0
    search = _ExerciseSearch(
        request, settings, lambda: progress(len(selection.chosen) / request.count)
    )
    while not selection.is_full:
        has_enough = len(selection.chosen) + len(selection.spare) >= request.count
        if has_enough and search.tries - last_gain > _PATIENCE:
            break
        try:
            if selection.offer(search.find()):
                last_gain = search.tries
        except InputError:
            if not has_enough:
                raise
            break
    selection.fill_from_spares()
    runs = []
    # The rare ones are found last, and an exercise's number must not tell its length.
    for place in np.random.RandomState([request.seed, 0, 4]).permutation(request.count):
        progress(1)
        runs.append(Run(Problem(selection.chosen[place].dataset, settings)).finish())
    return runs


def make_practice(runs: Sequence[Run]) -> Dataset:
    """A short exercise like these, with other points and, if there is one, another answer."""
    settings, size = runs[0].problem.settings, len(runs[0].problem.dataset)
    points, answers = {_rows_of(run.problem.dataset) for run in runs}, set(map(answer_of, runs))
    others: list[Dataset] = []
    for wanted in ((min(size, 5), 3, 5), (size, 1, MOST_UPDATES)):
        request = ExerciseRequest(1, *wanted, seed=settings.seed)
        search = _ExerciseSearch(request, settings, taken=points)
        with suppress(InputError):
            while search.tries < _PATIENCE:
                exercise = search.find()
                if exercise.answer not in answers:
                    return exercise.dataset
                others.append(exercise.dataset)
    if not others:
        raise InputError("No points are left for practice. Ask for fewer exercises or more points.")
    return others[0]


def answer_of(run: Run) -> Answer:
    """The final weights, rounded so that a float's last digits make no other answer."""
    return tuple(float(f"{weight:.9g}") for weight in run.last_classifier().weights)


def check_by_hand(settings: Settings) -> None:
    """Refuse settings that a student could not follow on paper."""
    for name in _NOT_BY_HAND:
        if getattr(settings, name) != getattr(Settings, name):
            raise InputError(
                "Exercises are for the plain two-class perceptron on the points as they stand, "
                f"so they take no “{as_typed(name)}”."
            )
    check_fit(Dataset(), settings)


class _Selection:
    """Takes exercises with new answers, until each bin has its share. The others are `spare`."""

    def __init__(self, request: ExerciseRequest) -> None:
        self._request = request
        self.chosen: list[_Exercise] = []
        self.spare: list[_Exercise] = []
        self._answers: Counter[Answer] = Counter()
        self._in_bin: Counter[int] = Counter()

    @property
    def is_full(self) -> bool:
        return len(self.chosen) == self._request.count

    def offer(self, exercise: _Exercise) -> bool:
        """Return whether the exercise was chosen."""
        share, left_over = divmod(self._request.count, self._request.bins)
        if sum(count > share for count in self._in_bin.values()) < left_over:
            share += 1
        repeats, in_bin = self._crowding(exercise)
        is_wanted = not repeats and in_bin < share
        (self._choose if is_wanted else self.spare.append)(exercise)
        return is_wanted

    def fill_from_spares(self) -> None:
        """Make up the number, with the least used answers first, and then the emptiest bins."""
        heap = [(self._crowding(exercise), at) for at, exercise in enumerate(self.spare)]
        heapq.heapify(heap)
        while not self.is_full:
            before, at = heapq.heappop(heap)
            if (now := self._crowding(self.spare[at])) == before:
                self._choose(self.spare[at])
            else:
                heapq.heappush(heap, (now, at))

    def _crowding(self, exercise: _Exercise) -> tuple[int, int]:
        """How many of the chosen have its answer, and how many are in its bin."""
        return self._answers[exercise.answer], self._in_bin[self._request.bin_of(exercise.updates)]

    def _choose(self, exercise: _Exercise) -> None:
        self.chosen.append(exercise)
        self._answers[exercise.answer] += 1
        self._in_bin[self._request.bin_of(exercise.updates)] += 1


class _ExerciseSearch:
    """Tries random points until some meet the request. It gives up by raising `InputError`."""

    def __init__(
        self,
        request: ExerciseRequest,
        settings: Settings,
        checkpoint: Callable[[], None] = lambda: None,
        taken: Collection[frozenset[bytes]] = (),
    ) -> None:
        """`checkpoint` is called before each try, and may cancel. Points in `taken` won't do."""
        self._request, self._checkpoint, self._taken = request, checkpoint, taken
        self._as_set = settings
        self.tries = 0
        # Every epoch but the last makes an update, so a longer run would have too many.
        epochs = min(settings.epochs, request.most_updates + 1)
        self._settings = replace(settings, rule="classic", epochs=epochs, all_epochs=False)
        self._candidates = _candidates(request, settings)
        self._shuffler = np.random.RandomState([request.seed, 0, 3])
        self._found: set[frozenset[bytes]] = set()
        self._misses = self._misses_in_a_row = 0
        self._is_rare = False

    def find(self) -> _Exercise:
        """One more exercise, whose points are unlike those found so far."""
        while True:
            self._checkpoint()
            candidate = next(self._candidates)
            rows = _rows_of(candidate)
            if rows in self._found or rows in self._taken:
                self.tries += 1
                self._count_a_miss()
            elif run := self._run_from(candidate):
                self._found.add(rows)
                self._misses_in_a_row = 0
                dataset, updates = run.problem.dataset, run.updates
                if self._as_set.rule != "classic" or self._as_set.all_epochs:
                    run = Run(Problem(dataset, self._as_set), records_history=False).finish()
                return _Exercise(dataset, updates, answer_of(run))

    def _run_from(self, candidate: Dataset) -> Run | None:
        """The candidate's run if it meets the request, or else None.

        Points that nearly meet a rare request often do meet it with their rows shuffled.
        """
        run, updates = self._try(candidate)
        if self._request.is_met_by(updates):
            return run
        if self._is_rare and self._request.is_met_by(updates, slack=_NEAR):
            for _ in range(len(candidate)):
                rows = self._shuffler.permutation(len(candidate))
                run, updates = self._try(Dataset(candidate.points[rows], candidate.labels[rows]))
                if self._request.is_met_by(updates):
                    return run
        return None

    def _try(self, dataset: Dataset) -> tuple[Run, int]:
        """The run, and the updates that it takes to converge, or 0 if it doesn't."""
        self.tries += 1
        run = Run(Problem(dataset, self._settings), records_history=False).finish()
        updates = run.updates if run.stopped == "converged" else 0
        if not self._request.is_met_by(updates):
            self._count_a_miss()
        return run, updates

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


def _rows_of(dataset: Dataset) -> frozenset[bytes]:
    """The labelled points, in no order."""
    return frozenset(row.tobytes() for row in np.column_stack([dataset.points, dataset.labels]))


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
