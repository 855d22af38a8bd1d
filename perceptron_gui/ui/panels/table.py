"""The points as a table that edits and reorders them, and shares the plot's selection."""

from functools import partial

import numpy as np
from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    Qt,
    Signal,
)
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

from perceptron_gui.learning.data.dataset import Rows
from perceptron_gui.learning.data.edits import Insert, Remove, Reorder
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.panels.points_model import PointsModel, rows_as_text, rows_from_text
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import button, column, named, row

_LONGEST_HEADING = 16  # letters
_MOST_RANGES = 200
Keys = QKeySequence.StandardKey
EndEditHint = QAbstractItemDelegate.EndEditHint
Move = QAbstractItemView.CursorAction


class TablePanel(Panel):
    """The table of points, with buttons to add, delete and move rows."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.player.run_replaced, workspace.changed)
        self.model, self.grid = PointsModel(workspace), named(SpreadsheetView(), "Points")
        self.grid.setModel(self.model)
        self.model.refused.connect(self.grid.stay)
        self.grid.copied.connect(self._copy)
        self.grid.pasted.connect(self._paste)
        self.grid.setCornerButtonEnabled(False)
        header = self.grid.horizontalHeader()
        header.setHighlightSections(False)  # to embolden a heading, Qt would ask every row
        header.setSectionsClickable(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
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
        self.model.mark_test_points(self.player.run.problem)
        self._fit_headings()
        rows = self._chosen()
        if not np.array_equal(rows, self._highlighted()):
            selection = QItemSelection()
            for run in _unbroken_runs(rows)[:_MOST_RANGES]:
                selection.select(
                    self._cell(run[0]), self._cell(run[-1], self.model.dataset.feature_count)
                )
            chooser, flags = self.grid.selectionModel(), QItemSelectionModel.SelectionFlag
            chooser.select(selection, flags.ClearAndSelect)
            if len(rows):
                chooser.setCurrentIndex(self._cell(rows[0]), flags.NoUpdate)
                self.grid.scrollTo(self._cell(rows[0]))
        self._following = False

    def _fit_headings(self) -> None:
        """Columns are wide enough for a number, and for any heading but a very long one."""
        dataset, width = self.model.dataset, self.fontMetrics().horizontalAdvance
        number = "−0.00000" if dataset.feature_count > 2 else "−0.000"  # few columns fill the panel
        texts = number, *dataset.feature_names, dataset.label_name
        widest = max(width(text[:_LONGEST_HEADING]) for text in texts)
        self.grid.horizontalHeader().setMinimumSectionSize(widest + width("000"))

    def _cell(self, row: int, column: int = 0) -> QModelIndex:
        return self.model.index(int(row), column)

    def _chosen(self) -> Rows:
        return self.workspace.selection[self.workspace.selection < len(self.document.dataset)]

    def _highlighted(self) -> Rows:
        chosen = np.zeros(len(self.model.dataset), bool)
        for part in self.grid.selectionModel().selection():  # type: ignore[attr-defined]
            chosen[part.top() : part.bottom() + 1] = True
        return np.flatnonzero(chosen)

    def _share_selection(self) -> None:
        if not self._following:
            self.workspace.select_rows(self._highlighted())

    def _add(self) -> None:
        self.grid.setFocus()
        self.grid.setCurrentIndex(self._cell(len(self.model.dataset)))
        self.grid.edit(self.grid.currentIndex())

    def _copy(self) -> None:
        if len(rows := self._needed_rows()):
            work = partial(rows_as_text, self.document.dataset, rows)
            self.workspace.start_task("copy", "Copying", work, QGuiApplication.clipboard().setText)

    def _paste(self) -> None:
        dataset = self.document.dataset

        def add(rows: Insert) -> None:
            if dataset is self.document.dataset:
                self.document.edit("paste", rows)

        work = partial(rows_from_text, dataset, QGuiApplication.clipboard().text())
        self.workspace.start_task("paste", "Pasting", work, add)

    def _delete(self) -> None:
        if len(rows := self._needed_rows()):
            self.document.edit("delete", Remove(rows))

    def _shuffle(self) -> None:
        rows = np.arange(len(self.document.dataset))
        if len(rows) > 1:
            self.document.edit("shuffle", Reorder(rows, np.random.default_rng().permutation(rows)))
            self.workspace.select()

    def _move(self, direction: int) -> None:
        rows = self._needed_rows()
        moved = rows + direction
        if len(rows) and moved[0] >= 0 and moved[-1] < len(self.document.dataset):
            # The rows that are pushed aside fill the places that are left.
            targets = np.append(moved, np.setdiff1d(rows, moved))
            self.document.edit(
                "reorder", Reorder(targets, np.append(rows, np.setdiff1d(moved, rows)))
            )
            self.workspace.select_rows(moved)

    def _needed_rows(self) -> Rows:
        if not len(self._chosen()):
            self.workspace.message.emit("Select a row first.")
        return self._chosen()


def _unbroken_runs(rows: Rows) -> list[Rows]:
    gaps = np.flatnonzero(np.diff(rows) > 1) + 1
    return np.split(rows, gaps) if len(rows) else []


class SpreadsheetView(QTableView):
    """A table view whose keys work as in a spreadsheet. Its last row is blank.

    Digits, copy and paste act on the cells, and not on the window.
    """

    copied, pasted = Signal(), Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(_CellDelegate(self))
        self._first_column: int | None = None  # where a series of Tabs began
        self._staying = False

    def stay(self) -> None:
        """Keep the cursor in the cell that is being typed in, so that it can be put right."""
        self._staying = True

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            digit = event.text() and event.text() in "0123456789+-."
            if digit or event.matches(Keys.Copy) or event.matches(Keys.Paste):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(Keys.Copy):
            self.copied.emit()
        elif event.matches(Keys.Paste):
            self.pasted.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.hasFocus():
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._first_column = None
        super().mousePressEvent(event)

    def moveCursor(self, move: Move, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        if move not in (Move.MoveNext, Move.MovePrevious):
            self._first_column = None
        elif self._first_column is None and self.currentIndex().isValid():
            self._first_column = self.currentIndex().column()
        return super().moveCursor(move, modifiers)

    def closeEditor(self, editor: QWidget, hint: EndEditHint) -> None:
        staying, self._staying = self._staying, False
        super().closeEditor(editor, EndEditHint.NoHint if staying else hint)
        if hint == EndEditHint.SubmitModelCache and not staying:  # Qt's name for Enter
            self._start_next_row()

    def _start_next_row(self) -> None:
        here, blank_row = self.currentIndex(), self.model().rowCount() - 1
        row = min(here.row() + 1, blank_row)
        column = here.column() if self._first_column is None else self._first_column
        self._first_column = None
        self.setCurrentIndex(self.model().index(row, 0 if row == blank_row else column))


class _CellDelegate(QStyledItemDelegate):
    """Edits a cell as Qt does, apart from the Esc key."""

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Esc is left to the window, which takes back the typing and also leaves the table."""
        claiming = event.type() == QEvent.Type.ShortcutOverride
        if claiming and isinstance(event, QKeyEvent) and event.matches(Keys.Cancel):
            return False
        return super().eventFilter(editor, event)
