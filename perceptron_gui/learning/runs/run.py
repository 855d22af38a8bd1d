"""A whole training run, computed only as far as it is needed."""

import math
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.rules import RULES
from perceptron_gui.learning.rules.rule import Report
from perceptron_gui.learning.runs.checkpoints import Checkpoint, Checkpoints, Pace
from perceptron_gui.learning.runs.frame import Ending, Frame, frame_at
from perceptron_gui.learning.runs.history import History, fingerprints
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.segment import Counters, Segment, train_segment

StepUnit = Literal["sample", "update", "epoch"]
STEP_UNITS: tuple[StepUnit, ...] = get_args(StepUnit)
_ANY = sys.maxsize
_EPOCHS_AHEAD = 20
_EARLY_CELLS = 20_000  # up to so many values, a run keeps the weights after every update


class _Computed(NamedTuple):
    """The whole epochs that are computed, and why there will be no more, if so."""

    epochs: int = 0
    visits: int = 0
    updates: int = 0
    stopped: Ending | None = None


class Run:
    """Trains a problem, and gives the frame at any moment of that training.

    >>> from perceptron_gui.learning.data.dataset import Dataset
    >>> from perceptron_gui.learning.settings import Settings
    >>> run = Run(Problem(Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), Settings())).finish()
    >>> run.frame(run.position_of("update", 2)).working.weights.tolist()
    [2.0, 2.0, 0.0]

    It does not store every step. It keeps a checkpoint every few milliseconds of training, and
    trains on from the nearest one to find a frame.

    Any thread may extend or read it. With `records_history` off it is quicker, and gives only its
    updates per epoch and `last_classifier`. Unless `with_loss` says, each epoch's loss is kept for
    every learner but the perceptron.
    """

    def __init__(
        self, problem: Problem, records_history: bool = True, with_loss: bool | None = None
    ) -> None:
        self.problem, self.history = problem, History()
        self.rows = len(problem.train)
        self._records_history = records_history
        wants_loss = not problem.is_perceptron if with_loss is None else with_loss
        self.keeps_loss = records_history and wants_loss
        self._rule = RULES[problem.settings.rule](problem)
        self._with_path = records_history or self._rule.needs_path
        self._pace = Pace(problem, self._rule, self._with_path, records_history)
        self._computed = _Computed(stopped=None if self.rows else "empty")
        self._checkpoints = Checkpoints(Checkpoint(Counters(), problem.start[None], problem.start))
        self._last_seen = self._checkpoints.first
        self._early_path = problem.start[None]
        self._cycle: tuple[int, tuple[int, int] | None] = 0, None  # as of so many epochs
        self._lock = threading.Lock()

    @property
    def epochs(self) -> int:
        return self._computed.epochs

    @property
    def updates(self) -> int:
        return self._computed.updates

    @property
    def stopped(self) -> Ending | None:
        """Why the run ended, or None while there is more to compute."""
        return self._computed.stopped

    def length(self, unit: StepUnit) -> int:
        """How many visits ("sample"), updates or epochs are computed so far."""
        computed = self._computed
        return {"sample": computed.visits, "update": computed.updates, "epoch": computed.epochs}[
            unit
        ]

    def seconds_to_extend(self) -> float:
        """About the longest that one call of `extend` takes."""
        return self._pace.longest_segment_seconds()

    def seconds_to_seek(self) -> float:
        """About the longest that one call of `frame` takes."""
        return self._pace.longest_segment_seconds() * self._checkpoints.spacing

    def extend(self) -> None:
        """Compute a little more. It never waits for the compiler, or for another thread."""
        with self._lock:  # or the newest might be the last, and the run not yet marked as stopped
            last, stopped = self._checkpoints.newest, self.stopped
        if stopped:
            return
        segment, report = self._train_on(last)
        finite = segment.finite_ends
        ended = min(segment.epochs_ended, finite)
        counted = self._counted(segment, report, ended) if self._records_history and ended else {}

        with self._lock:
            if self._checkpoints.newest is not last or self.stopped:
                return  # another thread was first
            visits, updates = segment.visits_at_end[:ended], segment.epoch_updates_at_end[:ended]
            self.history.append(visits=visits, updates=updates, **counted)
            self._checkpoints.add(last.after(segment, report))
            if self._records_history and self._early_path.size < _EARLY_CELLS:
                wanted = _EARLY_CELLS // len(last.working) + 1
                self._early_path = np.vstack([self._early_path, segment.path[1 : wanted + 1]])
            computed = self._computed
            if ended:
                all_updates = int(segment.updates_at_end[ended - 1])
                computed = _Computed(self.history.epochs, int(visits[-1]), all_updates)
            overflowed = finite < len(segment.weights_at_end)
            self._computed = computed._replace(
                stopped="overflow" if overflowed else self._ending(segment)
            )

    def advance(self, progress: Progress = ignore_progress) -> None:
        """Compute a little more, and wait for the compiler if the run is long.

        A run is long once its work, counting 20 epochs ahead, passes `compiling.LONG_WORK`.
        """
        model, limit = self.problem.model, self.problem.settings.epochs
        progress(self.epochs / limit)
        visits = min(self.epochs + _EPOCHS_AHEAD, limit) * self.rows
        work = (
            visits * model.visit_work
            + self._checkpoints.newest.counters.updates * model.update_work
        )
        with compiling.allowed(self.problem.numbers.compiles and work > compiling.LONG_WORK):
            self.extend()

    def finish(self, progress: Progress = ignore_progress, until: float = math.inf) -> "Run":
        """Compute to the end, or at least so many visits."""
        while not self.stopped and self._computed.visits < until:
            self.advance(progress)
        return self

    def position_of(self, unit: StepUnit, count: int) -> int:
        """The visits done after so many samples, updates or epochs, or at the computed end."""
        if count > self.length(unit):
            return self.length("sample")
        if count <= 0 or unit == "sample":
            return max(count, 0)
        if unit == "epoch":
            return int(self.history.visits[count - 1])
        return self._checkpoint_at(updates=count).counters.visits

    def frame(self, position: int) -> Frame:
        """The frame after so many visits, or at the computed end."""
        computed = self._computed
        position = min(max(position, 0), computed.visits)
        stopped = computed.stopped if position == computed.visits else None
        checkpoint = self._checkpoint_at(visits=self.problem.batch_start(position))
        frame = frame_at(self.problem, checkpoint, position, stopped)
        if self.keeps_loss and position and frame.ends_epoch:
            return replace(frame, known_loss=float(self.history.loss[frame.epoch - 1]))
        return frame

    def last_frame(self) -> Frame:
        return self.frame(self.length("sample"))

    def last_classifier(self) -> Classifier:
        """The reported weights at the computed end."""
        return self.last_classifiers()[1]

    def last_classifiers(self) -> tuple[Classifier, Classifier]:
        """The working and the reported weights at the computed end."""
        end, classifier = self._checkpoint_at(visits=self.length("sample")), self.problem.classifier
        return classifier(end.working), classifier(end.reported, end.divisor)

    def path_to(self, frame: Frame, most: int) -> Classifier:
        """The working weights from the start to `frame`: all of them, or about `most`."""
        path = self._early_path[: frame.updates + 1]
        if len(path) <= frame.updates:  # checkpoints stand in for the rest of a long run
            kept = self._checkpoints.up_to(frame.position)
            kept = kept[:: len(kept) // most + 1]
            later = [each.working for each in kept if each.counters.updates >= len(path)]
            path = np.vstack([path[:: len(path) // most + 1], *later])
        thinned = path[:: (len(path) - 1) // most + 1]
        return self.problem.classifier(np.vstack([thinned, frame.working.fixed_point]))

    def segments(self) -> Iterator[Segment]:
        """The whole of what is computed, trained again a part at a time."""
        counters, weights, end = Counters(), self.problem.start, self.length("sample")
        while counters.visits < end:
            limits = self._pace.limits(counters)
            limits = limits._replace(visits=min(limits.visits, end - counters.visits))
            segment = train_segment(self.problem, counters, weights, limits, with_path=True)
            yield segment
            counters, weights = segment.end, segment.weights_at_end[-1]

    def cycle(self) -> tuple[int, int] | None:
        """Two epochs that end on the same weights, where that proves an endless cycle."""
        problem, updates = self.problem, self.history.updates
        epochs_alike = problem.settings.schedule == "constant" and not problem.settings.shuffles
        if not (
            self._records_history
            and epochs_alike
            and problem.is_perceptron
            and problem.model.is_linear
        ):
            return None
        epochs_searched, cycle = self._cycle
        if not cycle and epochs_searched < len(updates) and updates[-1]:
            start = self._lines(problem.start[None])[0]
            self._cycle = len(updates), self.history.first_repeat(start)
        return self._cycle[1]

    def _train_on(
        self, start: Checkpoint, visits: int = _ANY, updates: int = _ANY
    ) -> tuple[Segment, Report[object]]:
        """One segment's worth, but not past so many visits or updates."""
        began, paced = time.perf_counter(), self._pace.limits(start.counters)
        limits = paced._replace(
            visits=min(paced.visits, visits - start.counters.visits),
            updates=min(paced.updates, updates - start.counters.updates),
        )
        segment = train_segment(
            self.problem, start.counters, start.working, limits, self._with_path
        )
        with np.errstate(all="ignore"):
            report = self._rule.follow(start.memory, segment)
        self._pace.learn(paced, segment, time.perf_counter() - began)
        return segment, report

    def _checkpoint_at(self, visits: int = _ANY, updates: int = _ANY) -> Checkpoint:
        """After so many visits, or just after that update."""
        nearest, seen = self._checkpoints.last_before(visits, updates), self._last_seen
        if (
            nearest.counters.visits < seen.counters.visits <= visits
            and seen.counters.updates < updates
        ):
            nearest = seen  # stepping forward goes on from the last step
        while nearest.counters.visits < visits and nearest.counters.updates < updates:
            nearest = nearest.after(*self._train_on(nearest, visits, updates))
        self._last_seen = nearest
        return nearest

    def _counted(
        self, segment: Segment, report: Report[object], ended: int
    ) -> dict[str, np.ndarray]:
        """The history's columns that only a run with `records_history` has, for so many epochs."""
        problem, reported = self.problem, report.weights[:ended]
        columns: dict[str, np.ndarray] = {
            "misclassified": problem.train.count_misclassified(reported),
            "fingerprint": fingerprints(self._lines(segment.weights_at_end[:ended])),
        }
        if problem.test:
            columns["test_misclassified"] = problem.test.count_misclassified(reported)
        if self.keeps_loss:
            divisors = np.ones(ended) if report.divisors is None else report.divisors[:ended]
            columns["loss"] = problem.losses(reported, divisors.astype(np.float64))
        return columns

    def _lines(self, stack: Floats) -> Floats:
        """The weights that can repeat. A dual form's αs only grow, so they are left out."""
        model = self.problem.model
        return model.hyperplanes(stack).reshape(len(stack), -1) if model.is_linear else stack[:, :1]

    def _ending(self, segment: Segment) -> Ending | None:
        settings, end = self.problem.settings, segment.end
        if not end.ends_epoch:
            return None
        if end.epoch_updates <= settings.tolerate and not settings.all_epochs:
            return "tolerated" if end.epoch_updates else "converged"
        if end.epoch == settings.epochs:
            return "limit" if end.epoch_updates else "converged"
        return None
