"""The convergence proof as one chart: ‖w‖ between a floor and a ceiling that cross."""

import math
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
from perceptron_gui.ui.figures.drawing.chart import LIFE_SIZE, Axis, Chart, Scale, Series
from perceptron_gui.ui.figures.drawing.key import LegendSymbol, draw_title
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.convergence import (
    argument,
    bound_status,
    crossing_name,
    limit_names,
    proof_numbers,
    proof_status,
    why_it_stops,
)
from perceptron_gui.wording.outcomes import cycle_note

_MOST_PLACES = 75
_CHART_ROOM = 50  # beyond the least that a chart can be drawn in
_SHARES = np.linspace(0, 1, 60) ** 2  # closer together where √k bends
_FAR, _SHORT_RUN = 25, 8  # a crossing at so many times a run's updates would leave it a speck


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
    subtitle = "The convergence proof"

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        if not scene.problem.is_one_line_perceptron:
            return []
        wanted: list[BackgroundResult[Any]] = [
            Separability(scene.problem),
            MistakeBound(scene.problem),
        ]
        return [*wanted, _past_weights_for(scene)] if _proof(scene) else wanted

    def description(self, scene: Scene) -> str:
        proof = _proof(scene)
        more = argument(scene.problem, proof) if proof else why_it_stops(scene.problem)
        return f"{_status(scene, proof)} {more}"

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        proof = _proof(scene)
        with painter.enlarged(rect, *LIFE_SIZE) as whole:
            box = whole.adjusted(8, 6, -8, -4)
            if not (proof and _fits_a_chart(proof)):
                cycle = "" if scene.standalone else cycle_note(scene.run.cycle(), scene.frame)
                text = f"{_status(scene, proof)}\n\n{cycle}"
                self.least_height = painter.paragraph(box, text.strip(), 15) + 12
                return
            chart = proof_chart(scene, proof)
            _draw_title(painter, scene, proof, chart, box)
            run = chart.series[0]
            chart.present = (run.x[-1], run.y[-1]), run.colour
            chart.draw(painter, box)
            self.least_height = box.top() + chart.least_height + _CHART_ROOM


def _draw_title(
    painter: Painter, scene: Scene, proof: ConvergenceProof, chart: Chart, box: QRectF
) -> None:
    """A slide has its own count of the updates, and needs the bound only if that is out of view."""
    numbers = proof_numbers(proof)
    if not scene.standalone:
        longest = f"{proof_status(math.floor(proof.crossing) + 2, proof)} {numbers}"
        draw_title(painter, f"{_status(scene, proof)} {numbers}", box, longest)
    elif proof.crossing <= chart.along_x.high:
        draw_title(painter, numbers, box)
    else:
        draw_title(painter, f"{numbers} They cross at {crossing_name(proof)}.", box)


def _status(scene: Scene, proof: ConvergenceProof | None) -> str:
    if proof:
        return proof_status(scene.frame.updates, proof)
    searching = MistakeBound(scene.problem) not in scene.results
    return bound_status(scene.frame, scene.analysis, searching=searching)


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


def _lengths(scene: Scene, proof: ConvergenceProof) -> tuple[Floats, Floats]:
    """k and ‖w‖ from the start to the frame, through the places between that are known yet."""
    frame, known = scene.frame, scene.results.get(_past_weights_for(scene))
    places, weights = known or (np.zeros(1), proof.start[None])
    past = places < frame.updates
    so_far = np.vstack([weights[past], frame.working.trained])
    return np.append(places[past], frame.updates), proof.norm(so_far)


def _last_update(scene: Scene, proof: ConvergenceProof) -> float:
    """Where the chart ends: just past the crossing or, if that is far off, past the run.

    A round number holds still, so that a drag is seen to move the crossing.
    """
    updates, end = scene.run.updates, proof.crossing
    if updates and end > _FAR * max(updates, _SHORT_RUN):
        end = 1.5 * max(updates, _SHORT_RUN)
    end = max(1.05 * end, scene.frame.updates, 2)
    step = round_step(max(end / 8, 1))
    return step * math.ceil(end / step)


def proof_chart(scene: Scene, proof: ConvergenceProof) -> Chart:
    """Its series, from the front, are ‖w‖, any crossing in view, the floor and the ceiling."""
    theme, last = scene.theme, _last_update(scene, proof)
    floor_name, ceiling_name = limit_names(proof)
    k = last * _SHARES
    floor, ceiling = proof.lower_bound(k), proof.upper_bound(k)
    bold = 3.5 if scene.standalone else None
    series = [
        Series("‖w‖", *_lengths(scene, proof), theme.accent, named_at=1, pen=bold),
        Series(floor_name, k, floor, theme.good, LegendSymbol.DASHES, named_at=0.65),
        Series(ceiling_name, k, ceiling, theme.muted, LegendSymbol.DASHES, named_at=0.45),
    ]
    name, at = "updates k", np.array([proof.crossing])
    if proof.crossing <= last:
        height = proof.upper_bound(at)
        series.insert(
            1, Series(crossing_name(proof), at, height, theme.text, LegendSymbol.DOT, named_at=0)
        )
    else:
        name += "" if scene.standalone else " (they cross far to the right)"
    along_y = Axis(min(floor[0], 0), 1.08 * max(floor[-1], ceiling[-1]), Scale.FRACTIONAL)
    return Chart(series, Axis(0, last), along_y, name)
