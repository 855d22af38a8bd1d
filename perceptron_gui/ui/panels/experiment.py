"""Two experiments: many shuffles of these points, and a sweep of the margin."""

from functools import partial

from perceptron_gui.learning.experiments import Shuffles, shuffle_runs, sweep_margin
from perceptron_gui.ui.figures.experiments import MarginSweep, ShuffledRuns
from perceptron_gui.ui.panels.figure_view import FigureView
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import button, column, combo, row

_RUNS = {count: f"{count} runs" for count in (20, 100, 500)}


class ExperimentPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.changed, workspace.document.view_changed)
        self._runs = combo("Number of shuffles", _RUNS, lambda _: None)
        self._runs.choose(100)
        self._shown: Shuffles | None = None
        self.shuffles = FigureView(ShuffledRuns(), workspace)
        self.sweep = FigureView(MarginSweep(), workspace)
        shuffling = row(button("Shuffle and repeat", self._shuffle), self._runs)
        sweeping = button("Sweep the margin", self._start_sweep)
        layout = column(shuffling, self.shuffles, sweeping, self.sweep, margin=8)
        for view in (self.shuffles, self.sweep):
            layout.setStretchFactor(view, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        shuffles = self.document.lesson.shuffles
        if shuffles and shuffles is not self._shown:
            self._runs.choose(len(shuffles.updates))
        self._shown = shuffles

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
