"""The boundary, with the working one where that differs, and the one before an update."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt

from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.ui.figures.drawing.ink import DASHED, DOTTED, SOLID, Colour, Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.outcomes import boundary_title


class Line(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        for model, colour, width, style in boundaries(scene, flat, 3):
            ink.lines(flat.trace(model.weights), colour, width, style)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        return boundary_legend(scene, flat, 3, lambda model: model.weights[:-1].any())


class Boundary(NamedTuple):
    model: Classifier
    colour: Colour
    width: float
    style: Qt.PenStyle


def boundaries(scene: Scene, flat: Flat, width: float) -> list[Boundary]:
    """From the bottom up: the one before an update, the working one, and the reported one."""
    frame, theme, found = scene.drawn, scene.theme, []
    if flat.plane.holds_any_line and scene.update:
        found.append(Boundary(scene.update.before, theme.muted, 2, DASHED))
    if flat.plane.holds_any_line and scene.problem.settings.rule != "classic" and not scene.bare:
        found.append(Boundary(frame.working, theme.accent, 2, DOTTED))
    return [*found, Boundary(frame.reported, theme.text, width, SOLID)]


def boundary_legend(
    scene: Scene, flat: Flat, width: float, has_boundary: Callable[[Classifier], object]
) -> list[Entry]:
    """For a line, a kernel's curve, or the borders of many classes."""
    theme, settings, frame = scene.theme, scene.problem.settings, scene.drawn
    reported = line_entry(boundary_title(settings), theme.text, width=width)
    entries = [reported.only_if(has_boundary(frame.reported))]
    if flat.plane.holds_any_line and settings.rule != "classic":
        working = line_entry("working", theme.accent, DOTTED)
        entries.append(working.only_if(has_boundary(frame.working)))
    if flat.plane.holds_any_line and scene.view.unit != "epoch":
        before = line_entry("before", theme.muted, DASHED)
        entries.append(before.only_if(scene.update and has_boundary(scene.update.before)))
    return entries
