import threading

import pytest
from PySide6.QtCore import QSettings

from perceptron_gui.cli import main
from perceptron_gui.ui.state import recovery
from tests.ui.driver import Driver


@pytest.fixture
def new_window(qtbot, tmp_path, monkeypatch):
    """Opens real windows that keep their files in a scratch folder and leave no thread behind."""
    monkeypatch.setattr(recovery, "folder", lambda: tmp_path / "unsaved")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    drivers, threads = [], set(threading.enumerate())

    def new_window(*arguments):
        drivers.append(Driver(qtbot, monkeypatch, *arguments))
        return drivers[-1]

    yield new_window
    for driver in drivers:
        driver.close()
    assert set(threading.enumerate()) <= threads
    assert [error for driver in drivers for error in driver.crashes] == []


@pytest.fixture
def ui(new_window):
    return new_window()


@pytest.fixture
def export(qapp, tmp_path):
    def export(name, *arguments):
        assert main(["export", *map(str, arguments), "-o", str(tmp_path / name)]) == 0
        return tmp_path / name

    return export
