"""Finding a frame of a run, with its counts."""

import threading
from dataclasses import dataclass, field

from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.run import Run, Unit
from perceptron_gui.learning.training.visit import Visit

Goal = tuple[Unit, int]  # so many samples, updates or epochs into the run
Found = tuple[Frame, Visit | None]  # with the visit that follows it, if that is a question


@dataclass
class Search:
    """Equal searches find the same. One that two jobs share does its work once."""

    run: Run
    goal: Goal
    asking: bool
    found: Found | None = field(default=None, compare=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, compare=False)

    def finish(self) -> Found:
        with self._lock:
            if self.found is None:
                self.found = self._find()
            return self.found

    def _find(self) -> Found:
        run, (unit, count) = self.run, self.goal
        frame = run.frame(run.position_of(unit, count))
        if self.asking and count <= run.length(unit):
            return counted(run.frame(frame.position - 1)), frame.visit
        return counted(frame), None


def counted(frame: Frame) -> Frame:
    """Count now, in whichever thread this is, and not when painting."""
    _ = frame.misclassified
    if frame.problem.settings.rule != "classic":
        _ = frame.working_misclassified
    if not frame.problem.is_perceptron:
        _ = frame.loss
    return frame
