"""The updates that generated points take, beside their bound, as the margin narrows."""

from typing import Any

import numpy as np

from perceptron_gui.learning.experiments import Sweep, sweep_margin
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.chart import Chart, Series, powers_around
from perceptron_gui.ui.figures.drawing.key import Mark
from perceptron_gui.ui.figures.experiments.experiment import Experiment, OnOwnPoints
from perceptron_gui.ui.figures.scene import Scene


class SweptMargins(OnOwnPoints[Sweep]):
    def compute(self, progress: Progress) -> Sweep:
        return sweep_margin(progress)


def _sweep_of(scene: Scene) -> Sweep | None:
    return scene.lesson.sweep or scene.results.get(SweptMargins(scene.problem))


class MarginSweep(Experiment):
    name = "sweep"
    title = "Updates by margin"

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [] if scene.lesson.sweep else [SweptMargins(scene.problem)]

    def description(self, scene: Scene) -> str:
        if _sweep_of(scene) is None:
            return "Training on generated points with ever narrower gaps…"
        return "On generated points, each run stays under its bound."

    def charts(self, scene: Scene) -> list[Chart]:
        sweep, theme = _sweep_of(scene), scene.theme
        if sweep is None:
            return []
        series = [
            Series("a run’s updates", sweep.margins, sweep.updates, theme.accent, Mark.DOT),
            Series("its bound", sweep.margins, sweep.bounds, theme.muted, Mark.TRIANGLE),
        ]
        up = powers_around(np.append(sweep.updates, sweep.bounds))
        return [Chart(series, powers_around(sweep.margins), up, "margin (logarithmic axes)")]
