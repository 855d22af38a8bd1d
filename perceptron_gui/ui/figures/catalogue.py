"""Every figure, listed once."""

from perceptron_gui.files.lesson import View
from perceptron_gui.ui.figures.chart import HistoryChart
from perceptron_gui.ui.figures.confusion import ConfusionMatrix
from perceptron_gui.ui.figures.convergence import Convergence
from perceptron_gui.ui.figures.experiments import MarginSweep, ShuffledRuns
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.gram import Gram
from perceptron_gui.ui.figures.neuron import Neuron
from perceptron_gui.ui.figures.pixels import Pixels
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.weights import WeightSpace

FIGURES: dict[str, type[Figure]] = {
    figure.name: figure
    for figure in (
        Plot,
        HistoryChart,
        Neuron,
        WeightSpace,
        Convergence,
        Gram,
        ConfusionMatrix,
        Pixels,
        ShuffledRuns,
        MarginSweep,
    )
}

# The keys that open and close the figures after the plot, for as far as the digits go.
_SWITCHED = [HistoryChart.name, *(name for name, kind in FIGURES.items() if kind.menu_text)]
FIGURE_KEYS = dict(zip(_SWITCHED, "456789", strict=False))


def open_figures(view: View) -> list[str]:
    """Those that stand beside the plot, in the list's order."""
    chart = [HistoryChart.name] if view.chart else []
    switches = {name: name if kind.menu_text else kind.panel for name, kind in FIGURES.items()}
    return chart + [name for name, switch in switches.items() if switch in view.shown]
