"""The true error, the training error and the updates, as the points grow in number."""

from typing import Any

from perceptron_gui.learning.experiments import LearningCurve, learning_curve
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.chart import Axis, Chart, Scale, Series
from perceptron_gui.ui.figures.drawing.key import Mark
from perceptron_gui.ui.figures.experiments.experiment import Experiment, OnOwnPoints
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.generalisation import curve_summary

_COUNTS = (5, 10, 20, 50, 100)


class FirstCurve(OnOwnPoints[LearningCurve]):
    """The first few of the runs, to show until all are done."""

    def compute(self, progress: Progress) -> LearningCurve:
        return learning_curve(_COUNTS, 10, progress)


class WholeCurve(OnOwnPoints[LearningCurve]):
    def compute(self, progress: Progress) -> LearningCurve:
        return learning_curve(_COUNTS, 100, progress)


def _curve_of(scene: Scene) -> LearningCurve | None:
    results = scene.results
    return results.get(WholeCurve(scene.problem)) or results.get(FirstCurve(scene.problem))


class Generalisation(Experiment):
    name = "generalisation"
    title = "True error by number of points"

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [FirstCurve(scene.problem), WholeCurve(scene.problem)]

    def description(self, scene: Scene) -> str:
        curve = _curve_of(scene)
        return curve_summary(curve) if curve else "Training on the points of random targets…"

    def charts(self, scene: Scene) -> list[Chart]:
        curve, theme = _curve_of(scene), scene.theme
        if curve is None:
            return []
        counts, true_errors = curve.counts, 100 * curve.true_errors
        errors = [
            Series("true error, %", counts, true_errors, theme.text),
            Series(
                "training error, %", counts, 100 * curve.training_errors, theme.muted, Mark.DASHES
            ),
        ]
        updates = Series("updates", counts, curve.updates, theme.accent)
        across = Axis(0, counts[-1])
        return [
            Chart(errors, across, Axis(0, true_errors.max(), Scale.FRACTIONAL), "points"),
            Chart([updates], across, Axis(0, curve.updates.max()), "points"),
        ]
