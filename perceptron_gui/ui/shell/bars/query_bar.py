"""A field to type the query point in."""

from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import field, label, row, show_in
from perceptron_gui.wording.numbers import typed_form


class QueryBar(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.view_changed)
        self._query = field("Query point", self._type_query)
        self._query.setMaximumWidth(240)
        self.setLayout(row(label("Query", wrap=False), self._query, None))

    def refresh(self) -> None:
        inputs = 2 if self.document.settings.pair else self.document.dataset.feature_count
        self._query.setPlaceholderText(f"Type {inputs} numbers" if inputs > 1 else "Type a number")
        show_in(self._query, typed_form(self.document.view.query or ()))

    def _type_query(self, text: str) -> None:
        try:
            self.document.look(query=self.player.run.problem.query(text) if text.strip() else None)
        except InputError as error:
            self.workspace.remarked.emit(str(error))
        self.refresh()
