"""Finding a frame of a run, with its counts."""

import sys
import threading
from dataclasses import dataclass, field
from typing import NamedTuple

from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run, StepUnit
from perceptron_gui.learning.runs.visit import Visit

ALL = sys.maxsize  # more steps than any run has


@dataclass(frozen=True)
class Goal:
    """So many samples, updates or epochs into the run. When `asking`, it stops one visit short."""

    unit: StepUnit
    steps: int
    asking: bool = False

    @property
    def is_end(self) -> bool:
        return self.steps >= ALL

    def is_computed_in(self, run: Run) -> bool:
        return bool(run.stopped) or self.steps <= run.length(self.unit)


START, END = Goal("sample", 0), Goal("epoch", ALL)


class Found(NamedTuple):
    frame: Frame
    question: Visit | None = None  # the visit that follows, if the goal was asking


@dataclass
class Search:
    """Equal searches find the same. One that two jobs share does its work once."""

    run: Run
    goal: Goal
    found: Found | None = field(default=None, compare=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, compare=False)

    def finish(self) -> Found:
        with self._lock:
            if self.found is None:
                self.found = self._find()
            return self.found

    def _find(self) -> Found:
        run, goal = self.run, self.goal
        frame = run.frame(run.position_of(goal.unit, goal.steps))
        if goal.asking and goal.steps <= run.length(goal.unit):
            return Found(_counted(run.frame(frame.position - 1)), question=frame.visit)
        return Found(_counted(frame))


def _counted(frame: Frame) -> Frame:
    """Count now, in whichever thread this is, and not when painting."""
    _ = frame.misclassified
    if frame.problem.settings.rule != "classic":
        _ = frame.working_misclassified
    if not frame.problem.is_perceptron:
        _ = frame.loss
    return frame
