"""The plot: its layers, under their legend."""

from typing import Any

from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.axes import inside_axes
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot import legend
from perceptron_gui.ui.figures.plot.cube import Cube
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import Layer, Projection
from perceptron_gui.ui.figures.plot.layers import BARE, LAYERS
from perceptron_gui.ui.figures.plot.layers.points import Points
from perceptron_gui.ui.figures.plot.notes import Notes
from perceptron_gui.ui.figures.plot.planes import fitted_extent, plane_of
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.true_error import draw_errors


class Plot(Figure):
    name = "plot"
    title = "Plot of the points and the line"

    def __init__(self) -> None:
        self.flat: Flat | None = None  # where the last drawing put things, unless it was in 3-D
        self._legend_height: float = legend.HEIGHT

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [result for layer in _layers_on(scene) for result in layer.background_results(scene)]

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        box = draw_errors(ink, scene, rect.adjusted(12, 8, -12, -6))
        projection = self._project(scene, box.adjusted(0, self._legend_height, 0, 0))
        wanted = _layers_on(scene)
        layers = [layer for layer in wanted if isinstance(projection, layer.projections)]
        named = [layer for layer in layers if not scene.bare or isinstance(layer, Points)]
        entries = [entry for layer in reversed(named) for entry in layer.legend(scene, projection)]
        if (height := legend.legend_height(ink, entries, box.width())) != self._legend_height:
            self._legend_height = height
            projection = self._project(scene, box.adjusted(0, height, 0, 0))
        for layer in layers:
            if layer.clipped and isinstance(projection, Flat):
                with ink.clipped(projection.rect):
                    layer.draw(ink, scene, projection)
            else:
                layer.draw(ink, scene, projection)
        legend.draw_legend(ink, entries, box)
        if not scene.bare:
            left_out = [layer for layer in wanted if layer not in layers]
            _draw_notes(ink, scene, projection, layers, left_out)

    def _project(self, scene: Scene, area: QRectF) -> Projection:
        if scene.in_3d:
            self.flat = None
            return Cube(scene, area)
        plane, flat = plane_of(scene), self.flat
        rect = inside_axes(area, *plane.names)
        extent = scene.view.extent or fitted_extent(plane, scene.target)
        viewport = Viewport.showing(extent, rect, plane.holds_any_line)
        if not flat or (flat.plane, flat.viewport, flat.theme) != (plane, viewport, scene.theme):
            flat = self.flat = Flat(plane, viewport, scene.theme)
        flat.markers = flat.markers._replace(scales=scene.point_scales)
        return flat


def _layers_on(scene: Scene) -> list[Layer[Any]]:
    return [
        layer
        for layer in LAYERS
        if not scene.bare or isinstance(layer, BARE)
        if (not layer.switch or scene.shows(layer.switch.name)) and layer.applies(scene)
    ]


def _draw_notes(
    ink: Ink,
    scene: Scene,
    projection: Projection,
    layers: list[Layer[Any]],
    left_out: list[Layer[Any]],
) -> None:
    notes = projection.notes()
    if nouns := [layer.switch.noun for layer in left_out if layer.switch]:
        other = "flat" if scene.in_3d else "3-D"
        notes.append(f"Only the {other} view shows {', '.join(nouns)}.")
    for layer in layers:
        notes += layer.notes(scene, projection)
    taken = [place for layer in layers for place in layer.covers(scene, projection)]
    board = Notes(ink, projection.rect, projection.spots, taken)
    for note in filter(None, notes):
        board.add(note)
    if scene.remark:
        board.add(scene.remark, 14, ink.theme.accent, top=True)
