"""Asking for the name of a file, and remembering those that were used."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from perceptron_gui.ui.dialogs import Button, message_box

_MOST_RECENT = 8
_OPENABLE = "Data and lessons (*.csv *.tsv *.txt *.dat *.data *.xlsx *.json);;All files (*)"


def recent_files() -> list[Path]:
    return [Path(line) for line in str(_preferences().value("recent", "")).splitlines()]


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    _preferences().setValue("recent", "\n".join(map(str, list(paths)[:_MOST_RECENT])))


def ask_to_open(window: QWidget, folder: Path) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(window, "Open", str(folder), _OPENABLE)
    return Path(name) if name else None


def ask_to_write(window: QWidget, title: str, kind: str, suffix: str, start: Path) -> Path | None:
    """A file with the right ending. The user has agreed to replace any there."""
    name, _ = QFileDialog.getSaveFileName(window, title, str(start), f"{kind} (*{suffix})")
    if not name:
        return None
    if name.lower().endswith(suffix):
        return Path(name)
    path = Path(name + suffix)
    if path.exists():  # the dialog asked about another name
        box = message_box(window, f"Replace {path.name}?", QMessageBox.Icon.Question)
        box.setStandardButtons(Button.Yes | Button.No)
        return path if box.exec() == Button.Yes else None
    return path


def _preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "perceptron-gui", "app")
