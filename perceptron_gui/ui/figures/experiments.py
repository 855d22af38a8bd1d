"""The results of the experiments: updates over many shuffles, and updates by margin."""

from abc import abstractmethod

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.ui.figures.charts import LIFE_SIZE, Axis, Chart, Series, powers_around
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.key import Mark
from perceptron_gui.ui.figures.scene import Scene

_MOST_BARS = 20


class _Experiment(Figure):
    """Its description, above the chart of its result if it has been run."""

    panel = "experiment"

    @abstractmethod
    def chart(self, scene: Scene) -> Chart | None: ...

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        with ink.enlarged(rect, *LIFE_SIZE) as whole:
            box = whole.adjusted(8, 6, -8, -4)
            height = ink.paragraph(box, self.description(scene), 13, ink.theme.muted)
            box.setTop(box.top() + height + 6)
            self.least_height = box.top()
            if chart := self.chart(scene):
                chart.draw(ink, box)
                self.least_height += chart.least_height + 40


class ShuffledRuns(_Experiment):
    name = "shuffles"
    title = "Updates over the shuffles"

    def applies(self, scene: Scene) -> bool:
        return scene.lesson.shuffles is not None

    def description(self, scene: Scene) -> str:
        result = scene.lesson.shuffles
        if result is None:
            return "Train on these points in many orders, and draw where each run ends."
        updates = result.updates
        return (
            f"{result.converged} of {len(updates)} converged. Updates: {updates.min():,} to "
            f"{updates.max():,}, median {np.median(updates):,.10g}."
        )

    def chart(self, scene: Scene) -> Chart | None:
        if scene.lesson.shuffles is None:
            return None
        updates = scene.lesson.shuffles.updates
        low, high = int(updates.min()), int(updates.max())
        size = (high - low) // _MOST_BARS + 1
        runs = np.bincount((updates - low) // size).astype(float)
        middles = low + (size - 1) / 2 + size * np.arange(len(runs), dtype=float)
        bars = Series("runs", middles, runs, scene.theme.accent, Mark.PATCH, size)
        across = Axis(max(low - size, -0.5), middles[-1] + size)
        return Chart([bars], across, Axis(0, runs.max()), "updates that a run took")


class MarginSweep(_Experiment):
    name = "sweep"
    title = "Updates by margin"

    def applies(self, scene: Scene) -> bool:
        return scene.lesson.sweep is not None

    def description(self, scene: Scene) -> str:
        if scene.lesson.sweep is None:
            return "Train on generated points with ever narrower gaps."
        return "On generated points, each run stays under its bound."

    def chart(self, scene: Scene) -> Chart | None:
        sweep, theme = scene.lesson.sweep, scene.theme
        if sweep is None:
            return None
        series = [
            Series("a run’s updates", sweep.margins, sweep.updates, theme.accent, Mark.DOT),
            Series("its bound", sweep.margins, sweep.bounds, theme.muted, Mark.TRIANGLE),
        ]
        up = powers_around(np.append(sweep.updates, sweep.bounds))
        return Chart(series, powers_around(sweep.margins), up, "margin (logarithmic axes)")
