"""The boundary, with the working one where that differs, and the one before an update."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt

from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.ui.figures.drawing.ink import DASHED, DOTTED, SOLID, Colour, Ink, Polyline
from perceptron_gui.ui.figures.plot.emphasis import line_opacity
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.outcomes import boundary_title


class Line(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        draw_boundaries(ink, scene, flat, lambda model: flat.trace(model.weights))

    def names(self, scene: Scene, flat: Flat) -> list[Name]:
        return boundary_names(scene, flat, lambda model: flat.trace(model.weights))


Tracer = Callable[[Classifier], list[Polyline]]  # gives a boundary in pixels
_MOST_THICK_CORNERS = 600  # a longer curve is drawn thin, or it would hide the points


class Boundary(NamedTuple):
    name: str
    model: Classifier
    colour: Colour
    width: float
    style: Qt.PenStyle


def draw_boundaries(ink: Ink, scene: Scene, flat: Flat, trace: Tracer) -> None:
    """For a line, a kernel's curve, or the borders of many classes."""
    with ink.dimmed(line_opacity(scene)):
        for _, model, colour, width, style in _boundaries(scene, flat):
            lines = trace(model)
            is_long = (
                not scene.problem.model.is_linear and sum(map(len, lines)) > _MOST_THICK_CORNERS
            )
            ink.lines(lines, colour, 1 if is_long else width, style)


def boundary_names(scene: Scene, flat: Flat, trace: Tracer) -> list[Name]:
    named = [boundary for boundary in _boundaries(scene, flat) if boundary.name]
    return [
        name for each in named for name in line_names(each.name, each.colour, trace(each.model))
    ]


def _boundaries(scene: Scene, flat: Flat) -> list[Boundary]:
    """From the bottom up: the one before an update, the working one, and the reported one."""
    frame, theme, settings = scene.drawn, scene.theme, scene.problem.settings
    found, name = [], ""
    if flat.plane.holds_any_line and (before := scene.before):
        found.append(Boundary("before", before, theme.muted, 1.5, DASHED))
    if flat.plane.holds_any_line and settings.rule != "classic" and not scene.bare:
        name = boundary_title(settings)
        found.append(Boundary("working", frame.working, theme.muted, 2, DOTTED))
    return [*found, Boundary(name, frame.reported, theme.text, 3, SOLID)]
