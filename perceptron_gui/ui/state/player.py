"""The run, the position in it, and the timer."""

import sys
import time
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from perceptron_gui.files.lesson import Lesson
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.run import Run, Unit
from perceptron_gui.learning.training.visit import Visit
from perceptron_gui.ui.state.document import Document
from perceptron_gui.ui.state.jobs import Jobs
from perceptron_gui.ui.state.search import Found, Goal, Search, counted

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 60.0, 240.0, 1200.0, 12000.0, None)
_END = sys.maxsize
_FRAME_RATE = 60
_IN_PLACE_SECONDS = 0.005
_IN_PLACE_CELLS = 4_000_000
_COUNTING_SECONDS = 2e-9  # for each value
_SMALL_WORK = 1500
_LOOK_AHEAD_SECONDS = 20
_HEAD_START_SECONDS = 0.01
WATCHABLE_SPEED = 4  # steps a second
_MOST_STOPS = 12  # at updates, on the way through one epoch
_TICKS_FOR_STOPS = 3  # all of an epoch's stops together take no longer
_MOST_WATCHED_ROWS = 2500  # among more, no single point can be made out


class Player(QObject):
    """Heads for a goal: so many samples, updates or epochs into the run.

    Quick work is done in place and slow work by jobs, so `frame` may lag behind the goal.
    While `question` is set, the frame is the one before that visit.
    Playing by epoch at a watchable speed, it stops at the epoch's updates on the way.
    """

    moved = Signal()
    run_grew = Signal()
    run_replaced = Signal()
    state_changed = Signal()  # playing, or waiting
    remarked = Signal(str)

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document)
        self._document, self._jobs = document, jobs
        self.run = Run(document.lesson.problem())
        self.frame = self.run.frame(0)
        self.settled_frame: Frame | None = None  # `frame`, once it belongs to the document's run
        self.question: Visit | None = None
        self._goal: Goal | None = None
        self._asking = False
        self._next: Search | None = None  # of the step that is likely to follow
        self._stop: int | None = None  # the update that play by epoch is stopping at
        self._dwell = 1.0  # how long it stays there, in ticks
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        document.opened.connect(self.pause)
        document.run_changed.connect(self._restart)
        document.view_changed.connect(self._follow_view)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def waiting(self) -> bool:
        """Whether the goal lies beyond what has been computed."""
        return self._goal is not None and not self._reaches(self._goal)

    @property
    def tick_ms(self) -> int:
        """How long play stays on this frame."""
        return self._pace()[1]

    @property
    def passing_update(self) -> bool:
        """Whether `frame` is a stop on the way through an epoch."""
        frame = self.frame
        at_stop = frame.updates == self._stop and bool(frame.visit and frame.visit.updated)
        return at_stop and not frame.stopped and self._document.view.unit == "epoch"

    @property
    def _preparing(self) -> bool:
        """Whether `run` and `frame` are still the old ones, while a job makes the new."""
        return self._jobs.busy("problem")

    def toggle(self) -> None:
        if self.playing or self.waiting:
            self.pause()
        elif not self.run.rows:
            self.remarked.emit("There is nothing to train on yet. Place some points first.")
        else:
            replay = self.frame.stopped and not self._preparing
            if replay:
                self.rewind()
            self._timer.start(self.tick_ms)
            self.state_changed.emit()
            if not replay:
                self._tick()

    def pause(self) -> None:
        self._timer.stop()
        if self.waiting:
            self._goal = None
        self.state_changed.emit()

    def step(self, direction: int) -> None:
        """One step in the chosen unit. Asking the room, a step forward takes two."""
        self._timer.stop()
        view, question = self._document.view, self.question
        if question:
            self.seek("sample", self.frame.position + (direction > 0))
        else:
            asking = direction > 0 and "ask" in view.shown and view.unit != "epoch"
            self.seek(view.unit, self._steps_from_here(direction), asking)

    def rewind(self) -> None:
        self._timer.stop()
        self._document.drop_continuation()
        self.seek("sample", 0)

    def to_end(self) -> None:
        self._timer.stop()
        self.seek("epoch", _END)

    def seek(self, unit: Unit, count: int, asking: bool = False) -> None:
        self._stop, self._dwell = None, 1.0
        self._head_for(unit, count, asking)

    def _head_for(self, unit: Unit, count: int, asking: bool = False) -> None:
        self._goal, self._asking = (unit, max(count, 0)), asking
        self._pursue()
        self.state_changed.emit()

    def _steps_from_here(self, steps: int) -> int:
        unit, frame = self._document.view.unit, self.frame
        if self._goal and self._goal[0] == unit and self._goal[1] < _END:
            ended = self.run.stopped and not self._preparing
            if steps > 0 and not ended:  # every press counts, though the run is not there yet
                return self._goal[1] + steps
            last = self.run.length(unit)
            if unit == "update" or not ended:
                last += 1
            return min(self._goal[1], last) + steps
        if self._preparing:
            return steps
        done, between = frame.position, False
        if unit == "epoch":
            done, between = frame.epoch - (not frame.ends_epoch), not frame.ends_epoch
        elif unit == "update":
            done, between = frame.updates, bool(frame.visit and not frame.visit.updated)
        return done + steps + (between and steps < 0)

    def _pace(self) -> tuple[int, int]:
        """The steps in a tick, and the milliseconds between ticks."""
        speed = self._document.view.speed
        if speed is None:
            return _END, 1000 // _FRAME_RATE
        steps = max(1, round(speed / _FRAME_RATE))
        return steps, min(int(1000 * self._dwell * steps / speed), 60_000)

    def _tick(self) -> None:
        if self._goal:
            return
        view, goal = self._document.view, min(self._steps_from_here(self._pace()[0]), _END)
        watchable = view.speed is not None and view.speed <= WATCHABLE_SPEED
        # The other learners step at every visit, so no update is worth a stop.
        has_stops = self.run.problem.is_perceptron and self.run.rows <= _MOST_WATCHED_ROWS
        if view.unit == "epoch" and watchable and has_stops:
            self._go_through(goal)
        else:
            self.seek(view.unit, goal)
        self._keep_pace()

    def _go_through(self, epoch: int) -> None:
        """To the next stop in the epoch, or to its end after the last."""
        self._extend_in_place(("epoch", epoch))
        if not self._reaches(("epoch", epoch)):
            self._look_ahead()  # a later tick will know the epoch's updates
            return
        stops = _stops_in(self.run, epoch)
        ahead = [update for update in stops if update > self.frame.updates]
        if ahead:
            self._stop, self._dwell = ahead[0], min(_TICKS_FOR_STOPS / len(stops), 1.0)
            self._head_for("update", ahead[0])
        else:
            self.seek("epoch", epoch)

    def _keep_pace(self) -> None:
        if self._timer.interval() != self.tick_ms:
            self._timer.setInterval(self.tick_ms)

    def _follow_view(self) -> None:
        self._keep_pace()
        if self.question and "ask" not in self._document.view.shown:
            self.step(-1)

    def _restart(self) -> None:
        lesson, self.settled_frame = self._document.lesson, None
        self._stop = self._next = None
        for channel in ("problem", "run", "frame", "next frame"):
            self._jobs.cancel(channel)
        self._goal, self._asking, self.question = ("sample", lesson.position), False, None
        if lesson.position and lesson.settings.kernel in ("poly", "rbf"):
            # The old boundary stays until there is a new one, or a slider would make it flicker.
            self._jobs.start("problem", partial(_begin_ahead, lesson), self._adopt)
        elif lesson.dataset.points.size <= _IN_PLACE_CELLS:
            self._adopt(_begin(lesson))
        else:
            self._jobs.start("problem", lambda _: _begin(lesson), self._adopt)

    def _adopt(self, begun: tuple[Run, Frame, str]) -> None:
        self.run, self.frame, remark = begun
        if remark:
            self.remarked.emit(remark)
        if self.run.problem.epoch_work <= _SMALL_WORK:  # it may well end within this frame
            self._extend_in_place(("epoch", _END))
        self.run_replaced.emit()
        self._look_ahead()
        if self._goal == ("sample", 0):
            self._goal = None
            self._show(self.frame, None)
        else:
            self.moved.emit()
            self._pursue()

    def _reaches(self, goal: Goal) -> bool:
        return bool(self.run.stopped) or goal[1] <= self.run.length(goal[0])

    def _extend_in_place(self, goal: Goal) -> None:
        deadline = time.perf_counter() + _IN_PLACE_SECONDS / 2
        while not self._reaches(goal) and time.perf_counter() < deadline:
            if self.run.seconds_to_extend() > _IN_PLACE_SECONDS:
                break
            self.run.extend()

    def _look_ahead(self) -> None:
        """Compute on, so that the timeline and the chart know the run's length."""
        run = self.run

        def work(progress: Progress) -> None:
            deadline = time.monotonic() + _LOOK_AHEAD_SECONDS
            while not run.stopped and time.monotonic() < deadline:
                run.advance(progress)

        if not run.stopped and not self._jobs.busy("run"):
            self._jobs.start("run", work, self._grew, self._grew)

    def _grew(self, _: object) -> None:
        self.run_grew.emit()
        self._pursue()

    def _pursue(self) -> None:
        run, goal, asking = self.run, self._goal, self._asking
        if not goal or self._preparing or self._jobs.busy("frame"):
            return
        epochs = run.epochs
        self._extend_in_place(goal)
        if run.epochs != epochs:
            self.run_grew.emit()
        reached = self._reaches(goal)
        if not reached:
            self._look_ahead()
            if goal[1] < _END or self.frame.position == run.length("sample"):
                return  # only on the way to the end is the latest epoch worth showing

        is_slow = _frame_seconds(run) >= _IN_PLACE_SECONDS

        def arrive(found: Found) -> None:
            forward = found[0].position > self.frame.position
            if reached and self._goal == goal:
                self._goal = None
            self._show(*found)
            if reached or self._goal != goal or self._reaches(goal):
                self._pursue()
            if is_slow and forward and not self._goal:
                self._search_ahead()

        search = Search(run, goal, asking)
        if self._next and self._next == search:
            search = self._next
        if is_slow and not search.found:
            self._jobs.start("frame", lambda _: search.finish(), arrive)
        else:
            arrive(search.finish())

    def _search_ahead(self) -> None:
        """Find the next step's frame while this one is painted and looked at."""
        unit = self._document.view.unit
        count = self._steps_from_here(self._pace()[0] if self.playing else 1)
        if count < self.run.length(unit):  # the last frame may yet turn out to be the run's end
            search = self._next = Search(self.run, (unit, count), asking=False)
            self._jobs.start("next frame", lambda _: search.finish(), lambda _: None)

    def _show(self, frame: Frame, question: Visit | None) -> None:
        self.frame = self.settled_frame = frame
        self.question = question
        if frame.stopped and not self._document.in_stroke:
            self._timer.stop()
        self.moved.emit()
        self.state_changed.emit()


