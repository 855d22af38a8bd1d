"""An update as a sum of vectors from the origin: the old w, plus the step, makes the new.

The sum is drawn only where two dimensions hold all of it, so not with a lift or more features.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.ink import CENTRE, Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.layers.alphas import alpha_labels
from perceptron_gui.ui.figures.plot.legend import Entry, arrow_entry
from perceptron_gui.ui.figures.plot.notes import hidden_by
from perceptron_gui.ui.figures.plot.side_arrow import side_arrow
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import rounded

_LEAST_INSET, _MOST_INSET = (140, 120), (200, 170)
_CORNERS = (1, 0), (0, 0), (1, 1), (0, 1)  # across and down
_EDGE_MIDDLES = (0.5, 0), (0.5, 1), (1, 0.5), (0, 0.5)
_MOST_CHAINED, _CHAIN_WIDTH = 100, 1.6
_SHORTEST = 36  # pixels; a smaller sum can't be read at the axes' scale
_LONGEST_X = 4  # times the sum's size. An inset that held a longer x would hide the sum.
_MOST_AVOIDED, _SPOTS_ON_ARROW = 300, 16  # places that the names keep clear of
_NEAR = 3  # pixels
_FEW_POINTS = 12
_MIDDLE_AND_RIM = np.array([(0, 0), (10, 0), (-10, 0), (0, 10), (0, -10)])


class Tips(NamedTuple):
    """The places that the arrows join."""

    origin: Floats
    old: Floats
    new: Floats
    x: Floats


class _Surroundings(NamedTuple):
    """What the arrows' names keep inside, and keep clear of. All is in pixels."""

    within: QRectF
    points: Floats
    shafts: Floats


class UpdateSum(FlatLayer):
    """On the plot's own axes."""

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if pixels := sum_on_axes(scene, flat):
            obstacles = flat.spots[:_MOST_AVOIDED]
            if len(obstacles) <= _FEW_POINTS:  # a name on a marker's rim would seem to be its own
                obstacles = (obstacles[:, None] + _MIDDLE_AND_RIM).reshape(-1, 2)
            if arrow := side_arrow(flat, scene.frame.reported.weights):
                obstacles = np.vstack([obstacles, np.linspace(*arrow, _SPOTS_ON_ARROW)])
            chain = flat.place(_chain(scene))
            taken = [patch for _, patch in alpha_labels(ink, scene, flat)]
            _draw_sum(ink, scene, pixels, chain, flat.rect, obstacles, taken, with_x=True)

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        if not _has_sums(scene):
            return []
        theme, vectors = scene.theme, _vectors(scene)
        old = arrow_entry("old w", theme.muted, 3.5).only_if(vectors)
        if scene.problem.batch_size > 1:
            each = arrow_entry("each point’s step", theme.good, _CHAIN_WIDTH)
            total = arrow_entry("their sum", theme.accent, 3)
            return [old, each.only_if(vectors and len(_chain(scene))), total.only_if(vectors)]
        with_x = vectors and (_holds_x(vectors) or sum_on_axes(scene, flat))
        return [
            old,
            arrow_entry("step", theme.accent, 3).only_if(vectors),
            arrow_entry("x", theme.good).only_if(with_x),
        ]


class UpdateInset(FlatLayer):
    """In a frame with its own origin, where the plot's axes can't hold the sum."""

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        vectors = _vectors(scene)
        if vectors is None or sum_on_axes(scene, flat):
            return
        theme, frame = ink.theme, inset_frame(scene, flat)
        ink.use(theme.muted, 1, fill=theme.paper).drawRoundedRect(frame, 5, 5)
        ink.text((frame.center().x(), frame.top() + 12), _title(scene), 12, theme.muted, CENTRE)
        inside = frame.adjusted(4, 24, -4, -4)
        pixels, chain = _fitted(vectors, _chain(scene), inside.adjusted(22, 16, -22, -16))
        x, y = pixels.origin.tolist()
        axes = [(inside.left(), y), (inside.right(), y)], [(x, inside.top()), (x, inside.bottom())]
        ink.lines(axes, faded(theme.muted, 0.4), 1)
        _draw_sum(ink, scene, pixels, chain, inside, np.empty((0, 2)), [], _holds_x(vectors))

    def covers(self, scene: Scene, flat: Flat) -> list[QRectF]:
        return [inset_frame(scene, flat)] if _has_sums(scene) else []


