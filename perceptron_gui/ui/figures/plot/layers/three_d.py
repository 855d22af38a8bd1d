"""The 3-D view: its box, the surface that a lift puts the points on, and the boundary's plane."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.axes import axis_ticks
from perceptron_gui.ui.figures.drawing.painter import CENTRE, DASHED, Painter, Polyline
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.plot.explanation import round_trip_notes, why_no_line
from perceptron_gui.ui.figures.plot.layer import Layer3D
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.plot.projection_3d import EDGES, Cube, Projection3D
from perceptron_gui.ui.figures.plot.side_arrow import draw_side_arrow
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

_FLOOR_CORNERS = np.array([[-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, 1, -1]], float)
_MOST_STEMS = 150
_TICK_PIXELS = 40


class FlatStart(Layer3D):
    """The flat view's tints and line, which fade from the floor as the points leave it."""

    gives_answer = True

    def applies(self, scene: Scene) -> bool:
        return scene.rise < 1 and scene.problem.model.has_one_line

    def draw(self, painter: Painter, scene: Scene, cube: Projection3D) -> None:
        weights = scene.drawn.reported.weights
        if cube.flat_view is None or not weights[:-1].any():
            return
        plane, viewport = cube.flat_view
        sides = [viewport.corners], filter(len, plane.side(weights, viewport))
        with painter.clipped(cube.rect), painter.dimmed((1 - scene.rise) ** 2):
            for outlines, tint in zip(sides, painter.theme.tints, strict=True):
                painter.fill([cube.on_floor(outline) for outline in outlines], tint)
            lines = [cube.on_floor(line) for line in plane.trace(weights, viewport)]
            painter.lines(lines, painter.theme.text, 3)


class Box(Layer3D):
    def draw(self, painter: Painter, scene: Scene, cube: Projection3D) -> None:
        problem, height = scene.problem, ""
        if problem.feature_count == 3:
            height = problem.feature_names[2]
        elif problem.feature_count > 3:
            height = "added features’ part of the score"
        with painter.dimmed(scene.rise):
            draw_box(painter, cube, (*problem.input_names[:2], height))


def draw_box(painter: Painter, cube: Cube, names: Sequence[str]) -> None:
    theme = painter.theme
    painter.fill([cube.projected(_FLOOR_CORNERS).tolist()], theme.panel)
    edges = [cube.projected(np.array(edge)).tolist() for edge in EDGES]
    painter.lines(edges, faded(theme.muted, 0.35), 1)
    _draw_axes(painter, cube, names)
    if len(cube.spots) <= _MOST_STEMS:
        feet = cube.projected(cube.places * [1, 1, 0] - [0, 0, 1])
        painter.lines(np.stack([feet, cube.spots], axis=1).tolist(), faded(theme.muted, 0.25), 1)


def _draw_axes(painter: Painter, cube: Cube, names: Sequence[str]) -> None:
    """Along the two edges of the floor that look lowest, and up the leftmost edge."""
    from_above = cube.axes[2, 2] >= 0
    near_x, near_y = np.where((cube.axes[2, :2] >= 0) == from_above, 1, -1)
    left_x, left_y = np.where(cube.axes[0, :2] >= 0, -1, 1)
    middles = np.array([[0, near_y, -1], [near_x, 0, -1], [left_x, left_y, 0]], float)
    for axis, name in enumerate(names):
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
        painter.lines(
            [[tuple(at), tuple(at + 5 * outward)] for at in marks], painter.theme.muted, 1
        )
        depth = 0.0
        for at, text in zip(marks, ticks.values(), strict=True):
            reach = np.abs(outward) @ (painter.width(text, 12) / 2, 6)
            painter.text(tuple(at + (8 + reach) * outward), text, 12, painter.theme.muted, CENTRE)
            depth = max(depth, 2 * reach)
        box = painter.measure(name, 14, cube.rect.width())
        half = box.width() / 2
        at = (start + end) / 2 + (depth + 14 + np.abs(outward) @ (half, 7)) * outward
        x, y = end - (0, 16) if axis == 2 else at
        x = min(max(x, cube.rect.left() + half), cube.rect.right() - half)
        box.moveTo(x - half, min(y - 8, cube.rect.bottom() + 2 - box.height()))
        painter.paragraph(box, name, 14, None, CENTRE)


def _ticks(cube: Cube, axis: int, length: float, name: str) -> tuple[dict[float, str], str]:
    """Each tick's text by its share of the way along the edge, and the name to go with them."""
    low, high = cube.ranges[axis]
    if not 1e-290 < high - low < math.inf:
        return {}, name
    ticks, name = axis_ticks(low, high, round_step((high - low) * _TICK_PIXELS / length), name)
    return {(value - low) / (high - low): text for value, text in ticks.items()}, name


