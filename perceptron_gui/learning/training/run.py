"""A whole training run, computed as far as it is needed and sought in bounded memory."""

import math
import threading
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

import numpy as np

from perceptron_gui.learning.progress import Progress, part_of, unwatched
from perceptron_gui.learning.rules import RULES
from perceptron_gui.learning.training import compiling
from perceptron_gui.learning.training.block import Block, Checkpoint
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.history import History
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.learning.training.record import Record, record_epochs
from perceptron_gui.learning.training.units import Model

UNITS = ("sample", "update", "epoch")
_BLOCK_SECONDS = 0.002
_BLOCK_VISITS = 1 << 17
_SHORT_RUN_WORK = 100_000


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
        self._checkpoints = [Checkpoint(0, 0, problem.start[None], stopped=stopped)]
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
        done = last.epochs + len(counts)
        block = Block(self._rule, last, record, self._rule.follow(last.memory, record, progress))
        figures = block.figures() if self._counting else ()
        slow_to_repeat = with_path and len(counts) and self.rows > _BLOCK_VISITS
        checkpoint = Checkpoint(
            done,
            last.updates + int(counts.sum()),
            block.recent(),
            block.memory,
            self._reason_to_stop(record, done),
            block.frame(done * self.rows) if slow_to_repeat else None,
        )
        with self._commit:
            if self._checkpoints[-1] is last:
                self.history.append(counts, *figures)
                self._checkpoints.append(checkpoint)
                if with_path:
                    self._remember(len(self._checkpoints) - 1, record, newest=True)

    def advance(self, progress: Progress = unwatched) -> None:
        """Compute one more block, compiled if that pays."""
        limit, done = self.problem.settings.epochs, self.epochs
        progress(done / limit)
        compiling.expect(self.next_block_work())
        self.extend(part_of(progress, done, limit))

    def finish(self, progress: Progress = unwatched, until: float = math.inf) -> "Run":
        """Compute to the end, or at least so many visits."""
        while not self.stopped and self.length("sample") < until:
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
        units, last = self.problem.units, self._checkpoints[-1]
        position = min(max(position, 0), last.epochs * self.rows)
        if position == 0:
            start = Model(units, self.problem.start)
            frame = Frame(self.problem, 0, 0, 0, start, start, Model(units, start.raw[None][:0]))
        else:
            index = self._block_of(-(-position // self.rows))
            before, after = self._checkpoints[index - 1 : index + 1]
            if after.closing and after.closing.position == position:
                frame = after.closing
            else:
                frame = Block(self._rule, before, self._record(index), after.memory).frame(position)
        # Always a copy, so that no checkpoint holds on to what a frame works out for each row.
        return replace(frame, stopped=last.stopped if position == last.epochs * self.rows else None)

    def last_frame(self) -> Frame:
        return self.frame(self.length("sample"))

    def last_model(self) -> Model:
        """The reported weights at the computed end."""
        if self._rule.needs_path:
            return self.last_frame().reported
        return Model(self.problem.units, self._checkpoints[-1].recent[-1])

    def path_to(self, frame: Frame, most: int) -> Model:
        """The working weights from the start to `frame`: all of them, or about `most`."""
        last, recent = self._block_of(frame.epoch), []
        # Only a short run is trained again from its start. Checkpoints stand in for a long one.
        short = frame.updates <= most and frame.epoch * self.problem.epoch_work < _SHORT_RUN_WORK
        first = 1 if short else max(last, 1)
        for record in map(self._record, range(first, last + 1)):
            path = record.path[1 : frame.updates - record.first_update + 1]
            recent.append(path[:: len(path) // most + 1])
        earlier = [point.recent[-1:] for point in self._checkpoints[: first : first // most + 1]]
        return Model(self.problem.units, np.vstack([*earlier, *recent, frame.working.raw]))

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

    def _next_epochs(self, last: Checkpoint) -> range:
        size = min(
            int(_BLOCK_SECONDS / compiling.seconds(self.problem.epoch_work or 1)),
            _BLOCK_VISITS // (self.rows or 1),
            max(last.epochs, 32 if compiling.are_compiled() else 4),  # most runs stop early
            self.problem.settings.epochs - last.epochs,
        )
        return range(last.epochs + 1, last.epochs + 1 + max(size, 1))

    def _block_of(self, epoch: int) -> int:
        return bisect_left(self._checkpoints, epoch, key=attrgetter("epochs"))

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
