"""The list of panels, and the docks that show them beside the plot."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QSplitter, QStyle, QToolButton, QWidget

from perceptron_gui.ui.figures.catalogue import FIGURES, main_figure
from perceptron_gui.ui.figures.experiments import EXPERIMENTS, Experiment
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.panels.panel import FigureView
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.style import GAP
from perceptron_gui.ui.theme import MUTED
from perceptron_gui.ui.widgets import (
    Combo,
    card,
    column,
    combo,
    heading,
    label,
    named,
    row,
    scrolling,
    with_look,
)

_INSET = 4  # keeps a panel's square corners inside its card's round ones
_ROW_HEIGHT = 280  # in less, a figure can't be read
_LEAST_ROWS = 2
_LEAST_WIDTH = 270
_PLOT_WIDTH = 560  # docks narrow, as far as they can, to leave the plot so much


class PanelSpec(NamedTuple):
    """One panel in the list: its titles, how to make it, and for which scenes it is offered."""

    title: str
    subtitle: str  # without one, it is not in the picker of figures
    make: Callable[[Workspace], QWidget]
    applies: Callable[[Scene], bool] = lambda scene: True
    requirement: str = ""


def _docked_figures() -> dict[str, PanelSpec]:
    specs = {}
    for name, kind in FIGURES.items():
        if kind.subtitle:
            make = partial(_view_of, kind)
            specs[name] = PanelSpec(
                kind.title, kind.subtitle, make, kind().applies, kind.requirement
            )
    return specs


def _view_of(kind: type[Figure], workspace: Workspace) -> QWidget:
    return FigureView(kind(), workspace)


def _panel(name: str) -> Callable[[Workspace], QWidget]:
    """A class in this folder, as "file:Class". It is imported when the panel first opens."""
    return lambda workspace: resolve_name(f"{__package__}.{name}")(workspace)


# By the name in `View.shown`. Where room is short, the earlier ones keep a row to themselves.
PANELS = {
    **_docked_figures(),
    "experiment": PanelSpec(
        "Experiments",
        "Many runs at once",
        _panel("experiment:ExperimentPanel"),
        lambda scene: any(kind().applies(scene) for kind in EXPERIMENTS.values()),
        Experiment.requirement,
    ),
    "table": PanelSpec(
        "Table of points", "Type, paste and reorder points", _panel("table:TablePanel")
    ),
    "updates": PanelSpec(
        "Table of updates", "The weights after each update", _panel("updates:UpdatesPanel")
    ),
    "compare": PanelSpec(
        "Compare classifiers", "Their accuracy on these points", _panel("compare:ComparePanel")
    ),
    "generator": PanelSpec("Generate points", "", _panel("generator:GeneratorPanel")),
}


class Dock(QWidget):
    """A card that holds one panel, and scrolls it if it doesn't fit, so the window never grows."""

    def __init__(self, name: str, workspace: Workspace) -> None:
        super().__init__()
        spec, document = PANELS[name], workspace.document
        self.name, self.panel = name, spec.make(workspace)
        holder = scrolling(spec.title, self.panel)
        holder.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        holder.setMinimumSize(_LEAST_WIDTH, 100)
        self._title, self._others = heading(spec.title), label(role=MUTED, wrap=False)
        self._chooser: Combo[str] = combo(
            "Open panels", {}, lambda front: document.change_view(front=front)
        )
        self._chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        closer = with_look(named(QToolButton(), f"Close {spec.title}"), "quiet")
        closer.setText("×")
        closer.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        closer.clicked.connect(lambda: document.set_shown(name, False))
        self._bar = row(self._title, self._chooser, self._others, None, closer)
        self._bar.setContentsMargins(8, 0, 0, 0)
        layout = column(self._bar, holder, margin=_INSET)
        layout.setSpacing(0)
        self._bar.setSpacing(GAP)
        self.setLayout(column(card(layout)))

    def share_row(self, names: list[str]) -> None:
        """Where several panels have this row, the title is a list of them."""
        shared = len(names) > 1
        self._chooser.fill({name: PANELS[name].title for name in names})
        self._chooser.choose(self.name)
        self._chooser.setMinimumWidth(self._chooser.sizeHint().width())
        self._others.setText(f"{names.index(self.name) + 1} of {len(names)}")
        self._title.setVisible(not shared)
        self._chooser.setVisible(shared)
        self._others.setVisible(shared)

    def least_width(self) -> int:
        """The least width in which the panel need not scroll sideways."""
        bar = self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent)
        return max(_LEAST_WIDTH, self.panel.minimumSizeHint().width() + bar) + 2 * (_INSET + 1)

    def pass_focus_to(self, other: "Dock") -> None:
        """Let the arrow keys go on through the list, when another panel takes this one's place."""
        if self._chooser.hasFocus():
            other._chooser.setFocus()


class Docks(QSplitter):
    """Arranges the open panels beside the `middle` widget, and makes each when it first opens.

    Panels stand one above the other, and those that find no row share the last. The arrangement
    follows from the lesson's view and the height alone.
    """

    def __init__(self, workspace: Workspace, middle: QWidget) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=GAP)
        self._workspace = workspace
        self.made: dict[str, Dock] = {}
        self._rows: dict[str, list[str]] = {}  # for each panel in sight, all that have its row
        self._width = 26 * self.fontMetrics().horizontalAdvance("W")
        self._column = QSplitter(
            Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=GAP
        )
        self.addWidget(self._column)
        self.addWidget(middle)
        self.setStretchFactor(1, 1)
        self._column.hide()
        self.splitterMoved.connect(self._keep_width)
        for signal in (
            workspace.document.view_changed,
            workspace.changed,
            workspace.player.run_replaced,
        ):
            signal.connect(self._arrange)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()
        self._fit_width()

    def _arrange(self) -> None:
        wanted, front = self._wanted(), self._workspace.document.view.front
        alone = max(_LEAST_ROWS, self.height() // _ROW_HEIGHT) - 1
        rows = {name: [name] for name in wanted[:alone]}
        if rest := wanted[alone:]:
            in_sight = [name for name in (front, *self._rows, *rest) if name in rest]
            rows[str(in_sight[0])] = rest
        if rows != self._rows:
            self._lay_out(rows)

    def _wanted(self) -> list[str]:
        if self._workspace.presenting:
            return []
        scene = self._workspace.scene()
        shown = [name for name in PANELS if scene.shows(name) and name != main_figure(scene)]
        return [name for name in shown if PANELS[name].applies(scene)]

    def _lay_out(self, rows: dict[str, list[str]]) -> None:
        gone = [self.made[name] for name in self._rows if name not in rows]
        self._rows = rows
        self._column.setVisible(bool(rows))
        for place, (name, sharing) in enumerate(rows.items()):
            if name not in self.made:
                self.made[name] = Dock(name, self._workspace)
            dock = self.made[name]
            self._column.insertWidget(place, dock)
            dock.share_row(sharing)
            dock.show()
            for other in gone:
                other.pass_focus_to(dock)
        for dock in gone:
            dock.hide()
        self._column.setSizes([self.height()] * self._column.count())
        self._fit_width()

    def _fit_width(self) -> None:
        if self._rows:
            needed = max(self.made[name].least_width() for name in self._rows)
            width = max(min(self._width, self.width() - GAP - _PLOT_WIDTH), needed)
            self.setSizes([width, self.width() - GAP - width])

    def _keep_width(self, width: int, _handle: int) -> None:
        self._width = width
