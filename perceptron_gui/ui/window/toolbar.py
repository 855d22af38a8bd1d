"""The tools above the plot, and the bars that appear under them where they apply."""

import html

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.data.dataset import Dataset
from perceptron_gui.learning.data.limits import MAX_CLASSES
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import button_text, column, row
from perceptron_gui.ui.window.actions import AROUND_WORDS, CLASS_ICONS, Actions
from perceptron_gui.ui.window.option_bars import FeaturesBar, OwnLineBar, QueryBar, TargetBar
from perceptron_gui.wording.notation import class_title

_TOOL_ICONS = 135  # the width of the tools without their words
_NARROW = 24


class Toolbar(Panel):
    """The class buttons and the tools, with the bars of `option_bars.py` under them."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, workspace.changed, workspace.document.view_changed)
        self._classes = ClassButtons(actions)
        self._tools = [actions.button(name, True) for name in ("spray", "erase", "query")]
        self._features, self._query = FeaturesBar(workspace), QueryBar(workspace)
        self._own_line = OwnLineBar(workspace, actions["from-line"].trigger)
        self._target = TargetBar(workspace)
        self.setMinimumWidth(340)  # or the buttons' words would keep the window from shrinking
        bars = self._features, self._query, self._target, self._own_line
        self.setLayout(column(row(self._classes, *self._tools, None), *bars, margin=6))

    def refresh(self) -> None:
        lesson = self.document.lesson
        self._classes.follow(lesson.dataset)
        self._features.setVisible(lesson.dataset.feature_count > 2)
        self._query.setVisible(self.workspace.tool == "query" or lesson.view.query is not None)
        self._target.setVisible(lesson.target is not None)
        self._own_line.setVisible(self.workspace.scene().own_line is not None)
        self._fit_tools()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tools()

    def _fit_tools(self) -> None:
        """Hide the buttons' words, and keep their icons, where room is short."""
        room = self.width() - self._classes.width_with_names()
        words = [self.fontMetrics().horizontalAdvance(tool.text()) for tool in self._tools]
        self._classes.show_names(room > _TOOL_ICONS)
        for tool in self._tools:
            tool.show_words(sum(words) + len(words) * AROUND_WORDS < room)


class ClassButtons(QWidget):
    """A button for each class, and small ones that add a class and remove an empty one."""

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
