"""The words that float over the plot's layers: the legend, the notes and the names of marks."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.drawing.shapes import RING
from perceptron_gui.ui.figures.plot import legend
from perceptron_gui.ui.figures.plot.layer import Layer, Projection
from perceptron_gui.ui.figures.plot.levels import level_of
from perceptron_gui.ui.figures.plot.notes import Name, Notes, dots_along
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.notation import class_legend, label_title
from perceptron_gui.wording.outcomes import boundary_title

_MOST_MARKS = 3
_LEGEND_CORNERS = ((1, 0), (0, 0), (1, 1), (0, 1), (0.5, 0), (0.5, 1))
_AXES_ROOM = 32, 4, -4, -22  # for the numbers along the edges


def legend_place(painter: Painter, scene: Scene, box: QRectF) -> QRectF:
    """On a slide, the top of the box. It has room for the classes and the rings."""
    entries = [*_class_entries(scene), legend.marker_entry(scene.ring_meaning, RING)]
    cells = legend.cells_in_rows(painter, entries, box.width())
    return QRectF(box.left(), box.top(), box.width(), max(cell.bottom() for cell in cells))


def annotate(
    painter: Painter,
    scene: Scene,
    projection: Projection,
    wanted: list[Layer[Any]],
    key: QRectF | None,
) -> None:
    """`wanted` has the layers that are on, with any that this projection can't show.

    The legend goes in the place of the `key`, and what finds no room there goes on the plot.
    """
    layers = [layer for layer in wanted if isinstance(projection, layer.projections)]
    taken = [place for layer in layers for place in layer.covers(scene, projection)]
    rect = area = projection.rect
    if isinstance(projection, Projection2D):
        area = rect.adjusted(*_AXES_ROOM)
        taken += projection.axes.name_boxes()
    board = Notes(painter, area, projection.spots, taken)
    entries = _legend_entries(scene, projection, layers)
    if key:
        entries = legend.draw_in_rows(painter, entries, key)
    if entries:
        layouts = legend.legend_layouts(painter, entries, area.width())
        chosen, box = board.reserve(list(map(legend.box_around, layouts)), _LEGEND_CORNERS)
        legend.draw_legend(painter, entries, layouts[chosen], box)
    if scene.bare:
        return
    notes = projection.notes()
    if nouns := [layer.switch.noun for layer in wanted if layer.switch and layer not in layers]:
        notes.append(f"Only the {'flat' if scene.in_3d else '3-D'} view shows {', '.join(nouns)}.")
    notes += [note for layer in layers for note in layer.notes(scene, projection)]
    for note in filter(None, notes):
        board.add(note, 12 if scene.standalone else 14)
    if scene.remark:
        board.add(scene.remark, 14, painter.theme.accent, top=True)
    if names := _names(scene, projection, layers):
        # They keep clear of the lines where those come to rest, so that no name hops in a swing.
        rest = scene if scene.swing == 1 else replace(scene, motion=None)
        resting = names if rest is scene else _names(rest, projection, layers)
        board.avoid([box for layer in layers for box in layer.obstacles(rest, projection)])
        dots = _trained_line(scene, projection) | {
            name.text: dots_along(name.lines) for name in resting
        }
        for name in names:
            others = [pixels for text, pixels in dots.items() if text != name.text]
            board.name(name, rect, np.vstack([np.empty((0, 2)), *others]))
    for layer in layers:
        if layer.on_top:
            layer.draw(painter, scene, projection)


def _legend_entries(
    scene: Scene, projection: Projection, layers: list[Layer[Any]]
) -> list[legend.Entry]:
    """In the window, the class buttons are the classes' legend."""
    marks = [entry for layer in reversed(layers) for entry in layer.legend(scene, projection)]
    marks = [] if scene.bare else marks[:_MOST_MARKS]
    return (_class_entries(scene) if scene.standalone or scene.bare else []) + marks


def _class_entries(scene: Scene) -> list[legend.Entry]:
    dataset = scene.problem.dataset
    title = label_title if scene.problem.is_multiclass else class_legend
    return [legend.marker_entry(title(dataset, each), each) for each in dataset.listed_labels]


def _names(scene: Scene, projection: Projection, layers: list[Layer[Any]]) -> list[Name]:
    return [name for layer in reversed(layers) for name in layer.names(scene, projection)]


def _trained_line(scene: Scene, projection: Projection) -> dict[str, Floats]:
    """Pixels of the trained boundary, by its name."""
    problem, model = scene.problem, scene.frame.reported
    if not isinstance(projection, Projection2D) or problem.is_multiclass or model.is_constant:
        return {}
    return {boundary_title(problem.settings): dots_along(level_of(projection, model).lines)}
