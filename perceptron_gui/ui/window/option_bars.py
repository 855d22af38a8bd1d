"""The bars under the toolbar. Each is shown only while its tool or its data needs it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QFormLayout, QGridLayout

from perceptron_gui.learning.analysis.soft_margin import check_c
from perceptron_gui.learning.data.limits import MAX_VALUE
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.geometry.target import Target, first_target, random_target
from perceptron_gui.learning.settings.spec import parse_numbers
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.plot.layers.soft_margin import SOFT_MARGIN
from perceptron_gui.ui.figures.plot.own_line import OwnLine, Weights
from perceptron_gui.ui.figures.plot.planes import plane_of
from perceptron_gui.ui.figures.scene import THREE_D
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.undo import LessonFields
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import (
    Combo,
    button,
    column,
    combo,
    field,
    label,
    row,
    set_unless_typing,
    slider,
)
from perceptron_gui.wording.numbers import counted, typed_form

_MODES = {
    "all": "Train on all features",
    "pair": "Train on a pair",
    "slice": "All, seen in a slice",
}
_COUNTS = {count: counted(count, "point") for count in (5, 10, 20, 50, 100, 200, 500, 1000)}
_PICKER_DIGITS = 12  # the least width of a list of features, with its arrow
_NAMES = "w₁", "w₂", "b"
_NOTCHES = 200  # on each side of 0
_C_POWERS, _C_NOTCHES = 3, 20  # powers of ten on each side of C = 1, and the notches in each


class OptionBars(Panel):
    """Holds the bars, and takes no room while none is needed."""

    def __init__(self, workspace: Workspace, train_from_line: Callable[[], object]) -> None:
        super().__init__(workspace, workspace.changed, workspace.document.view_changed)
        self._features, self._query = FeaturesBar(workspace), QueryBar(workspace)
        self._target, self._own_line = TargetBar(workspace), OwnLineBar(workspace, train_from_line)
        self._soft_margin = SoftMarginBar(workspace)
        bars = self._features, self._query, self._target, self._own_line, self._soft_margin
        for bar in bars:
            bar.setContentsMargins(2, 0, 0, GAP)
            bar.hide()  # or the window would open tall enough for them all
        layout = column(*bars)
        layout.setSpacing(0)
        self.setLayout(layout)

    def refresh(self) -> None:
        lesson = self.document.lesson
        self._features.setVisible(lesson.dataset.feature_count > 2)
        self._query.setVisible(self.workspace.tool == "query" or lesson.view.query is not None)
        self._target.setVisible(lesson.target is not None)
        self._own_line.setVisible(self.workspace.scene().own_line is not None)
        self._soft_margin.setVisible(SOFT_MARGIN in lesson.view.shown)


class FeaturesBar(Panel):
    """For data with over two features, chooses whether to train on them all, and which to see."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.view_changed)
        self._mode = combo("Features to train on", _MODES, self._choose)
        self._mode.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
        self._columns: list[Combo[int | None]] = [
            combo("Horizontal column", {}, self._pick_x),
            combo("Vertical column", {}, self._pick_y),
        ]
        pair = row(label("Pair", MUTED, wrap=False), *self._columns)
        for picker in self._columns:
            pair.setStretchFactor(picker, 1)
            picker.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * _PICKER_DIGITS))
        layout = QFormLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        layout.addRow(self._mode, pair)
        self.setLayout(layout)
        self.setMaximumWidth(40 * self.fontMetrics().height())

    def refresh(self) -> None:
        trained, sliced = self.document.settings.pair, self.document.view.slice
        if trained:
            self._mode.choose("pair")
        else:
            self._mode.choose("slice" if sliced else "all")
        pair = trained or sliced
        titles: dict[int | None, str] = {} if pair else {None: "choose…"}
        titles.update(enumerate(self.document.dataset.feature_names))
        for index, picker in enumerate(self._columns):
            picker.fill(titles)
            picker.choose(pair[index] if pair else None)

    def _pick_x(self, x: int | None) -> None:
        y = self._columns[1].value
        if x is not None:
            self._pick(x, x + 1 if y is None or y == x else y)

    def _pick_y(self, y: int | None) -> None:
        x = self._columns[0].value
        if y is not None:
            self._pick(y - 1 if x is None or x == y else x, y)

    def _pick(self, x: int, y: int) -> None:
        """Show these two columns. From all features, that also means training on just the pair."""
        count = self.document.dataset.feature_count
        mode = "slice" if self._mode.value == "slice" else "pair"
        self._choose(mode, (x % count, y % count))

    def _choose(self, mode: str, pair: tuple[int, int] | None = None) -> None:
        settings, view = self.document.settings, self.document.view
        pair = pair or settings.pair or view.slice or (0, 1)
        trained = pair if mode == "pair" else None
        if trained != settings.pair:
            self.document.change_settings(pair=trained, lift=settings.lift if trained else "none")
            self.document.change_view(query=None)
        self.document.change_view(slice=pair if mode == "slice" else None, extent=None)


