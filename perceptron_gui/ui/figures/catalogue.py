"""Every figure, listed once."""

from perceptron_gui.ui.figures.chart import HistoryChart
from perceptron_gui.ui.figures.convergence import Convergence
from perceptron_gui.ui.figures.experiments import MarginSweep, ShuffledRuns
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.neuron import Neuron
from perceptron_gui.ui.figures.plot.plot import Plot
from perceptron_gui.ui.figures.weights import WeightSpace

FIGURES: dict[str, type[Figure]] = {
    figure.name: figure
    for figure in (Plot, HistoryChart, Neuron, WeightSpace, Convergence, ShuffledRuns, MarginSweep)
}
