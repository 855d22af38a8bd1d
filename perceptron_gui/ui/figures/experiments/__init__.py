"""Every experiment, listed once, in the order of their panel's chooser."""

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.ui.figures.experiments import cover, generalisation, shuffles, sweep
from perceptron_gui.ui.figures.experiments.experiment import Experiment

_LISTED: list[type[Experiment]] = [
    shuffles.ShuffledRuns,
    sweep.MarginSweep,
    generalisation.Generalisation,
    cover.CoverShares,
]
EXPERIMENTS = {kind.name: kind for kind in _LISTED}


def chosen_experiment(view: View) -> str:
    """The first one, where a lesson names one that this version lacks."""
    return view.experiment if view.experiment in EXPERIMENTS else _LISTED[0].name