def _begin(lesson: Lesson) -> tuple[Run, Frame, str]:
    try:
        problem, remark = lesson.problem(), ""
    except InputError as error:  # edits left too few points for the test share
        problem = replace(lesson, settings=replace(lesson.settings, test_share=0)).problem()
        remark = f"{error} For now, every row trains."
    run = Run(problem)
    return run, counted(run.frame(0)), remark


def _begin_ahead(lesson: Lesson, progress: Progress) -> tuple[Run, Frame, str]:
    """As `_begin`, but as near to the lesson's position as a moment's training comes."""
    run, _, remark = _begin(lesson)
    deadline = time.monotonic() + _HEAD_START_SECONDS
    while not run.stopped and time.monotonic() < deadline:
        progress(0)
        run.extend()
    return run, counted(run.frame(run.position_of("sample", lesson.position))), remark


def _stops_in(run: Run, epoch: int) -> list[int]:
    """The numbers of the epoch's updates: all of a few, or some spread evenly up to the last."""
    if epoch > run.epochs:
        return []
    per_epoch = run.history.updates
    before, count = int(per_epoch[: epoch - 1].sum()), int(per_epoch[epoch - 1])
    stops = min(count, _MOST_STOPS)
    return [before + count * stop // stops for stop in range(1, stops + 1)]


def _frame_seconds(run: Run) -> float:
    return run.seconds_to_seek() + _COUNTING_SECONDS * run.problem.points.size
