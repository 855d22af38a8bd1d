"""Why the run stops, or doesn't: the mistake bound, and cycles."""

from typing import Any

from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis import bound_of
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.separability import Bound
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.ink import Ink
from perceptron_gui.ui.figures.key import Mark, Meaning, draw_key
from perceptron_gui.ui.figures.needs import Need, Separability
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.convergence import bound_status, judged_by_a_line, why_it_stops
from perceptron_gui.wording.outcomes import cycle_note

_GAP, _BAR = 8, 14


class MistakeBound(Need[Bound | None]):
    def compute(self, progress: Progress) -> Bound | None:
        return bound_of(self.problem, progress)


class Convergence(Figure):
    name = "convergence"
    title = "Why it stops"
    menu_text = "Wh&y it stops, or doesn’t"

    def needs(self, scene: Scene) -> list[Need[Any]]:
        if not judged_by_a_line(scene.problem):
            return []
        return [Separability(scene.problem), MistakeBound(scene.problem)]

    def description(self, scene: Scene) -> str:
        need = MistakeBound(scene.problem)
        bound, searching = scene.results.get(need), need not in scene.results
        return bound_status(scene.frame, scene.analysis, bound, searching=searching)

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        with ink.enlarged(rect, 560, 320) as whole:
            box = whole.adjusted(12, 10, -12, -10)

            def write(text: str, size: int, colour: str | None = None) -> None:
                box.setTop(box.top() + ink.paragraph(box, text, size, colour) + _GAP)

            write(self.description(scene), 15)
            if bound := scene.results.get(MistakeBound(scene.problem)):
                box.setTop(box.top() + _draw_bar(ink, scene.frame.updates / bound.updates, box))
            if cycle := cycle_note(scene.run.cycle(), scene.frame):
                write(cycle, 15)
            write(why_it_stops(scene.problem), 13, ink.theme.muted)
            self.least_height = box.top()


def _draw_bar(ink: Ink, share: float, box: QRectF) -> float:
    """Returns the height that it took."""
    used, left = ink.theme.accent, ink.theme.grid
    ink.block(QRectF(box.left(), box.top(), box.width(), _BAR), left)
    ink.block(QRectF(box.left(), box.top(), box.width() * min(share, 1), _BAR), used)
    meanings = Meaning("updates", Mark.PATCH, used), Meaning("rest of the bound", Mark.PATCH, left)
    return _BAR + 4 + draw_key(ink, meanings, box.adjusted(0, _BAR + 4, 0, 0)) + _GAP
