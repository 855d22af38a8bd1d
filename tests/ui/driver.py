"""Works the real window with mouse and key events."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QMessageBox,
    QWidget,
)

from perceptron_gui.cli.options import parse
from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.files.sources import OpenedLesson, open_source
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.app import open_window
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.panels.docks import Docks
from perceptron_gui.ui.window.side_column import SideColumn

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Driver:
    def __init__(self, qtbot, monkeypatch, *arguments):
        self._monkeypatch = monkeypatch
        options = parse(list(map(str, arguments)))[1]
        self.window = window = open_window(open_source(options.source), options.present)
        self.workspace, self.canvas = window.workspace, window.findChild(QWidget, "canvas")
        self.document, self.player = self.workspace.document, self.workspace.player
        self.side, self.crashes = window.findChild(SideColumn), []
        self.workspace.jobs.failed.connect(self._note_failure)
        if not options.present:
            window.showNormal()
            window.resize(1280, 720)
        self.activate()
        self.player.animated = False  # a test of the motion switches it on

    def _note_failure(self, error):
        if not isinstance(error, InputError):
            self.crashes.append(error)

    @property
    def frame(self):
        return self.player.frame

    @property
    def weights(self):
        return self.frame.reported.weights.tolist()

    @property
    def points(self):
        dataset = self.document.dataset
        return np.column_stack([dataset.points, dataset.labels]).tolist()

    @property
    def dialog(self):
        return next((d for d in self.window.findChildren(QDialog) if d.isVisible()), None)

    def activate(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.settle()

    def wait(self, condition):
        deadline = time.monotonic() + 120  # only so that a hang ends
        QApplication.processEvents()
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.001)
            QApplication.processEvents()

    def settle(self):
        self.wait(lambda: not self.workspace.jobs.channels)
        QApplication.processEvents()
        for _ in range(4):  # a new size goes up through the layouts, one at a time
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def close(self):
        if self.dialog:
            self.dialog.reject()
        self.document.undo.setClean()
        self.window.close()
        self.settle()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def show(self, dataset, view=None, **settings):
        self.window.files.adopt(
            OpenedLesson(Lesson(dataset, Settings(**settings), view=view or View()))
        )
        self.settle()

    def keys(self, *keys, settle=True):
        for key in keys:
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(key))
            if settle:
                self.settle()

    def do(self, action):
        self.window.named_actions[action].trigger()
        self.settle()

    def control(self, name, within=None):
        widgets = (within or self.window).findChildren(QWidget)
        return next(w for w in widgets if w.accessibleName() == name and w.isVisible())

    def press(self, name):
        button = self.control(name)
        assert isinstance(button, QAbstractButton)
        QTest.mouseClick(button, LEFT)
        self.settle()

    def type(self, name, text):
        field = self.control(name)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        self.keys("Return")

    def choose(self, name, value):
        picker = self.control(name)
        picker.choose(value)
        picker.activated.emit(picker.currentIndex())
        self.settle()

    def answer(self, button):
        self.dialog.button(QMessageBox.StandardButton[button]).click()
        self.activate()

    def will_save_to(self, path):
        self._monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))

    def open(self, *paths):
        names = list(map(str, paths))
        self._monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))
        self.do("open")

    def at(self, x, y):
        """The canvas pixel of a place in the data."""
        self.canvas.repaint()
        pixel = self.canvas.plot.flat.viewport.to_pixels(x, y) * self.canvas.zoom
        return QPoint(*np.rint(pixel).astype(int).tolist())

    def click(self, x, y, button=LEFT):
        QTest.mouseClick(self.canvas, button, pos=self.at(x, y))
        self.settle()

    def hover(self, x, y):
        QTest.mouseMove(self.canvas, self.at(x, y) + QPoint(1, 0))
        QTest.mouseMove(self.canvas, self.at(x, y))
        self.settle()

    def drag(self, *places, during=lambda: None):
        first, *rest = (p if isinstance(p, QPoint) else self.at(*p) for p in places)
        QTest.mousePress(self.canvas, LEFT, pos=first)
        for pixel in rest:
            QTest.mouseMove(self.canvas, pixel)
            during()
        QTest.mouseRelease(self.canvas, LEFT, pos=rest[-1])
        self.settle()

    def wheel(self, pixel, notches):
        spot, turn = QPointF(pixel), QPoint(0, 120 * notches)
        nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        event = QWheelEvent(
            spot, spot, QPoint(), turn, *nothing, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(self.canvas, event)

    def colour_at(self, x, y):
        return self.canvas.grab().toImage().pixelColor(self.at(x, y)).name()

    def panel(self, name):
        return self.window.findChild(Docks).made[name].panel

    def drawn(self, *strokes, on=None):
        """The arguments of the given `Painter` calls in one painting, of the canvas unless told."""
        calls = []
        with self._monkeypatch.context() as patch:
            for stroke in strokes:
                patch.setattr(Painter, stroke, _recording(getattr(Painter, stroke), calls))
            (on or self.canvas).repaint()
        return calls

    def words(self, on=None):
        """All the text that is painted."""
        return "\n".join(
            str(call[1]) for call in self.drawn("text", "paragraph", "rich_text", on=on)
        )


def _recording(stroke, calls):
    def record(painter, *arguments, **keywords):
        calls.append(arguments)
        return stroke(painter, *arguments, **keywords)

    return record
