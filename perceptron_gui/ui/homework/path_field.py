"""A path to type or to choose."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from perceptron_gui.learning.errors import InputError
from perceptron_gui.ui.widgets import button, named, row


class PathField(QWidget):
    """`ask` opens a file dialog at a place, and gives the choice or an empty string."""

    def __init__(self, name: str, ask: Callable[[str], str], start: Path | None = None) -> None:
        super().__init__()
        self._name, self._ask = name, ask
        self.line = named(QLineEdit(str(start or "")), name)
        choose = named(button("Choose…", self._choose), f"Choose the {name.lower()}")
        choose.setAutoDefault(False)
        self.setLayout(row(self.line, choose))
        self.setFocusProxy(self.line)

    def path(self) -> Path:
        """A relative one counts from the home folder, since a window has no working folder."""
        typed = self.line.text().strip().strip('"')  # Windows copies a path with its quotes
        if not typed:
            raise InputError(f"Choose the {self._name.lower()} first.")
        return Path.home() / os.path.expanduser(typed)

    def _choose(self) -> None:
        if chosen := self._ask(self.line.text()):
            self.line.setText(str(Path(chosen)))
