"""The verdict's proof: the widest margin beside the perceptron's own, or a witness."""

from typing import Any

import numpy as np

from perceptron_gui.learning.analysis import margin_of
from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.separability import Inseparable, Separable
from perceptron_gui.learning.training.classifier import slope_length
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.ink import DASHED, DOTTED, Ink
from perceptron_gui.ui.figures.needs import Need, Separability
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer, Switch
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import rounded
from perceptron_gui.wording.verdicts import reason

_MOST_SUPPORT = 60
_MOST_JOINED = 6


class Proof(FlatLayer):
    switch = Switch("proof", "Proof: widest &margin or witness", "M", "the proof")

    def needs(self, scene: Scene) -> list[Need[Any]]:
        return [Separability(scene.problem)]

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        analysis = scene.analysis
        if analysis is None:
            return
        if isinstance(analysis.verdict, Separable):
            if flat.plane.holds_any_line:
                _draw_margins(ink, scene.frame, flat, analysis.verdict)
            support = analysis.verdict.support[:_MOST_SUPPORT]
            for at in _pixels(analysis.problem, support, flat).tolist():
                ink.circle(at, 15, ink.theme.good, 2.5)
        else:
            _draw_witness(ink, analysis.problem, flat, analysis.verdict)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        if scene.analysis and scene.analysis.separable and flat.plane.holds_any_line:
            return [line_entry("widest margin", scene.theme.good, DASHED)]
        return []

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        analysis = scene.analysis
        if analysis is None:
            return []
        if not isinstance(analysis.verdict, Separable):
            return [reason(analysis)]
        own = margin_of(scene.frame)
        best = "Widest margin" if analysis.verdict.widest else "A margin, not the widest"
        mine = "The perceptron has none yet."
        if own is not None:
            mine = f"The perceptron’s own: {rounded(own)}."
        return [f"{best}: {rounded(analysis.verdict.margin)}. {mine}"]


def _draw_margins(ink: Ink, frame: Frame, flat: Flat, verdict: Separable) -> None:
    good, widest = ink.theme.good, np.append(verdict.weights, verdict.bias)
    edges = _moved_both_ways(widest, verdict.margin)
    ink.fill([outline for edge in edges for outline in flat.side(edge)], faded(good, 0.16))
    ink.lines([line for edge in edges for line in flat.trace(edge)], good, 1)
    ink.lines(flat.trace(widest), good, 2, DASHED)
    if own := margin_of(frame):
        for edge in _moved_both_ways(frame.reported.weights, own):
            ink.lines(flat.trace(edge), ink.theme.text, 1, DOTTED)


def _moved_both_ways(weights: Floats, distance: float) -> list[Floats]:
    shift = distance * slope_length(weights)
    return [np.append(weights[:-1], weights[-1] + side * shift) for side in (-1, 1)]


def _draw_witness(ink: Ink, problem: Problem, flat: Flat, verdict: Inseparable) -> None:
    theme, labels = ink.theme, problem.train.labels[verdict.rows]
    pixels = _pixels(problem, verdict.rows, flat)
    if flat.plane.straight and not problem.units.bias:
        origin = flat.place(verdict.meeting[None])[0].tolist()
        ink.lines([[origin, at] for at in pixels.tolist()], theme.accent, 2)
    if flat.plane.straight and len(pixels) <= _MOST_JOINED:
        for label in (-1, 1):
            corners = pixels[labels == label].tolist()
            ink.fill([corners], faded(theme.of(label), 0.2))
            ink.lines([corners + corners[:1] if len(corners) > 2 else corners], theme.of(label), 3)
    for at in pixels.tolist():
        ink.circle(at, 17, theme.accent, 2.5)


def _pixels(problem: Problem, train_rows: Rows, flat: Flat) -> Floats:
    return flat.place(problem.points[problem.dataset_rows(train_rows)])
