"""The tools above the plot, and the bars that appear under them where they apply."""

from PySide6.QtGui import QResizeEvent

from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.shell.actions.actions import Actions
from perceptron_gui.ui.shell.actions.tool_button import AROUND_WORDS
from perceptron_gui.ui.shell.bars.class_buttons import ClassButtons
from perceptron_gui.ui.shell.bars.features_bar import FeaturesBar
from perceptron_gui.ui.shell.bars.own_line_bar import OwnLineBar
from perceptron_gui.ui.shell.bars.query_bar import QueryBar
from perceptron_gui.ui.shell.bars.target_bar import TargetBar
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import column, row

_TOOL_ICONS = 135  # the width of the tools without their words


class Toolbar(Panel):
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
        """Where room is short, the buttons keep their icons and lose their words."""
        room = self.width() - self._classes.width_with_names()
        words = [self.fontMetrics().horizontalAdvance(tool.text()) for tool in self._tools]
        self._classes.show_names(room > _TOOL_ICONS)
        for tool in self._tools:
            tool.show_words(sum(words) + len(words) * AROUND_WORDS < room)
