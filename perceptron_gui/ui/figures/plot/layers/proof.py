"""The verdict's proof: the widest margin beside the perceptron's own, or points in conflict."""

from typing import Any

import numpy as np

from perceptron_gui.learning.analysis.verdict import margin_of
from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.geometry.lines import slope_length
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.separability import Inseparable, Separable
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.background import BackgroundResult, Separability
from perceptron_gui.ui.figures.drawing.ink import DASHED, DOTTED, Ink
from perceptron_gui.ui.figures.plot.emphasis import (
    PROOF,
)
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer, Switch
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import rounded
from perceptron_gui.wording.verdicts import reason

_MOST_JOINED = 6


class Proof(FlatLayer):
    switch = Switch(PROOF, "Proof: widest &margin, or why no line works", "M", "the proof")

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [Separability(scene.problem)]

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        analysis = scene.analysis
        if analysis is None:
            return
        if isinstance(analysis.verdict, Separable):
            if flat.plane.holds_any_line:
                _draw_margins(ink, scene.drawn, flat, analysis.verdict)
        else:
            _draw_witness(ink, analysis.problem, flat, analysis.verdict)

    def names(self, scene: Scene, flat: Flat) -> list[Name]:
        verdict = scene.analysis.verdict if scene.analysis else None
        if not isinstance(verdict, Separable) or not flat.plane.holds_any_line:
            return []
        edge = _moved_both_ways(np.append(verdict.weights, verdict.bias), verdict.margin)[0]
        title = "widest margin" if verdict.widest else "a margin"
        return line_names(title, scene.theme.good, flat.trace(edge))

    def notes(self, scene: Scene, flat: Flat) -> list[str]:
        analysis = scene.analysis
        if analysis is None:
            return []
        if not isinstance(analysis.verdict, Separable):
            return [reason(analysis)]
        own = margin_of(scene.drawn)
        best = "Widest margin" if analysis.verdict.widest else "A margin, not the widest"
        whose = "The perceptron" if scene.problem.is_perceptron else "The boundary"
        mine = f"{whose} has none yet." if own is None else f"{whose}’s own: {rounded(own)}."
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
    if flat.plane.straight and not problem.numbers.bias:
        origin = flat.place(verdict.meeting[None])[0].tolist()
        ink.lines([[origin, at] for at in pixels.tolist()], theme.muted, 1)
    if _is_joined(verdict, flat):
        for label in (-1, 1):
            corners = pixels[labels == label].tolist()
            if len(corners) > 2:
                ink.fill([corners], faded(theme.of(label), 0.18))
                corners.append(corners[0])
            ink.lines([corners], theme.of(label), 2)


def _is_joined(verdict: Inseparable, flat: Flat) -> bool:
    return flat.plane.straight and len(verdict.rows) <= _MOST_JOINED


def _pixels(problem: Problem, train_rows: Rows, flat: Flat) -> Floats:
    return flat.place(problem.points[problem.dataset_rows(train_rows)])
