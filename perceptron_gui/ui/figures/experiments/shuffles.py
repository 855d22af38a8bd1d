"""The updates that these points take, over many orders of the rows."""

from typing import Any

import numpy as np

from perceptron_gui.learning.experiments import Shuffles, first_shuffles
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.chart import Axis, Chart, Series
from perceptron_gui.ui.figures.drawing.key import Mark
from perceptron_gui.ui.figures.experiments.experiment import Experiment
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.numbers import counted

_MOST_BARS = 20


class FirstShuffles(BackgroundResult[Shuffles]):
    waits_for_a_pause = True

    def compute(self, progress: Progress) -> Shuffles:
        return first_shuffles(self.problem, progress)


def shuffles_of(scene: Scene) -> Shuffles | None:
    """Those that were asked for, or else those that ran by themselves."""
    return scene.lesson.shuffles or scene.results.get(FirstShuffles(scene.problem))


class ShuffledRuns(Experiment):
    name = "shuffles"
    title = "Updates over the shuffles"

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        if scene.lesson.shuffles or not len(scene.problem.train) or not self.applies(scene):
            return []
        return [FirstShuffles(scene.problem)]

    def description(self, scene: Scene) -> str:
        if not len(scene.problem.train):
            return "Place some points, to train on them in many orders."
        result = shuffles_of(scene)
        if result is None:
            return "Training on these points in many orders…"
        start = ", from the line before the last edit" if scene.problem.warm_start else ""
        runs, low, high = len(result.updates), result.updates.min(), result.updates.max()
        if runs == 1:
            outcome = "converged after" if result.converged else "had not converged after"
            return f"In one shuffled order{start}, the run {outcome} {counted(low, 'update')}."
        spread = f"Updates: {low:,} to {high:,}, median {np.median(result.updates):,.10g}."
        if low == high:
            spread = f"Each took {counted(low, 'update')}."
        return f"In shuffled orders{start}, {result.converged} of {runs} converged. {spread}"

    def charts(self, scene: Scene) -> list[Chart]:
        result = shuffles_of(scene)
        if result is None:
            return []
        low, high = int(result.updates.min()), int(result.updates.max())
        size = (high - low) // _MOST_BARS + 1
        runs = np.bincount((result.updates - low) // size).astype(float)
        middles = low + (size - 1) / 2 + size * np.arange(len(runs), dtype=float)
        bars = Series("runs", middles, runs, scene.theme.accent, Mark.PATCH, size)
        across = Axis(max(low - size, -0.5), middles[-1] + size)
        return [Chart([bars], across, Axis(0, runs.max()), "updates that a run took")]
