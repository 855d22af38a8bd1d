"""pyqtgraph plots that follow the theme and never move by themselves."""

from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt

from perceptron_gui.ui.figures.charts import compact
from perceptron_gui.ui.figures.viewport import round_step
from perceptron_gui.ui.theme import Theme


class Graph(pg.PlotWidget):
    def __init__(self, name: str) -> None:
        axes = {side: _CountAxis(side) for side in ("left", "bottom")}
        super().__init__(enableMenu=False, axisItems=axes)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(False, False)
        self.setAcceptDrops(False)
        self.hideButtons()
        self.disableAutoRange()
        self.setMinimumHeight(140)
        self.plotItem.setContentsMargins(2, 8, 14, 2)

    def sizeHint(self) -> QSize:
        """Or a dock would scroll, to give it the 480 pixels that pyqtgraph asks for."""
        return QSize(200, self.minimumHeight())

    def dress(self, theme: Theme, across: str = "", up: str = "") -> None:
        self.setBackground(theme.paper)
        for side, title in (("bottom", across), ("left", up)):
            axis = self.getAxis(side)
            axis.setPen(theme.muted)
            axis.setTextPen(theme.muted)
            if title:
                axis.setLabel(title)


class _CountAxis(pg.AxisItem):
    """A few round, whole ticks."""

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(hideOverlappingLabels=False)

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        room = 24 if self.orientation == "left" else 60
        return [(round_step(max(abs(high - low) * room / max(size, room), 1)), 0)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [compact(10**value if self.logMode else value) for value in values]

    def logTickValues(self, low: float, high: float, size: float, ticks: Any) -> Any:
        return ticks
