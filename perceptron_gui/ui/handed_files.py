"""Opens the files that the system hands over, as a Mac does for a drop on the Dock icon."""

from collections.abc import Sequence
from os.path import realpath
from pathlib import Path

from PySide6.QtCore import Qt

from perceptron_gui.files.sources import Source
from perceptron_gui.ui.application import Application, application
from perceptron_gui.ui.window.main_window import MainWindow


def open_handed_files(window: MainWindow) -> None:
    """Open any that are waiting as if they were dropped on the window, once no dialog is open."""
    app = application()  # a script may have made a plain one first
    if not isinstance(app, Application) or not app.handed_files or app.activeModalWidget():
        return
    paths, app.handed_files = list(dict.fromkeys(app.handed_files)), []
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.activateWindow()
    if set(map(realpath, paths)) == set(map(realpath, _files_shown(window))):
        return
    if len(paths) > 1:
        window.files.load_several(paths)
    else:
        window.open(Source(paths[0]))


def _files_shown(window: MainWindow) -> Sequence[Path]:
    document = window.workspace.document
    if document.path:
        return [document.path]
    return document.table.source.paths if document.table else []
