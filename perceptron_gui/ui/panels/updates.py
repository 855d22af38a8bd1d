"""The run's updates as a table, to check homework against. A click goes to that update."""

import html
from functools import lru_cache

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from perceptron_gui.files.lessons.lesson import ASK
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.panels.points_model import Index
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import column, label, named
from perceptron_gui.wording.notation import AS_B, BIASES, Bias
from perceptron_gui.wording.tables import brief_line, brief_titles, unit_count

_MOST_ROWS = 100_000
_MOST_LINES = 4  # in a row; its tooltip has them all
_DISPLAY, _TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)


@lru_cache(maxsize=128)
def _cells(run: Run, update: int, bias: Bias) -> list[str]:
    return brief_line(run.frame(run.position_of("update", update)), bias)


class UpdatesModel(QAbstractTableModel):
    """Row k is update k, and row 0 the start."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._run, self._rows, self._bias = workspace.player.run, 0, AS_B

    def follow(self, run: Run, bias: Bias, updates: int) -> None:
        rows = min(updates, _MOST_ROWS) + 1
        if (run, rows, bias) != (self._run, self._rows, self._bias):
            self.beginResetModel()
            _cells.cache_clear()
            self._run, self._rows, self._bias = run, rows, bias
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._rows

    def columnCount(self, parent: Index | None = None) -> int:
        return len(brief_titles(self._run.problem))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != _DISPLAY:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return brief_titles(self._run.problem, self._bias)[section]
        return str(section)

    def data(self, index: Index, role: int = 0) -> str | None:
        if role not in (_DISPLAY, _TOOLTIP):
            return None
        text = _cells(self._run, index.row(), self._bias)[index.column()]
        if role == _TOOLTIP:
            return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>"
        return text


class UpdatesPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            workspace.player.moved,
            workspace.player.run_grew,
            workspace.document.view_changed,
        )
        self.model, self.grid = UpdatesModel(workspace), named(QTableView(), "Updates")
        self.grid.setModel(self.model)
        self.grid.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.grid.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.grid.setTabKeyNavigation(False)
        self.grid.setWordWrap(False)
        self.grid.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.grid.horizontalHeader().setHighlightSections(False)
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.grid.horizontalHeader().setDefaultSectionSize(4 * self.fontMetrics().height() - 12)
        self.grid.selectionModel().currentRowChanged.connect(self._seek)
        self._about, self._following = label(role=MUTED), False
        self.setLayout(column(self.grid, self._about, margin=6))

    def refresh(self) -> None:
        run = self.player.run
        self._following = True
        # The updates that are still to come would answer the room's questions.
        asks = ASK in self.document.view.shown
        updates = self.player.frame.updates if asks else run.updates
        self.model.follow(run, BIASES[self.document.view.bias], updates)
        self._size_cells(run.problem)
        self.grid.selectRow(self.player.frame.updates)
        self._following = False
        learned = "weights" if run.problem.settings.rule == "classic" else "working weights"
        units = ", in scaled units" if run.problem.scaler else ""
        about = f"The {learned} after each update{units}."
        if asks:
            about += " “Ask the room” hides those to come."
        if updates > _MOST_ROWS:
            about += f" The first {_MOST_ROWS:,} are listed."
        self._about.setText(about)

    def _size_cells(self, problem: Problem) -> None:
        """Of several units, each that moved has a line, and the table scrolls sideways."""
        units = unit_count(problem)
        lines = min(units, _MOST_LINES)
        if problem.settings.backpropagates:  # every unit moves
            lines = units
        line_height, header = self.fontMetrics().height(), self.grid.horizontalHeader()
        self.grid.verticalHeader().setDefaultSectionSize(lines * line_height + 8)
        if units == 1:
            header.setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        elif header.sectionResizeMode(2) != QHeaderView.ResizeMode.Fixed:
            header.setSectionResizeMode(2, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(2, 22 * line_height)

    def _seek(self, index: Index) -> None:
        if not self._following and index.isValid():
            self.player.pause()
            self.document.change_view(unit="update")
            self.player.seek("update", index.row())
