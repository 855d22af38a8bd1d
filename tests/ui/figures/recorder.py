"""Draws a figure without a window, and records each stroke of the painter."""

import inspect
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
from pyqtgraph import PlotCurveItem
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from perceptron_gui.files.lessons.lesson import Lesson, View
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.settings import Settings
from perceptron_gui.ui.figures.drawing.axes import PlotAxis
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.plot.layer import Layer
from perceptron_gui.ui.figures.plot.layers.grid import Grid
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import LIGHT
from tests.support import data

# By update, (w₁, w₂, b) goes (3, 3, 1), (2, 2, 0), (1, 1, −1), (0, 0, −2), (3, 3, −1), (2, 2, −2),
# (1, 1, −3): Li Hang, Statistical Learning Methods, example 2.1.
LI_HANG = data((3, 3, 1), (4, 3, 1), (1, 1, -1))
XOR = data((0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, -1))
END = 10**9
_SHAPES = (
    "lines",
    "segments",
    "frame",
    "fill",
    "blocks",
    "circle",
    "dots",
    "square",
    "shape",
    "arrow",
    "image",
)
_WORDS = "text", "paragraph", "rich_text"


def scene_of(dataset, updates=0, *shown, settings=None, **view):
    """The scene after so many updates, with the `shown` switches on."""
    view = View(shown=frozenset(shown), **view)
    lesson = Lesson(dataset, Settings(**(settings or {})), view=view)
    run = Run(lesson.problem()).finish()
    return Scene(run, run.frame(run.position_of("update", updates)), lesson, LIGHT)


class Drawing:
    """A stroke has its `kind`, the `layer` that made it, and its `Painter` method's arguments."""

    def __init__(self, scene, figure=None, rect=None):
        self.figure, self.rect = figure or Plot(), rect or QRectF(0, 0, 900, 640)
        self.scene, self.strokes = scene, []
        image = QImage(1, 1, QImage.Format.Format_RGB32)
        with QPainter(image) as qt_painter, ExitStack() as patches:
            self._painter = Painter(qt_painter, scene.theme, vector=True)
            for kind in _SHAPES + _WORDS:
                patches.enter_context(patch.object(Painter, kind, self._recording(kind)))
            patches.enter_context(patch.object(PlotCurveItem, "paint", self._recording_curves()))
            self.figure.render(self._painter, self.figure.with_results(scene), self.rect)

    def all(self, kind, layer=None, **arguments):
        """The strokes of a kind, by a class of layer and with these arguments, if any are given."""
        return [
            stroke
            for stroke in self.strokes
            if stroke.kind == kind
            and layer in (None, stroke.layer)
            and all(getattr(stroke, name) == value for name, value in arguments.items())
        ]

    @property
    def words(self):
        return [str(stroke.text) for stroke in self.strokes if stroke.kind in _WORDS]

    def width_of(self, text):
        return self._painter.width(text.text, text.size, text.bold)

    def in_data(self, pixels):
        """Where pixels of the flat plot are, as rows of x and y."""
        x, y = np.array(pixels, float).reshape(-1, 2).T
        return np.column_stack(self.figure.flat.viewport.to_data(x, y))

    def places(self, strokes):
        """Where these circles or squares are in the data, in order."""
        return sorted(self.in_data([stroke.at for stroke in strokes]).round(6).tolist())

    def is_boundary(self, stroke, weights):
        """Whether a stroke is one line, on which these weights score 0."""
        (line,) = stroke.lines
        return np.allclose(self.in_data(line) @ weights[:2] + weights[2], 0)

    def _recording(self, kind):
        stroke = getattr(Painter, kind)

        def record(painter, *arguments, **keywords):
            if painter.qt_painter is self._painter.qt_painter:
                call = inspect.signature(stroke).bind(painter, *arguments, **keywords)
                call.apply_defaults()
                del call.arguments["self"]
                self.strokes.append(SimpleNamespace(kind=kind, layer=_drawer(), **call.arguments))
            return stroke(painter, *arguments, **keywords)

        return record

    def _recording_curves(self):
        def record(item, qt_painter, *_):
            if qt_painter is self._painter.qt_painter:
                corners, style = np.column_stack(item.getData()), item.opts["pen"].style()
                curve = SimpleNamespace(kind="curve", layer=None, corners=corners, style=style)
                self.strokes.append(curve)

        return record


def _drawer():
    """The class of the layer that is drawing now, if one is. The plot's axes count as the grid."""
    frame = inspect.currentframe()
    while frame and not isinstance(frame.f_locals.get("self"), Layer | PlotAxis):
        frame = frame.f_back
    drawer = type(frame.f_locals["self"]) if frame else None
    return Grid if drawer is PlotAxis else drawer


def holds(fill, at):
    """Whether a stroke of the kind `fill` covers a pixel: a ray from it crosses an odd number."""
    crossings = 0
    for outline in filter(len, fill.outlines):
        starts = np.array(outline) - at
        ends = np.roll(starts, 1, axis=0)
        spans = (starts[:, 1] > 0) != (ends[:, 1] > 0)
        (x0, y0), (x1, y1) = starts[spans].T, ends[spans].T
        crossings += np.count_nonzero(x0 - y0 * (x1 - x0) / (y1 - y0) > 0)
    return bool(crossings % 2)