_WIRES, _KNOTS = 11, 21
_ALONG_X = np.stack(np.meshgrid(np.linspace(-1, 1, _KNOTS), np.linspace(-1, 1, _WIRES)), axis=-1)
_FLOOR = np.concatenate([_ALONG_X, _ALONG_X[..., ::-1]]).reshape(-1, 2)  # the net, laid flat


class Surface(Layer3D):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.settings.lift != "none"

    def draw(self, painter: Painter, scene: Scene, cube: Projection3D) -> None:
        lines = [cube.projected(part) for part in _parts(cube.over(_FLOOR).tobytes())]
        painter.lines(lines, faded(painter.theme.muted, 0.35 * scene.rise), 1)


@lru_cache(maxsize=1)
def _parts(knots: bytes) -> list[Floats]:
    """Kept by value: neither a turn of the view nor most steps move the net within the box."""
    wires = np.frombuffer(knots).reshape(-1, _KNOTS, 3)
    return [part for wire in wires for part in _inside_box(wire)]


def _inside_box(wire: Floats) -> list[Floats]:
    """The parts of a wire that lie between the floor and the lid."""
    parts: list[list[list[float]]] = [[]]
    knots = wire.tolist()
    for last, knot in zip([knots[0], *knots], knots, strict=False):
        was_inside, is_inside = abs(last[2]) <= 1, abs(knot[2]) <= 1
        if is_inside and not was_inside:
            parts.append([_crossing(knot, last)])
        if is_inside:
            parts[-1].append(knot)
        elif was_inside:
            parts[-1].append(_crossing(last, knot))
    return [np.array(part) for part in parts if part]


def _crossing(inner: list[float], outer: list[float]) -> list[float]:
    share = (math.copysign(1, outer[2]) - inner[2]) / (outer[2] - inner[2])
    return [start + share * (end - start) for start, end in zip(inner, outer, strict=True)]


_ARROW = 0.45  # in the box, whose edges are 2 long


class CuttingPlane(Layer3D):
    """It has the colour of the class on the side that is seen, and an arrow into the +1 side."""

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, painter: Painter, scene: Scene, cube: Projection3D) -> None:
        if before := _outline_before(scene, cube):
            painter.lines(before, faded(painter.theme.muted, scene.rise), 1.5, DASHED)
        draw_plane(painter, cube, scene.rise, tinted=not scene.question)

    def names(self, scene: Scene, cube: Projection3D) -> list[Name]:
        return line_names("before", scene.theme.muted, _outline_before(scene, cube))

    def notes(self, scene: Scene, cube: Projection3D) -> list[str]:
        return [] if scene.no_line_yet else [why_no_line(scene), *round_trip_notes(scene)]


def draw_plane(painter: Painter, cube: Cube, opacity: float = 1, tinted: bool = True) -> None:
    cuts = _cuts(cube, cube.plane)
    if not len(cuts):
        return
    corners = cube.projected(cuts)
    outline = corners.tolist()
    edge = faded(painter.theme.text, opacity)
    colour = painter.theme.of(cube.side_seen) if tinted else painter.theme.muted
    painter.fill([outline], faded(colour, 0.22 * opacity))
    painter.outline(outline, edge, 2)
    # At a corner, where it is clear of the points and can be seen from either side.
    start = cuts[corners[:, 0].argmax()]
    foot, tip = cube.projected(np.array([start, start + _ARROW * cube.normal])).tolist()
    if math.dist(foot, tip) > 10:
        draw_side_arrow(painter, (foot, tip), "+1", edge)


def _outline_before(scene: Scene, cube: Projection3D) -> list[Polyline]:
    """With several added features, the height itself depends on the weights, so there is none."""
    if scene.before is None or scene.problem.feature_count > 3:
        return []
    cuts = _cuts(cube, cube.plane_of(scene.before.weights))
    return [cube.projected(np.vstack([cuts, cuts[:1]]))] if len(cuts) else []


def _cuts(cube: Cube, plane: Floats) -> Floats:
    """Where a plane meets the edges of the box, in order around it."""
    cuts = []
    for a, b in EDGES:
        score_a, score_b = (corner @ plane[:3] + plane[3] for corner in (a, b))
        if (score_a >= 0) != (score_b >= 0):
            cuts.append(a + (b - a) * score_a / (score_a - score_b))
    corners = np.reshape(cuts, (-1, 3))
    x, y = cube.projected(corners).T
    return corners[np.argsort(np.arctan2(y - y.mean(), x - x.mean()))] if cuts else corners
