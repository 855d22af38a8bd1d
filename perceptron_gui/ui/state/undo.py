"""The steps on the document's undo stack."""

import weakref
from typing import Protocol, TypedDict

from PySide6.QtGui import QUndoCommand

from perceptron_gui.files.lessons.lesson import Pin, View
from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.edits import Edit
from perceptron_gui.learning.geometry.target import Target
from perceptron_gui.learning.models.setup import WarmStart
from perceptron_gui.learning.settings import Settings


class LessonFields(TypedDict, total=False):
    """The parts of a lesson that undo restores. Setting `position` begins a new run."""

    dataset: Dataset
    settings: Settings
    warm_start: WarmStart | None
    position: int
    title: str
    caption: str
    notes: str
    task: str
    credit: str
    chapter: str
    target: Target | None
    pins: tuple[Pin, ...]
    view: View  # only where it changes along with the settings


class _Document(Protocol):
    """What a step needs of the document."""

    @property
    def dataset(self) -> Dataset: ...
    def end_drag(self) -> None: ...
    def set_fields(self, fields: LessonFields) -> None: ...


class PointsChange:
    """An edit of the points, to be made in either direction.

    It keeps no dataset alive, or the stack would hold a copy of the points for every step.
    But it gives back the very same dataset while something else, such as a run, still has it.
    """

    def __init__(self, edit: Edit, before: Dataset, after: Dataset) -> None:
        self._edit, self._inverse = edit, edit.inverse(before)
        self._before, self._after = weakref.ref(before), weakref.ref(after)

    def forwards(self, dataset: Dataset) -> Dataset:
        known = self._after()
        return self._edit.apply(dataset) if known is None else known

    def backwards(self, dataset: Dataset) -> Dataset:
        known = self._before()
        return self._inverse.apply(dataset) if known is None else known


class UndoStep(QUndoCommand):
    """One change to the lesson: its fields before and after, and perhaps an edit of the points.

    Steps in a row with the same `group` are joined into one.
    """

    def __init__(
        self,
        document: _Document,
        name: str,
        before: LessonFields,
        after: LessonFields,
        group: object,
        points: PointsChange | None = None,
    ) -> None:
        super().__init__(name)
        self._document, self._group = document, group
        self._before, self._after, self._points = before, after, points
        self._was_undone = False

    def id(self) -> int:
        return 1  # Qt asks `mergeWith` only of steps with the same id

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, UndoStep)
        if self._group is None or self._group != other._group:
            return False
        self._after, self._points = other._after, other._points
        return True

    def redo(self) -> None:
        fields = self._after.copy()
        if self._points:
            fields["dataset"] = self._points.forwards(self._document.dataset)
        if self._was_undone:  # the first time, any drag goes on
            self._document.end_drag()
        self._document.set_fields(fields)

    def undo(self) -> None:
        self._was_undone, fields = True, self._before.copy()
        if self._points:
            fields["dataset"] = self._points.backwards(self._document.dataset)
        self._document.end_drag()
        self._document.set_fields(fields)
