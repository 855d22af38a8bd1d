"""The plot: its layers, under their legend."""

from contextlib import nullcontext
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtCore import QRectF, QSizeF

from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.axes import PlotAxes, round_corners
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot.annotation import annotate, legend_place
from perceptron_gui.ui.figures.plot.layer import Layer, Projection
from perceptron_gui.ui.figures.plot.layers import BARE, LAYERS
from perceptron_gui.ui.figures.plot.layers.grid import Grid
from perceptron_gui.ui.figures.plot.planes import plane_of, viewport_of
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.projection_3d import Projection3D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.true_error import draw_errors


class Plot(Figure):
    name = "plot"
    title = "Plot of the points and the line"
    follows_motion = True
    small = False  # beside another main figure, it has no grid and no words
    card: QRectF | None = None  # its place, where it is one of the window's cards

    def __init__(self) -> None:
        self.flat: Projection2D | None = (
            None  # where the last drawing put things, unless it was in 3-D
        )

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [result for layer in _layers_on(scene) for result in layer.background_results(scene)]

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        if self.card:
            painter.block(self.card, painter.theme.paper)
        box = draw_errors(painter, scene, rect.adjusted(12, 8, -12, -6), 12 if self.card else 0)
        key = None
        if scene.standalone and not (scene.bare or self.small):
            key = legend_place(painter, scene, box)
            box = box.adjusted(0, key.height(), 0, 0)
        axes = PlotAxes.placed_by(painter)
        projection, wanted = self._project(scene, box, axes), _layers_on(scene)
        above = next(index for index, layer in enumerate(wanted, 1) if isinstance(layer, Grid))
        _draw_layers(painter, scene, projection, wanted[:above])
        axes.draw_above(partial(self._draw_above_grid, scene, projection, wanted, above, key))

    def _draw_above_grid(
        self,
        scene: Scene,
        projection: Projection,
        wanted: list[Layer[Any]],
        first: int,
        key: QRectF | None,
        painter: Painter,
    ) -> None:
        _draw_layers(painter, scene, projection, wanted[first:])
        if self.card:
            round_corners(painter, self.card, painter.theme.panel)
        elif self.flat:
            round_corners(painter, self.flat.rect)
        if self.small:
            return
        annotate(painter, scene, projection, wanted, key)

    def _project(self, scene: Scene, area: QRectF, axes: PlotAxes) -> Projection:
        if scene.in_3d:
            self.flat = None
            return Projection3D(scene, area, axes)
        plane, flat = plane_of(scene), self.flat
        rect = QRectF(area.topLeft(), area.size().expandedTo(QSizeF(20, 20)))
        viewport = viewport_of(scene, plane, rect, axes)
        wanted = plane, viewport, scene.theme, self.small
        if not flat or (flat.plane, flat.viewport, flat.theme, flat.small) != wanted:
            flat = self.flat = Projection2D(*wanted)
        flat.markers = flat.markers._replace(scales=scene.point_scales)
        flat.axes = axes
        return flat


def _draw_layers(
    painter: Painter, scene: Scene, projection: Projection, layers: list[Layer[Any]]
) -> None:
    """Neighbours share a clip, because each change of clip is written into an SVG or a PDF."""
    shown = [one for one in layers if not one.on_top and isinstance(projection, one.projections)]
    is_flat = isinstance(projection, Projection2D)
    for is_clipped, neighbours in groupby(shown, key=lambda layer: layer.clipped and is_flat):
        with painter.clipped(projection.rect) if is_clipped else nullcontext():
            for layer in neighbours:
                layer.draw(painter, scene, projection)


def _layers_on(scene: Scene) -> list[Layer[Any]]:
    return [
        layer
        for layer in LAYERS
        if not scene.bare or isinstance(layer, BARE)
        if not (scene.question and layer.gives_answer)
        if (not layer.switch or scene.shows(layer.switch.name)) and layer.applies(scene)
    ]
