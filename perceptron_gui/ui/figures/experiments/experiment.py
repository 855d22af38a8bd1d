"""What experiments have in common: a few sentences, above the charts of their result."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import TypeVar

from PySide6.QtCore import QRectF

from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.chart import LIFE_SIZE, Chart
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene

Value = TypeVar("Value")
_GAP = 6
_CHART_ROOM = 40  # beyond the least that a chart can be drawn in


@dataclass(frozen=True)
class OnOwnPoints(BackgroundResult[Value]):
    """An experiment that generates its points, and so is not run again when the problem changes."""

    problem: Problem = field(compare=False)


class Experiment(Figure):
    """An experiment is a background result, so it runs as soon as it is shown or exported."""

    def applies(self, scene: Scene) -> bool:
        return scene.problem.is_one_line_perceptron

    @abstractmethod
    def charts(self, scene: Scene) -> list[Chart]:
        """To stand one above the other. There are none until the result is known."""

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        with ink.enlarged(rect, *LIFE_SIZE) as whole:
            box = whole.adjusted(8, 6, -8, -4)
            height = ink.paragraph(box, self.description(scene), 13, ink.theme.muted)
            box.setTop(box.top() + height)
            self.least_height = box.top()
            charts = self.charts(scene)
            for index, chart in enumerate(charts):
                share = box.height() / len(charts)
                top = box.top() + index * share + _GAP
                chart.draw(ink, QRectF(box.left(), top, box.width(), share - _GAP))
            tallest = max((chart.least_height for chart in charts), default=0)
            self.least_height += len(charts) * (_GAP + tallest + _CHART_ROOM)
