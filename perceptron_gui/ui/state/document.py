"""The open lesson, and every change to it. Changes of the points and settings can be undone."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from perceptron_gui.files.lessons.lesson import ASK, Lesson, View, ViewChanges
from perceptron_gui.files.sources import OpenedLesson, OpenedTable
from perceptron_gui.learning.data.dataset import Dataset, Floats
from perceptron_gui.learning.data.edits import Edit
from perceptron_gui.learning.data.limits import check_size
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.experiments import Shuffles
from perceptron_gui.learning.fixed_point import as_written
from perceptron_gui.learning.geometry.target import Target, takes_target
from perceptron_gui.learning.models.setup import WarmStart
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.checks import check_fit, check_training_rows
from perceptron_gui.ui.state.undo import LessonFields, PointsChange, UndoStep

_NO_TEXTS = LessonFields(title="", caption="", notes="", task="", credit="")
_UNDO_LIMIT = 2000


@dataclass(frozen=True, eq=False)
class _EditStart:
    """The points and the warm start, as they were before a drag or a single edit."""

    base: Dataset
    start: WarmStart | None


class Document(QObject):
    """Holds the lesson, its file and the undo stack.

    A lesson is immutable, so each change replaces it. A change that needs a new run emits
    `run_changed`, and the player then goes to the lesson's `position`. `frame_on_screen` gives the
    player's frame, or None while it still shows the old run.
    """

    opened = Signal()
    run_changed = Signal()
    view_changed = Signal()
    refused = Signal(str)  # why a change of the points was not made
    pins_dropped = Signal()  # because the points changed
    state_changed = Signal()  # the path, or whether there is unsaved work

    def __init__(self, parent: QObject, frame_on_screen: Callable[[], Frame | None]) -> None:
        super().__init__(parent)
        self._frame_on_screen = frame_on_screen
        self.lesson = Lesson()
        self.path: Path | None = None
        self.table: OpenedTable | None = None
        self.origin = OpenedLesson(self.lesson)
        self.fingerprints: set[str | None] = set()  # of the files it was read from and saved to
        self.open_count = 0  # tells a slow job whether another lesson has been opened since
        self.undo = QUndoStack(self)
        self.undo.setUndoLimit(_UNDO_LIMIT)
        self.undo.indexChanged.connect(self.state_changed)
        self.undo.cleanChanged.connect(self.state_changed)
        self.asks_the_room: bool | None = None  # the user's choice, which outlasts a lesson
        self.keeps_texts = False  # when the points are replaced, as while slides are edited
        self._opened_unsaved = False
        self._drag: _EditStart | None = None

    @property
    def dataset(self) -> Dataset:
        return self.lesson.dataset

    @property
    def settings(self) -> Settings:
        return self.lesson.settings

    @property
    def view(self) -> View:
        return self.lesson.view

    @property
    def imported(self) -> Path | None:
        """The opened file, if it may hold more than the lesson does."""
        return self.table.path if self.table else self.origin.narrowed_from

    @property
    def texts_for_new_points(self) -> LessonFields:
        """The texts spoke of the old points, so they are emptied, unless it `keeps_texts`."""
        return LessonFields() if self.keeps_texts else _NO_TEXTS

    @property
    def in_drag(self) -> bool:
        return self._drag is not None

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose work. Trying settings on a built-in example is none."""
        if self.undo.isClean() or not (len(self.dataset) or self.path or any(_texts(self.lesson))):
            return False
        if self.path or self.table or self._opened_unsaved:
            return True
        return _content(self.origin.lesson) != _content(self.lesson)

    def snapshot(self) -> Lesson:
        """The lesson at the position on screen."""
        frame = self._frame_on_screen()
        return replace(self.lesson, position=frame.position) if frame else self.lesson

    def open(self, opened: OpenedLesson, unsaved: bool = False) -> None:
        """Put another lesson in place of this one, and forget the steps of undo."""
        self.path, self.table, self._drag = opened.lesson_path, opened.table, None
        self.lesson = opened.lesson
        if self.asks_the_room is not None:
            view = replace(self.view, shown=self._shown_with(ASK, self.asks_the_room))
            self.lesson = replace(self.lesson, view=view)
        self.origin, self._opened_unsaved = opened, unsaved
        self.fingerprints = set(opened.fingerprints)
        self.open_count += 1
        self.undo.clear()
        self.undo.setClean()  # clearing leaves an empty stack as it was
        if unsaved:
            self.undo.resetClean()
        self.opened.emit()
        self.run_changed.emit()
        self.view_changed.emit()
        self.state_changed.emit()

    def saved(self, lesson: Lesson, path: Path) -> None:
        """Record that `lesson` is now in the file. The document may have changed meanwhile."""
        self.path = path
        self.end_drag()  # Qt merges nothing into the step that was saved
        if _undoable(lesson) == _undoable(self.lesson):
            self.undo.setClean()
        else:
            self.undo.resetClean()
        self.state_changed.emit()

    def change_view(self, **changes: Unpack[ViewChanges]) -> None:
        """Change the view, which is saved but not undone."""
        view = replace(self.view, **changes)
        if view != self.view:
            shuffles = self.lesson.shuffles if "experiment" in view.shown else None
            self.lesson = replace(self.lesson, view=view, shuffles=shuffles)
            self.view_changed.emit()

    def keep_shuffles(self, shuffles: Shuffles) -> None:
        """Keep the shuffled runs, whose lines stay until the run changes or their panel closes."""
        if "experiment" in self.view.shown:
            self.lesson = replace(self.lesson, shuffles=shuffles)
            self.view_changed.emit()

    def set_shown(self, name: str, on: bool) -> None:
        """Switch a layer or a panel on or off, by its name in `View.shown`."""
        if name == ASK:
            self.asks_the_room = on
        self.change_view(shown=self._shown_with(name, on))

    def _shown_with(self, name: str, on: bool) -> frozenset[str]:
        return self.view.shown | {name} if on else self.view.shown - {name}

    def settings_with(self, **changes: object) -> Settings:
        """The settings with these changes. Values that are bad or unsuitable raise `InputError`."""
        if isinstance(self.settings.init, tuple) and any(
            changes[name] != getattr(self.settings, name)
            for name in changes.keys() & {"lift", "pair", "hidden"}
        ):
            changes = {"init": None, **changes}  # typed weights belong to the old features
        settings = replace(self.settings, **changes)  # type: ignore[arg-type]  # it checks each
        check_fit(self.dataset, settings, split="test_share" in changes)
        return settings

    def change_settings(self, **changes: object) -> None:
        """Change settings, which restarts the run."""
        settings = self.settings_with(**changes)
        if settings != self.settings:
            self.restart("change of settings", settings=settings)

    def drop_warm_start(self) -> None:
        """Restart from the start weights, if the run went on from an edit."""
        if self.lesson.warm_start:
            self.restart("restart")

    def replace_points(
        self, name: str, dataset: Dataset, merge: bool = False, target: Target | None = None
    ) -> None:
        """Put other points in place, and keep the settings that still suit them."""
        if not self._has_room_for(dataset):
            return
        settings = replace(self.settings, pair=None)
        if dataset.test_rows is not None:
            settings = replace(settings, test_share=0)
        try:
            check_fit(dataset, settings, split=False)
        except InputError:
            settings = replace(settings, init=None, lift="none")
        after = LessonFields(dataset=dataset, settings=settings, target=target)
        self.restart(name, merge, **(after | self.texts_for_new_points))

    def restart(self, name: str, merge: object = None, **after: Unpack[LessonFields]) -> None:
        """Set fields of the lesson as `change` does, and begin again from the start weights."""
        after.update(LessonFields(warm_start=None, position=0))
        self.change(name, merge, **after)

    def change(self, name: str, merge: object = None, **after: Unpack[LessonFields]) -> None:
        """Set fields of the lesson, as one step of undo that the Edit menu calls `name`.

        Steps in a row with the same `name` and the same `merge` are joined into one.
        """
        self.end_drag()
        dataset, settings = after.get("dataset", self.dataset), after.get("settings", self.settings)
        if not takes_target(dataset, settings):
            after["target"] = None
        if dataset is not self.dataset:
            after["pins"] = ()
        group = (name, merge) if merge else None
        self.undo.push(UndoStep(self, name, self._before(after), after, group))

    def begin_drag(self) -> None:
        """Begin a drag, whose edits are all one step of undo. Any other change ends it."""
        self._drag = _EditStart(self.dataset, self._warm_start())

    def end_drag(self) -> None:
        self._drag = None

    def edit(self, name: str, edit: Edit) -> None:
        """Change the points. The line stays where it is, and a new run goes on from there."""
        self.end_drag()
        self._edit(name, edit, _EditStart(self.dataset, self._warm_start()))

    def edit_in_drag(self, name: str, edit: Edit, target: Target | None = None) -> None:
        """Replace the drag's edit so far. `edit` applies to the points from before the drag."""
        if self._drag:
            self._edit(name, edit, self._drag, target)

    def move_hidden_line(self, frame: Frame, unit: int, line: Floats) -> None:
        """In a drag, give a hidden unit these weights and bias, in the units trained on.

        The other weights are those of the `frame` at which the drag began. At the start they become
        the start weights. In mid-run, a new run goes on from them.
        """
        if not self._drag:
            return
        problem, shown = frame.problem, frame.reported
        start = problem.warm_start_from(shown)
        weights = (start.weights if start.places is None else shown.values).copy()
        problem.model.hidden_hyperplanes(weights)[unit] = [as_written(each) for each in line]
        after = LessonFields(warm_start=replace(start, weights=weights, places=None), position=0)
        if not frame.position and not problem.warm_start:
            settings = replace(self.settings, init=tuple(map(float, weights)))
            after = LessonFields(settings=settings, position=0)
        name, group = "move of a hidden line", weakref.ref(self._drag)
        self.undo.push(UndoStep(self, name, self._before(after), after, group))

    def _edit(
        self, name: str, edit: Edit, before: _EditStart, target: Target | None = None
    ) -> None:
        """Push an edit as a step of undo. A target line labels the new and moved points."""
        target = target or self.lesson.target
        if target:
            edit = target.labelled(edit, before.base)
        dataset = edit.apply(before.base)
        if not self._has_room_for(dataset):
            return
        start = self._start_after(edit, before) if len(dataset) else None
        after = LessonFields(warm_start=start, position=0, target=target, pins=())
        points = PointsChange(edit, before.base, dataset)
        # Weakly, or the stack would keep a copy of the points for every edit.
        self.undo.push(
            UndoStep(self, name, self._before(after), after, weakref.ref(before), points)
        )

    def _start_after(self, edit: Edit, before: _EditStart) -> WarmStart | None:
        """The warm start that training goes on from after the edit, or None to start afresh."""
        start = self._warm_start()
        if start is None or (not start.dual and start.held_out is None):
            return start
        # What is kept for each row must follow the edit from the rows that it applies to.
        if before.start is None:
            return None
        carried = before.start.after(edit)
        if carried is None or (carried.held_out is not None and carried.held_out.all()):
            return None
        return carried if start.dual else replace(start, held_out=carried.held_out)

    def _has_room_for(self, dataset: Dataset) -> bool:
        try:
            check_size(len(dataset), dataset.feature_count)
            check_training_rows(dataset, self.settings)
        except InputError as error:
            self.refused.emit(str(error))
            return False
        return True

    def set_fields(self, fields: LessonFields) -> None:
        """Replace fields of the lesson, and tell the views. Every edit, undo and redo ends here.

        Pushing an `UndoStep` calls it at once. A change that needs a new run sets `position`.
        """
        if self.lesson.pins and "dataset" in fields and fields.get("pins") == ():
            self.pins_dropped.emit()
        self.lesson = replace(self.lesson, **fields)
        if "position" in fields:
            self.lesson = replace(self.lesson, shuffles=None)
            self.run_changed.emit()
        self.view_changed.emit()

    def _before(self, after: LessonFields) -> LessonFields:
        """The fields that `after` would set, as they are now."""
        lesson = self.snapshot()
        return cast(LessonFields, {name: getattr(lesson, name) for name in after})

    def _warm_start(self) -> WarmStart | None:
        frame = self._frame_on_screen()
        if frame and frame.position:
            return frame.problem.warm_start_from(frame.working)
        return self.lesson.warm_start


def _texts(lesson: Lesson) -> tuple[str, ...]:
    return lesson.title, lesson.caption, lesson.notes, lesson.task, lesson.credit, lesson.chapter


def _content(lesson: Lesson) -> tuple[object, ...]:
    """What the user has drawn or written."""
    return lesson.dataset, lesson.target, *_texts(lesson)


def _undoable(lesson: Lesson) -> tuple[object, ...]:
    return *_content(lesson), lesson.settings, lesson.warm_start, lesson.pins
