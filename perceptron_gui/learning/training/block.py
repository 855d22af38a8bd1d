"""A block of epochs between two checkpoints, and the frames inside it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.rules import Rule
from perceptron_gui.learning.training.frame import Frame, Visit
from perceptron_gui.learning.training.history import fingerprints
from perceptron_gui.learning.training.loop import score
from perceptron_gui.learning.training.record import Record
from perceptron_gui.learning.training.units import Model

_TRAIL = 8
_TRAIL_WIDTH = 8  # wider weights have no line to leave a trail, so checkpoints skip it


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """The state between two blocks. `recent` stacks the last weights, the working ones last.

    `memory` is the rule's. `closing` is the frame here, kept where training again would be slow.
    """

    epochs: int
    updates: int
    recent: Floats
    memory: Any = None
    stopped: str | None = None
    closing: Frame | None = None


@dataclass(frozen=True, eq=False)
class Block:
    """`memory` is the rule's at the block's end."""

    rule: Rule
    before: Checkpoint
    record: Record
    memory: Any

    def recent(self) -> Floats:
        if not len(self.record.path):
            return np.concatenate([self.before.recent, self.record.epoch_ends])[-1:].copy()
        return self._last_weights(len(self.record.path) - 1)

    def figures(self) -> tuple[Rows, ...]:
        """For each epoch: the misclassified training rows and test rows, and a fingerprint."""
        reported, _ = self._report(self.record.end_visits)
        train, test = self.rule.problem.train, self.rule.problem.test
        test_counts = test.count_mistakes(reported) if test else np.zeros(len(reported), np.int64)
        return train.count_mistakes(reported), test_counts, fingerprints(self.record.epoch_ends)

    def frame(self, position: int) -> Frame:
        problem, record = self.rule.problem, self.record
        visits = position - record.first_visit
        marks = np.array([(visits - 1) // record.rows * record.rows, visits - 1, visits])
        at_epoch_start, at_visit, updates = record.updates_within(marks).tolist()
        (raw, divisors), last = self._report(marks[2:]), self._last_weights(updates)
        return Frame(
            problem,
            position,
            record.first_update + updates,
            updates - at_epoch_start,
            Model(problem.units, last[-1]),
            Model(problem.units, raw[0], float(divisors[0])),
            Model(problem.units, last[:-1]),
            self._visit(visits - 1, record.path[at_visit].copy(), updates > at_visit),
        )

    def _report(self, visits: Rows) -> tuple[Floats, Any]:
        return self.rule.report(self.before.memory, self.memory, self.record, visits)

    def _last_weights(self, updates: int) -> Floats:
        keep = _TRAIL + 1 if self.rule.problem.width <= _TRAIL_WIDTH else 1
        newest = self.record.path[1 : updates + 1][-keep:]
        return np.concatenate([self.before.recent, newest])[-keep:].copy()

    def _visit(self, visit: int, before: Floats, mistake: bool) -> Visit:
        problem, record = self.rule.problem, self.record
        units, row = problem.units, record.rows_at(visit)
        x, label = problem.train.points[row], int(problem.train.labels[row])
        gain = float(record.steps[visit // record.rows]) * label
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
