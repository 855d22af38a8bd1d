"""Keeps the run of the open lesson, trains it, and finds the frame to show."""

import sys
import time
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from perceptron_gui.files.lessons.lesson import Lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run, StepUnit
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.ui.state.document import Document
from perceptron_gui.ui.state.jobs import AFTER_PAINTING_MS, PAUSE_MS, Jobs

ALL = sys.maxsize  # more steps than any run has
_UI_THREAD_SECONDS = 0.005  # slower work goes to a job
_UI_THREAD_CELLS = 4_000_000  # for more values, even making the run is such work
_COUNTING_SECONDS = 2e-9  # for each value
_SMALL_WORK = 1500  # in an epoch. Such a run may well end within one frame.
_TRAINING_JOB_SECONDS = 20
_HEAD_START_SECONDS = 0.01  # of training, before a kernel's new run is shown
_MOST_KEPT_CELLS = 500_000  # a larger run takes too much memory to keep for undo


@dataclass(frozen=True)
class Destination:
    """A place to go to: so many samples, updates or epochs into the run.

    When `asking`, it is one visit short of that, and the visit is shown as a question.
    """

    unit: StepUnit
    steps: int
    asking: bool = False

    @property
    def is_end(self) -> bool:
        return self.steps >= ALL

    def is_computed_in(self, run: Run) -> bool:
        return bool(run.stopped) or self.steps <= run.length(self.unit)


START, END = Destination("sample", 0), Destination("epoch", ALL)


class FoundFrame(NamedTuple):
    """A frame to show, and the visit after it if that is being held back as a question."""

    frame: Frame
    question: Visit | None = None


def find_frame(run: Run, destination: Destination) -> FoundFrame:
    """The frame at the destination, or the last one that is computed. Any thread may call it."""
    frame = run.frame(run.position_of(destination.unit, destination.steps))
    if destination.asking and destination.steps <= run.length(destination.unit):
        return FoundFrame(_counted(run.frame(frame.position - 1)), question=frame.visit)
    return FoundFrame(_counted(frame))


def train_briefly(run: Run, destination: Destination) -> None:
    """Train towards the destination in the UI thread, for a few milliseconds at most."""
    deadline = time.perf_counter() + _UI_THREAD_SECONDS / 2
    while not destination.is_computed_in(run) and time.perf_counter() < deadline:
        if run.seconds_to_extend() > _UI_THREAD_SECONDS:
            break
        run.extend()


def _counted(frame: Frame) -> Frame:
    """The frame with its counts cached, so that a job does that work and not the painting."""
    _ = frame.misclassified
    if frame.problem.settings.rule != "classic":
        _ = frame.working_misclassified
    if not frame.problem.is_perceptron:
        _ = frame.loss
    return frame


class RunAndFrame(NamedTuple):
    """A run with the frame to show first, and any warning for the user."""

    run: Run
    frame: Frame
    warning: str = ""


