"""Why the run stops, or doesn't: the mistake bound, and cycles."""

from typing import Any

from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis import bound_of
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.separability import Bound
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.needs import Need, Separability
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.convergence import bound_status, bound_theorem
from perceptron_gui.wording.outcomes import cycle_note

_GAP, _BAR = 12, 14


class MistakeBound(Need[Bound | None]):
    def compute(self, progress: Progress) -> Bound | None:
        return bound_of(self.problem, progress)


class Convergence(Figure):
    name = "convergence"
    title = "Why it stops"
    menu_text = "Wh&y it stops, or doesn’t"

    def needs(self, scene: Scene) -> list[Need[Any]]:
        return [Separability(scene.problem), MistakeBound(scene.problem)]

    def description(self, scene: Scene) -> str:
        need = MistakeBound(scene.problem)
        bound, searching = scene.results.get(need), need not in scene.results
        return bound_status(scene.frame, scene.analysis, bound, searching=searching)

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        box = rect.adjusted(12, 12, -12, -12)

        def write(text: str, size: int, colour: str | None = None) -> None:
            box.setTop(box.top() + ink.paragraph(box, text, size, colour) + _GAP)

        write(self.description(scene), 16)
        if bound := scene.results.get(MistakeBound(scene.problem)):
            bar = QRectF(box.left(), box.top(), box.width(), _BAR)
            box.setTop(bar.bottom() + _GAP)
            ink.block(bar, ink.theme.grid)
            used = bar.width() * min(scene.frame.updates / bound.updates, 1)
            ink.block(QRectF(bar.left(), bar.top(), used, _BAR), ink.theme.accent)
        if cycle := cycle_note(scene.run.cycle(), scene.frame):
            write(cycle, 16)
        write(bound_theorem(scene.problem.settings), 13, ink.theme.muted)
        self.least_height = box.top() - rect.top()
