"""How a run is kept: it trains a few milliseconds at a time, and keeps a checkpoint after each."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.rules.rule import Report, Rule
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.loop import train
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.schedule import order_of, seconds_to_order
from perceptron_gui.learning.training.segment import Counters, Limits, Segment

_TRAIL = 8
_TRAIL_WIDTH = 64  # wider weights keep only those before the last update
_MOST_KEPT, _MOST_CELLS = 20_000, 500_000


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """The state of a run after one segment, from which it can train on. Weights are in fixed-point.

    `recent` stacks the weights after the last few updates, with the working ones last.
    """

    counters: Counters
    recent: Floats
    reported: Floats
    divisor: float = 1
    memory: object = None  # what the rule remembers, such as the pocket's best

    @property
    def working(self) -> Floats:
        return self.recent[-1]

    def after(self, segment: Segment, report: Report[object]) -> "Checkpoint":
        keep = _TRAIL + 1 if len(self.working) <= _TRAIL_WIDTH else 2
        lists_updates = len(segment.path) - 1 == segment.end.updates - segment.start.updates
        if lists_updates:
            recent = np.concatenate([self.recent, segment.path[1:][-keep:]])[-keep:]
        else:
            recent = segment.weights_at_end[-1:].copy()
        reported = report.weights[-1].copy()
        return Checkpoint(segment.end, recent, reported, report.divisor_at_end, report.memory)


class Checkpoints:
    """A run's checkpoints. When there are too many, every other one goes. Readers need no lock."""

    def __init__(self, start: Checkpoint) -> None:
        self.first = self.newest = start
        self.spacing = 1  # segments from one to the next
        self._kept, self._passed = [start], 0
        self._most = min(_MOST_KEPT, _MOST_CELLS // len(start.working) + 8)

    def add(self, checkpoint: Checkpoint) -> None:
        self.newest, self._passed = checkpoint, self._passed + 1
        if self._passed % self.spacing == 0:
            self._kept.append(checkpoint)
        if len(self._kept) > self._most:
            self._kept, self.spacing = self._kept[::2], 2 * self.spacing

    def up_to(self, visits: int) -> list[Checkpoint]:
        kept = self._kept
        return kept[: bisect_left(kept, visits + 1, key=lambda each: each.counters.visits)]

    def last_before(self, visits: int, updates: int) -> Checkpoint:
        """The last with no more than so many visits, and fewer than so many updates."""

        def is_past(checkpoint: Checkpoint) -> bool:
            return checkpoint.counters.visits > visits or checkpoint.counters.updates >= updates

        kept, newest = self._kept, self.newest
        return kept[bisect_left(kept, True, key=is_past) - 1] if is_past(newest) else newest


_SHORT_SECONDS, _LONG_SECONDS = 0.002, 0.02  # for a run that is shown, and one that is not
_MOST_PATH_CELLS = 1 << 19
_LEAST_VISIT_SHARE = 1 / 32  # a kernel's visits are quick, but any of them may be slow


class Pace:
    """Decides how long a segment is. Results never depend on that, so it may go by the clock."""

    def __init__(
        self, problem: Problem, rule: Rule[object], with_path: bool, records_history: bool
    ) -> None:
        self._aim = _SHORT_SECONDS if records_history else _LONG_SECONDS
        self._problem, self._with_path = problem, with_path
        self._most_updates = _MOST_PATH_CELLS // len(problem.start) + 1
        self._update_work = rule.work_per_update() + problem.model.update_work
        self._parts = problem.learner, problem.loop_model(), order_of(problem, range(0))
        self._share_of_work = 1.0  # that turns out to be needed: pocket's counts stop early

    def seconds(self, work: float) -> float:
        if self._problem.numbers.compiles and compiling.is_in_use(train, *self._parts):
            return work * compiling.COMPILED_SECONDS
        return work * compiling.PLAIN_SECONDS

    def limits(self, start: Counters) -> Limits:
        problem, rows = self._problem, len(self._problem.train)
        model, share = problem.model, self._share_of_work
        visit_work = max(model.visit_work, model.update_work * max(share, _LEAST_VISIT_SHARE))
        epoch_seconds = self.seconds(rows * visit_work)
        epochs = int(self._aim / (epoch_seconds + seconds_to_order(problem)))
        epochs = min(epochs, max(start.epoch, 32))  # most runs stop early
        if not start.ends_epoch and seconds_to_order(problem):
            epochs = 1
        # A few times the aim, so that an epoch of a million rows is one segment.
        visits = max(int(4 * rows * self._aim / epoch_seconds), problem.batch_size)
        visits = problem.batch_start(start.visits + visits) - start.visits
        updates = int(self._aim / self.seconds(self._update_work * share)) + 1
        if self._with_path:
            updates = min(updates, self._most_updates)
        return Limits(max(epochs, 1), visits, updates)

    def learn(self, limits: Limits, segment: Segment, seconds: float) -> None:
        """Make the next segments longer or shorter, by the time that this one took."""
        start, end = segment.start, segment.end
        full = (
            end.updates - start.updates == limits.updates
            or end.visits - start.visits == limits.visits
        )
        if seconds > 2 * self._aim:
            self._share_of_work = min(2 * self._share_of_work, 1.0)
        elif seconds < self._aim and full:
            self._share_of_work = max(self._share_of_work / 2, 1e-4)

    def longest_segment_seconds(self) -> float:
        """Roughly. A segment can't be shorter than one shuffle, or one count of the rows."""
        problem = self._problem
        work = problem.epoch_work / 2 + problem.model.update_work * problem.batch_size
        return self._aim + seconds_to_order(problem) + self.seconds(work)
