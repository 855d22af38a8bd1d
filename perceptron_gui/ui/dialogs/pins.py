"""Renames and removes pins."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from perceptron_gui.files.lessons.lesson import MAX_PIN_NAME
from perceptron_gui.ui.dialogs.dialog import Dialog
from perceptron_gui.ui.figures.pins import shown_pins
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import label, named, row


class PinsDialog(Dialog):
    """All its changes are one step of undo."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, "Pins", "OK")
        self._document, self._pins = workspace.document, workspace.document.lesson.pins
        shown = {each.pin: each.name for each in shown_pins(workspace.scene())}
        self._rows: list[tuple[QLineEdit, QCheckBox]] = []
        for number, pin in enumerate(self._pins, 1):
            name = named(QLineEdit(pin.name, maxLength=MAX_PIN_NAME), f"Name of pin {number}")
            name.setPlaceholderText("" if pin.name else shown.get(pin, ""))
            remove = named(QCheckBox("Remove"), f"Remove pin {number}")
            remove.toggled.connect(name.setDisabled)
            self._rows.append((name, remove))
        hint = label("Type a name, or leave it empty for an automatic one.", MUTED)
        self.lay_out(*(row(*widgets) for widgets in self._rows), hint, letters=60)

    def accept(self) -> None:
        pins = tuple(
            replace(pin, name=name.text().strip())
            for pin, (name, remove) in zip(self._pins, self._rows, strict=True)
            if not remove.isChecked()
        )
        is_current = self._document.lesson.pins == self._pins  # a job may have changed the points
        if is_current and pins != self._pins:
            self._document.change("change of pins", pins=pins)
        super().accept()
