"""Why the run stops, or doesn't: the convergence proof, update by update, and cycles."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.convergence import (
    ConvergenceProof,
    convergence_proof,
    proof_applies,
)
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.ui.figures.background import BackgroundResult, MistakeBound, Separability
from perceptron_gui.ui.figures.drawing.ink import Ink
from perceptron_gui.ui.figures.drawing.key import draw_key
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.proof_charts import Course, draw_pictures, meanings
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.convergence import (
    argument,
    bound_status,
    proof_status,
    why_it_stops,
)
from perceptron_gui.wording.outcomes import cycle_note

_GAP = 6
_MOST_PLACES = 75
_WIDE = 480  # from this width, the three pictures can share a row
_LEAST_IN_A_ROW, _LEAST_IN_TWO_ROWS = 130, 220  # heights of the pictures
_LEAST_AREA_FOR_A_HALL = 77_000
_MOST_HEIGHT = 420  # of the pictures


@dataclass(frozen=True)
class PastWeights(BackgroundResult[tuple[Floats, Floats]]):
    """So many updates, and the working weights after each, found by training again."""

    run: Run
    places: range

    def compute(self, progress: Progress) -> tuple[Floats, Floats]:
        weights = []
        for done, place in enumerate(self.places):
            progress(done / len(self.places))
            weights.append(self.run.frame(self.run.position_of("update", place)).working.trained)
        return np.array(self.places, float), np.array(weights)

    def stands_in_for(self, other: BackgroundResult[Any]) -> bool:
        """Weights at other places are still true. Those of another run are not."""
        return isinstance(other, PastWeights) and other.run is self.run


class Convergence(Figure):
    name = "convergence"
    title = "Why it stops"
    menu_text = "Wh&y it stops, or doesn’t"

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        if not scene.problem.is_one_line_perceptron:
            return []
        wanted: list[BackgroundResult[Any]] = [
            Separability(scene.problem),
            MistakeBound(scene.problem),
        ]
        return [*wanted, _past_weights_for(scene)] if _proof(scene) else wanted

    def description(self, scene: Scene) -> str:
        if proof := _proof(scene):
            return proof_status(scene.frame, proof)
        searching = MistakeBound(scene.problem) not in scene.results
        return bound_status(scene.frame, scene.analysis, searching=searching)

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        proof = _proof(scene)
        with ink.enlarged(rect, 560, 420 if proof else 320) as whole:
            box = whole.adjusted(8, 6, -8, -6)
            _write(ink, box, self.description(scene), 15)
            if proof and _fits_a_chart(proof):
                self.least_height = box.top() + _draw_proof(ink, scene, proof, box)
                return
            if cycle := cycle_note(scene.run.cycle(), scene.frame):
                _write(ink, box, cycle, 15)
            _write(ink, box, why_it_stops(scene.problem), 13, ink.theme.muted)
            self.least_height = box.top()


def _write(ink: Ink, box: QRectF, text: str, size: int, colour: str | None = None) -> None:
    """It moves the top of the box past the text."""
    box.setTop(box.top() + ink.paragraph(QRectF(box), text, size, colour) + _GAP)


def _proof(scene: Scene) -> ConvergenceProof | None:
    bound = scene.results.get(MistakeBound(scene.problem))
    if bound is None or not proof_applies(scene.problem):
        return None
    return convergence_proof(scene.problem, bound)


def _fits_a_chart(proof: ConvergenceProof) -> bool:
    """Whether its numbers are well inside the range of floats."""
    return (
        proof.crossing < 1e290
        and 1e-290 < float(proof.upper_bound(np.array(proof.crossing))) < 1e290
    )


def _past_weights_for(scene: Scene) -> PastWeights:
    """It reaches ahead of the present, so that one answer serves many steps."""
    stride = 1
    while stride * _MOST_PLACES < scene.frame.updates:
        stride *= 2
    last = min(stride * _MOST_PLACES, scene.run.updates)
    return PastWeights(scene.problem, scene.run, range(0, last + 1, stride))


def _course(scene: Scene, proof: ConvergenceProof) -> Course:
    """From the start to the frame, through the places between that are known yet."""
    frame = scene.frame
    places, weights = scene.results.get(_past_weights_for(scene)) or (
        np.zeros(1),
        proof.start[None],
    )
    past = places < frame.updates
    return Course(
        np.append(places[past], frame.updates), np.vstack([weights[past], frame.working.trained])
    )


def _draw_proof(ink: Ink, scene: Scene, proof: ConvergenceProof, box: QRectF) -> float:
    """The legend, the pictures and the argument. Returns the least height that they need."""
    theme, top = ink.theme, box.top()
    box.setTop(top + draw_key(ink, meanings(theme, proof), box))
    colours = theme.good, theme.accent, theme.text, theme.muted
    # Seen from afar, in a narrow place, the pictures count for more than the words.
    for_a_hall = scene.standalone and box.width() < _WIDE
    steps = list(zip(argument(scene.problem, proof, brief=for_a_hall), colours, strict=False))
    words = sum(ink.measure(text, 12, box.width()).height() + _GAP for text, _ in steps)
    least: float = _LEAST_IN_A_ROW if box.width() >= _WIDE else _LEAST_IN_TWO_ROWS
    if for_a_hall:
        least = max(least, _LEAST_AREA_FOR_A_HALL / box.width())
    needed = box.top() - top + least + _GAP + words

    height = min(max(box.height() - words - _GAP, least), _MOST_HEIGHT)
    pictures = QRectF(box.left(), box.top(), box.width(), height)
    draw_pictures(ink, pictures, proof, _course(scene, proof), height < _LEAST_IN_TWO_ROWS)
    box.setTop(pictures.bottom() + _GAP)
    for text, colour in steps:
        _write(ink, box, text, 12, colour)
    return needed
