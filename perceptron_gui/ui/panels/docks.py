"""The list of panels, and the docks that show them beside the plot."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QMainWindow,
    QScrollArea,
    QStyle,
    QTabBar,
    QToolButton,
    QWidget,
)

from perceptron_gui.ui.figures.catalogue import FIGURES, main_figure
from perceptron_gui.ui.figures.experiments import EXPERIMENTS
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.panels.compare import ComparePanel
from perceptron_gui.ui.panels.experiment import ExperimentPanel
from perceptron_gui.ui.panels.generator import GeneratorPanel
from perceptron_gui.ui.panels.panel import FigureView
from perceptron_gui.ui.panels.table import TablePanel
from perceptron_gui.ui.panels.updates import UpdatesPanel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.widgets import label, named, row

_LEFT = Qt.DockWidgetArea.LeftDockWidgetArea
_ROW_HEIGHT = 280  # in less, a figure can't be read
_LEAST_ROWS = 2
_LEAST_WIDTH = 270
_PLOT_WIDTH = 560  # docks narrow, as far as they can, to leave the plot so much


class PanelSpec(NamedTuple):
    """One panel in the list: its titles, how to make it, and for which scenes it is offered."""

    title: str
    menu_text: str
    make: Callable[[Workspace], QWidget]
    applies: Callable[[Scene], bool] = lambda scene: True


def _docked_figures() -> dict[str, PanelSpec]:
    specs = {}
    for name, kind in FIGURES.items():
        if kind.menu_text:
            make = partial(_view_of, kind)
            specs[name] = PanelSpec(kind.title, kind.menu_text, make, kind().applies)
    return specs


def _view_of(kind: type[Figure], workspace: Workspace) -> QWidget:
    return FigureView(kind(), workspace)


# By the name in `View.shown`. Where room is short, the earlier ones keep a row to themselves.
PANELS = {
    **_docked_figures(),
    "table": PanelSpec("Table", "&Table of points", TablePanel),
    "updates": PanelSpec("Updates", "Table of &updates", UpdatesPanel),
    "compare": PanelSpec("Compare", "&Compare classifiers", ComparePanel),
    "generator": PanelSpec("Generate", "&Generate points", GeneratorPanel),
    "experiment": PanelSpec(
        "Experiments",
        "&Experiments",
        ExperimentPanel,
        lambda scene: any(kind().applies(scene) for kind in EXPERIMENTS.values()),
    ),
}


class Dock(QDockWidget):
    """Holds one panel, and scrolls it if it doesn't fit, so that the window never grows."""

    def __init__(self, name: str, workspace: Workspace, parent: QWidget) -> None:
        spec = PANELS[name]
        super().__init__(spec.title, parent)
        self.name, self._document = name, workspace.document
        self.panel = spec.make(workspace)
        holder = QScrollArea(widgetResizable=True)
        holder.setFrameShape(QFrame.Shape.NoFrame)
        holder.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        holder.setMinimumSize(_LEAST_WIDTH, 120)
        holder.setWidget(self.panel)
        self.setWidget(holder)
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self.setTitleBarWidget(self._title_bar())
        # Qt only moves a dock behind a tab out of sight, where its panel would go on working.
        self.visibilityChanged.connect(self.panel.setVisible)

    def least_width(self) -> int:
        """The least width in which the panel need not scroll sideways."""
        bar = self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent)
        return max(_LEAST_WIDTH, self.panel.minimumSizeHint().width() + bar)

    def _title_bar(self) -> QWidget:
        """A title and a close button. Qt's own button can hardly be seen in the dark theme."""
        closer = named(QToolButton(autoRaise=True), f"Close {self.windowTitle()}")
        closer.setText("×")
        closer.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        closer.clicked.connect(self.close)
        layout, bar = row(label(self.windowTitle(), wrap=False), None, closer), QWidget()
        layout.setContentsMargins(8, 1, 1, 1)
        bar.setLayout(layout)
        return bar

    def closeEvent(self, event: QCloseEvent) -> None:
        self._document.set_shown(self.name, False)


class Docks(QMainWindow):
    """Arranges the open panels beside the `middle` widget, and makes each when it first opens.

    Panels stand one above the other, and those that find no row share the last, as tabs. The
    arrangement follows from the lesson's view and the height alone.
    """

    def __init__(self, workspace: Workspace, middle: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self.made: dict[str, Dock] = {}
        self._open: list[Dock] = []
        self._rows = 0
        self._width = 26 * self.fontMetrics().horizontalAdvance("W")
        self._fitted = 0  # the width last given to the docks
        self._arranging = False
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setDockOptions(QMainWindow.DockOption.AllowTabbedDocks)
        self.setCentralWidget(middle)
        self.tabifiedDockWidgetActivated.connect(self._note_front)
        for signal in (
            workspace.document.view_changed,
            workspace.changed,
            workspace.player.run_replaced,
        ):
            signal.connect(self._arrange)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        if event.size().width() != event.oldSize().width():
            self._fit_width()

    def _arrange(self) -> None:
        wanted = [self._dock(name) for name in self._wanted()]
        rows = min(len(wanted), max(_LEAST_ROWS, self.height() // _ROW_HEIGHT))
        self._arranging = True
        if (wanted, rows) != (self._open, self._rows):
            self._lay_out(wanted, rows)
        for dock in wanted:
            if dock.name == self._workspace.document.view.front:
                dock.raise_()
        self._arranging = False

    def _wanted(self) -> list[str]:
        if self._workspace.presenting:
            return []
        scene = self._workspace.scene()
        shown = [name for name in PANELS if scene.shows(name) and name != main_figure(scene)]
        return [name for name in shown if PANELS[name].applies(scene)]

    def _dock(self, name: str) -> Dock:
        if name not in self.made:
            self.made[name] = Dock(name, self._workspace, self)
        return self.made[name]

    def _lay_out(self, docks: list[Dock], rows: int) -> None:
        for dock in self._open:
            if dock.panel.isVisible() and dock.width() != self._fitted:
                self._width = dock.width()  # as the user has dragged it
        for dock in self._open:
            self.removeDockWidget(dock)
        self._open, self._rows = docks, rows
        for place, dock in enumerate(docks):
            self.addDockWidget(_LEFT, dock)
            if place >= rows:
                self.tabifyDockWidget(docks[rows - 1], dock)
            dock.show()
        for tabs in self.findChildren(QTabBar):
            tabs.setAccessibleName("Panels")
            tabs.setElideMode(Qt.TextElideMode.ElideNone)
        if docks:
            leaders = docks[:rows]
            self._fit_width()
            self.resizeDocks(leaders, [self.height() // rows] * rows, Qt.Orientation.Vertical)

    def _fit_width(self) -> None:
        if leaders := self._open[: self._rows]:
            needed = max(dock.least_width() for dock in self._open)
            self._fitted = max(min(self._width, self.width() - _PLOT_WIDTH), needed)
            self.resizeDocks(leaders, [self._fitted] * len(leaders), Qt.Orientation.Horizontal)

    def _note_front(self, dock: Dock) -> None:
        if not self._arranging:
            self._workspace.document.change_view(front=dock.name)
