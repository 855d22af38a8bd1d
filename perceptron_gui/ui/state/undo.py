"""A step of undo."""

from typing import Protocol, TypedDict

from PySide6.QtGui import QUndoCommand

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.edits import Edit
from perceptron_gui.learning.plane.target import Target
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.continuation import Continuation


class Fields(TypedDict, total=False):
    """The parts of a lesson that undo restores. Setting `position` begins a new run."""

    dataset: Dataset
    settings: Settings
    continuation: Continuation | None
    position: int
    title: str
    caption: str
    credit: str
    chapter: str
    target: Target | None


class _Undoable(Protocol):
    """What a step needs of the document."""

    @property
    def dataset(self) -> Dataset: ...
    def end_stroke(self) -> None: ...
    def set_fields(self, fields: Fields) -> None: ...


class Step(QUndoCommand):
    """Fields of the lesson before and after, and perhaps an edit of the points with its inverse.

    Steps in a row with the same `group` are joined into one.
    """

    def __init__(
        self, document: _Undoable, name: str, before: Fields, after: Fields, group: object
    ) -> None:
        super().__init__(name)
        self._document, self._group = document, group
        self._before, self._after = before, after
        self.edit: Edit | None = None
        self.inverse: Edit | None = None
        self.ready: Dataset | None = None  # the edit's result, the first time round

    def id(self) -> int:
        return 1  # Qt asks `mergeWith` only of steps with the same id

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, Step)
        if self._group is None or self._group != other._group:
            return False
        self._after, self.edit, self.inverse = other._after, other.edit, other.inverse
        return True

    def redo(self) -> None:
        if self.ready is None:
            self._apply(self._after, self.edit)
        else:  # the edit is being made, so its stroke goes on
            dataset, self.ready = self.ready, None
            self._document.set_fields({**self._after, "dataset": dataset})

    def undo(self) -> None:
        self._apply(self._before, self.inverse)

    def _apply(self, fields: Fields, edit: Edit | None) -> None:
        self._document.end_stroke()
        if edit is not None:
            fields = {**fields, "dataset": edit.apply(self._document.dataset)}
        self._document.set_fields(fields)
