"""A table view whose keys work as a spreadsheet's do."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

Keys = QKeySequence.StandardKey
Ending = QAbstractItemDelegate.EndEditHint
Move = QAbstractItemView.CursorAction


class Grid(QTableView):
    """Digits, copy and paste act on the cells, and not on the window. The last row is blank."""

    copied, pasted = Signal(), Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(_Editing(self))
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

    def closeEditor(self, editor: QWidget, hint: Ending) -> None:
        staying, self._staying = self._staying, False
        super().closeEditor(editor, Ending.NoHint if staying else hint)
        if hint == Ending.SubmitModelCache and not staying:  # Qt's name for Enter
            self._start_next_row()

    def _start_next_row(self) -> None:
        here, blank_row = self.currentIndex(), self.model().rowCount() - 1
        row = min(here.row() + 1, blank_row)
        column = here.column() if self._first_column is None else self._first_column
        self._first_column = None
        self.setCurrentIndex(self.model().index(row, 0 if row == blank_row else column))


class _Editing(QStyledItemDelegate):
    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Esc is left to the window, which takes back the typing and also leaves the table."""
        claiming = event.type() == QEvent.Type.ShortcutOverride
        if claiming and isinstance(event, QKeyEvent) and event.matches(Keys.Cancel):
            return False
        return super().eventFilter(editor, event)
