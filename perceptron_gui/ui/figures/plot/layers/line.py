"""The boundary, with the working one where that differs, and the one before an update."""

from perceptron_gui.ui.figures.ink import DASHED, DOTTED, Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.outcomes import rule_title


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
        theme, settings, frame = scene.theme, scene.problem.settings, scene.frame
        name = "boundary" if settings.rule == "classic" else rule_title(settings)
        entries = [line_entry(name, theme.text, width=3).only_if(frame.reported.weights[:-1].any())]
        if flat.plane.holds_any_line and settings.rule != "classic":
            working = line_entry("working", theme.accent, DOTTED)
            entries.append(working.only_if(frame.working.weights[:-1].any()))
        if flat.plane.holds_any_line and scene.view.unit != "epoch":
            had_line = scene.update and scene.update.before.weights[:-1].any()
            entries.append(line_entry("before", theme.muted, DASHED).only_if(had_line))
        return entries
