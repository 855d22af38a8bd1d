"""The 3-D view, by projection: three features, or two and a lift, in a box that can be turned."""

import itertools
import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats, Rows
from perceptron_gui.learning.data.preprocessing import lifted
from perceptron_gui.ui.figures.drawing.axes import PlotAxes
from perceptron_gui.ui.figures.drawing.markers import Markers, radius_for
from perceptron_gui.ui.figures.drawing.painter import Point, Polyline
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.figures.plot.cells import MOST_SHAPES
from perceptron_gui.ui.figures.plot.planes import Plane, plane_of, viewport_of
from perceptron_gui.ui.figures.plot.planes.sampling import sample_note, sampled_rows
from perceptron_gui.ui.figures.scene import Scene

CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
EDGES = [(a, b) for a, b in itertools.combinations(CORNERS, 2) if (a != b).sum() == 1]
_SQUAT = np.array([1, 1, 0.7])
_sampled = lru_cache(maxsize=1)(sampled_rows)
_DEGREES_PER_PIXEL = 0.4  # of a drag


class Cube:
    """A box from −1 to 1, turned and projected into `rect`, with the points that are `put` in it.

    `plane` is the boundary in the box, as three slopes and a constant. The rows of `axes` point
    right, down and towards the eye. `markers` are in front of the plane, and `far_markers` behind.
    """

    ranges: Floats  # the values at the two ends of each axis

    def __init__(self, rect: QRectF, yaw: float, pitch: float) -> None:
        self.rect, self.axes = rect, _turned_axes(yaw, pitch)
        self._zoom = np.full(2, min(rect.width() / 3.7, rect.height() / 3.0))
        self._centre = np.array([rect.center().x(), rect.center().y()])

    def put(self, rows: Rows, places: Floats, plane: Floats, scales: Floats | None = None) -> None:
        self.places, self.plane = places, plane
        self.spots, self.radius = self.projected(places), radius_for(len(rows))
        towards_eye = np.linalg.solve(self.axes, [0, 0, 1]) @ plane[:3]
        self.side_seen = 1 if towards_eye > 0 else -1
        near = (places @ plane[:3] + plane[3]) * towards_eye > 0
        self.markers = Markers(rows[near], self.spots[near], self.radius, scales)
        self.far_markers = Markers(rows[~near], self.spots[~near], self.radius, scales)

    @property
    def normal(self) -> Floats:
        """The step in the box that looks square to the plane, into its +1 side."""
        normal = self.plane[:3] / _SQUAT
        return normal / np.linalg.norm(normal) / _SQUAT

    def projected(self, places: Floats) -> Floats:
        """The pixels of places in the box."""
        return places @ self.axes[:2].T * self._zoom + self._centre


def turn_after_drag(turn: Point, start: Point, at: Point) -> Point:
    """The yaw and the pitch, once a drag has gone from one pixel to another."""
    yaw = turn[0] - (at[0] - start[0]) * _DEGREES_PER_PIXEL
    pitch = turn[1] + (at[1] - start[1]) * _DEGREES_PER_PIXEL
    return yaw % 360, min(max(pitch, -89.0), 89.0)


class Projection3D(Cube):
    """The data in the box. In `ranges`, a height that means nothing spans none.

    While the points rise, the eye moves from straight above, where it sees the `flat_view`.
    """

    dense = False

    def __init__(self, scene: Scene, rect: QRectF, flat_axes: PlotAxes) -> None:
        rise, (yaw, pitch) = scene.rise, scene.view.turn
        super().__init__(rect, rise * math.remainder(yaw, 360), pitch + (1 - rise) * (90 - pitch))
        self._problem = scene.problem
        problem, model = scene.problem, scene.drawn.reported
        weights = (
            model.weights if problem.model.has_one_line else np.zeros(problem.feature_count + 1)
        )
        # Any features past the second become the height: for several, their share of the score.
        rest = weights[2:-1]
        self._height = np.ones(len(rest)) if len(rest) < 2 or not rest.any() else rest
        self._height = self._height / (np.linalg.norm(self._height) or 1)
        rows = _sampled(problem, MOST_SHAPES)
        spread = self._coordinates(problem.points[rows]) if len(rows) else 5 * CORNERS
        low, high = spread.min(axis=0), spread.max(axis=0)
        self._middle, self._half = (low + high) / 2, np.where(high > low, (high - low) / 2, 1) * 1.1
        self._rise = scene.rise if len(rest) else 0.0
        self._look(scene, flat_axes)
        self.ranges = np.column_stack([self._middle - self._half, self._middle + self._half])
        if len(rest) > 1:
            self.ranges[2] *= np.linalg.norm(rest)
        if self._rise < 1:
            self.ranges[2] = 0
        self.put(
            rows, self._in_box(problem.points[rows]), self.plane_of(weights), scene.point_scales
        )

    def place(self, points: Floats) -> Floats:
        """The pixels of points that are given by their features."""
        return self.projected(self._in_box(points))

    def over(self, floor: Floats) -> Floats:
        """The places in the box that a lift raises these places of its floor to."""
        return self._in_box(self._middle[:2] + floor * self._half[:2])

    def plane_of(self, weights: Floats) -> Floats:
        """The boundary of these weights in the box, as three slopes and a constant."""
        slopes = np.array([*weights[:2], weights[2:-1] @ self._height])
        plane = np.append(slopes * self._half, slopes @ self._middle + weights[-1])
        return plane / (np.abs(plane).max() or 1)

    def on_floor(self, pixels: Polyline) -> Floats:
        """Where pixels of the `flat_view` are now."""
        assert self.flat_view
        points = np.column_stack(self.flat_view[1].to_data(*np.transpose(pixels)))
        floor = (points - self._middle[:2]) / self._half[:2]
        return self.projected(np.column_stack([floor, -np.ones(len(floor))]))

    def notes(self) -> list[str]:
        notes = [sample_note(len(self.spots), self._problem)]
        if not self._problem.model.is_linear:
            notes.append("Only the flat view shows a curved boundary.")
        elif self._problem.feature_count == 2:
            notes.append(
                "The points lie flat. Added features, in All settings, give them a height."
            )
        return notes

    def _look(self, scene: Scene, flat_axes: PlotAxes) -> None:
        rect, rise = self.rect, scene.rise
        self.flat_view: tuple[Plane, Viewport] | None = None
        if rise < 1 and len(scene.problem.input_names) == 2:
            plane = plane_of(scene)
            viewport = viewport_of(scene, plane, rect, flat_axes)
            self.flat_view = plane, viewport
            self._zoom += (1 - rise) * (self._half[:2] / viewport.pixel - self._zoom)
            self._centre += (1 - rise) * (viewport.to_pixels(*self._middle[:2]) - self._centre)

    def _coordinates(self, points: Floats) -> Floats:
        features = lifted(points, self._problem.settings.lift)
        return np.column_stack([features[:, :2], features[:, 2:] @ self._height])

    def _in_box(self, points: Floats) -> Floats:
        places = np.clip((self._coordinates(points) - self._middle) / self._half, -1e3, 1e3)
        places[:, 2] = (places[:, 2] + 1) * self._rise - 1
        return places


def _turned_axes(yaw_degrees: float, pitch_degrees: float) -> Floats:
    yaw, pitch = math.radians(yaw_degrees), math.radians(pitch_degrees)
    right = np.array([math.cos(yaw), math.sin(yaw), 0])
    ahead = np.array([-math.sin(yaw), math.cos(yaw), 0])
    along_y = math.sin(pitch) * ahead + [0, 0, math.cos(pitch)]
    return np.array([right, -along_y, np.cross(right, along_y)]) * _SQUAT
