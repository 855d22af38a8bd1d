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
from perceptron_gui.ui.figures.drawing.ink import DASHED, DOTTED, Ink, Point
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer, Switch
from perceptron_gui.ui.figures.plot.legend import (
    Entry,
    area_entry,
    badge_entry,
    class_lines_entry,
    line_entry,
)
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import rounded
from perceptron_gui.wording.verdicts import reason

_MOST_SUPPORT = 60
_MOST_JOINED = 6


class Proof(FlatLayer):
    switch = Switch("proof", "Proof: widest &margin, or why no line works", "M", "the proof")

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
            support = analysis.verdict.support[:_MOST_SUPPORT]
            for at in _pixels(analysis.problem, support, flat).tolist():
                _draw_diamond(ink, at, 2 * flat.radius + 6)
        else:
            _draw_witness(ink, analysis.problem, flat, analysis.verdict)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        """The same entries whatever the verdict, which can change while a point is dragged."""
        theme = scene.theme
        verdict = scene.analysis.verdict if scene.analysis else None
        separable, in_conflict = isinstance(verdict, Separable), isinstance(verdict, Inseparable)
        margins = separable and flat.plane.holds_any_line
        has_own = margins and margin_of(scene.drawn)
        joined = isinstance(verdict, Inseparable) and _is_joined(verdict, flat)
        entries = [
            badge_entry("support point", _draw_diamond).only_if(separable),
            badge_entry("no line splits these", draw_triangle).only_if(in_conflict),
            line_entry("best line", theme.good, DASHED).only_if(margins),
            area_entry("widest margin", (faded(theme.good, 0.16), theme.good)).only_if(margins),
            line_entry("boundary’s margin", theme.text, DOTTED, 1).only_if(has_own),
            class_lines_entry("same class", 3).only_if(joined),
        ]
        if flat.plane.straight and not scene.problem.numbers.bias:
            entries.append(line_entry("from the origin", theme.bad, width=1).only_if(in_conflict))
        return entries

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
        ink.lines([[origin, at] for at in pixels.tolist()], theme.bad, 1)
    if _is_joined(verdict, flat):
        for label in (-1, 1):
            corners = pixels[labels == label].tolist()
            ink.lines([corners + corners[:1] if len(corners) > 2 else corners], theme.of(label), 3)
    for at in pixels.tolist():
        draw_triangle(ink, at, 2 * flat.radius + 8)


def _is_joined(verdict: Inseparable, flat: Flat) -> bool:
    return flat.plane.straight and len(verdict.rows) <= _MOST_JOINED


def _draw_diamond(ink: Ink, at: Point, radius: float) -> None:
    x, y = at
    corners = [(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)]
    ink.outline(corners, ink.theme.good, 2)


def draw_triangle(ink: Ink, at: Point, radius: float) -> None:
    x, y = at
    corners = [(x, y - radius), (x + radius, y + 0.65 * radius), (x - radius, y + 0.65 * radius)]
    ink.outline(corners, ink.theme.bad, 2)


def _pixels(problem: Problem, train_rows: Rows, flat: Flat) -> Floats:
    return flat.place(problem.points[problem.dataset_rows(train_rows)])
