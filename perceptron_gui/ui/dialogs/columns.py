"""The dialog that settles a table's label, features and classes, with a preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from perceptron_gui.files.sources import OpenedLesson, OpenedTable
from perceptron_gui.files.tables import ColumnChoice
from perceptron_gui.files.tables.features import holds_words, why_no_feature
from perceptron_gui.files.tables.labels import label_in, label_name, one_hot_run
from perceptron_gui.files.tables.text import COMMON_ENCODINGS
from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.settings.checks import without_clashes
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.dialogs.dialog import Dialog
from perceptron_gui.ui.figures.drawing.axes import PlotAxes, round_corners
from perceptron_gui.ui.figures.drawing.items import Part, render_parts
from perceptron_gui.ui.figures.drawing.markers import draw_points
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.drawing.viewport import suits_one_scale
from perceptron_gui.ui.figures.plot.planes import Plane
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.panels.panel import PaintedWidget
from perceptron_gui.ui.state.jobs import returning_input_errors
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, MUTED
from perceptron_gui.ui.widgets import Combo, combo, label, named, row, set_text_or_hide

_PREVIEW_ROWS, _PREVIEW_CELLS = 30, 3000
_REST: dict[str | None, str] = {None: "All the rest"}
_HOW_MANY = {"all": "All classes", "two": "Two classes, or one against the rest"}
Check = Qt.CheckState
_Preview = tuple[OpenedLesson, Plane]


class ColumnsDialog(Dialog):
    """Asks which columns of a table to use, and passes the resulting lesson to `chosen`."""

    def __init__(
        self,
        workspace: Workspace,
        source: OpenedTable,
        chosen: Callable[[OpenedLesson], object],
        parent: QWidget,
    ) -> None:
        name = source.source.name or "the table"
        super().__init__(parent, f"Columns of {name}", "Open")
        self._workspace, self._source, self._chosen = workspace, source, chosen
        self._result: _Preview | None = None
        self.question, self.outcome = label(), label(role=MUTED)
        self.cells = named(QTableWidget(), "The first rows")
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setTabKeyNavigation(False)
        self.cells.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.transpose = named(QCheckBox("Transpose: each column is a point"), "Transpose")
        self.transpose.setChecked(source.table.transposed)
        self.transpose.clicked.connect(self._reread)
        self.encoding = combo("Encoding", _encodings(source), lambda _: self._reread())
        self.encoding.choose(source.source.data.encoding)
        sheets: dict[str | None, str] = {name: name for name in source.table.sheets}
        self.sheet = combo("Sheet", sheets, lambda _: self._reread())
        self.sheet.choose(source.table.sheet)
        self.label: Combo[tuple[int, ...]] = combo("Label", {}, lambda _: self._change_label())
        self.classes = combo("Classes", _HOW_MANY, lambda _: self._preview())
        self.positive: Combo[str | None] = combo("Class +1", {}, lambda _: self._preview())
        self.negative: Combo[str | None] = combo("Class −1", {}, lambda _: self._preview())
        self.features = named(QListWidget(), "Features")
        self.features.itemChanged.connect(self._preview)
        self._plot = PaintedWidget(workspace, "Preview of the plot", self._draw)
        self._lay_out()
        self.finished.connect(lambda _: workspace.jobs.cancel("preview"))
        self._fill(source)

    def accept(self) -> None:
        if self._result:
            super().accept()
            self._chosen(self._result[0])

    def _lay_out(self) -> None:
        form = self._form = QFormLayout()
        for widget in (self.sheet, self.encoding, *self._pickers(), self.features):
            form.addRow(widget.accessibleName(), widget)
        form.setRowVisible(self.sheet, self.sheet.count() > 1)
        is_unicode = self._source.table.encoding.is_unicode
        form.setRowVisible(self.encoding, not is_unicode or self.encoding.value is not None)
        middle = row(form, self._plot)
        middle.setStretch(0, 2)
        middle.setStretch(1, 3)
        layout = self.lay_out(self.question, self.cells, self.transpose, middle, self.outcome)
        layout.setStretchFactor(self.cells, 2)
        layout.setStretchFactor(middle, 3)
        wanted = QSize(54, 38) * self.fontMetrics().height()
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.9))

    def _pickers(self) -> tuple[QWidget, ...]:
        return self.label, self.classes, self.positive, self.negative

    def _reread(self) -> None:
        sheet = self.sheet.value if self.sheet.count() > 1 else self._source.source.data.sheet
        work = partial(self._source.reread, self.transpose.isChecked(), self.encoding.value, sheet)
        self._offer_columns(False)
        self._workspace.jobs.start("preview", returning_input_errors(work), self._fill)

    def _offer_columns(self, offered: bool) -> None:
        """Enable or disable the choices, which belong to the last table that could be read."""
        self.ok.setEnabled(False)
        for widget in (self.cells, *self._pickers(), self.features):
            widget.setEnabled(offered)

    def _fill(self, source: OpenedTable | InputError) -> None:
        if isinstance(source, InputError):
            self._show(source)
            return
        self._source, table, choice = source, source.table, source.choice
        self._offer_columns(True)
        set_text_or_hide(self.question, source.doubt.cause if source.doubt else "")
        self._fill_cells()
        indexes = range(len(table.names))
        runs = choice.label, one_hot_run(table, indexes[::-1]), one_hot_run(table, indexes)
        labels = [*((index,) for index in indexes), *filter(None, runs)]
        self.label.fill({columns: label_name(table, columns) for columns in labels})
        self.label.choose(choice.label)
        with QSignalBlocker(self.features):
            self.features.clear()
            for index, name in enumerate(table.names):
                ticked = index in choice.features
                item = QListWidgetItem(name, self.features)
                item.setCheckState(Check.Checked if ticked else Check.Unchecked)
        self._relabel(choice)

    def _fill_cells(self) -> None:
        table = self._source.table
        rows = table.preview(min(_PREVIEW_ROWS, _PREVIEW_CELLS // len(table.names) + 2))
        self.cells.setRowCount(len(rows))
        self.cells.setColumnCount(len(table.names))
        self.cells.setHorizontalHeaderLabels(table.names)
        for place, texts in enumerate(rows):
            for index, text in enumerate(texts):
                self.cells.setItem(place, index, QTableWidgetItem(text))
        self.cells.resizeColumnsToContents()

    def _change_label(self) -> None:
        """Make the old label column a feature, as --label does."""
        table, choice = self._source.table, self._source.choice
        guessed = choice.label
        if len(guessed) == 1:
            with_words = any(holds_words(table, index, guessed[0]) for index in choice.features)
            is_feature = why_no_feature(table, guessed[0], self.label.value[-1], with_words) is None
            with QSignalBlocker(self.features):
                item = self.features.item(guessed[0])
                item.setCheckState(Check.Checked if is_feature else Check.Unchecked)
        self._relabel()

    def _relabel(self, choice: ColumnChoice | None = None) -> None:
        table = self._source.table
        try:
            classes = label_in(table, self.label.value).classes.names
        except InputError:
            classes = ()  # the preview says why
        for picker in (self.positive, self.negative):
            picker.fill({**{name: name for name in classes}, **_REST})
        many = 2 < len(classes) <= MAX_CLASSES
        self._form.setRowVisible(self.classes, many)
        picked_two = choice is not None and self._picked_two(choice)
        self.classes.choose("all" if many and not picked_two else "two")
        if choice and (choice.positive, choice.negative) != (None, None):
            self.positive.choose(choice.positive)
            self.negative.choose(choice.negative)
        else:
            self.positive.choose(classes[-1] if classes else None)
            self.negative.choose(classes[0] if len(classes) == 2 else None)
        for index, cells in enumerate(table.columns):
            is_offered = cells.is_numeric or holds_words(table, index, self.label.value[-1])
            self.features.item(index).setHidden(index in self.label.value or not is_offered)
        self._preview()

    def _picked_two(self, choice: ColumnChoice) -> bool:
        """Whether the user chose two classes, in an option or here before. A guess is no choice."""
        options = self._source.source.data
        named = options.positive or options.negative
        settled = not self._source.doubt and (choice.positive, choice.negative) != (None, None)
        return bool(named or settled)

    def _preview(self) -> None:
        take_all = self.classes.value == "all"
        for picker in (self.positive, self.negative):
            self._form.setRowVisible(picker, not take_all)
        features = []
        for index in range(self.features.count()):
            item = self.features.item(index)
            if item.checkState() == Check.Checked and not item.isHidden():
                features.append(index)
        sides = (None, None) if take_all else (self.positive.value, self.negative.value)
        choice = ColumnChoice(self.label.value, tuple(features), *sides)
        source = replace(self._source, choice=choice, doubt=None, settings=self._settings(choice))

        def work(_: Progress) -> _Preview:
            opened = source.opened()
            return opened, Plane(Problem(opened.lesson.dataset, Settings()))

        self.ok.setEnabled(False)
        self._workspace.jobs.start("preview", returning_input_errors(work), self._show)

    def _settings(self, choice: ColumnChoice) -> Settings:
        """The table's settings, without any that clash with the chosen classes."""
        settings, before = self._source.settings, self._source.choice
        if self.classes.value == "all":
            return without_clashes(settings, MAX_CLASSES)
        if (choice.positive, choice.negative) != (before.positive, before.negative):
            return replace(settings, multiclass="none")
        return settings

    def _show(self, result: _Preview | InputError) -> None:
        self._result = None if isinstance(result, InputError) else result
        self.outcome.setText(self._result[0].summary if self._result else str(result))
        self.outcome.setForegroundRole(MUTED if self._result else BAD)
        self.ok.setEnabled(bool(self._result))
        self._plot.update()

    def _draw(self, painter: Painter, width: int, height: int) -> None:
        if self._result:
            plane, rect = self._result[1], QRectF(0, 0, width, height)
            inner = rect.adjusted(4, 4, -4, -4)
            render_parts(
                painter,
                [Part("preview", rect, lambda painter: _draw_preview(painter, plane, inner))],
            )


def _draw_preview(painter: Painter, plane: Plane, rect: QRectF) -> None:
    axes = PlotAxes.placed_by(painter)
    viewport = axes.show_range(plane.fit(), rect, suits_one_scale(plane.fit(), rect))
    axes.show_axes(plane.names)

    def draw_above(painter: Painter) -> None:
        with painter.clipped(rect):
            flat = Projection2D(plane, viewport, painter.theme)
            if flat.cells:
                painter.image(flat.cells.rect, flat.cells.image(None))
            else:
                draw_points(painter, flat.markers, plane.problem)
        round_corners(painter, rect)

    axes.draw_above(draw_above)


def _encodings(source: OpenedTable) -> dict[str | None, str]:
    titles: dict[str | None, str] = {None: "Automatic"}
    titles.update(COMMON_ENCODINGS.items())
    if given := source.source.data.encoding:
        titles.setdefault(given, given)
    return titles
