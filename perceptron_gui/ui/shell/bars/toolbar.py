"""The tools above the plot, and the choice of columns for data with more than two."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.shell.actions.actions import Actions
from perceptron_gui.ui.shell.actions.tool_button import AROUND_WORDS
from perceptron_gui.ui.shell.bars.class_buttons import ClassButtons
from perceptron_gui.ui.shell.bars.own_line_bar import OwnLineBar
from perceptron_gui.ui.shell.bars.target_bar import TargetBar
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import Combo, column, combo, field, label, row, show_in
from perceptron_gui.wording.numbers import typed_form

_TOOL_ICONS = 135  # the width of the tools without their words
_MODES = {
    "all": "Train on all features",
    "pair": "Train on a pair",
    "slice": "All, seen in a slice",
}


class Toolbar(Panel):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, workspace.changed, workspace.document.view_changed)
        self._classes = ClassButtons(actions)
        self._tools = [actions.button(name, True) for name in ("spray", "erase", "query")]
        self._query = field("Query point", self._type_query)
        self._query.setMaximumWidth(240)
        self._query_bar = QWidget()
        self._own_line = OwnLineBar(workspace, actions["from-line"].trigger)
        self._target = TargetBar(workspace)
        self._query_bar.setLayout(row(label("Query", wrap=False), self._query, None))
        self._mode = combo("Features to train on", _MODES, self._choose)
        self._mode.setMinimumContentsLength(15)
        self._columns: list[Combo[int | None]] = [
            combo("Horizontal column", {}, self._pick_across),
            combo("Vertical column", {}, self._pick_up),
        ]
        self._pickers = QWidget()
        pickers = row(self._mode, label("Pair", wrap=False), *self._columns)
        for picker in self._columns:
            pickers.setStretchFactor(picker, 1)
        self._pickers.setLayout(pickers)
        self._pickers.setMaximumWidth(640)
        self.setMinimumWidth(340)  # or the buttons' words would keep the window from shrinking
        bars = self._pickers, self._query_bar, self._target, self._own_line
        self.setLayout(column(row(self._classes, *self._tools, None), *bars, margin=6))

    def refresh(self) -> None:
        dataset, settings, view = self.document.dataset, self.document.settings, self.document.view
        self._classes.follow(dataset)
        querying = self.workspace.tool == "query" or view.query is not None
        self._query_bar.setVisible(querying)
        inputs = 2 if settings.pair else dataset.width
        self._query.setPlaceholderText(f"Type {inputs} numbers" if inputs > 1 else "Type a number")
        show_in(self._query, typed_form(view.query or ()))
        self._own_line.setVisible(self.workspace.scene().own_line is not None)
        self._target.setVisible(self.document.lesson.target is not None)
        self._fit_tools()
        self._pickers.setVisible(dataset.width > 2)
        if dataset.width > 2:
            self._show_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tools()

    def _show_columns(self) -> None:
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

    def _fit_tools(self) -> None:
        """Where room is short, the buttons keep their icons and lose their words."""
        room = self.width() - self._classes.width_with_names()
        words = [self.fontMetrics().horizontalAdvance(tool.text()) for tool in self._tools]
        self._classes.show_names(room > _TOOL_ICONS)
        for tool in self._tools:
            tool.show_words(sum(words) + len(words) * AROUND_WORDS < room)

    def _type_query(self, text: str) -> None:
        try:
            self.document.look(query=self.player.run.problem.query(text) if text.strip() else None)
        except InputError as error:
            self.workspace.remarked.emit(str(error))
        self.refresh()

    def _pick_across(self, across: int | None) -> None:
        up = self._columns[1].value
        if across is not None:
            self._pick(across, across + 1 if up is None or up == across else up)

    def _pick_up(self, up: int | None) -> None:
        across = self._columns[0].value
        if up is not None:
            self._pick(up - 1 if across is None or across == up else across, up)

    def _pick(self, across: int, up: int) -> None:
        """Picking a column is the one click from all features to the ordinary 2-D picture."""
        width = self.document.dataset.width
        mode = "slice" if self._mode.value == "slice" else "pair"
        self._choose(mode, (across % width, up % width))

    def _choose(self, mode: str, pair: tuple[int, int] | None = None) -> None:
        settings, view = self.document.settings, self.document.view
        pair = pair or settings.pair or view.slice or (0, 1)
        trained = pair if mode == "pair" else None
        if trained != settings.pair:
            self.document.configure(pair=trained, lift=settings.lift if trained else "none")
            self.document.look(query=None)
        self.document.look(slice=pair if mode == "slice" else None, extent=None)
