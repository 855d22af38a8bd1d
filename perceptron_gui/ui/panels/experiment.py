"""Two experiments: many shuffles of these points, and a sweep of the margin."""

from functools import partial

import numpy as np
import pyqtgraph as pg

from perceptron_gui.learning.experiments import Shuffles, Sweep, shuffle_runs, sweep_margin
from perceptron_gui.ui.panels.graphs import Graph
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED, Theme
from perceptron_gui.ui.widgets import button, column, combo, label, row

_RUNS = {count: f"{count} runs" for count in (20, 100, 500)}


class ExperimentPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.changed, workspace.document.view_changed)
        self._runs = combo("Number of shuffles", _RUNS, lambda _: None)
        self._runs.choose(100)
        self._histogram, self._curve = (
            Graph("Updates over the shuffles"),
            Graph("Updates by margin"),
        )
        self.shuffle_text, self.sweep_text = label(role=MUTED), label(role=MUTED)
        self._drawn: tuple[Shuffles | None, Sweep | None, Theme] | None = None
        for side in ("left", "bottom"):
            self._curve.getAxis(side).setLogMode(True)
        shuffling = row(button("Shuffle and repeat", self._shuffle), self._runs)
        sweeping = button("Sweep the margin", self._start_sweep)
        parts = (
            shuffling,
            self.shuffle_text,
            self._histogram,
            sweeping,
            self.sweep_text,
            self._curve,
        )
        self.setLayout(column(*parts, margin=8))

    def refresh(self) -> None:
        lesson = self.document.lesson
        state = lesson.shuffles, lesson.sweep, self.workspace.theme
        if state != self._drawn:
            self._drawn = state
            self._draw_shuffles(lesson.shuffles)
            self._draw_sweep(lesson.sweep)

    def _shuffle(self) -> None:
        problem = self.player.run.problem

        def take(result: Shuffles) -> None:
            if problem is self.player.run.problem:
                self.document.keep_shuffles(result)

        if len(problem.train):
            work = partial(shuffle_runs, problem, self._runs.value)
            self.workspace.start_task("shuffles", "Shuffling and training", work, take)
        else:
            self.workspace.remarked.emit("Place some points first.")

    def _start_sweep(self) -> None:
        self.workspace.start_task(
            "sweep", "Sweeping the margin", sweep_margin, self.document.keep_sweep
        )

    def _draw_shuffles(self, result: Shuffles | None) -> None:
        graph, theme = self._histogram, self.workspace.theme
        graph.clear()
        graph.dress(theme, "updates", "runs")
        if result is None:
            self.shuffle_text.setText(
                "Train on these points in many orders, and draw where each run ends."
            )
            return
        self._runs.choose(len(result.updates))
        low, high = int(result.updates.min()), int(result.updates.max())
        size = (high - low) // 20 + 1
        counts = np.bincount((result.updates - low) // size)
        starts = low - 0.5 + size * np.arange(len(counts))
        graph.addItem(
            pg.BarGraphItem(
                x0=starts, width=size, height=counts, brush=theme.accent, pen=theme.paper
            )
        )
        graph.setRange(xRange=(starts[0] - size, starts[-1] + 2 * size), yRange=(0, counts.max()))
        self.shuffle_text.setText(
            f"{result.converged} of {len(result.updates)} converged. Updates: {low:,} to {high:,}, "
            f"median {np.median(result.updates):,.10g}."
        )

    def _draw_sweep(self, result: Sweep | None) -> None:
        graph, theme = self._curve, self.workspace.theme
        graph.clear()
        graph.dress(theme, "margin", "updates")
        if result is None:
            self.sweep_text.setText("Train on generated points with ever narrower gaps.")
            graph.setRange(xRange=(-2, 0), yRange=(0, 4))
            return
        margins, bounds = np.log10(result.margins), np.log10(result.bounds)
        for values, colour, symbol in (
            (bounds, theme.muted, "t"),
            (np.log10(result.updates), theme.accent, "o"),
        ):
            graph.addItem(
                pg.ScatterPlotItem(margins, values, brush=colour, pen=None, symbol=symbol, size=7)
            )
        graph.setRange(xRange=(-2, margins.max()), yRange=(0, bounds.max()))
        self.sweep_text.setText("Each run’s updates (dots) stay under its bound (triangles).")
