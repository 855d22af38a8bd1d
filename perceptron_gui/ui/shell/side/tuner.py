"""A slider and a field for a number of the kernel, to watch the boundary change."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.settings import SPECS
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import field, row, show_in, slider
from perceptron_gui.wording.settings import value_text

_ROUND = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
NOTCHES: dict[str, list[float]] = {
    "gamma": [*(float(f"{digits}e{power}") for power in range(-2, 2) for digits in _ROUND), 100],
    "coef0": [half / 2 for half in range(11)],
    "degree": list(range(1, 11)),
}


class Tuner(QWidget):
    """A drag is one step of undo. The field also takes numbers that the slider has no notch for."""

    def __init__(self, workspace: Workspace, name: str, typed: Callable[[str], object]) -> None:
        super().__init__()
        self._document, self._player = workspace.document, workspace.player
        self._name, self._notches = name, NOTCHES[name]
        self._drag = object()
        title = SPECS[name].title
        self.slider = slider(f"{title} slider", len(self._notches) - 1, self._slide)
        self.slider.sliderPressed.connect(self._begin_drag)
        self.field = field(title, typed)
        self.field.setFixedWidth(6 * self.fontMetrics().horizontalAdvance("0") + 10)
        self.setLayout(row(self.slider, self.field))

    def show_value(self, value: float) -> None:
        show_in(self.field, value_text(self._name, value))
        if not self.slider.isSliderDown():
            nearest = min(self._notches, key=lambda notch: abs(notch - value))
            self.slider.setValue(self._notches.index(nearest))

    def tune(self, value: object, drag: object = None) -> None:
        """A run that was at its end, or on the way there, goes to its new end."""
        document, player = self._document, self._player
        settings = document.settings_with(**{self._name: value})
        if settings == document.settings:
            return
        to_end = bool(player.frame.stopped) or player.waiting
        position = settings.epochs * player.run.rows if to_end else 0
        name = f"change of {SPECS[self._name].title.lower()}"
        document.change(name, drag, settings=settings, warm_start=None, position=position)
        if to_end:
            player.to_end()

    def _begin_drag(self) -> None:
        self._drag = object()

    def _slide(self, notch: int) -> None:
        self.tune(self._notches[notch], self._drag if self.slider.isSliderDown() else None)