def sum_on_axes(scene: Scene, flat: Flat) -> Tips | None:
    """In pixels, if the axes are in the units trained on and all of the sum can be seen."""
    vectors, problem = _vectors(scene), scene.problem
    if vectors is None or problem.feature_count != 2 or problem.scaler:
        return None
    places = flat.place(np.vstack([vectors, _chain(scene)]))
    pixels = Tips(*places[: len(vectors)])
    longest = max(math.dist(pixels.origin, tip) for tip in (pixels.old, pixels.new))
    in_view = all(flat.rect.contains(*at) for at in places.tolist())
    return pixels if in_view and longest >= _SHORTEST else None


def inset_frame(scene: Scene, flat: Flat) -> QRectF:
    """In a free corner, else midway along a free edge, else in the corner that hides fewest points.

    A step of the run moves it only off the point that caused the update.
    """
    area = flat.rect.adjusted(5, 5, -5, -5)
    share = 0.4 * area.width(), 0.45 * area.height()
    width, height = np.clip(share, _LEAST_INSET, _MOST_INSET).tolist()

    def frame_at(across: float, down: float) -> QRectF:
        left, top = across * (area.width() - width), down * (area.height() - height)
        return QRectF(area.left() + left, area.top() + top, width, height)

    corners = [frame_at(*corner) for corner in _CORNERS]
    for frame in corners + [frame_at(*middle) for middle in _EDGE_MIDDLES]:
        if not hidden_by(frame, flat.spots):
            return frame
    cause = flat.place(scene.problem.points[[scene.update.row] if scene.update else []])
    return min(corners, key=lambda frame: (hidden_by(frame, cause), hidden_by(frame, flat.spots)))


def _has_sums(scene: Scene) -> bool:
    """With one feature, the bias is the second dimension."""
    problem, settings = scene.problem, scene.problem.settings
    if scene.view.unit == "epoch" or not problem.model.has_one_line:
        return False
    if problem.feature_count == 1:
        return not (settings.no_bias or settings.fixed_bias)
    return problem.feature_count == 2 and settings.lift == "none"


def _vectors(scene: Scene) -> Tips | None:
    """In the units trained on, if there is a sum to draw."""
    update = scene.update
    if update is None or not _has_sums(scene):
        return None
    old, new = update.before.trained[:2], scene.frame.working.trained[:2]
    x = new if scene.batch else np.append(update.x, 1)[:2]  # a group has no one x to make room for
    vectors = Tips(np.zeros(2), old, new, x)
    return vectors if 1e-300 < np.abs([old, new]).max() < 1e300 else None


def _chain(scene: Scene) -> Floats:
    """Where a group's steps lead from the old w, head to tail. Empty unless they are few."""
    group, update, problem = scene.batch, scene.update, scene.problem
    if not group or not update or len(group.rows) < group.size:
        return np.empty((0, 2))
    stepping = np.flatnonzero(group.g_values)
    if len(stepping) > _MOST_CHAINED:
        return np.empty((0, 2))
    xs = problem.points[group.rows[stepping]]
    if scaler := problem.scaler:
        xs = scaler.apply(xs)
    xs = np.column_stack([xs, np.ones(len(xs))])[:, :2]
    steps = update.rate * group.g_values[stepping, None] * xs
    return np.cumsum([update.before.trained[:2], *steps], axis=0)


def _title(scene: Scene) -> str:
    scaled = scene.problem.scaler
    if scene.problem.feature_count == 1:
        return "Scaled w across, b up" if scaled else "w across, b up"
    return "In scaled units" if scaled else "At its own scale"


def _holds_x(vectors: Tips) -> bool:
    return bool(np.abs(vectors.x).max() <= _LONGEST_X * np.abs([vectors.old, vectors.new]).max())


