"""The rows of a form that choose where a class's table has the exercise and the answer."""

from PySide6.QtWidgets import QFormLayout

from perceptron_gui.files.homework.answer_columns import usual_columns
from perceptron_gui.files.tables.dialect import trimmed
from perceptron_gui.files.tables.names import shortened
from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.widgets import Combo, combo

_IN_ONE_CELL = {False: "A column for each", True: "All in one column, such as 3, -1, 0"}
_EACH, _BIAS = ("w₁", "w₂", "Bias"), "Bias"


class ColumnPicker:
    """Adds its rows to the `form`. They are hidden until it is offered a heading."""

    def __init__(self, form: QFormLayout) -> None:
        self._form = form
        self._heading: list[str] = []
        self._in_one_cell = combo("Weights", _IN_ONE_CELL, lambda _: self._show())
        self._boxes: dict[str, Combo[int | None]] = {
            name: combo(name, {}) for name in ("Exercise", "Answer", *_EACH)
        }
        for name, box in self._boxes.items():
            form.addRow(name, box)
            if name == "Exercise":
                form.addRow("Weights", self._in_one_cell)
        self._show()

    def offer(self, heading: list[str]) -> None:
        """List these columns, with any of the usual names chosen. The same ones keep the choice."""
        if heading == self._heading:
            return
        self._heading = heading
        titles: dict[int | None, str] = {None: "Choose a column"}
        titles |= {at: f"{at + 1}.  {shortened(cell)}" for at, cell in enumerate(trimmed(heading))}
        for box in self._boxes.values():
            box.fill(titles)
            box.choose(None)
        usual = usual_columns(heading)
        self._in_one_cell.choose(len(usual) == 2)
        for name, at in zip(self._asked(), usual, strict=False):
            self._boxes[name].choose(at)
        self._show()

    def chosen(self, no_bias: bool) -> list[int] | None:
        """Return the columns' places, or None if there is nothing to choose from yet."""
        if not self._heading:
            return None
        places = []
        for name in self._asked():
            box = self._boxes[name]
            if box.value is not None:
                places.append(box.value)
            elif not (no_bias and name == _BIAS):
                box.setFocus()
                raise InputError(f"Choose a column for “{name}”.")
        return places

    def _asked(self) -> tuple[str, ...]:
        return ("Exercise", "Answer") if self._in_one_cell.value else ("Exercise", *_EACH)

    def _show(self) -> None:
        self._form.setRowVisible(self._in_one_cell, bool(self._heading))
        asked = self._asked() if self._heading else ()
        # Rows are hidden before others are shown, or the dialog would grow to hold them all.
        for name in sorted(self._boxes, key=lambda name: name in asked):
            self._form.setRowVisible(self._boxes[name], name in asked)
