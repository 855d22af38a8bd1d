"""Where the line has been: its last few places, or the updates of an epoch that went nowhere."""

from perceptron_gui.ui.figures.drawing.ink import DASHED, Ink, Polyline
from perceptron_gui.ui.figures.plot.explanation import round_trip_notes
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer, Switch
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_MOST_LINES, _MOST_CURVES = 5, 1


class Trail(FlatLayer):
    switch = Switch("trail", "&Older lines", "", "the older lines")

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not flat.plane.holds_any_line:
            return
        earlier = scene.frame.trail.weights[::-1]
        if scene.before or scene.swing < 1:
            earlier = earlier[1:]  # the latest is drawn as the line before the update
        for age, weights in enumerate(
            earlier[: _MOST_LINES if flat.plane.straight else _MOST_CURVES]
        ):
            ink.lines(flat.trace(weights), faded(ink.theme.text, 0.36 * 0.62**age), 1)


class RoundTrip(FlatLayer):
    """The lines of an epoch that ended where it began. Nothing else shows that it did anything."""

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line and scene.view.unit == "epoch"

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        for lines in _round_trip(scene, flat):
            ink.lines(lines, ink.theme.muted, 1.5, DASHED)

    def names(self, scene: Scene, flat: Flat) -> list[Name]:
        stops, colour = enumerate(_round_trip(scene, flat), 1), scene.theme.muted
        return [
            name for count, lines in stops for name in line_names(f"update {count}", colour, lines)
        ]

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        return round_trip_notes(scene)


def _round_trip(scene: Scene, flat: Flat) -> list[list[Polyline]]:
    return list(map(flat.trace, scene.frame.round_trip)) if flat.plane.holds_any_line else []
