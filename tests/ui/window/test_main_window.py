"""The window itself: full screen, and About."""

import importlib.metadata
import tomllib
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

State = Qt.WindowState


@pytest.mark.parametrize("state", [State.WindowNoState, State.WindowMaximized])
def test_leaving_full_screen_by_the_windows_own_button_ends_the_presentation(ui, state):
    ui.keys("F5")
    ui.window.windowHandle().setWindowStates(state)
    ui.settle()
    assert (ui.workspace.presenting, ui.window.windowState()) == (False, state)
    assert ui.window.menuBar().isVisible()
    assert ui.side.isVisible()
    ui.do("present")
    assert (ui.workspace.presenting, ui.window.isFullScreen()) == (True, True)


def test_a_presentation_goes_on_after_it_was_minimised(ui):
    ui.keys("F5")
    for state in (State.WindowMinimized, State.WindowFullScreen):
        ui.window.windowHandle().setWindowStates(state)
        ui.settle()
        assert ui.workspace.presenting


def test_about_gives_the_version_of_a_checkout_that_is_not_installed(ui, monkeypatch):
    monkeypatch.setattr(importlib.metadata.Distribution, "discover", lambda **_: iter([]))
    project = (Path(__file__).parents[3] / "pyproject.toml").read_text(encoding="utf-8")
    ui.window.show_about()
    assert f"perceptron-gui {tomllib.loads(project)['project']['version']}\n" in ui.dialog.text()
