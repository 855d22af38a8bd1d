"""The 3-D view's floor, edges and axes, and the stems that the points stand on."""

import math

import numpy as np

from perceptron_gui.ui.figures.drawing.axes import axis_ticks
from perceptron_gui.ui.figures.drawing.ink import CENTRE, Ink
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.plot.cube import EDGES, Cube
from perceptron_gui.ui.figures.plot.layer import CubeLayer
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_FLOOR = np.array([[-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, 1, -1]], float)
_MOST_STEMS = 150
_TICK_PIXELS = 40


class FlatStart(CubeLayer):
    """The flat view's tints and line, which fade from the floor as the points leave it."""

    def applies(self, scene: Scene) -> bool:
        return scene.rise < 1 and scene.problem.model.has_one_line

    def draw(self, ink: Ink, scene: Scene, cube: Cube) -> None:
        weights = scene.drawn.reported.weights
        if cube.flat_view is None or not weights[:-1].any():
            return
        plane, viewport = cube.flat_view
        sides = [viewport.corners], filter(len, plane.side(weights, viewport))
        with ink.clipped(cube.rect), ink.dimmed((1 - scene.rise) ** 2):
            for outlines, tint in zip(sides, ink.theme.tints, strict=True):
                ink.fill(map(cube.on_floor, outlines), tint)
            ink.lines(map(cube.on_floor, plane.trace(weights, viewport)), ink.theme.text, 3)


class Box(CubeLayer):
    def draw(self, ink: Ink, scene: Scene, cube: Cube) -> None:
        with ink.dimmed(scene.rise):
            _draw_box(ink, scene, cube)


def _draw_box(ink: Ink, scene: Scene, cube: Cube) -> None:
    theme = ink.theme
    ink.fill([cube.projected(_FLOOR).tolist()], theme.panel)
    edges = [cube.projected(np.array(edge)).tolist() for edge in EDGES]
    ink.lines(edges, faded(theme.muted, 0.35), 1)
    _draw_axes(ink, scene, cube)
    if len(cube.spots) <= _MOST_STEMS:
        feet = cube.projected(cube.places * [1, 1, 0] - [0, 0, 1])
        ink.lines(np.stack([feet, cube.spots], axis=1).tolist(), faded(theme.muted, 0.25), 1)


def _draw_axes(ink: Ink, scene: Scene, cube: Cube) -> None:
    """Along the two edges of the floor that look lowest, and up the leftmost edge."""
    problem = scene.problem
    height = ""
    if problem.feature_count == 3:
        height = problem.feature_names[2]
    elif problem.feature_count > 3:
        height = "added features’ part of the score"
    from_above = cube.axes[2, 2] >= 0
    near_x, near_y = np.where((cube.axes[2, :2] >= 0) == from_above, 1, -1)
    left_x, left_y = np.where(cube.axes[0, :2] >= 0, -1, 1)
    middles = np.array([[0, near_y, -1], [near_x, 0, -1], [left_x, left_y, 0]], float)
    for axis, name in enumerate((*problem.input_names[:2], height)):
        step = np.eye(3)[axis]
        start, end = cube.projected(np.array([middles[axis] - step, middles[axis] + step]))
        length = math.dist(start, end)
        if length < _TICK_PIXELS:  # it is seen end on
            continue
        outward = np.array([start[1] - end[1], end[0] - start[0]]) / length
        if outward @ (start - cube.projected(np.zeros(3))) < 0:
            outward = -outward
        ticks, name = _ticks(cube, axis, length, name)
        marks = [start + share * (end - start) for share in ticks]
        ink.lines([[tuple(at), tuple(at + 5 * outward)] for at in marks], ink.theme.muted, 1)
        depth = 0.0
        for at, text in zip(marks, ticks.values(), strict=True):
            reach = np.abs(outward) @ (ink.width(text, 12) / 2, 6)
            ink.text(tuple(at + (8 + reach) * outward), text, 12, ink.theme.muted, CENTRE)
            depth = max(depth, 2 * reach)
        box = ink.measure(name, 14, cube.rect.width())
        half = box.width() / 2
        at = (start + end) / 2 + (depth + 14 + np.abs(outward) @ (half, 7)) * outward
        x, y = end - (0, 16) if axis == 2 else at
        x = min(max(x, cube.rect.left() + half), cube.rect.right() - half)
        box.moveTo(x - half, min(y - 8, cube.rect.bottom() + 2 - box.height()))
        ink.paragraph(box, name, 14, None, CENTRE)


def _ticks(cube: Cube, axis: int, length: float, name: str) -> tuple[dict[float, str], str]:
    """Each tick's text by its share of the way along the edge, and the name to go with them."""
    low, high = cube.ranges[axis]
    if not 1e-290 < high - low < math.inf:
        return {}, name
    ticks, name = axis_ticks(low, high, round_step((high - low) * _TICK_PIXELS / length), name)
    return {(value - low) / (high - low): text for value, text in ticks.items()}, name
