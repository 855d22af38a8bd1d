"""The 3-D view, drawn by projection: three features, or two and a lift, with the plane."""

import itertools
import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.lifts import lifted, lifted_names
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.ink import CENTRE, Ink
from perceptron_gui.ui.figures.markers import draw_markers, radius_for
from perceptron_gui.ui.figures.plot.planes import sample_note, sampled_rows
from perceptron_gui.ui.figures.plot.points import MOST_SHAPES
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_EDGES = [(a, b) for a, b in itertools.combinations(_CORNERS, 2) if (a != b).sum() == 1]
_FLOOR = np.array([[-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, 1, -1]], float)
_SQUAT = np.array([1, 1, 0.7])
_MOST_STEMS = 150


class Space:
    """The data in a box from −1 to 1, turned and projected into `rect`."""

    def __init__(self, scene: Scene, rect: QRectF) -> None:
        self._scene, self._rect = scene, rect
        problem, weights = scene.frame.problem, scene.frame.reported.weights
        # Any features past the second become the height: for several, their share of the score.
        rest = weights[2:-1]
        self._height = np.ones(len(rest)) if len(rest) < 2 or not rest.any() else rest
        self._height = self._height / (np.linalg.norm(self._height) or 1)
        self._rows = _sampled(problem, MOST_SHAPES)
        spots = self._coordinates(problem.points[self._rows]) if len(self._rows) else 5 * _CORNERS
        low, high = spots.min(axis=0), spots.max(axis=0)
        self._middle, self._half = (low + high) / 2, np.where(high > low, (high - low) / 2, 1) * 1.1
        slopes = np.array([*weights[:2], rest @ self._height])
        self._plane = np.append(slopes * self._half, slopes @ self._middle + weights[-1])
        self._plane /= np.abs(self._plane).max() or 1
        self._rise = scene.rise if len(rest) else 0.0
        yaw, pitch = map(math.radians, scene.view.turn)
        right = np.array([math.cos(yaw), math.sin(yaw), 0])
        ahead = np.array([-math.sin(yaw), math.cos(yaw), 0])
        up = math.sin(pitch) * ahead + [0, 0, math.cos(pitch)]
        self._axes = np.array([right, -up, np.cross(right, up)]) * _SQUAT
        self._zoom = min(rect.width() / 3.3, rect.height() / 2.75)

    def pixels(self, points: Floats) -> Floats:
        return self._projected(self._in_box(points))

    def draw(self, ink: Ink) -> list[str]:
        """Returns the notes that go with it."""
        scene, theme, rows = self._scene, ink.theme, self._rows
        problem = scene.frame.problem
        ink.fill([self._projected(_FLOOR).tolist()], theme.panel)
        edges = [self._projected(np.array(edge)).tolist() for edge in _EDGES]
        ink.lines(edges, faded(theme.muted, 0.35), 1)
        self._name_axes(ink, problem)
        spots = self._in_box(problem.points[rows])
        self.spots = self._projected(spots)
        pixels, labels = self.spots, problem.dataset.labels[rows]
        if len(rows) <= _MOST_STEMS:
            feet = self._projected(spots * [1, 1, 0] - [0, 0, 1])
            ink.lines(np.stack([feet, pixels], axis=1).tolist(), faded(theme.muted, 0.25), 1)
        towards_eye = np.linalg.solve(self._axes, [0, 0, 1]) @ self._plane[:3]
        in_front = (spots @ self._plane[:3] + self._plane[3]) * towards_eye > 0
        for part in (~in_front, in_front):
            if part is in_front:
                self._draw_plane(ink)
            held_out = None if problem.held_out is None else problem.held_out[rows[part]]
            wrong = None if scene.question else scene.frame.wrong[rows[part]]
            draw_markers(ink, pixels[part], labels[part], held_out, wrong, radius_for(len(rows)))
        return [sample_note(len(rows), problem)]

    def _coordinates(self, points: Floats) -> Floats:
        features = lifted(points, self._scene.frame.problem.settings.lift)
        return np.column_stack([features[:, :2], features[:, 2:] @ self._height])

    def _in_box(self, points: Floats) -> Floats:
        spots = np.clip((self._coordinates(points) - self._middle) / self._half, -1e3, 1e3)
        spots[:, 2] = (spots[:, 2] + 1) * self._rise - 1
        return spots

    def _projected(self, spots: Floats) -> Floats:
        centre = self._rect.center()
        return spots @ self._axes[:2].T * self._zoom + [centre.x(), centre.y()]

    def _draw_plane(self, ink: Ink) -> None:
        cuts = []
        for a, b in _EDGES:
            za, zb = (corner @ self._plane[:3] + self._plane[3] for corner in (a, b))
            if (za >= 0) != (zb >= 0):
                cuts.append(a + (b - a) * za / (za - zb))
        if cuts:
            corners = self._projected(np.array(cuts))
            x, y = (corners - corners.mean(axis=0)).T
            outline = corners[np.argsort(np.arctan2(y, x))].tolist()
            ink.fill([outline], faded(ink.theme.muted, 0.3 * self._scene.rise))
            ink.lines([outline + outline[:1]], faded(ink.theme.text, self._scene.rise), 2)

    def _name_axes(self, ink: Ink, problem: Problem) -> None:
        extra = lifted_names(problem.settings.lift)
        height = (
            "lifted part of the score" if len(extra) > 1 else "".join(problem.feature_names[2:])
        )
        near_x, near_y = np.where(self._axes[2, :2] >= 0, 1, -1)
        left_x, left_y = np.where(self._axes[0, :2] >= 0, -1, 1)
        spots = [[0, 1.25 * near_y, -1.1], [1.25 * near_x, 0, -1.1], [left_x, left_y, 1.15]]
        names = (*problem.input_names[:2], height)
        for at, name in zip(self._projected(np.array(spots)).tolist(), names, strict=True):
            ink.text(at, name, 14, None, CENTRE, room=220)


_sampled = lru_cache(maxsize=1)(sampled_rows)
