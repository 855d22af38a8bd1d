"""The document's points as table cells, with a blank last row to type a new point in."""

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor

from perceptron_gui.files.spreadsheet import as_text
from perceptron_gui.files.tables import parse_table
from perceptron_gui.files.tables.names import find_class
from perceptron_gui.learning.data.dataset import Dataset, Mask, Rows, check_points
from perceptron_gui.learning.data.edits import Change, Insert
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.settings.spec import parse_numbers
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.wording.notation import label_title
from perceptron_gui.wording.numbers import typed_form

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_DISPLAY, _EDIT, _COLOUR = map(int, (_Role.DisplayRole, _Role.EditRole, _Role.ForegroundRole))
_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable


class PointsModel(QAbstractTableModel):
    """Qt's table model of the points. Typing in a cell edits the document."""

    refused = Signal()  # what was typed in a cell

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self.dataset = workspace, workspace.document.dataset
        self._held_out: Mask | None = None

    def mark_test_points(self, problem: Problem) -> None:
        """Say beside their numbers which points are held out, once the run is of these points."""
        held_out = problem.held_out if problem.dataset is self.dataset else self.dataset.test_rows
        if held_out is not self._held_out:
            self._held_out = held_out
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(self.dataset))

    def follow(self) -> None:
        """Take the document's points. Typing causes no reset, so the cursor stays in its cell."""
        old, new = self.dataset, self._workspace.document.dataset
        grown = len(new) - len(old)
        if old.feature_names != new.feature_names or grown not in (0, 1):
            self.beginResetModel()
            self.dataset = new
            self.endResetModel()
            return
        if grown:
            self.beginInsertRows(QModelIndex(), len(new), len(new))
        self.dataset = new
        if grown:
            self.endInsertRows()
        self.dataChanged.emit(self.index(0, 0), self.index(len(new), new.feature_count))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.dataset) + 1

    def columnCount(self, parent: Index | None = None) -> int:
        return self.dataset.feature_count + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != _DISPLAY:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return (*self.dataset.feature_names, self.dataset.label_name)[section]
        if section >= len(self.dataset):
            return "new"
        is_test = self._held_out is not None and self._held_out[section : section + 1].any()
        return f"{section + 1} test" if is_test else str(section + 1)

    def data(self, index: Index, role: int = 0) -> str | QColor | None:
        if role not in (_DISPLAY, _EDIT, _COLOUR):
            return None
        dataset, row, column = self.dataset, index.row(), index.column()
        if role == _COLOUR:
            is_class = row < len(dataset) and column == dataset.feature_count
            return QColor(self._workspace.theme.of(dataset.labels[row])) if is_class else None
        if row == len(dataset):
            return ""
        if column == dataset.feature_count:
            return label_title(dataset, dataset.labels[row])
        return typed_form([dataset.points[row, column]])

    def setData(self, index: Index, value: str, role: int = 0) -> bool:
        dataset, rows = self._workspace.document.dataset, np.array([index.row()])
        if dataset is not self.dataset or value == self.data(index, _EDIT):
            return False
        edit: Insert | Change
        if index.row() < len(dataset):
            edit = Change(rows, dataset.points[rows], dataset.labels[rows])
        else:
            edit = Insert.after(
                dataset, np.zeros((1, dataset.feature_count)), self._workspace.label
            )
        try:
            if index.column() < dataset.feature_count:
                edit.points[0, index.column()] = _number(value)
            else:
                edit.labels[0] = _label(value, dataset)
        except InputError as error:
            self._workspace.message.emit(str(error))
            self.refused.emit()
            return False
        self._workspace.document.edit("typing", edit)
        return True


def rows_as_text(dataset: Dataset, rows: Rows, progress: Progress) -> str:
    """The rows as text with tabs, which a spreadsheet can paste."""
    lines = []
    for done, row in enumerate(rows):
        progress(done / len(rows))
        name = as_text(dataset.class_name(dataset.labels[row]))
        lines.append(typed_form(dataset.points[row], "\t") + f"\t{name}\n")
    return "".join(lines)


def rows_from_text(dataset: Dataset, text: str, progress: Progress) -> Insert:
    """The edit that adds pasted rows after the last."""
    table, width = parse_table(text, progress), dataset.feature_count
    if len(table.names) != width + 1:
        raise InputError(
            f"Rows pasted into the table need {width + 1} cells, with the class last. "
            "To open them as new data, press Esc and paste again."
        )
    points = np.column_stack([column.numbers for column in table.columns[:width]])
    check_points(points, dataset.feature_names)
    classes = table.classes_in(width)
    if (classes.of_row < 0).any():
        raise InputError(f"Pasted row {classes.of_row.argmin() + 1} has no class.")
    labels = np.array([_label(name, dataset) for name in classes.names], np.int8)[classes.of_row]
    return Insert(len(dataset) + np.arange(len(points)), points, labels)


def _number(typed: str) -> float:
    if len(typed.split()) != 1 or "," in typed:
        raise InputError(f"Type one number, with a point for decimals, not “{typed}”.")
    return parse_numbers(typed, "Values")[0]


def _label(typed: str, dataset: Dataset) -> int:
    typed, names = typed.strip().replace("−", "-"), dataset.class_names
    if typed in ("-1", "+1") and typed not in names and len(names) == 2:
        return int(typed)
    return dataset.class_labels[names.index(find_class(typed, names, dataset.label_name))]
