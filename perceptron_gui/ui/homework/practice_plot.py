"""The plot in practice: bare, so that no ring, tint or arrow answers the question."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from perceptron_gui.files.lesson import Lesson, View
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.homework.practice import Practice
from perceptron_gui.ui.figures.drawing.ink import DASHED, Ink
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layers.row_numbers import RowNumbers
from perceptron_gui.ui.figures.plot.layers.visited import Visited
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import faded

_LIFE_SIZE = 700, 580
_VIEW = View(unit="sample")


class PracticeFigure(Figure):
    name = "practice"
    title = "Plot of the points and the line"

    def __init__(self) -> None:
        self.wrong_weights: Floats | None = None
        self._plot = Plot()

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        self._plot.draw(ink, replace(scene, bare=True), rect)
        if flat := self._plot.flat:
            with ink.clipped(flat.rect):
                if scene.question:
                    Visited().draw(ink, scene, flat)
                RowNumbers().draw(ink, scene, flat)
                if self.wrong_weights is not None and flat.plane.holds_any_line:
                    _draw_wrong_line(ink, flat, self.wrong_weights)


def _draw_wrong_line(ink: Ink, flat: Flat, weights: Floats) -> None:
    lines = flat.trace(weights)
    ink.lines(lines, faded(ink.theme.bad, 0.45), 2, DASHED)
    if lines:
        x, y = np.average(lines[0][:2], axis=0, weights=(0.92, 0.08))
        ink.card((x, y), "your answer", flat.rect, 12, ink.theme.bad, (0.5, 0.5))


class PracticePlot(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._figure = workspace, PracticeFigure()
        self._practice: Practice | None = None
        self.setAccessibleName(self._figure.title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(280, 280)

    def follow(self, practice: Practice) -> None:
        self._practice = practice
        self._figure.wrong_weights = practice.slip.weights if practice.slip else None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (practice := self._practice):
            return
        lesson = Lesson(practice.problem.dataset, practice.problem.settings, view=_VIEW)
        question = None if practice.asking == "nothing" else practice.visit
        theme = self._workspace.theme
        scene = Scene(practice.run, practice.frame, lesson, theme, question=question)
        zoom = max(1.0, min(self.width() / _LIFE_SIZE[0], self.height() / _LIFE_SIZE[1]))
        with QPainter(self) as painter:
            self._figure.paint(painter, (self.width(), self.height()), zoom, scene)
