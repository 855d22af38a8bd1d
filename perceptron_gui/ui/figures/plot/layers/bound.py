"""What the convergence proof measures: w*, the margin γ and the radius R."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.background import BackgroundResult, MistakeBound
from perceptron_gui.ui.figures.drawing.ink import CENTRE, DASHED, DOTTED, Ink
from perceptron_gui.ui.figures.plot.emphasis import (
    PROOF,
)
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.convergence import is_on_the_plot

_TURNS = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_ARROW, _ROOM_ENOUGH = 56, 32  # pixels
_MOST_AVOIDED = 100  # points
_BAND = 0.16


class BoundMarks(FlatLayer):
    """It goes with the figure of the proof."""

    def applies(self, scene: Scene) -> bool:
        return scene.shows("convergence") and is_on_the_plot(scene.problem)

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [MistakeBound(scene.problem)]

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        bound, theme = scene.results.get(MistakeBound(scene.problem)), ink.theme
        if bound is None:
            return
        best = bound.direction
        best_line = flat.trace(np.append(best, 0))
        if not scene.shows(PROOF):  # which draws the same margin
            edges = [np.append(best, side * bound.gamma) for side in (-1, 1)]
            outlines = [outline for edge in edges for outline in flat.side(edge)]
            ink.fill(outlines, faded(theme.good, _BAND))
            ink.lines(best_line, theme.good, 2, DASHED)

        ink.lines([flat.place(bound.radius * _CIRCLE).tolist()], theme.muted, 1.5, DOTTED)
        radius = flat.place(np.array([np.zeros(2), bound.longest]))
        ink.lines([radius.tolist()], theme.muted, 1.5, DOTTED)
        _name(ink, radius, "R", theme.muted)

        origin, far = flat.place(np.array([np.zeros(2), bound.radius * best]))
        along, across = _ARROW * _unit(far - origin), (origin - far) * bound.gamma / bound.radius
        avoided = np.vstack([flat.spots[:_MOST_AVOIDED], origin, _name_place(radius)])
        for ends in best_line:
            # The update's arrows crowd the origin, so the line's far end comes first.
            near_end, far_end = sorted(np.array(ends), key=lambda end: math.dist(end, origin))
            feet = np.linspace(far_end, near_end, 21)[2:-2]
            foot = _clearest(feet, [along, across], avoided, flat.rect)
            arrow, gap = np.array([foot, foot + along]), np.array([foot, foot + across])
            ink.arrow(tuple(foot), tuple(foot + along), theme.good, 2)
            _name(ink, arrow, "w*", theme.good)
            ink.lines([gap.tolist()], theme.good, 4)
            _name(ink, gap, "γ", theme.good)


def _unit(vector: Floats) -> Floats:
    return vector / (float(np.hypot(*vector)) or 1)


def _clearest(feet: Floats, arms: list[Floats], avoided: Floats, rect: QRectF) -> Floats:
    """The first foot whose arms and their names have room enough, or else the one with most."""
    parts = [np.linspace((0, 0), arm, 5) for arm in arms]
    names = [_name_place(part) for part in parts]
    spots = feet[:, None] + np.vstack([*parts, *names])
    to_others = np.linalg.norm(spots[:, :, None] - avoided, axis=3).min(axis=(1, 2))
    to_edges = np.minimum(spots - (rect.left(), rect.top()), (rect.right(), rect.bottom()) - spots)
    room = np.minimum(to_others, 2 * to_edges.min(axis=(1, 2)))  # an edge has no width of its own
    foot: Floats = feet[np.argmax(np.minimum(room, _ROOM_ENOUGH))]
    return foot


def _name_place(segment: Floats) -> Floats:
    """Past its end and to one side, clear of any point there."""
    x, y = _unit(segment[-1] - segment[0])
    place: Floats = segment[-1] + 12 * np.array([x + y, y - x])
    return place


def _name(ink: Ink, ends: Floats, text: str, colour: str) -> None:
    ink.text(_name_place(ends).tolist(), text, 15, colour, CENTRE, bold=True)
