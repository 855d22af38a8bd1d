"""The boundary, with the working one where that differs, and the one before an update."""

from collections.abc import Callable

from perceptron_gui.learning.training.classifier import Classifier
from perceptron_gui.ui.figures.ink import DASHED, DOTTED, Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.outcomes import boundary_title


class Line(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.has_one_line

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        frame, theme, any_line = scene.frame, ink.theme, flat.plane.holds_any_line
        if any_line and scene.update:
            ink.lines(flat.trace(scene.update.before.weights), theme.muted, 2, DASHED)
        if any_line and scene.problem.settings.rule != "classic" and not scene.bare:
            ink.lines(flat.trace(frame.working.weights), theme.accent, 2, DOTTED)
        if any_line and scene.glide is not None:
            # Only a shadow glides. The line itself is always where the count and the rings say.
            ink.lines(flat.trace(scene.glide), faded(theme.text, 0.22), 6)
        ink.lines(flat.trace(frame.reported.weights), theme.text, 3)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        return boundary_legend(scene, flat, 3, lambda model: model.weights[:-1].any())


def boundary_legend(
    scene: Scene, flat: Flat, width: float, has_boundary: Callable[[Classifier], object]
) -> list[Entry]:
    """For a line, a kernel's curve, or the borders of many classes."""
    theme, settings, frame = scene.theme, scene.problem.settings, scene.frame
    reported = line_entry(boundary_title(settings), theme.text, width=width)
    entries = [reported.only_if(has_boundary(frame.reported))]
    if flat.plane.holds_any_line and settings.rule != "classic":
        working = line_entry("working", theme.accent, DOTTED)
        entries.append(working.only_if(has_boundary(frame.working)))
    if flat.plane.holds_any_line and scene.view.unit != "epoch":
        before = line_entry("before", theme.muted, DASHED)
        entries.append(before.only_if(scene.update and has_boundary(scene.update.before)))
    return entries
