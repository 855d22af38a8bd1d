"""The plot: its layers, under their legend."""

from typing import Any

from PySide6.QtCore import QRectF, QSizeF

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.data.dataset import subscripted
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.axes import round_corners
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.drawing.viewport import Viewport, suits_one_scale
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot.annotation import annotate
from perceptron_gui.ui.figures.plot.cube import Cube
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import Layer, Projection
from perceptron_gui.ui.figures.plot.layers import BARE, LAYERS
from perceptron_gui.ui.figures.plot.planes import Plane, fitted_extent, plane_of
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.true_error import draw_errors

_HAND_REACH = 16  # no click on the empty plot lands further from the origin
_FLATTEST = 12  # one scale would squeeze a longer and thinner range flat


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
        extent = scene.view.extent or fitted_extent(plane, scene.target)
        viewport = Viewport.showing(extent, rect, _has_one_scale(plane, extent, rect))
        wanted = plane, viewport, scene.theme, self.small
        if not flat or (flat.plane, flat.viewport, flat.theme, flat.small) != wanted:
            flat = self.flat = Flat(*wanted)
        flat.markers = flat.markers._replace(scales=scene.point_scales)
        return flat


def _has_one_scale(plane: Plane, extent: Extent, rect: QRectF) -> bool:
    """Points that were placed by hand keep one scale. Opened data rather fills the plot."""
    if not plane.holds_any_line:
        return False
    dataset, spans = plane.problem.dataset, (extent[1] - extent[0], extent[3] - extent[2])
    unnamed = dataset.feature_names == subscripted("x", dataset.feature_count)
    by_hand = unnamed and max(map(abs, plane.fit())) <= _HAND_REACH
    return suits_one_scale(extent, rect) or (by_hand and max(spans) <= _FLATTEST * min(spans))


def _layers_on(scene: Scene) -> list[Layer[Any]]:
    return [
        layer
        for layer in LAYERS
        if not scene.bare or isinstance(layer, BARE)
        if (not layer.switch or scene.shows(layer.switch.name)) and layer.applies(scene)
    ]