class RunController(QObject):
    """Holds the `run` and the `frame` on screen, and makes a new run when the lesson changes.

    Work of under 5 ms is done at once, and slower work by jobs, so `frame` may lag behind the
    destination. The jobs have three channels: "problem" makes a new run, "run" trains it, and
    "frame" finds a frame. While `question` is set, `frame` is the one before that visit.
    """

    moved = Signal()
    run_grew = Signal()
    run_replaced = Signal()
    state_changed = Signal()  # playing, or waiting
    message = Signal(str)

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document)
        self._document, self._jobs = document, jobs
        self.run = Run(document.lesson.problem())
        self.frame = self.run.frame(0)
        self.current_frame: Frame | None = None  # `frame`, once it belongs to the document's run
        self.question: Visit | None = None
        self._destination: Destination | None = None  # until it is reached
        self._replaced: RunAndFrame | None = None  # the last run given up beyond its start
        document.run_changed.connect(self._replace_run)

    @property
    def waiting(self) -> bool:
        """Whether the destination lies beyond what has been computed."""
        return self._destination is not None and not self._destination.is_computed_in(self.run)

    @property
    def _preparing(self) -> bool:
        """Whether `run` and `frame` are still the old ones, while a job makes the new."""
        return self._jobs.busy("problem")

    def _go_to(self, destination: Destination) -> None:
        self._destination = destination
        self._continue()
        if self._destination:  # or else its frame was shown, which has told the views
            self.state_changed.emit()

    def _replace_run(self) -> None:
        """Begin the run of the changed lesson, and head for the lesson's position."""
        lesson, replaced = self._document.lesson, self._replaced
        if self.frame.position and self.run.problem.points.size <= _MOST_KEPT_CELLS:
            self._replaced = RunAndFrame(self.run, self.frame)
        for channel in ("problem", "run", "frame"):
            self._jobs.cancel(channel)
        self.current_frame = self.question = None
        self._destination = Destination("sample", lesson.position)
        if replaced and lesson.position and _is_run_of(lesson, replaced.run):
            self._take_run(replaced)  # so an undo need not train again
        elif lesson.position and lesson.settings.kernel in ("poly", "rbf"):
            # The old boundary stays until there is a new one, or a slider would make it flicker.
            self._jobs.start(
                "problem", lambda _: _new_run(lesson, _HEAD_START_SECONDS), self._take_run
            )
        elif lesson.dataset.points.size > _UI_THREAD_CELLS:
            self._jobs.start("problem", lambda _: _new_run(lesson), self._take_run)
        else:
            self._take_run(_new_run(lesson))

    def _take_run(self, new: RunAndFrame) -> None:
        self.run = new.run
        self.frame = self.current_frame = new.frame
        if new.warning:
            self.message.emit(new.warning)
        if self.run.problem.epoch_work <= _SMALL_WORK:
            train_briefly(self.run, END)
        self.run_replaced.emit()
        self._train_in_background(self._training_delay_ms())
        if self._destination == START and self.frame.position == 0:
            self._destination = None
        if self._destination:
            self.moved.emit()
            self._continue()
        else:
            self._show(FoundFrame(self.frame))

    def _training_delay_ms(self) -> int:
        return PAUSE_MS if self._document.in_drag else AFTER_PAINTING_MS

    def _train_in_background(self, delay_ms: int = 0) -> None:
        """Train on in a job, so that the timeline and the chart know the run's length."""
        if self._jobs.busy("run"):
            self._jobs.start_now("run")
        elif not self.run.stopped:
            work = partial(_train_for_a_while, self.run)
            self._jobs.start("run", work, self._on_run_grew, self._on_run_grew, delay_ms=delay_ms)

    def _on_run_grew(self, _: object) -> None:
        self.run_grew.emit()
        self._continue()

    def _continue(self) -> None:
        """Take the next step towards the destination, unless a job is already doing so."""
        run, destination = self.run, self._destination
        if not destination or self._preparing or self._jobs.busy("frame"):
            return
        epochs = run.epochs
        train_briefly(self.run, destination)
        if run.epochs != epochs:
            self.run_grew.emit()
        if destination.is_computed_in(run):
            self._find(destination, arriving=True)
            return
        self._train_in_background()
        # Only on the way to the end is the latest epoch worth showing.
        if destination.is_end and self.frame.position != run.length("sample"):
            self._find(destination, arriving=False)

    def _find(self, destination: Destination, arriving: bool) -> None:
        """Show the destination's frame or, if not yet `arriving`, the last that is computed."""
        run = self.run

        def show(found: FoundFrame) -> None:
            if arriving and self._destination == destination:
                self._destination = None
            self._show(found)
            # While a job found the frame, the user may have chosen another, or the run have grown.
            if self._destination != destination or destination.is_computed_in(self.run):
                self._continue()
            elif self._destination:
                self._train_in_background()  # the last job may have ended meanwhile

        if _frame_seconds(run) >= _UI_THREAD_SECONDS:
            self._jobs.start("frame", lambda _: find_frame(run, destination), show)
        else:
            show(find_frame(run, destination))

    def _show(self, found: FoundFrame) -> None:
        self.frame = self.current_frame = found.frame
        self.question = found.question
        self.moved.emit()
        self.state_changed.emit()


def _is_run_of(lesson: Lesson, run: Run) -> bool:
    problem = run.problem
    same_start = problem.warm_start is lesson.warm_start
    return problem.dataset is lesson.dataset and problem.settings == lesson.settings and same_start


def _new_run(lesson: Lesson, seconds: float = 0) -> RunAndFrame:
    """A new run, trained for so many seconds, with its frame nearest the lesson's position."""
    try:
        problem, warning = lesson.problem(), ""
    except InputError as error:  # edits left too few points for the test share
        problem = replace(lesson, settings=replace(lesson.settings, test_share=0)).problem()
        warning = f"{error} For now, every row trains."
    run, deadline = Run(problem), time.monotonic() + seconds
    while not run.stopped and time.monotonic() < deadline:
        run.extend()
    return RunAndFrame(run, find_frame(run, Destination("sample", lesson.position)).frame, warning)


def _train_for_a_while(run: Run, progress: Progress) -> None:
    deadline = time.monotonic() + _TRAINING_JOB_SECONDS
    while not run.stopped and time.monotonic() < deadline:
        run.advance(progress)


def _frame_seconds(run: Run) -> float:
    return run.seconds_to_seek() + _COUNTING_SECONDS * run.problem.points.size
