"""The points as a table that edits and reorders them, and shares the plot's selection."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    Qt,
)
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from ...files.tables.classes import find_class
from ...learning.dataset import Rows
from ...learning.edits import Change, Insert, Remove, Reorder
from ...learning.errors import InputError
from ...learning.settings import parse_numbers
from ...learning.words import class_title
from ..widgets import button, column, named, row
from ..workspace import Workspace
from .panel import Panel

Item = Qt.ItemDataRole
_MOST_RANGES = 200


class PointsModel(QAbstractTableModel):
    def __init__(self, space: Workspace) -> None:
        super().__init__(space)
        self._space, self.dataset = space, space.document.dataset

    def follow(self) -> None:
        old, new = self.dataset, self._space.document.dataset
        if old.points.shape == new.points.shape and old.feature_names == new.feature_names:
            self.dataset = new  # no reset, so that the cursor stays in its cell
            self.dataChanged.emit(self.index(0, 0), self.index(len(new) - 1, new.width))
        else:
            self.beginResetModel()
            self.dataset = new
            self.endResetModel()

    def rowCount(self, parent: Any = None) -> int:
        return len(self.dataset)

    def columnCount(self, parent: Any = None) -> int:
        return self.dataset.width + 1

    def flags(self, index: Any) -> Qt.ItemFlag:
        return _EDITABLE

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != _DISPLAY:
            return None
        names = (*self.dataset.feature_names, self.dataset.label_name)
        return names[section] if orientation == Qt.Orientation.Horizontal else str(section + 1)

    def data(self, index: Any, role: int = 0) -> Any:
        if role not in (_DISPLAY, _EDIT, _COLOUR):
            return None
        dataset, label = self.dataset, self.dataset.labels[index.row()]
        if index.column() == dataset.width:
            name = class_title(dataset.class_name(label))
            return QColor(self._space.theme.of(label)) if role == _COLOUR else name
        value = float(dataset.points[index.row(), index.column()])
        return None if role == _COLOUR else repr(value).removesuffix(".0")

    def setData(self, index: Any, value: Any, role: int = 0) -> bool:
        dataset, rows = self._space.document.dataset, np.array([index.row()])
        if dataset is not self.dataset or value == self.data(index, _EDIT):
            return False
        points, labels = dataset.points[rows], dataset.labels[rows]
        try:
            if index.column() < dataset.width:
                points[0, index.column()] = _number(value)
            else:
                labels[0] = _label(value, dataset.class_names, dataset.label_name)
        except InputError as error:
            self._space.remarked.emit(str(error))
            return False
        self._space.document.edit("typing", Change(rows, points, labels))
        return True


_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_DISPLAY, _EDIT, _COLOUR = map(int, (Item.DisplayRole, Item.EditRole, Item.ForegroundRole))


def _number(typed: str) -> float:
    if len(typed.split()) != 1 or "," in typed:
        raise InputError(f"Type one number, with a point for decimals, not “{typed}”.")
    return parse_numbers(typed, "Values")[0]


def _label(typed: str, names: tuple[str, str], column: str) -> int:
    typed = typed.strip().replace("−", "-")
    if typed in ("-1", "+1") and typed not in names:
        return int(typed)
    return 1 if find_class(typed, names, column) == names[1] else -1


class _Grid(QTableView):
    """Digits start an edit, as in a spreadsheet, and don't act as the window's keys."""

    def event(self, event: QEvent) -> bool:
        typed = event.text() if isinstance(event, QKeyEvent) else ""
        if event.type() == QEvent.Type.ShortcutOverride and typed and typed in "0123456789+-.":
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.hasFocus():
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class TablePanel(Panel):
    def __init__(self, space: Workspace) -> None:
        super().__init__(space, space.player.run_replaced, space.changed)
        self.model, self.grid = PointsModel(space), named(_Grid(), "Points")
        self.grid.setModel(self.model)
        self.grid.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.grid.setCornerButtonEnabled(False)
        header = self.grid.horizontalHeader()
        header.setHighlightSections(False)  # to embolden a heading, Qt would ask every row
        header.setSectionsClickable(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setMinimumSectionSize(80)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.grid.selectionModel().selectionChanged.connect(self._share_selection)
        self._following = False
        adding = row(
            button("Add", self._add),
            button("Delete", self._delete),
            button("Shuffle", self._shuffle),
        )
        moving = row(
            button("Move up", lambda: self._move(-1)), button("Move down", lambda: self._move(1))
        )
        self.setLayout(column(self.grid, adding, moving, margin=6))

    def refresh(self) -> None:
        self._following = True
        if self.model.dataset is not self.document.dataset:
            self.model.follow()
        rows = self._chosen()
        if not np.array_equal(rows, self._highlighted()):
            selection = QItemSelection()
            for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)[
                : _MOST_RANGES * bool(len(rows))
            ]:
                selection.select(self._cell(run[0]), self._cell(run[-1], self.model.dataset.width))
            chooser, flags = self.grid.selectionModel(), QItemSelectionModel.SelectionFlag
            chooser.select(selection, flags.ClearAndSelect)
            if len(rows):
                chooser.setCurrentIndex(self._cell(rows[0]), flags.NoUpdate)
                self.grid.scrollTo(self._cell(rows[0]))
        self._following = False

    def _cell(self, row: Any, column: int = 0) -> QModelIndex:
        return self.model.index(int(row), column)

    def _chosen(self) -> Rows:
        return self.space.selection[self.space.selection < len(self.document.dataset)]

    def _highlighted(self) -> Rows:
        chosen = np.zeros(len(self.model.dataset), bool)
        for part in self.grid.selectionModel().selection():  # type: ignore[attr-defined]
            chosen[part.top() : part.bottom() + 1] = True
        return np.flatnonzero(chosen)

    def _share_selection(self) -> None:
        if not self._following:
            self.space.set(selection=self._highlighted())

    def _add(self) -> None:
        dataset = self.document.dataset
        self.document.edit(
            "new point", Insert.after(dataset, np.zeros((1, dataset.width)), self.space.label)
        )
        self.space.select(len(dataset))
        self.grid.setFocus()

    def _delete(self) -> None:
        if len(rows := self._needed_rows()):
            self.document.edit("delete", Remove(rows))

    def _shuffle(self) -> None:
        rows = np.arange(len(self.document.dataset))
        if len(rows) > 1:
            self.document.edit("shuffle", Reorder(rows, np.random.default_rng().permutation(rows)))
            self.space.select()

    def _move(self, direction: int) -> None:
        rows = self._needed_rows()
        moved = rows + direction
        if len(rows) and moved[0] >= 0 and moved[-1] < len(self.document.dataset):
            # The rows that are pushed aside fill the places that are left.
            targets = np.append(moved, np.setdiff1d(rows, moved))
            self.document.edit(
                "reorder", Reorder(targets, np.append(rows, np.setdiff1d(moved, rows)))
            )
            self.space.set(selection=moved)

    def _needed_rows(self) -> Rows:
        if not len(self._chosen()):
            self.space.remarked.emit("Select a row first.")
        return self._chosen()
