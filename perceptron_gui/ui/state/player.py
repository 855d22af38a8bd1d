"""Play, pause and step. A speed is in steps a second, or None for as fast as possible."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal

from perceptron_gui.files.lessons.lesson import ASK
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run, StepUnit
from perceptron_gui.learning.speed import compiling
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.state.document import Document
from perceptron_gui.ui.state.jobs import Jobs
from perceptron_gui.ui.state.run_controller import (
    ALL,
    END,
    START,
    Destination,
    FoundFrame,
    RunAndFrame,
    RunController,
    find_frame,
    train_briefly,
)

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 60.0, 240.0, 1200.0, 12000.0, None)
_MOST_WATCHABLE = 4
_FRAME_RATE = 60
_LONGEST_TICK_MS = 60_000
_MOST_STOPS = 12  # at updates, on the way through one epoch
_TICKS_FOR_STOPS = 3  # all of an epoch's stops together take no longer
_MOST_WATCHED_ROWS = 2500  # among more, no single point can be made out
_LIVE_PAUSE_MS = 30  # in a drag, so long with no move lets a job train on


def is_watchable(speed: float | None) -> bool:
    """Whether the eye can follow each step."""
    return speed is not None and speed <= _MOST_WATCHABLE


def speed_notch(speed: float | None) -> int:
    """The last place in `SPEEDS` that is no faster."""
    if speed is None:
        return SPEEDS.index(None)
    slower = [notch for notch, known in enumerate(SPEEDS) if known and known <= speed]
    return max(slower, default=0)


def speed_title(speed: float | None) -> str:
    if speed is None:
        return "Full speed"
    return "1 step/s" if speed == 1 else f"{speed:,g} steps/s"


class Player(RunController):
    """A run controller with the buttons of a media player.

    Each key press and each tick of its timer sets a new `Destination`. When it plays by epoch
    slowly enough to watch, it also stops at the epoch's updates on the way.
    `motion` and `moved_from` are as in `Scene`.

    Once play has converged, the run is `live`: after an edit, the player goes straight to the
    newest frame. While the points can't be separated, it plays at its usual speed instead.
    """

    motion_changed = Signal()
    paused = Signal()

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document, jobs)
        self.animated = True  # the user's choice, which outlasts a lesson
        self.live = False
        self._may_converge = True  # by the latest verdict, which may be of earlier points
        self._has_verdict = False  # on this very run
        self._hurried = False  # whether this run has skipped ahead
        self.motion: float | None = None
        self.moved_from: Frame | None = None
        self._stop: int | None = None  # the update that play by epoch is stopping at
        self._asked_by: StepUnit = "sample"  # each step unit has its own question
        self._dwell = 1.0  # how long it stays there, in ticks
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        document.opened.connect(self.pause)
        document.view_changed.connect(self._follow_view)

    @property
    def playing(self) -> bool:
        return self.live or self._timer.isActive()

    @property
    def tick_ms(self) -> int:
        """How long play stays on this frame."""
        speed = self._document.view.speed
        if speed is None:
            return 1000 // _FRAME_RATE
        return min(int(1000 * self._dwell * self._steps_per_tick() / speed), _LONGEST_TICK_MS)

    @property
    def passing_update(self) -> bool:
        """Whether `frame` is a stop on the way through an epoch."""
        frame = self.frame
        at_stop = frame.updates == self._stop and bool(frame.visit and frame.visit.updated)
        return at_stop and not frame.stopped and self._document.view.unit == "epoch"

    def show_motion(self, share: float | None, moved_from: Frame | None) -> None:
        if (share, moved_from) != (self.motion, self.moved_from):
            self.motion, self.moved_from = share, moved_from
            self.motion_changed.emit()

    def toggle_animation(self) -> None:
        self.animated = not self.animated
        self.state_changed.emit()

    def toggle(self) -> None:
        """Play or pause. At the end of the run, play again from the start."""
        if self.playing or self.waiting:
            self.pause()
        elif not self.run.rows:
            self.message.emit("There is nothing to train on yet. Place some points first.")
        elif self.frame.stopped and not self._preparing:
            self.rewind()
            self._play()  # the start stays for one tick
        else:
            self._play()
            self._tick()

    def pause(self) -> None:
        self._stop_playing()
        if self.waiting:
            self._destination = None
        self.paused.emit()
        self.state_changed.emit()

    def step(self, direction: int) -> None:
        """Go one step forward (1) or back (−1), in the view's step unit.

        With "Ask the room" on, a step forward first stops before the visit, as a question.
        """
        self._stop_playing()
        view, forward = self._document.view, direction > 0
        if self.question and forward:
            self.seek("sample", self.frame.position + 1)
        elif self.question:
            self.seek("sample", self.frame.position)
        else:
            asking = forward and ASK in view.shown and view.unit != "epoch"
            self._asked_by = view.unit
            self.seek(view.unit, self._steps_from_start(direction), asking)

    def rewind(self) -> None:
        self._stop_playing()
        self._document.drop_warm_start()
        self.seek("sample", 0)

    def to_end(self) -> None:
        self._stop_playing()
        self.seek("epoch", ALL)

    def seek(self, unit: StepUnit, steps: int, asking: bool = False) -> None:
        """Go to the frame after so many samples, updates or epochs from the start."""
        self._stop, self._dwell = None, 1.0
        self._go_to(Destination(unit, max(steps, 0), asking))

    def follow_verdict(self, problem: Problem, may_converge: bool) -> None:
        """Take note of whether a run on this problem may converge."""
        self._may_converge, self._has_verdict = may_converge, problem is self.run.problem
        self._keep_up()

    def _stop_playing(self) -> None:
        self.live = False
        self._timer.stop()

    def _play(self) -> None:
        self._timer.start(self.tick_ms)
        self.state_changed.emit()

    def _steps_per_tick(self) -> int:
        speed = self._document.view.speed
        return ALL if speed is None else max(1, round(speed / _FRAME_RATE))

    def _next_destination(self) -> Destination:
        steps = self._steps_per_tick() if self.playing else 1
        return Destination(self._document.view.unit, min(self._steps_from_start(steps), ALL))

    def _steps_from_start(self, further: int) -> int:
        """The count of steps after so many `further` ones. A negative number goes back."""
        unit, destination = self._document.view.unit, self._destination
        if destination and destination.unit == unit and not destination.is_end:
            return self._beyond(destination, further)
        if self._preparing:
            return further
        done, partway = _whole_steps(self.frame, unit)
        if partway and further < 0:
            done += 1  # so that one step back goes to where the last whole step ended
        return done + further

    def _beyond(self, destination: Destination, further: int) -> int:
        """The count of steps `further` than a destination that is not reached yet.

        So every key press counts, except those past the end of the run.
        """
        last = self.run.length(destination.unit)
        if not self.run.stopped or self._preparing:
            if further > 0:
                return destination.steps + further
            last += 1  # the step that is being computed
        elif destination.unit == "update":
            last += 1  # from the last update to the run's end
        return min(destination.steps, last) + further

    def _tick(self) -> None:
        if self._destination:
            return
        destination = self._next_destination()
        if self._stops_at_updates():
            self._go_through(destination)
        else:
            self.seek(destination.unit, destination.steps)
        self._keep_pace()

    def _stops_at_updates(self) -> bool:
        """Whether to stop inside an epoch. Learners other than the perceptron always update."""
        view, run = self._document.view, self.run
        can_be_seen = is_watchable(view.speed) and run.rows <= _MOST_WATCHED_ROWS
        return view.unit == "epoch" and run.problem.is_perceptron and can_be_seen

    def _go_through(self, epoch: Destination) -> None:
        """Go to the next stop in the epoch, or to its end after the last."""
        train_briefly(self.run, epoch)
        if not epoch.is_computed_in(self.run):
            self._train_in_background()  # a later tick will know the epoch's updates
            return
        stops = _stops_in(self.run, epoch.steps)
        ahead = [update for update in stops if update > self.frame.updates]
        if ahead:
            self._stop, self._dwell = ahead[0], min(_TICKS_FOR_STOPS / len(stops), 1.0)
            self._go_to(Destination("update", ahead[0]))
        else:
            self.seek("epoch", epoch.steps)

    def _keep_pace(self) -> None:
        if self._timer.interval() != self.tick_ms:
            self._timer.setInterval(self.tick_ms)

    def _follow_view(self) -> None:
        self._keep_pace()
        view = self._document.view
        if self.question and (ASK not in view.shown or view.unit != self._asked_by):
            self.step(-1)

    def _replace_run(self) -> None:
        self._stop = None
        super()._replace_run()

    def _take_run(self, new: RunAndFrame) -> None:
        problem, lesson = new.run.problem, self._document.lesson
        self._has_verdict = self._hurried = False
        goes_on = problem.warm_start or lesson.position
        if self.live and not (goes_on and problem.settings == self.run.problem.settings):
            self.live = False  # a fresh start is there to be watched
            self._play()
        if self.live and self._destination == START:
            train_briefly(new.run, END)
            if self._hurries(new.run):  # so that the old line is never painted
                new = new._replace(frame=find_frame(new.run, END).frame)
                self._destination, self._hurried = None, True
        super()._take_run(new)
        self._keep_up()

    def _training_delay_ms(self) -> int:
        delay = super()._training_delay_ms()
        return min(delay, _LIVE_PAUSE_MS) if self.live and self._may_converge else delay

    def _on_run_grew(self, share: object) -> None:
        super()._on_run_grew(share)
        self._keep_up()

    def _hurries(self, run: Run) -> bool:
        """Whether a live run skips ahead. A drag can't wait for each verdict, and uses the last."""
        is_known = self._has_verdict or self._document.in_drag
        return run.stopped == "converged" or (is_known and self._may_converge)

    def _keep_up(self) -> None:
        """Take a live run to its newest frame, or else let it play at its usual speed."""
        if not self.live or self._preparing:
            return
        run = self.run
        if self._hurries(run):
            self._timer.stop()
            self._hurried = True
            if self.frame.position < run.length("sample") or run.stopped != self.frame.stopped:
                self.seek("epoch", run.epochs)
            if not self._jobs.busy("run"):
                self._train_in_background()
            return
        if self._hurried and not self._may_converge:  # it went by a verdict on earlier points
            self._hurried = False
            self.seek("sample", 0)
        if not self.frame.stopped and not self._timer.isActive():
            self._play()

    def _show(self, found: FoundFrame) -> None:
        stopped = found.frame.stopped
        if stopped == "converged" and self.playing:
            self._go_live()
        if stopped == "empty":
            self.live = False
        if stopped and (self.live or not self._document.in_drag):
            self._timer.stop()
        super()._show(found)

    def _go_live(self) -> None:
        if not self.live:
            self._jobs.start("compiling", partial(_compile_loop, self.run.problem), lambda _: None)
        self.live = self._may_converge = True


def _compile_loop(problem: Problem, progress: Progress) -> None:
    """Have the compiled loop ready for a drag. Until then, the plain one serves."""
    run = Run(problem)
    with compiling.allowed(problem.numbers.compiles):
        while not run.epochs and not run.stopped:
            progress(0)
            run.extend()


def _whole_steps(frame: Frame, unit: StepUnit) -> tuple[int, bool]:
    """How many steps are done, and whether the frame is partway through the next."""
    if unit == "sample":
        return frame.position, False
    if unit == "update":
        return frame.updates, bool(frame.visit and not frame.visit.updated)
    if frame.ends_epoch:
        return frame.epoch, False
    return frame.epoch - 1, True


def _stops_in(run: Run, epoch: int) -> list[int]:
    """The numbers of the epoch's updates: all of a few, or some spread evenly up to the last."""
    if epoch > run.epochs:
        return []
    per_epoch = run.history.updates
    before, count = int(per_epoch[: epoch - 1].sum()), int(per_epoch[epoch - 1])
    stops = min(count, _MOST_STOPS)
    return [before + count * stop // stops for stop in range(1, stops + 1)]
