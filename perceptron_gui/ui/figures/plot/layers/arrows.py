"""w, standing on its line. After an update: the old w, plus the step, makes the new."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.ink import CENTRE, Ink, Point
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_ARROW, _STEP_ARROWS = 60, 120
_MARGIN = 56, 24  # room for the arrows' names


class Arrows(FlatLayer):
    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not flat.plane.straight:
            return
        if scene.update and flat.plane.holds_any_line:
            _draw_update(ink, flat, scene.update.before.weights, scene.frame.working.weights)
        else:
            _draw_w(ink, flat, scene.frame.reported.weights)


def _direction(weights: Floats, flat: Flat) -> Floats:
    """Of w, on the screen."""
    a, b, _ = flat.plane.line(weights)
    pixel = np.array(flat.viewport.pixel)
    return np.array([a, -b]) / (pixel / pixel.max())


def _draw_w(ink: Ink, flat: Flat, weights: Floats) -> None:
    direction, lines = _direction(weights, flat), flat.trace(weights)
    length = math.hypot(*direction)
    if lines and 0 < length < math.inf:
        foot, arrow = np.mean(lines[0], axis=0), direction * (_ARROW / length)
        ink.arrow(tuple(foot), tuple(foot + arrow), ink.theme.text)
        ink.text(tuple(foot + arrow * (1 + 12 / _ARROW)), "w", 16, None, CENTRE, bold=True)


def _draw_update(ink: Ink, flat: Flat, before: Floats, after: Floats) -> None:
    theme, old, new = ink.theme, _direction(before, flat), _direction(after, flat)
    longest = max(math.hypot(*new), math.hypot(*old))
    if not 0 < longest < math.inf:
        return
    lines = flat.trace(after) or flat.trace(before) or [flat.viewport.corners[::2]]
    tips = np.array([[0, 0], new, old]) * (_STEP_ARROWS / longest)
    corners = _clearest_foot(lines[0], tips, flat) + tips
    start, new_tip, old_tip = corners.tolist()
    middle = corners.mean(axis=0)
    ink.arrow(start, old_tip, theme.muted, 2)
    ink.arrow(old_tip, new_tip, theme.accent)
    _name_beside(ink, start, old_tip, middle, "old w", theme.muted, 1)
    _name_beside(ink, old_tip, new_tip, middle, "step", theme.accent, 1)
    ink.arrow(start, new_tip, theme.text)
    _name_beside(ink, start, new_tip, middle, "new w", theme.text, -1)


def _clearest_foot(line: list[Point], tips: Floats, flat: Flat) -> Floats:
    """Where a triangle of arrows meets fewest points: on the line, or else at the plot's side."""
    corners = np.array(flat.viewport.corners)
    low, high = corners[0] + _MARGIN - tips.min(axis=0), corners[2] - _MARGIN - tips.max(axis=0)
    shares = np.array([0.5, 0.35, 0.65, 0.22, 0.78, 0.1, 0.9])[:, None]
    beside = (corners[[0, 1]] + corners[[3, 2]]) / 2
    feet = np.vstack([(1 - shares) * line[0] + shares * line[-1], beside])
    feet = np.minimum(np.maximum(feet, low), high)
    if flat.dense:
        return feet[0]
    middles = feet + tips.mean(axis=0)
    return feet[np.argmin([len(flat.near(tuple(at), 0.75 * _STEP_ARROWS)) for at in middles])]


def _name_beside(
    ink: Ink, start: Point, end: Point, middle: Floats, name: str, colour: str, usual_side: int
) -> None:
    """Name an arrow on its side away from the `middle` of the triangle."""
    length = math.dist(start, end)
    if length < 14:
        return
    centre = np.add(start, end) / 2
    normal = np.array([start[1] - end[1], end[0] - start[0]]) / length
    away = float(normal @ (centre - middle))
    normal *= math.copysign(1, away) if abs(away) > 0.5 else usual_side
    half = np.array([ink.width(name, 13, True) / 2 + 3, 9])
    at = centre + normal * (np.abs(normal) @ half + 4)
    patch = QRectF(*(at - half), *(2 * half))
    ink.use(fill=faded(ink.theme.paper, 0.8)).drawRoundedRect(patch, 4, 4)
    ink.text(tuple(at), name, 13, colour, CENTRE, True)
