"""Every figure, listed once."""

from perceptron_gui.files.lessons.lesson import View
from perceptron_gui.ui.figures.confusion import ConfusionMatrix
from perceptron_gui.ui.figures.convergence import Convergence
from perceptron_gui.ui.figures.experiments import EXPERIMENTS, chosen_experiment
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.gram import Gram
from perceptron_gui.ui.figures.hidden import HiddenSpace
from perceptron_gui.ui.figures.history_chart import HistoryChart
from perceptron_gui.ui.figures.labellings import LabellingSheet
from perceptron_gui.ui.figures.losses import Losses
from perceptron_gui.ui.figures.neuron import Neuron
from perceptron_gui.ui.figures.pixels import Pixels
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.weights import WeightSpace

_LISTED: list[type[Figure]] = [
    Plot,
    HistoryChart,
    Neuron,
    WeightSpace,
    Convergence,
    Gram,
    ConfusionMatrix,
    HiddenSpace,
    Pixels,
    LabellingSheet,
    Losses,
    *EXPERIMENTS.values(),
]
FIGURES = {kind.name: kind for kind in _LISTED}

# The keys that open and close the figures after the plot, for as far as the digits go.
_SWITCHED = [HistoryChart.name, *(name for name, kind in FIGURES.items() if kind.subtitle)]
FIGURE_KEYS = dict(zip(_SWITCHED, "456789", strict=False))


def open_figures(view: View) -> list[str]:
    """Those that are open, in the list's order."""
    chart = [HistoryChart.name] if view.chart else []
    docked = [name for name, kind in FIGURES.items() if kind.subtitle and name in view.shown]
    experiment = [chosen_experiment(view)] if "experiment" in view.shown else []
    return chart + docked + experiment


def main_figure(scene: Scene) -> str:
    """The name of the figure that has most of the stage: the lesson's choice, or else the plot."""
    kind = FIGURES.get(scene.view.focus or Plot.name)
    return kind.name if kind and not scene.bare and kind().applies(scene) else Plot.name


def figure_beside(scene: Scene) -> str | None:
    """The one figure that a slide has beside the main one.

    It is the front one of those that are open, or else the small plot, or else any that is open.
    The chart comes last, since it is open unless a lesson closes it.
    """
    view, main = scene.view, main_figure(scene)
    names = open_figures(view)[::-1]
    front = chosen_experiment(view) if view.front == "experiment" else view.front
    first = [name for name in names if name == front] + [Plot.name] * view.small_plot
    return next(
        (name for name in first + names if name != main and FIGURES[name]().applies(scene)), None
    )


def goes_with_arithmetic(name: str) -> bool:
    """The others are about the run as a whole, or have too many features for sums."""
    return FIGURES[name] in (Plot, Neuron, WeightSpace, Gram, HiddenSpace)
