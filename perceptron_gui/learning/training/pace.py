"""How much to train at a time: a few milliseconds' worth, so that nothing waits for long."""

from perceptron_gui.learning.rules.rule import Rule
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.loop import train
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.record import Limits, Place, Record
from perceptron_gui.learning.training.schedule import order_of, seconds_to_order

_WATCHED_SECONDS, _UNWATCHED_SECONDS = 0.002, 0.02
_MOST_PATH_CELLS = 1 << 19
_LEAST_VISIT_SHARE = 1 / 32  # a kernel's visits are quick, but any of them may be slow


class Pace:
    """Results never depend on it, so it may go by the clock."""

    def __init__(
        self, problem: Problem, rule: Rule[object], with_path: bool, watched: bool
    ) -> None:
        self._aim = _WATCHED_SECONDS if watched else _UNWATCHED_SECONDS
        self._problem, self._with_path = problem, with_path
        self._most_updates = _MOST_PATH_CELLS // len(problem.start) + 1
        self._update_work = rule.work_per_update() + problem.form.most_visit_work
        self._parts = problem.learner, problem.model(), order_of(problem, range(0))
        self._share_of_work = 1.0  # that turns out to be needed: pocket's counts stop early

    def seconds(self, work: float) -> float:
        if self._problem.units.compiles and compiling.is_in_use(train, *self._parts):
            return work * compiling.COMPILED_SECONDS
        return work * compiling.PLAIN_SECONDS

    def limits(self, start: Place) -> Limits:
        problem, rows = self._problem, len(self._problem.train)
        form, share = problem.form, self._share_of_work
        visit_work = max(form.visit_work, form.most_visit_work * max(share, _LEAST_VISIT_SHARE))
        epoch_seconds = self.seconds(rows * visit_work)
        epochs = int(self._aim / (epoch_seconds + seconds_to_order(problem)))
        epochs = min(epochs, max(start.epoch, 32))  # most runs stop early
        if not start.ends_epoch and seconds_to_order(problem):
            epochs = 1
        # A few times the aim, so that an epoch of a million rows is one record.
        visits = max(int(4 * rows * self._aim / epoch_seconds), problem.group_size)
        visits = problem.group_start(start.visits + visits) - start.visits
        updates = int(self._aim / self.seconds(self._update_work * share)) + 1
        if self._with_path:
            updates = min(updates, self._most_updates)
        return Limits(max(epochs, 1), visits, updates)

    def learn(self, limits: Limits, record: Record, seconds: float) -> None:
        """From the time that a record and its rule took."""
        start, end = record.start, record.end
        full = (
            end.updates - start.updates == limits.updates
            or end.visits - start.visits == limits.visits
        )
        if seconds > 2 * self._aim:
            self._share_of_work = min(2 * self._share_of_work, 1.0)
        elif seconds < self._aim and full:
            self._share_of_work = max(self._share_of_work / 2, 1e-4)

    def longest_record_seconds(self) -> float:
        """Roughly. A record can't be shorter than one shuffle, or one count of the rows."""
        problem = self._problem
        work = problem.epoch_work / 2 + problem.form.most_visit_work * problem.group_size
        return self._aim + seconds_to_order(problem) + self.seconds(work)