class QueryBar(Panel):
    """A field to type the query point in."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.view_changed)
        self._query = field("Point to test", self._type_query)
        self._query.setMaximumWidth(15 * self.fontMetrics().height())
        self.setLayout(row(label("Point to test", MUTED, wrap=False), self._query, None))

    def refresh(self) -> None:
        inputs = 2 if self.document.settings.pair else self.document.dataset.feature_count
        self._query.setPlaceholderText(f"Type {inputs} numbers" if inputs > 1 else "Type a number")
        set_unless_typing(self._query, typed_form(self.document.view.query or ()))

    def _type_query(self, text: str) -> None:
        try:
            self.document.change_view(
                query=self.player.run.problem.query(text) if text.strip() else None
            )
        except InputError as error:
            self.workspace.message.emit(str(error))
        self.refresh()


def toggle_target(workspace: Workspace) -> None:
    """Add a target line that labels the points, or remove it and leave their classes."""
    document = workspace.document
    if document.lesson.target:
        document.change("removal of the target", target=None)
        return
    target = first_target(document.dataset)
    relabelling = target.relabelling(document.dataset)
    dataset = relabelling.apply(document.dataset)
    document.restart("target line", target=target, dataset=dataset)
    document.change_view(extent=None, shown=document.view.shown - {THREE_D})
    text = "The target now gives each point its class. Drag its handles."
    if changed := len(relabelling.rows):
        text = f"The target changed the class of {counted(changed, 'point')}. Undo restores that."
    workspace.message.emit(text)


class TargetBar(Panel):
    """Buttons that draw another target line, or new points for it to label."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.run_changed)
        self._count = combo("Number of new points", _COUNTS, lambda _: self._draw_points())
        self._count.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
        self._count.choose(20)
        self.setLayout(
            row(
                button("Random target", self._draw_target),
                button("Swap its sides", self._swap_sides),
                button("New points", self._draw_points),
                self._count,
                None,
            )
        )

    def refresh(self) -> None:
        if len(self.document.dataset) in _COUNTS:
            self._count.choose(len(self.document.dataset))

    def _draw_target(self) -> None:
        if target := self.document.lesson.target:
            self._relabel("random target", random_target(np.random.RandomState(), target.square))

    def _swap_sides(self) -> None:
        if target := self.document.lesson.target:
            self._relabel("swap of sides", target.swapped())

    def _draw_points(self) -> None:
        if target := self.document.lesson.target:
            drawn = target.sample(self._count.value, np.random.RandomState())
            dataset = replace(
                self.document.dataset, points=drawn.points, labels=drawn.labels, test_rows=None
            )
            after = LessonFields(dataset=dataset)
            if self.document.lesson.credit:  # the words were about someone's real data
                after.update(self.document.texts_for_new_points)
            self.document.restart("new points", **after)

    def _relabel(self, name: str, target: Target) -> None:
        dataset = target.relabelling(self.document.dataset).apply(self.document.dataset)
        self.document.restart(name, target=target, dataset=dataset)


