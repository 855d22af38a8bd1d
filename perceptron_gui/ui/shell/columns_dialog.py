"""The dialog that settles a table's label, features and classes, with a preview."""

import re
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import (
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from perceptron_gui.files.sources import Opened, OpenTable
from perceptron_gui.files.tables import Choice
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import Settings
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.axes import draw_axes, inside_axes
from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.plot.planes import Plane
from perceptron_gui.ui.figures.plot.points import Points
from perceptron_gui.ui.figures.viewport import Viewport
from perceptron_gui.ui.panels.panel import Drawing
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import BAD, MUTED
from perceptron_gui.ui.widgets import Dialog, column, combo, label, named, row

_PREVIEW_ROWS = 30
_REST = {None: "All the rest"}
Check = Qt.CheckState


class ColumnsDialog(Dialog):
    def __init__(
        self,
        space: Workspace,
        source: OpenTable,
        chosen: Callable[[Opened], object],
        parent: QWidget,
    ) -> None:
        super().__init__(
            parent, f"Columns of {source.path.name if source.path else 'the table'}", "Open"
        )
        self._space, self._source, self._chosen = space, source, chosen
        self._result: tuple[Opened, Plane] | None = None
        table, choice = source.table, source.choice
        self.label = combo("Label", dict(enumerate(table.names)), lambda _: self._relabel())
        self.label.choose(choice.label)
        self.positive = combo("Class +1", {}, lambda _: self._preview())
        self.negative = combo("Class −1", {}, lambda _: self._preview())
        self.features = named(QListWidget(), "Features")
        for index, name in enumerate(table.names):
            item = QListWidgetItem(name, self.features)
            item.setCheckState(Check.Checked if index in choice.features else Check.Unchecked)
        self.features.itemChanged.connect(self._preview)
        self.outcome, self._plot = (
            label(role=MUTED),
            Drawing(space, "Preview of the plot", self._draw),
        )
        form = QFormLayout()
        for widget in (self.label, self.positive, self.negative, self.features):
            form.addRow(widget.accessibleName(), widget)
        middle = row(form, self._plot)
        middle.setStretch(0, 2)
        middle.setStretch(1, 3)
        # The sentences on command-line options are no help here.
        sentences = re.split(r"(?<=\.) ", source.doubt or "")
        doubt = label(" ".join(s for s in sentences if not re.search(r"--(label|feat|pos|neg)", s)))
        layout = column(doubt, self._cells(), middle, self.outcome, self.buttons, margin=12)
        layout.setStretch(1, 2)
        layout.setStretch(2, 3)
        self.setLayout(layout)
        self.resize(860, 600)
        self.finished.connect(lambda _: space.jobs.cancel("preview"))
        self._relabel(choice)

    def accept(self) -> None:
        if self._result:
            super().accept()
            self._chosen(self._result[0])

    def _cells(self) -> QTableWidget:
        table = self._source.table
        rows = table.preview(min(_PREVIEW_ROWS, 3000 // len(table.names) + 2))
        cells = named(QTableWidget(len(rows), len(table.names)), "The first rows")
        cells.setHorizontalHeaderLabels(table.names)
        cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        cells.setTabKeyNavigation(False)
        cells.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        for place, texts in enumerate(rows):
            for index, text in enumerate(texts):
                cells.setItem(place, index, QTableWidgetItem(text))
        cells.resizeColumnsToContents()
        return cells

    def _relabel(self, choice: Choice | None = None) -> None:
        table = self._source.table
        try:
            classes = table.classes(self.label.value)
        except InputError:
            classes = []  # the preview says why
        for picker in (self.positive, self.negative):
            picker.fill({**{name: name for name in classes}, **_REST})
        self.positive.choose(choice.positive if choice else next(reversed(classes), None))
        self.negative.choose(
            choice.negative if choice else classes[0] if len(classes) == 2 else None
        )
        for index in range(self.features.count()):
            self.features.item(index).setHidden(
                index == self.label.value or not table.is_numeric(index)
            )
        self._preview()

    def _preview(self) -> None:
        items = enumerate(map(self.features.item, range(self.features.count())))
        features = tuple(
            i for i, item in items if item.checkState() == Check.Checked and not item.isHidden()
        )
        choice = Choice(self.label.value, features, self.positive.value, self.negative.value)
        source = replace(self._source, choice=choice, doubt=None)

        def work(_: object) -> tuple[Opened, Plane] | InputError:
            try:
                opened = source.opened()
            except InputError as error:
                return error
            return opened, Plane(Problem(opened.lesson.dataset, Settings()))

        self.ok.setEnabled(False)
        self._space.jobs.start("preview", work, self._show)

    def _show(self, result: tuple[Opened, Plane] | InputError) -> None:
        self._result = None if isinstance(result, InputError) else result
        self.outcome.setText(self._result[0].summary if self._result else str(result))
        self.outcome.setForegroundRole(MUTED if self._result else BAD)
        self.ok.setEnabled(bool(self._result))
        self._plot.update()

    def _draw(self, ink: Ink, width: int, height: int) -> None:
        if self._result:
            plane = self._result[1]
            rect = inside_axes(QRectF(4, 8, width - 16, height - 10), plane.names[0])
            viewport = Viewport.showing(plane.fit(), rect)
            draw_axes(ink, viewport, plane.names)
            with ink.clipped(rect):
                Points(plane, viewport, ink.theme).draw(ink, None)
