"""A field and a slider for each weight of the user's own line."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QGridLayout

from perceptron_gui.learning.data.limits import MAX_VALUE
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings.spec import parse_numbers
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.plot.own_line import OwnLine, Weights
from perceptron_gui.ui.figures.plot.planes import plane_of
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import button, field, label, row, show_in, slider
from perceptron_gui.wording.numbers import typed_form

_NAMES = "w₁", "w₂", "b"
_NOTCHES = 200  # on each side of 0


class OwnLineBar(Panel):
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
        self.setMaximumWidth(900)

    def refresh(self) -> None:
        line = self.workspace.scene().own_line
        if line is None:
            return
        if line.typed[:2] != self._slid:  # a slider's range must hold still under the hand
            self._steps = self._steps_for(line)
        for index, weight in enumerate(line.typed):
            show_in(self._fields[index], typed_form([weight]))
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
            self.workspace.remarked.emit(f"{_NAMES[index]} must be {wanted}, not “{text}”.")
        else:
            self._slid = None
            self.document.look(own_weights=self._with(index, weight))
        self.refresh()

    def _slide(self, index: int, notch: int) -> None:
        weight = float(f"{(notch - _NOTCHES) * self._steps[index]:.4g}")
        weights = self._with(index, weight)
        self._slid = weights[:2]
        self.document.look(own_weights=weights)

    def _swap_sides(self) -> None:
        w1, w2, b = self._weights()
        self.document.look(own_weights=(0 - w1, 0 - w2, 0 - b))  # -0.0 would be saved as such

    def _with(self, index: int, weight: float) -> Weights:
        weights = list(self._weights())
        weights[index] = weight
        return weights[0], weights[1], weights[2]

    def _weights(self) -> Weights:
        line = self.workspace.scene().own_line
        return line.typed if line else (0.0, 0.0, 0.0)