class OwnLineBar(Panel):
    """A field and a slider for each weight of the user's own line."""

    def __init__(self, workspace: Workspace, train: Callable[[], object]) -> None:
        super().__init__(workspace, workspace.document.view_changed, workspace.player.run_replaced)
        self._steps = [1.0, 1.0, 1.0]  # the worth of a notch on each slider
        self._slid: tuple[float, ...] | None = None  # w as a slider last left it
        self._fields, self._sliders = [], []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(2)
        for index, name in enumerate(_NAMES):
            self._fields.append(field(f"Your {name}", partial(self._type, index)))
            self._sliders.append(slider(f"Slide {name}", 2 * _NOTCHES, partial(self._slide, index)))
            named_field = row(label(name, wrap=False), self._fields[index])
            named_field.setSpacing(4)
            grid.addLayout(named_field, 0, index)
            grid.addWidget(self._sliders[index], 1, index)
            grid.setColumnStretch(index, 1)
        grid.addWidget(button("Swap sides", self._swap_sides), 0, 3)
        grid.addWidget(button("Train from your line", train), 1, 3)
        self.setMaximumWidth(56 * self.fontMetrics().height())

    def refresh(self) -> None:
        line = self.workspace.scene().own_line
        if line is None:
            return
        if line.typed[:2] != self._slid:  # a slider's range must hold still under the hand
            self._steps = self._steps_for(line)
        for index, weight in enumerate(line.typed):
            set_unless_typing(self._fields[index], typed_form([weight]))
            notches = np.clip(weight / self._steps[index], -_NOTCHES, _NOTCHES)
            self._sliders[index].setValue(_NOTCHES + round(notches))
        for control in (self._fields[2], self._sliders[2]):
            control.setEnabled(not line.problem.settings.no_bias)

    def _steps_for(self, line: OwnLine) -> list[float]:
        """Round steps, with which the sliders can turn the line and take it across the points."""
        edges = np.reshape(plane_of(self.workspace.scene()).fit(), (2, 2))
        spans, slopes = edges[:, 1] - edges[:, 0], np.abs(line.typed[:2])
        limits = 1.5 * (slopes * spans).max() / spans if slopes.any() else np.ones(2)
        bias_limit = max(limits @ np.abs(edges).max(axis=1) / 1.5, abs(line.typed[2]))
        limits = np.clip([*limits, bias_limit], 1 / MAX_VALUE, MAX_VALUE)
        return [round_step(limit / _NOTCHES) for limit in limits.tolist()]

    def _type(self, index: int, text: str) -> None:
        try:
            (weight,) = parse_numbers(text, _NAMES[index])
        except (InputError, ValueError):
            wanted = "one number within ±1e100, such as −1.5"
            self.workspace.message.emit(f"{_NAMES[index]} must be {wanted}, not “{text}”.")
        else:
            self._slid = None
            self.document.change_view(own_weights=self._with(index, weight))
        self.refresh()

    def _slide(self, index: int, notch: int) -> None:
        weight = float(f"{(notch - _NOTCHES) * self._steps[index]:.4g}")
        weights = self._with(index, weight)
        self._slid = weights[:2]
        self.document.change_view(own_weights=weights)

    def _swap_sides(self) -> None:
        w1, w2, b = self._weights()
        self.document.change_view(
            own_weights=(0 - w1, 0 - w2, 0 - b)
        )  # -0.0 would be saved as such

    def _with(self, index: int, weight: float) -> Weights:
        weights = list(self._weights())
        weights[index] = weight
        return weights[0], weights[1], weights[2]

    def _weights(self) -> Weights:
        line = self.workspace.scene().own_line
        return line.typed if line else (0.0, 0.0, 0.0)


class SoftMarginBar(Panel):
    """A field and a logarithmic slider for the soft margin's C."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.view_changed)
        self._field = field("C of the soft margin", self._type)
        self._field.setMaximumWidth(5 * self.fontMetrics().height())
        self._slider = slider("Slide C", 2 * _C_POWERS * _C_NOTCHES, self._slide)
        wide, strict = (label(text, MUTED, wrap=False) for text in ("wider band", "less slack"))
        layout = row(label("Soft margin: C", wrap=False), self._field, wide, self._slider, strict)
        layout.setStretchFactor(self._slider, 1)
        self.setLayout(layout)
        self.setMaximumWidth(44 * self.fontMetrics().height())

    def refresh(self) -> None:
        c = self.document.view.soft_margin_c
        set_unless_typing(self._field, typed_form([c]))
        self._slider.setValue(round((math.log10(c) + _C_POWERS) * _C_NOTCHES))

    def _type(self, text: str) -> None:
        try:
            (c,) = parse_numbers(text, "C")
            check_c(c)
        except ValueError:
            wanted = "one number above 0 and up to 1e100, such as 0.5"
            self.workspace.message.emit(f"C must be {wanted}, not “{text}”.")
        else:
            self.document.change_view(soft_margin_c=c)
        self.refresh()

    def _slide(self, notch: int) -> None:
        c = 10 ** (notch / _C_NOTCHES - _C_POWERS)
        self.document.change_view(soft_margin_c=float(f"{c:.2g}"))
