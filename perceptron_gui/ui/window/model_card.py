"""The model's card, with the algorithm and its main settings, and the sheet of all settings."""

from collections.abc import Callable

from perceptron_gui.learning.settings import SPECS
from perceptron_gui.learning.settings.algorithms import parts_of
from perceptron_gui.learning.settings.spec import Section
from perceptron_gui.ui.dialogs.pins import PinsDialog
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import (
    card,
    column,
    combo,
    heading,
    label,
    link,
    named,
    row,
    scrolling,
    widget_of,
)
from perceptron_gui.ui.window.settings_form import SettingsForm, row_title
from perceptron_gui.wording.notation import BIASES

_MOST_SHOWN = 2
_WHY_ROUNDED = "Exact arithmetic needs short decimals, no random learning rate and no scaling."


class ModelCard(SettingsForm):
    """The algorithm, the one or two settings that matter most to it, and its rule."""

    def __init__(self, workspace: Workspace, open_sheet: Callable[[], object]) -> None:
        super().__init__(workspace)
        self._rows.addRow(row_title("Algorithm"), self._algorithms)
        self.all_settings = named(link("All settings…", open_sheet), "All settings")
        self._pin = link("Pin", workspace.pin)
        self._pin.setToolTip("Keep this boundary and its curve, to compare other settings (K)")
        self._edit_pins = link("Edit pins…", lambda: PinsDialog(workspace, self.window()).open())
        workspace.document.view_changed.connect(self._follow_pins)
        self._follow_pins()
        links = row(self.all_settings, None, self._edit_pins, self._pin)
        texts = self._error, self._formula, self._symbols, self._note, self._quicker
        layout = column(self._rows, *texts, links, None)
        layout.setContentsMargins(14, 12, 14, 6)
        self.setLayout(column(card(layout)))

    def show_rule(self, on: bool) -> None:
        """In a short column, the rule gives its room to an ending with advice."""
        self._formula.setVisible(on)

    def explain_symbols(self, on: bool) -> None:
        self._symbols.setVisible(on)

    def refresh(self) -> None:
        parts = parts_of(self.document.settings, self._classes)
        # In a mixture, each part's first setting comes before any second one.
        ranked = [part.shows[rank] for rank in range(_MOST_SHOWN) for part in parts]
        names = list(dict.fromkeys(ranked))[:_MOST_SHOWN]
        if names != list(self._controls):
            self._replace_rows(names)
        super().refresh()

    def _follow_pins(self) -> None:
        self._edit_pins.setVisible(bool(self.document.lesson.pins))

    def _replace_rows(self, names: list[str]) -> None:
        for control in self._controls.values():
            title = self._rows.labelForField(control)
            self._rows.takeRow(control)
            for widget in (title, control):
                widget.hide()
                widget.deleteLater()  # it may be the one that is reporting a change
        self._controls = {}
        for name in names:
            self._add_row(name)
        links = self.all_settings, self._edit_pins, self._pin
        self._set_tab_order(self._algorithms, *self._controls.values(), *links)


class SettingsSheet(SettingsForm):
    """Every setting in `SPECS`, under the heading of its section."""

    def __init__(self, workspace: Workspace, close: Callable[[], object]) -> None:
        super().__init__(workspace)
        titles = {name: bias.title for name, bias in BIASES.items()}
        self._bias = combo(
            "Write the bias as", titles, lambda name: self.document.change_view(bias=name)
        )
        self._rounded = label("Numbers are rounded.", MUTED)
        self._rounded.setToolTip(_WHY_ROUNDED)
        self.count = label(wrap=False)  # the sheet covers the result's card
        self.done = named(link("Done", close), "Close all settings")
        for section in Section:
            self._add_heading(section.value)
            names = [name for name, spec in SPECS.items() if spec.section is section]
            for name in sorted(names, key=lambda name: name != "learner"):
                self._add_row(name)
        self._rows.addRow(self._rounded)
        self._add_heading("Notation")
        self._rows.addRow(row_title(self._bias.accessibleName()), self._bias)
        self._rows.addRow(self._symbols)
        self._rows.setContentsMargins(0, 0, 8, 0)
        title = row(heading("All settings", size=1.15), None, self.done)
        page = scrolling("Settings", widget_of(self._rows))
        # Text that varies is below the controls, so that it never moves them.
        texts = self._error, self._note, self._quicker, self._formula
        layout = column(title, self.count, self._algorithms, page, *texts)
        layout.setStretchFactor(page, 1)
        self.setLayout(column(card(layout)))
        self._set_tab_order(self.done, self._algorithms, *self._controls.values(), self._bias)

    def refresh(self) -> None:
        super().refresh()
        self._bias.choose(self.document.view.bias)
        wanted = self.document.settings.arithmetic == "exact"
        inexact = wanted and not self.player.run.problem.numbers.exact
        self._rows.setRowVisible(
            self._rounded, inexact and self._controls["arithmetic"].isEnabled()
        )

    def _add_heading(self, text: str) -> None:
        title = heading(text)
        title.setContentsMargins(0, 10 if self._rows.rowCount() else 0, 0, 0)
        self._rows.addRow(title)
