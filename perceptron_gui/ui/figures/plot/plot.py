"""The plot: its layers, under their legend."""

from typing import Any

from PySide6.QtCore import QRectF, QSizeF

from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.axes import round_corners
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot.annotation import annotate
from perceptron_gui.ui.figures.plot.cube import Cube
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import Layer, Projection
from perceptron_gui.ui.figures.plot.layers import BARE, LAYERS
from perceptron_gui.ui.figures.plot.planes import plane_of, viewport_of
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.true_error import draw_errors


class Plot(Figure):
    name = "plot"
    title = "Plot of the points and the line"
    small = False  # beside another main figure, it has no grid and no words

    def __init__(self) -> None:
        self.flat: Flat | None = None  # where the last drawing put things, unless it was in 3-D

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [result for layer in _layers_on(scene) for result in layer.background_results(scene)]

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        box = draw_errors(ink, scene, rect.adjusted(12, 8, -12, -6))
        projection = self._project(scene, box)
        wanted = _layers_on(scene)
        for layer in wanted:
            if layer.on_top or not isinstance(projection, layer.projections):
                continue
            if layer.clipped and isinstance(projection, Flat):
                with ink.clipped(projection.rect):
                    layer.draw(ink, scene, projection)
            else:
                layer.draw(ink, scene, projection)
        if self.flat:
            round_corners(ink, self.flat.rect)
        if self.small:
            return
        annotate(ink, scene, projection, wanted)

    def _project(self, scene: Scene, area: QRectF) -> Projection:
        if scene.in_3d:
            self.flat = None
            return Cube(scene, area)
        plane, flat = plane_of(scene), self.flat
        rect = QRectF(area.topLeft(), area.size().expandedTo(QSizeF(20, 20)))
        viewport = viewport_of(scene, plane, rect)
        wanted = plane, viewport, scene.theme, self.small
        if not flat or (flat.plane, flat.viewport, flat.theme, flat.small) != wanted:
            flat = self.flat = Flat(*wanted)
        flat.markers = flat.markers._replace(scales=scene.point_scales)
        return flat


def _layers_on(scene: Scene) -> list[Layer[Any]]:
    return [
        layer
        for layer in LAYERS
        if not scene.bare or isinstance(layer, BARE)
        if (not layer.switch or scene.shows(layer.switch.name)) and layer.applies(scene)
    ]
