"""A whole training run, computed as far as it is needed and sought in bounded memory."""

import threading
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import numpy as np

from . import kernels
from .dataset import Floats, Rows
from .frame import Frame, Visit
from .history import History, fingerprints
from .loop import score
from .problem import Problem
from .progress import Progress, unwatched
from .record import Record, record_epochs
from .rules import RULES
from .units import Model

UNITS = ("sample", "update", "epoch")
_TRAIL = 8
_TRAIL_WIDTH = 8  # wider weights have no line to leave a trail, so checkpoints skip it
_BLOCK_SECONDS = 0.002
_BLOCK_VISITS = 1 << 17


@dataclass(frozen=True, eq=False)
class _Checkpoint:
    """The state between two blocks of epochs. `recent` ends with the working weights."""

    epochs: int
    updates: int
    recent: Floats
    memory: Any = None
    stopped: str | None = None


class Run:
    """Keeps a checkpoint after each block of epochs, and trains a block again to look inside it.

    Any thread may extend or read it. With `counting` off, the history holds the updates only.
    """

    def __init__(self, problem: Problem, counting: bool = True) -> None:
        self.problem, self.history = problem, History()
        self.rows = len(problem.train)
        self._counting = counting
        self._rule = RULES[problem.settings.rule](problem)
        stopped = None if self.rows else "empty"
        self._checkpoints = [_Checkpoint(0, 0, problem.start[None], stopped=stopped)]
        self._records: dict[int, Record] = {}
        self._cycle: tuple[int, tuple[int, int] | None] = 0, None  # as of so many epochs
        self._commit = threading.Lock()

    @property
    def epochs(self) -> int:
        return self._checkpoints[-1].epochs

    @property
    def updates(self) -> int:
        return self._checkpoints[-1].updates

    @property
    def stopped(self) -> str | None:
        """Why the run ended, or None while there is more to compute."""
        return self._checkpoints[-1].stopped

    def length(self, unit: str) -> int:
        """How many samples, updates or epochs are computed so far."""
        return {"sample": self.epochs * self.rows, "update": self.updates}.get(unit, self.epochs)

    def next_block_work(self) -> float:
        epochs = len(self._next_epochs(self._checkpoints[-1]))
        checks = self.rows / 2 * self._rule.work_per_update()
        return epochs * (self.problem.epoch_work * (1 + self._counting) + checks)

    def extend(self, progress: Progress = unwatched) -> None:
        """Compute one more block. It never waits for the compiler or for another thread."""
        last = self._checkpoints[-1]
        if last.stopped:
            return
        with_path = self._counting or self._rule.needs_path
        epochs = self._next_epochs(last)
        record = record_epochs(self.problem, last.recent[-1], epochs, last.updates, with_path)
        counts = record.updates_per_epoch
        done, totals = last.epochs + len(counts), last.updates + counts.cumsum()
        memory = self._rule.follow(last.memory, record, progress)
        figures = self._figures(last.memory, memory, record) if self._counting else ()
        keep = _TRAIL + 1 if with_path and self.problem.width <= _TRAIL_WIDTH else 1
        newest = record.path[1:] if with_path else record.epoch_ends
        checkpoint = _Checkpoint(
            done,
            last.updates + int(counts.sum()),
            np.concatenate([last.recent, newest[-keep:]])[-keep:].copy(),
            memory,
            self._reason_to_stop(record, done),
        )
        with self._commit:
            if self._checkpoints[-1] is last:
                self.history.append(counts, totals, *figures)
                self._checkpoints.append(checkpoint)
                if with_path:
                    self._remember(len(self._checkpoints) - 1, record, newest=True)

    def advance(self, progress: Progress = unwatched) -> None:
        """Compute one more block, compiled if that pays."""
        limit, done = self.problem.settings.epochs, self.epochs
        progress(done / limit)
        kernels.expect(self.next_block_work())
        self.extend(lambda share: progress((done + share) / limit))

    def finish(self, progress: Progress = unwatched) -> "Run":
        while not self.stopped:
            self.advance(progress)
        return self

    def position_of(self, unit: str, count: int) -> int:
        """The visits done after so many samples, updates or epochs, or at the computed end."""
        if count > self.length(unit):
            return self.length("sample")
        if count <= 0 or unit != "update":
            return max(count, 0) * (self.rows if unit == "epoch" else 1)
        record = self._record(bisect_left(self._checkpoints, count, key=attrgetter("updates")))
        return record.first_visit + int(record.update_visits[count - record.first_update - 1]) + 1

    def frame(self, position: int) -> Frame:
        """The frame after so many visits, or at the computed end."""
        problem, units, last = self.problem, self.problem.units, self._checkpoints[-1]
        position = min(max(position, 0), last.epochs * self.rows)
        stopped = last.stopped if position == last.epochs * self.rows else None
        if position == 0:
            start = Model(units, problem.start)
            no_trail = Model(units, problem.start[None][:0])
            return Frame(problem, 0, 0, 0, start, start, no_trail, None, stopped)
        epoch = -(-position // self.rows)
        index = bisect_left(self._checkpoints, epoch, key=attrgetter("epochs"))
        record, (before, after) = self._record(index), self._checkpoints[index - 1 : index + 1]
        visits = position - record.first_visit
        marks = np.array([(epoch - 1) * self.rows - record.first_visit, visits - 1, visits])
        at_epoch_start, at_visit, updates = record.updates_within(marks).tolist()
        raw, divisors = self._rule.report(before.memory, after.memory, record, marks[2:])
        trail = np.concatenate([before.recent[:-1], record.path[:updates][-_TRAIL:]])[-_TRAIL:]
        return Frame(
            problem,
            position,
            record.first_update + updates,
            updates - at_epoch_start,
            Model(units, record.path[updates].copy()),
            Model(units, raw[0], float(divisors[0])),
            Model(units, trail if problem.width <= _TRAIL_WIDTH else trail[:0]),
            self._visit(record, visits - 1, record.path[at_visit].copy(), updates > at_visit),
            stopped,
        )

    def last_frame(self) -> Frame:
        return self.frame(self.length("sample"))

    def last_model(self) -> Model:
        """The reported weights at the computed end."""
        if self._rule.needs_path:
            return self.last_frame().reported
        return Model(self.problem.units, self._checkpoints[-1].recent[-1])

    def path_to(self, frame: Frame, most: int) -> Model:
        """The working weights from the start to `frame`: all of them, or about `most`."""
        passed = bisect_left(self._checkpoints, frame.epoch, key=attrgetter("epochs"))
        parts = [self.problem.start[None]]
        if frame.updates <= most and frame.epoch * self.problem.epoch_work < 1e5:
            first = 1
        else:
            first = passed
            parts += [
                point.recent[-1:] for point in self._checkpoints[: passed : passed // most + 1]
            ]
        for index in range(max(first, 1), passed + 1):
            record = self._record(index)
            path = record.path[1 : frame.updates - record.first_update + 1]
            parts.append(path[:: len(path) // most + 1])
        return Model(self.problem.units, np.concatenate([*parts, frame.working.raw[None]]))

    def records(self) -> Iterator[Record]:
        """Every block computed so far, one at a time."""
        return map(self._record, range(1, len(self._checkpoints)))

    def cycle(self) -> tuple[int, int] | None:
        """Two epochs that end on the same weights, where that proves an endless cycle."""
        settings, updates = self.problem.settings, self.history.updates
        repeats = (settings.order, settings.schedule) == ("given", "constant")
        epochs, cycle = self._cycle
        if not cycle and epochs < len(updates) and repeats and self._counting and updates[-1]:
            self._cycle = len(updates), self.history.first_repeat(self.problem.start)
        return self._cycle[1]

    def _next_epochs(self, last: _Checkpoint) -> range:
        size = min(
            int(_BLOCK_SECONDS / kernels.seconds(self.problem.epoch_work or 1)),
            _BLOCK_VISITS // (self.rows or 1),
            max(last.epochs, 16 if kernels.are_compiled() else 4),  # most runs stop early
            self.problem.settings.epochs - last.epochs,
        )
        return range(last.epochs + 1, last.epochs + 1 + max(size, 1))

    def _figures(self, before: Any, after: Any, record: Record) -> tuple[Rows, ...]:
        reported, _ = self._rule.report(before, after, record, record.end_visits)
        train, test = self.problem.train, self.problem.test
        test_counts = test.count_mistakes(reported) if test else np.zeros(len(reported), np.int64)
        return train.count_mistakes(reported), test_counts, fingerprints(record.epoch_ends)

    def _reason_to_stop(self, record: Record, epochs: int) -> str | None:
        if record.overflowed:
            return "overflow"
        settings, updates = self.problem.settings, record.updates_per_epoch[-1]
        if updates <= settings.tolerate and not settings.all_epochs:
            return "tolerated" if updates else "converged"
        if epochs == settings.epochs:
            return "limit" if updates else "converged"
        return None

    def _record(self, index: int) -> Record:
        """The block that ends at a checkpoint."""
        record = self._records.get(index)
        if record is None:
            before, after = self._checkpoints[index - 1 : index + 1]
            epochs = range(before.epochs + 1, after.epochs + 1)
            record = record_epochs(self.problem, before.recent[-1], epochs, before.updates, True)
            self._remember(index, record)
        return record

    def _remember(self, index: int, record: Record, newest: bool = False) -> None:
        """Keep the last block computed and the last one looked into. Readers need no lock."""
        last = len(self._checkpoints) - 1
        kept = {i: r for i, r in self._records.items() if (i != index - 1 if newest else i == last)}
        self._records = {**kept, index: record}

    def _visit(self, record: Record, visit: int, before: Floats, mistake: bool) -> Visit:
        problem, units = self.problem, self.problem.units
        row = record.rows_at(visit)
        x, label = problem.train.points[row], int(problem.train.labels[row])
        gain = float(record.steps[visit // self.rows]) * label
        model = Model(units, before)
        return Visit(
            int(problem.dataset_rows(row)),
            x / units.feature_unit,
            label,
            score(x.tolist(), before.tolist(), units.constant) / model.score_unit + 0.0,
            mistake,
            gain / 10.0 ** (units.weight_places - units.feature_places),
            Model(units, np.append(x, units.constant) * (gain if mistake else 0)).trained,
            model,
        )
