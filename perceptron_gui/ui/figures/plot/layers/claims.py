"""One against the rest: each class's own line, and the areas that none or several claim."""

from perceptron_gui.ui.figures.drawing.hatching import Slants, hatch
from perceptron_gui.ui.figures.drawing.ink import Ink, Point
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.layers.class_regions import has_regions
from perceptron_gui.ui.figures.plot.legend import Entry
from perceptron_gui.ui.figures.plot.regions import regions_of
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_HATCH_PITCH = 14
_NONE, _SEVERAL = (1,), (1, -1)  # the slants of the hatching


class Claims(FlatLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.is_one_vs_rest

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not has_regions(scene, flat):
            return
        regions = regions_of(flat, scene.drawn.reported.weights)
        hatch(ink, regions.unclaimed(), _NONE, _HATCH_PITCH)
        hatch(ink, regions.contested(), _SEVERAL, _HATCH_PITCH)
        labels, weights = scene.problem.dataset.class_labels, scene.drawn.reported.weights
        for label, own in zip(labels, weights, strict=True):
            ink.lines(flat.trace(own), ink.theme.of(label), 1.5)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        if not has_regions(scene, flat):
            return []
        return [
            _hatched_entry("no score above 0", _NONE),
            _hatched_entry("several above 0", _SEVERAL),
        ]


def _hatched_entry(text: str, slants: Slants) -> Entry:
    def sample(ink: Ink, at: Point) -> None:
        x, y = at
        patch = [(x, y - 7), (x + 16, y - 7), (x + 16, y + 7), (x, y + 7)]
        ink.outline(patch, faded(ink.theme.muted, 0.4), 1)
        hatch(ink, [patch], slants, _HATCH_PITCH // 2)

    return Entry(text, sample)
