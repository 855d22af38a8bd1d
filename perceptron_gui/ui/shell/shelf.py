"""The tabs that hold the optional panels. Each panel is made when it is first opened."""

from importlib import import_module
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QTabBar, QTabWidget, QWidget

from perceptron_gui.ui.state.workspace import Workspace


class Listing(NamedTuple):
    title: str
    tab: str
    maker: str


# By the name of the panel's module.
PANELS = {
    "table": Listing("&Table of points", "Table", "TablePanel"),
    "updates": Listing("Table of &updates", "Updates", "UpdatesPanel"),
    "neuron": Listing("&Neuron diagram", "Neuron", "NeuronPanel"),
    "weights": Listing("&Weight space", "Weights", "WeightsPanel"),
    "convergence": Listing("Wh&y it stops, or doesn’t", "Why", "ConvergencePanel"),
    "compare": Listing("&Compare classifiers", "Compare", "ComparePanel"),
    "generator": Listing("&Generate points", "Generate", "GeneratorPanel"),
    "experiment": Listing("&Experiments", "Experiments", "ExperimentPanel"),
}


class Shelf(QTabWidget):
    def __init__(self, space: Workspace) -> None:
        super().__init__(tabsClosable=True, documentMode=True)
        self._space, self._document = space, space.document
        self._made: dict[str, QWidget] = {}
        self._open: list[str] = []
        self._arranging = False
        self.setAccessibleName("Panels")
        self.tabBar().setAccessibleName("Panels")
        self.setMinimumWidth(270)
        self.tabCloseRequested.connect(lambda index: space.document.show(self._open[index], False))
        self.currentChanged.connect(self._note_front)
        space.document.view_changed.connect(self._arrange)
        space.changed.connect(self._arrange)
        self.hide()

    def sizeHint(self) -> QSize:
        return QSize(26 * self.fontMetrics().horizontalAdvance("W"), 400)

    def _arrange(self) -> None:
        view = self._document.view
        wanted = [name for name in PANELS if name in view.shown]
        self._arranging = True
        if wanted != self._open:
            self._open = wanted
            self.clear()
            for name in wanted:
                self._add(name)
        if view.front in wanted:
            self.setCurrentIndex(wanted.index(view.front))
        self._arranging = False
        self.setVisible(bool(wanted) and not self._space.presenting)

    def _add(self, name: str) -> None:
        listing = PANELS[name]
        if name not in self._made:
            module = import_module(f"perceptron_gui.ui.panels.{name}")
            self._made[name] = getattr(module, listing.maker)(self._space)
        index = self.addTab(self._made[name], listing.tab)
        if closer := self.tabBar().tabButton(index, QTabBar.ButtonPosition.RightSide):
            closer.setAccessibleName(f"Close {listing.tab}")

    def _note_front(self, index: int) -> None:
        if not self._arranging and index >= 0:
            self._document.look(front=self._open[index])
