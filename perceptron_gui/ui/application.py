"""Qt's one application object, which windows and exported pictures both need."""

import ctypes
import sys

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from perceptron_gui.files.examples import ASSETS

_LEAST_POINTS = 10


def application() -> QApplication:
    app = QApplication.instance()
    if isinstance(app, QApplication):
        return app
    if sys.platform == "win32":  # or the taskbar files the window under Python, with its icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("PerceptronGui.App")
    app = QApplication(["perceptron-gui"])
    app.setStyle("Fusion")
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), _LEAST_POINTS))
    app.setFont(font)
    app.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    return app
