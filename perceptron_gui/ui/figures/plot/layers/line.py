"""The boundary, with the working one where that differs, and the one before an update."""

from perceptron_gui.ui.figures.ink import DASHED, DOTTED, Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.outcomes import rule_title


class Line(FlatLayer):
    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        frame, theme, any_line = scene.frame, ink.theme, flat.plane.holds_any_line
        if any_line and scene.update:
            ink.lines(flat.trace(scene.update.before.weights), theme.muted, 2, DASHED)
        if any_line and scene.problem.settings.rule != "classic" and not scene.bare:
            ink.lines(flat.trace(frame.working.weights), theme.accent, 2, DOTTED)
        if any_line and scene.glide is not None:
            # While the bold line glides, a thin one marks where the count and the rings belong.
            ink.lines(flat.trace(frame.reported.weights), theme.text, 1)
            ink.lines(flat.trace(scene.glide), theme.text, 3)
        else:
            ink.lines(flat.trace(frame.reported.weights), theme.text, 3)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        theme, settings, any_line = scene.theme, scene.problem.settings, flat.plane.holds_any_line
        entries = []
        if settings.rule != "classic":
            entries.append(line_entry(rule_title(settings), theme.text))
            if any_line:
                entries.append(line_entry("working", theme.accent, DOTTED))
        if any_line and scene.update:
            entries.append(line_entry("before", theme.muted, DASHED))
            if settings.rule == "classic":
                entries.append(line_entry("after", theme.text))
        return entries
