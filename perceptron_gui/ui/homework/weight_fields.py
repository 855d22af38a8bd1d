"""A field for each weight, in the order in which the answer is written."""

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from perceptron_gui.learning.homework.practice import MOST_FEATURES
from perceptron_gui.ui.widgets import label, named
from perceptron_gui.wording.homework.answers import AnswerForm

_IN_A_ROW = 3


class WeightFields(QWidget):
    """The first field also takes the whole answer, such as 3, -1, 0."""

    def __init__(self) -> None:
        super().__init__()
        self._all = [(label(wrap=False), QLineEdit()) for _ in range(MOST_FEATURES + 1)]
        self._fields: list[QLineEdit] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (name, field) in enumerate(self._all):
            row, column = divmod(place, _IN_A_ROW)
            grid.addWidget(name, row, 2 * column)
            grid.addWidget(field, row, 2 * column + 1)
        self._all[0][1].textEdited.connect(self._forget_old_answer)

    @property
    def is_empty(self) -> bool:
        return not any(field.text() for field in self._fields)

    def ask_for(self, form: AnswerForm) -> None:
        self._form, symbols = form, form.symbols
        self._fields = [field for _, field in self._all[: len(symbols)]]
        for place, (name, field) in enumerate(self._all):
            name.setVisible(place < len(symbols))
            field.setVisible(place < len(symbols))
            if place < len(symbols):
                name.setText(f"{symbols[place]} =")
                named(field, symbols[place])

    def clear(self) -> None:
        for field in self._fields:
            field.clear()

    def start_typing(self) -> None:
        self._fields[0].setFocus()
        self._fields[0].selectAll()

    def go_to_empty_field(self) -> bool:
        """Returns whether the answer has one."""
        empty = [field for field in self._fields if not field.text().strip()]
        if not empty or self._holds_whole_answer():
            return False
        empty[0].setFocus()
        return True

    def weights(self) -> list[float]:
        """With the bias last. Text that can't be read raises `InputError`."""
        texts = [field.text() for field in self._fields]
        if self._holds_whole_answer():
            return self._form.read(texts[0])
        return self._form.read_each(texts)

    def _holds_whole_answer(self) -> bool:
        return self._form.is_several_numbers(self._fields[0].text())

    def _forget_old_answer(self) -> None:
        if self._holds_whole_answer():
            for field in self._fields[1:]:
                field.clear()
