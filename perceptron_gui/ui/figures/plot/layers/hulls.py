"""Each class's convex hull. A line can separate the classes if these don't touch."""

from typing import Any

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.separability import hull
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer, Switch
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_MOST_CORNERS = 2000


class HullCorners(BackgroundResult[dict[int, Floats]]):
    """By class, for the training rows."""

    def compute(self, progress: Progress) -> dict[int, Floats]:
        features, labels = self.problem.train_features, self.problem.train.labels
        corners = {}
        for label in self.problem.dataset.class_labels:
            if len(points := features[:, :2].compress(labels == label, axis=0)):
                corners[label] = points[hull(points)]
        return corners


class Hulls(FlatLayer):
    switch = Switch("hulls", "Convex &hulls", "H", "the hulls")

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [HullCorners(scene.problem)] if _has_two_features(scene) else []

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not _has_two_features(scene):
            return
        for label, corners in (scene.results.get(HullCorners(scene.problem)) or {}).items():
            outline = flat.place(corners[:: len(corners) // _MOST_CORNERS + 1]).tolist()
            ink.fill([outline], faded(ink.theme.of(label), 0.16))
            ink.outline(outline, ink.theme.of(label), 1.5)

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        return [] if _has_two_features(scene) else ["Convex hulls are drawn for two features only."]


def _has_two_features(scene: Scene) -> bool:
    return len(scene.problem.input_names) == 2
