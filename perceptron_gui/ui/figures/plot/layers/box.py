"""The 3-D view's floor, edges and names of axes, and the stems that the points stand on."""

import numpy as np

from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.ink import CENTRE, Ink
from perceptron_gui.ui.figures.plot.cube import EDGES, Cube
from perceptron_gui.ui.figures.plot.layer import CubeLayer
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_FLOOR = np.array([[-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, 1, -1]], float)
_MOST_STEMS = 150


class Box(CubeLayer):
    def draw(self, ink: Ink, scene: Scene, cube: Cube) -> None:
        theme = ink.theme
        ink.fill([cube.projected(_FLOOR).tolist()], theme.panel)
        edges = [cube.projected(np.array(edge)).tolist() for edge in EDGES]
        ink.lines(edges, faded(theme.muted, 0.35), 1)
        _name_axes(ink, scene.problem, cube)
        if len(cube.spots) <= _MOST_STEMS:
            feet = cube.projected(cube.places * [1, 1, 0] - [0, 0, 1])
            ink.lines(np.stack([feet, cube.spots], axis=1).tolist(), faded(theme.muted, 0.25), 1)


def _name_axes(ink: Ink, problem: Problem, cube: Cube) -> None:
    height = "".join(problem.feature_names[2:])
    if problem.width > 3:
        height = "lifted part of the score"
    near_x, near_y = np.where(cube.axes[2, :2] >= 0, 1, -1)
    left_x, left_y = np.where(cube.axes[0, :2] >= 0, -1, 1)
    places = [[0, 1.25 * near_y, -1.1], [1.25 * near_x, 0, -1.1], [left_x, left_y, 1.15]]
    names = (*problem.input_names[:2], height)
    for at, name in zip(cube.projected(np.array(places)).tolist(), names, strict=True):
        ink.text(at, name, 14, None, CENTRE, room=220)
