"""The optional layers: hulls, the verdict's proof, an experiment's lines, and the user's own."""

import numpy as np

from perceptron_gui.learning.analysis import margin_of
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.separability import Inseparable, Separable
from perceptron_gui.learning.training.classifier import slope_length
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.ink import DASHED, DOTTED, Ink
from perceptron_gui.ui.figures.plot.own_line import own_line_of
from perceptron_gui.ui.figures.plot.planes import Plane
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.viewport import Viewport
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import rounded
from perceptron_gui.wording.verdicts import reason

_MOST_CORNERS = 2000


def draw_overlays(ink: Ink, scene: Scene, plane: Plane, viewport: Viewport) -> list[str]:
    """Returns the notes that go with them."""
    notes = []
    if scene.shuffles and plane.holds_any_line:
        for weights in scene.shuffles.weights[: 200 if plane.straight else 12]:
            ink.lines(plane.trace(weights, viewport), faded(ink.theme.accent, 0.35), 1)
    if scene.shows("hulls"):
        notes += _draw_hulls(ink, scene, plane, viewport)
    if scene.shows("proof") and scene.analysis:
        verdict = scene.analysis.verdict
        if isinstance(verdict, Separable):
            notes += _draw_margin(ink, scene, plane, viewport, verdict)
        else:
            _draw_witness(ink, scene.analysis.problem, plane, viewport, verdict)
            notes.append(reason(scene.analysis))
    if scene.shows("own-line"):
        notes += _draw_own_line(ink, scene, plane, viewport)
    return notes


def _draw_hulls(ink: Ink, scene: Scene, plane: Plane, viewport: Viewport) -> list[str]:
    if len(plane.problem.input_names) != 2:
        return ["Convex hulls are drawn for two features only."]
    for label, corners in ((scene.analysis and scene.analysis.hulls) or {}).items():
        outline = viewport.to_pixels(*corners[:: len(corners) // _MOST_CORNERS + 1].T).tolist()
        ink.fill([outline], faded(ink.theme.of(label), 0.16))
        ink.lines([outline + outline[:1]], ink.theme.of(label), 1.5)
    return []


def _draw_margin(
    ink: Ink, scene: Scene, plane: Plane, viewport: Viewport, verdict: Separable
) -> list[str]:
    assert scene.analysis
    frame, good = scene.frame, ink.theme.good
    weights = np.append(verdict.weights, verdict.bias)
    own = margin_of(frame)
    if plane.holds_any_line:
        edges = _moved_both_ways(weights, verdict.margin)
        band = [outline for edge in edges for outline in plane.side(edge, viewport)]
        ink.fill(band, faded(good, 0.16))
        ink.lines([line for edge in edges for line in plane.trace(edge, viewport)], good, 1)
        ink.lines(plane.trace(weights, viewport), good, 2, DASHED)
        for edge in _moved_both_ways(frame.reported.weights, own) if own else ():
            ink.lines(plane.trace(edge, viewport), ink.theme.text, 1, DOTTED)
    for at in _pixels(scene.analysis.problem, verdict.support[:60], plane, viewport).tolist():
        ink.circle(at, 15, good, 2.5)
    best = "Widest margin" if verdict.widest else "A margin, not the widest"
    mine = (
        "The perceptron has none yet." if own is None else f"The perceptron’s own: {rounded(own)}."
    )
    return [f"{best}: {rounded(verdict.margin)}. {mine}"]


def _moved_both_ways(weights: Floats, distance: float) -> list[Floats]:
    shift = distance * slope_length(weights)
    return [np.append(weights[:-1], weights[-1] + side * shift) for side in (-1, 1)]


def _draw_witness(
    ink: Ink, problem: Problem, plane: Plane, viewport: Viewport, verdict: Inseparable
) -> None:
    pixels, labels = (
        _pixels(problem, verdict.rows, plane, viewport),
        problem.train.labels[verdict.rows],
    )
    if not problem.units.bias and plane.straight:
        origin = viewport.to_pixels(*plane.place(verdict.meeting[None]))[0].tolist()
        ink.lines([[origin, at] for at in pixels.tolist()], ink.theme.accent, 2)
    for label in (-1, 1) if plane.straight and len(pixels) <= 6 else ():
        corners = pixels[labels == label].tolist()
        ink.fill([corners], faded(ink.theme.of(label), 0.2))
        ink.lines([corners + corners[: len(corners) > 2]], ink.theme.of(label), 3)
    for at in pixels.tolist():
        ink.circle(at, 17, ink.theme.accent, 2.5)


def _pixels(problem: Problem, train_rows: np.ndarray, plane: Plane, viewport: Viewport) -> Floats:
    return viewport.to_pixels(*plane.place(problem.points[problem.dataset_rows(train_rows)]))


def _draw_own_line(ink: Ink, scene: Scene, plane: Plane, viewport: Viewport) -> list[str]:
    line = own_line_of(plane.problem, scene.view.own_line)
    if line is None:
        return ["Your own line needs two features, and two handles apart."]
    ink.lines(plane.trace(line.weights, viewport), ink.theme.accent, 3)
    return [f"Your line misclassifies {line.misclassified:,} of {len(plane.problem.train):,}."]