def _fitted(vectors: Tips, chain: Floats, room: QRectF) -> tuple[Tips, Floats]:
    """In pixels, at one scale across and up. An x that is too long ends outside the room."""
    held = np.vstack([vectors if _holds_x(vectors) else vectors[:3], chain])
    low, high = held.min(axis=0), held.max(axis=0)
    pixel = ((high - low) / (room.width(), room.height())).max()
    offsets = (np.vstack([vectors, chain]) - (low + high) / 2) / pixel * (1, -1)
    pixels = offsets + np.array([room.center().x(), room.center().y()])
    return Tips(*pixels[: len(vectors)]), pixels[len(vectors) :]


def _draw_sum(
    ink: Ink,
    scene: Scene,
    pixels: Tips,
    chain: Floats,
    within: QRectF,
    spots: Floats,
    taken: list[QRectF],
    with_x: bool,
) -> None:
    assert scene.update
    theme, (origin, old, new, x) = ink.theme, pixels
    gain, x_name = scene.update.gain, "(x, 1)" if scene.problem.feature_count == 1 else "x"
    factor = {1.0: "", -1.0: "−"}.get(gain, f"{rounded(gain, 3)}·")
    # Arrows often coincide, so the wider go underneath.
    arrows = [
        (origin, old, theme.muted, 3.5, "old w"),
        (old, new, theme.accent, 3.0, "sum" if scene.batch else f"step = {factor}{x_name}"),
        (origin, new, theme.text, 2.5, "new w"),
    ]
    if with_x and not scene.batch:
        arrows.append((origin, x, theme.good, 1.6, x_name))
    for start, end, colour, width, _ in arrows:
        ink.arrow(tuple(start), tuple(end), colour, width)
    for tail, head in pairwise(chain.tolist()):
        ink.arrow(tail, head, theme.good, _CHAIN_WIDTH)
    ink.circle(tuple(origin), 2.5, None, fill=theme.text)
    shares = np.linspace(0, 1, _SPOTS_ON_ARROW)[:, None]
    shafts = [start + shares * (end - start) for start, end, *_ in arrows]
    surroundings = _Surroundings(within, np.vstack([spots, chain]), np.vstack(shafts))
    for shaft, (start, end, colour, _, name) in zip(shafts, arrows, strict=True):
        if math.dist(start, end) >= 1:
            patch = _name_patch(ink.width(name, 13, True), shaft, surroundings, taken)
            taken = [*taken, patch]
            ink.use(fill=faded(theme.paper, 0.75)).drawRoundedRect(patch, 4, 4)
            ink.text((patch.center().x(), patch.center().y()), name, 13, colour, CENTRE, True)


def _name_patch(width: float, shaft: Floats, around: _Surroundings, taken: list[QRectF]) -> QRectF:
    """Clear of other names, nearer its own arrow than another, and hiding as little as can be."""
    start, end, within = shaft[0], shaft[-1], around.within
    half = np.array([width / 2 + 3, 8])
    normal = np.array([start[1] - end[1], end[0] - start[0]]) / math.dist(start, end)
    reach = np.abs(normal) @ half + 5
    low = np.array([within.left(), within.top()]) + half
    high = np.array([within.right(), within.bottom()]) - half
    along = start + np.outer([0.8, 0.55, 0.3, 1.1], end - start)
    aside = np.outer([reach, -reach, reach + 17, -reach - 17], normal)
    middles = np.clip((aside[:, None] + along).reshape(-1, 2), low, high)

    def gaps(spots: Floats) -> Floats:
        """From each possible patch's edge to each spot."""
        across = np.abs(middles[:, :1] - spots[:, 0]) - half[0]
        down = np.abs(middles[:, 1:] - spots[:, 1]) - half[1]
        return np.maximum(np.maximum(across, down), 0)

    to_shafts = gaps(around.shafts)
    misleads = to_shafts.min(axis=1) < gaps(shaft).min(axis=1) - _NEAR
    hidden = (gaps(around.points) < _NEAR).sum(axis=1) + (to_shafts < _NEAR).sum(axis=1)
    best_first, size = middles[np.lexsort([hidden, misleads])], (2 * half).tolist()
    patches = [QRectF(*at, *size) for at in (best_first - half).tolist()]
    return next((patch for patch in patches if not any(map(patch.intersects, taken))), patches[0])
