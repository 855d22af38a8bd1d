"""The layers of the line: its tinted sides, its trail, and the arrow w."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.ink import CENTRE, DASHED, DOTTED, Ink, Point
from perceptron_gui.ui.figures.plot.planes import Plane
from perceptron_gui.ui.figures.plot.points import Points
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.viewport import Viewport
from perceptron_gui.ui.theme import faded

_ARROW, _STEP_ARROWS = 60, 120
_TRAIL = 5
_MARGIN = 56, 24  # room for the arrows' names


def draw_sides(ink: Ink, scene: Scene, plane: Plane, viewport: Viewport) -> None:
    weights, (negative, positive) = scene.frame.reported.weights, ink.theme.tints
    if weights[:-1].any():
        ink.block(viewport.rect, negative)
        ink.fill(plane.side(weights, viewport), positive)
    elif weights[-1] < 0:
        ink.block(viewport.rect, negative)
    elif weights[-1] > 0 or (scene.frame.problem.settings.tie == "positive" and len(plane.x)):
        ink.block(viewport.rect, positive)


def draw_lines(ink: Ink, scene: Scene, plane: Plane, viewport: Viewport) -> None:
    frame, theme = scene.frame, ink.theme
    if plane.holds_any_line:
        _draw_trail(ink, scene, plane, viewport)
        if scene.update:
            ink.lines(plane.trace(scene.update.before.weights, viewport), theme.muted, 2, DASHED)
        if frame.problem.settings.rule != "classic":
            ink.lines(plane.trace(frame.working.weights, viewport), theme.accent, 2, DOTTED)
    # While the bold line glides, a thin one already marks where the count and the rings belong.
    gliding = scene.glide is not None and plane.holds_any_line
    ink.lines(plane.trace(frame.reported.weights, viewport), theme.text, 1 if gliding else 3)
    if gliding and scene.glide is not None:
        ink.lines(plane.trace(scene.glide, viewport), theme.text, 3)


def _draw_trail(ink: Ink, scene: Scene, plane: Plane, viewport: Viewport) -> None:
    frame, theme = scene.frame, ink.theme
    if scene.view.unit == "epoch" and len(frame.round_trip):
        # Nothing else would show that this epoch did anything.
        for count, weights in enumerate(frame.round_trip, 1):
            lines = plane.trace(weights, viewport)
            ink.lines(lines, theme.accent, 2, DASHED)
            for line in lines[:1]:
                ends = sorted([line[0], line[-1]], key=lambda end: (round(end[1]), -end[0]))
                at = np.average(ends, axis=0, weights=(0.95 - 0.05 * count, 0.05 + 0.05 * count))
                ink.card(tuple(at), f"update {count}", viewport.rect, 12, theme.accent, (0.5, 0.5))
    elif frame.stopped != "converged":
        earlier = frame.trail.weights[::-1][bool(scene.update) :]
        for age, weights in enumerate(earlier[: _TRAIL if plane.straight else 1]):
            ink.lines(plane.trace(weights, viewport), faded(theme.text, 0.36 * 0.62**age), 1)


def draw_arrows(ink: Ink, scene: Scene, points: Points) -> None:
    """w, standing on its line. After an update: the old w, plus the step, makes the new."""
    frame, theme, plane, viewport = scene.frame, ink.theme, points.plane, points.viewport
    if not plane.straight:
        return

    def direction(weights: Floats) -> Floats:
        a, b, _ = plane.line(weights)
        return np.array([a, -b]) / (np.array(viewport.pixel) / max(viewport.pixel))

    update = scene.update if plane.holds_any_line else None
    weights = frame.working.weights if update else frame.reported.weights
    new = direction(weights)
    old = direction(update.before.weights) if update else new
    longest = max(math.hypot(*new), math.hypot(*old))
    if not 0 < longest < math.inf:
        return
    lines = plane.trace(weights, viewport)
    if update and not lines:
        lines = plane.trace(update.before.weights, viewport) or [viewport.corners[::2]]
    if not lines:
        return
    size = (_STEP_ARROWS if update else _ARROW) / longest
    foot = np.mean(lines[0], axis=0)
    if update:
        foot = _clearest_foot(lines[0], np.array([[0, 0], new * size, old * size]), points)
    start, new_tip, old_tip = (tuple(foot + v * size) for v in (0 * new, new, old))
    if update:
        middle = np.mean([start, new_tip, old_tip], axis=0)
        ink.arrow(start, old_tip, theme.muted, 2)
        ink.arrow(old_tip, new_tip, theme.accent)
        _name_beside(ink, start, old_tip, middle, "old w", theme.muted, 1)
        _name_beside(ink, old_tip, new_tip, middle, "step", theme.accent, 1)
        ink.arrow(start, new_tip, theme.text)
        _name_beside(ink, start, new_tip, middle, "new w", theme.text, -1)
    else:
        ink.arrow(start, new_tip, theme.text)
        ink.text(tuple(foot + new * size * (1 + 12 / _ARROW)), "w", 16, None, CENTRE, True)


def _clearest_foot(line: list[Point], tips: Floats, points: Points) -> Floats:
    """Where a triangle of arrows meets fewest points: on the line, or else at the plot's side."""
    corners = np.array(points.viewport.corners)
    low, high = corners[0] + _MARGIN - tips.min(axis=0), corners[2] - _MARGIN - tips.max(axis=0)
    shares = np.array([0.5, 0.35, 0.65, 0.22, 0.78, 0.1, 0.9])[:, None]
    beside = (corners[[0, 1]] + corners[[3, 2]]) / 2
    feet = np.vstack([(1 - shares) * line[0] + shares * line[-1], beside])
    feet = np.minimum(np.maximum(feet, low), high)
    if points.dense:
        return feet[0]
    middles = feet + tips.mean(axis=0)
    return feet[np.argmin([len(points.near(tuple(at), 0.75 * _STEP_ARROWS)) for at in middles])]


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
