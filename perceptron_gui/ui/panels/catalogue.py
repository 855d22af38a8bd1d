"""Everything that opens in a dock, listed once: the figures that ask to, and the other panels."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from perceptron_gui.ui.figures.catalogue import FIGURES
from perceptron_gui.ui.figures.experiments import EXPERIMENTS
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.panels.compare import ComparePanel
from perceptron_gui.ui.panels.experiment import ExperimentPanel
from perceptron_gui.ui.panels.figure_view import FigureView
from perceptron_gui.ui.panels.generator import GeneratorPanel
from perceptron_gui.ui.panels.table import TablePanel
from perceptron_gui.ui.panels.updates import UpdatesPanel
from perceptron_gui.ui.state.workspace import Workspace


class Listing(NamedTuple):
    title: str
    menu_text: str
    make: Callable[[Workspace], QWidget]
    applies: Callable[[Scene], bool] = lambda scene: True


def _docked_figures() -> dict[str, Listing]:
    listings = {}
    for name, kind in FIGURES.items():
        if kind.menu_text:
            make = partial(_view_of, kind)
            listings[name] = Listing(kind.title, kind.menu_text, make, kind().applies)
    return listings


def _view_of(kind: type[Figure], workspace: Workspace) -> QWidget:
    return FigureView(kind(), workspace)


# By the name in `View.shown`. Where room is short, the earlier ones keep a row to themselves.
PANELS = {
    **_docked_figures(),
    "table": Listing("Table", "&Table of points", TablePanel),
    "updates": Listing("Updates", "Table of &updates", UpdatesPanel),
    "compare": Listing("Compare", "&Compare classifiers", ComparePanel),
    "generator": Listing("Generate", "&Generate points", GeneratorPanel),
    "experiment": Listing(
        "Experiments",
        "&Experiments",
        ExperimentPanel,
        lambda scene: any(kind().applies(scene) for kind in EXPERIMENTS.values()),
    ),
}
