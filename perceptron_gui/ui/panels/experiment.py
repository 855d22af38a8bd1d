"""A chooser of experiments, above the one that is chosen."""

from functools import partial

from PySide6.QtWidgets import QWidget

from perceptron_gui.learning.experiments import FIRST_RUNS, Shuffles, shuffle_runs
from perceptron_gui.ui.figures.experiments import EXPERIMENTS, ShuffledRuns, chosen_experiment
from perceptron_gui.ui.panels.panel import FigureView, Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import button, column, combo, label, row, widget_of

_RUNS = {count: f"{count} runs" for count in (20, FIRST_RUNS, 500)}


class ExperimentPanel(Panel):
    """Shows one experiment's figure at a time, with a button to shuffle again."""

    def __init__(self, workspace: Workspace) -> None:
        document = workspace.document
        super().__init__(workspace, workspace.player.run_replaced, document.view_changed)
        titles = {name: kind.title for name, kind in EXPERIMENTS.items()}
        self._chooser = combo(
            "Experiment", titles, lambda name: document.change_view(experiment=name)
        )
        self.views = {name: FigureView(kind(), workspace) for name, kind in EXPERIMENTS.items()}
        self._unfit = label("This experiment doesn’t apply to these points and settings.")
        self._runs = combo("Number of shuffles", _RUNS)
        self._runs.choose(FIRST_RUNS)
        self._kept: Shuffles | None = None
        self._shuffling = widget_of(row(button("Shuffle and repeat", self._shuffle), self._runs))
        results: list[QWidget] = [*self.views.values(), self._unfit]
        layout = column(self._chooser, *results, self._shuffling, margin=8)
        for result in results:
            layout.setStretchFactor(result, 1)
            result.hide()
        self.setLayout(layout)

    def refresh(self) -> None:
        scene, chosen = self.workspace.scene(), chosen_experiment(self.document.view)
        unfit = [name for name, view in self.views.items() if not view.figure.applies(scene)]
        self._chooser.choose(chosen)
        self._chooser.disable(dict.fromkeys(unfit, ""))
        self._unfit.setVisible(chosen in unfit)
        for name, view in self.views.items():
            view.setVisible(name == chosen and name not in unfit)
        self._shuffling.setVisible(chosen == ShuffledRuns.name and chosen not in unfit)
        shuffles = self.document.lesson.shuffles
        if shuffles and shuffles is not self._kept:
            self._runs.choose(len(shuffles.updates))
        self._kept = shuffles

    def _shuffle(self) -> None:
        problem = self.player.run.problem

        def take(result: Shuffles) -> None:
            if problem is self.player.run.problem:
                self.document.keep_shuffles(result)

        if len(problem.train):
            work = partial(shuffle_runs, problem, self._runs.value)
            self.workspace.start_task("shuffles", "Shuffling and training", work, take)
        else:
            self.workspace.message.emit("Place some points first.")
