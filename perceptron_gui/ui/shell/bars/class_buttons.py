"""A button for each class, and small ones that add a class and remove an empty one."""

import html

from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.ui.shell.actions.actions import Actions
from perceptron_gui.ui.shell.actions.icons import CLASS_ICONS
from perceptron_gui.ui.shell.actions.tool_button import AROUND_WORDS
from perceptron_gui.ui.widgets import button_text, row
from perceptron_gui.wording.classes import class_title

_NARROW = 24


class ClassButtons(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self._names: tuple[str, ...] = ()
        self._buttons = [actions.button(name, True) for name in CLASS_ICONS]
        self._add, self._remove = actions.button("add-class"), actions.button("remove-class")
        for small in (self._add, self._remove):
            small.setFixedWidth(_NARROW)
            small.setAutoRaise(True)
        negative, positive, *further = self._buttons
        self._row = row(positive, negative, *further, self._add, self._remove)
        self.setLayout(self._row)

    def follow(self, dataset: Dataset) -> None:
        if dataset.class_names != self._names:
            self._names = dataset.class_names
            self._arrange()
        self._remove.setVisible(self._actions["remove-class"].isVisible())

    def _arrange(self) -> None:
        count = len(self._names)
        many = count > 2
        first = self._buttons[0 if many else 1]  # of two classes, +1 leads
        if self._row.indexOf(first) != 0:
            self._row.removeWidget(first)
            self._row.insertWidget(0, first)
        self._row.setSpacing(2 if count > MAX_CLASSES / 2 else -1)
        for index, button in enumerate(self._buttons):
            button.setVisible(index < count)
            button.setMinimumWidth(_NARROW if many else 36)
        for button, name in zip(self._buttons, self._names, strict=False):
            action, title = button.defaultAction(), class_title(name)
            action.setIconText(button_text(title, 16))
            tip = f"<span>Place class {html.escape(title)}</span>"
            action.setToolTip(tip if many else action.text())

    def width_with_names(self) -> int:
        names = [button.text() for button in self._buttons[: len(self._names)]]
        small = (_NARROW + 6) * (1 if self._remove.isHidden() else 2)
        return small + sum(self.fontMetrics().horizontalAdvance(n) + AROUND_WORDS for n in names)

    def show_names(self, named: bool) -> None:
        for button in self._buttons:
            button.show_words(named)
