"""An update as a sum of vectors from the origin: the old w, plus the step, makes the new.

It has its own place beside the arithmetic, and goes on the plot too where the points are few.
It is drawn only where two dimensions hold all of it, so not with added or more features.
"""

import math
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.drawing.painter import CENTRE, RIGHT, Painter
from perceptron_gui.ui.figures.plot.emphasis import PROOF
from perceptron_gui.ui.figures.plot.layer import Layer2D
from perceptron_gui.ui.figures.plot.layers.algorithms import alpha_labels
from perceptron_gui.ui.figures.plot.notes import boxes_along, dots_along
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.side_arrow import side_arrow
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.sums import SumWriter

_MOST_CHAINED, _CHAIN_WIDTH = 100, 1.6
_SHORTEST = 60  # pixels; a shorter arrow on the plot can't be read from the back of a hall
_SPOTS_ON_ARROW = 16  # places that the names keep clear of
_TYPE, _PLOT_TYPE = 13, 16
_NEAR = 3  # pixels
_FEW_POINTS = 12
_MIDDLE_AND_RIM = np.array([(0, 0), (10, 0), (-10, 0), (0, 10), (0, -10)])


class Tips(NamedTuple):
    """The places that the arrows join."""

    origin: Floats
    old: Floats
    new: Floats


class _Arrow(NamedTuple):
    start: Floats
    end: Floats
    colour: str
    name: str


class _Surroundings(NamedTuple):
    """What the arrows' names keep inside, and keep clear of. All is in pixels."""

    within: QRectF
    points: Floats
    shafts: Floats


class UpdateSum(Layer2D):
    """On the plot's own axes."""

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if pixels := sum_on_axes(scene, flat):
            arrows = _arrows(scene, pixels)
            patches = _patches_on_plot(scene, flat, arrows)
            _draw_sum(painter, scene, arrows, patches, flat.place(_chain(scene)), _PLOT_TYPE)

    def obstacles(self, scene: Scene, flat: Projection2D) -> list[QRectF]:
        if not (pixels := sum_on_axes(scene, flat)):
            return []
        arrows = _arrows(scene, pixels)
        shafts = [box for arrow in arrows for box in boxes_along(arrow.start, arrow.end)]
        return [*shafts, *filter(None, _patches_on_plot(scene, flat, arrows))]


def _patches_on_plot(scene: Scene, flat: Projection2D, arrows: list[_Arrow]) -> list[QRectF | None]:
    assert scene.update
    weights = scene.frame.reported.weights
    lines = [*flat.trace(weights), *flat.trace(scene.update.before.weights)]
    if arrow := side_arrow(flat, weights):
        lines.append(arrow)
    # A name on a marker's rim would seem to be the marker's.
    rims = (flat.spots[:, None] + _MIDDLE_AND_RIM).reshape(-1, 2)
    spots = np.vstack([rims, dots_along(lines, 2 * _NEAR), flat.place(_chain(scene))])
    taken = [patch for _, patch in alpha_labels(scene, flat)]
    return _name_patches(arrows, flat.rect, spots, taken, _PLOT_TYPE)


def draw_sum_in(painter: Painter, scene: Scene, box: QRectF) -> None:
    """At its own scale, in the units trained on. A step with no update shows w alone."""
    theme, vectors, chain = painter.theme, _vectors(scene), _chain(scene)
    w = (scene.visit.before if scene.visit else scene.frame.working).trained[:2]
    if scene.frame.stopped and not scene.visit:
        w = scene.frame.reported.trained[:2]
    tips = vectors or Tips(np.zeros(2), w, w)
    if _can_be_drawn(tips):
        pixels, chain = _fitted(tips, chain, box.adjusted(24, 10, -24, -10))
    else:
        pixels = Tips(*np.tile([box.center().x(), box.center().y()], (3, 1)))
    x, y = pixels.origin.tolist()
    axes = [(box.left(), y), (box.right(), y)], [(x, box.top()), (x, box.bottom())]
    painter.lines(axes, faded(theme.muted, 0.25), 1)
    if scene.problem.feature_count == 1:
        painter.text((box.right(), y - 8), "w", 12, theme.muted, RIGHT)
        painter.text((x + 4, box.top() + 4), "b", 12, theme.muted)
    if vectors:
        arrows = _arrows(scene, pixels)
        _draw_sum(
            painter, scene, arrows, _name_patches(arrows, box, chain, [], _TYPE), chain, _TYPE
        )
    elif not w.any():
        painter.circle((x, y), 3, None, fill=theme.text)
        painter.text((x + 7, y + 12), f"{_w_name(scene)} = 0", _TYPE)
    else:
        arrow = _Arrow(pixels.origin, pixels.new, theme.text, _w_name(scene))
        painter.arrow((x, y), tuple(pixels.new), theme.text, 2)
        _draw_names(painter, [arrow], _name_patches([arrow], box, chain, [], _TYPE), _TYPE)


def sum_on_axes(scene: Scene, flat: Projection2D) -> Tips | None:
    """In pixels, where a few points in the units trained on leave it easy to read."""
    problem = scene.problem
    if (
        len(problem.dataset) > _FEW_POINTS
        or problem.feature_count != 2
        or problem.scaler
        or flat.small
        or scene.shows(PROOF)  # the arrows could hide its segments
    ):
        return None
    vectors = _vectors(scene)
    if vectors is None:
        return None
    places = flat.place(np.vstack([vectors, _chain(scene)]))
    pixels = Tips(*places[: len(vectors)])
    lengths = [math.dist(*ends) for ends in combinations(pixels, 2)]
    readable = all(length == 0 or length >= _SHORTEST for length in lengths)
    return pixels if readable and all(flat.rect.contains(*at) for at in places.tolist()) else None


def has_sums(problem: Problem) -> bool:
    """With one feature, the bias is the second dimension."""
    settings = problem.settings
    if not problem.model.has_one_line:
        return False
    if problem.feature_count == 1:
        return not (settings.no_bias or settings.fixed_bias)
    return problem.feature_count == 2 and settings.lift == "none"


def _vectors(scene: Scene) -> Tips | None:
    """In the units trained on, if there is a sum to draw."""
    update = scene.update
    if update is None or not has_sums(scene.problem):
        return None
    vectors = Tips(np.zeros(2), update.before.trained[:2], update.after.trained[:2])
    return vectors if _can_be_drawn(vectors) else None


def _can_be_drawn(vectors: Tips) -> bool:
    return bool(1e-300 < np.abs(vectors).max() < 1e300)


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


def _fitted(vectors: Tips, chain: Floats, room: QRectF) -> tuple[Tips, Floats]:
    """In pixels, at one scale across and up. The step fits at the origin too, where it sets off."""
    held = np.vstack([vectors, chain, vectors.new - vectors.old])
    low, high = held.min(axis=0), held.max(axis=0)
    pixel = ((high - low) / (room.width(), room.height())).max()
    offsets = (held[:-1] - (low + high) / 2) / pixel * (1, -1)
    pixels = offsets + np.array([room.center().x(), room.center().y()])
    return Tips(*pixels[: len(vectors)]), pixels[len(vectors) :]


def _w_name(scene: Scene) -> str:
    return "(w, b)" if scene.problem.feature_count == 1 else "w"


def _step_name(scene: Scene) -> str:
    assert scene.update
    if scene.batch:
        return "+ Δw"
    times = SumWriter(exact=False, terms=2, digits=3).times(scene.update.gain)
    return times + ("(x, 1)" if scene.problem.feature_count == 1 else "x")


def _arrows(scene: Scene, pixels: Tips) -> list[_Arrow]:
    theme, (origin, old, new), w = scene.theme, pixels, _w_name(scene)
    return [
        _Arrow(origin, old, theme.muted, f"old {w}"),
        _Arrow(old, new, theme.accent, _step_name(scene)),
        _Arrow(origin, new, theme.text, f"new {w}"),
    ]


def _draw_sum(
    painter: Painter,
    scene: Scene,
    arrows: list[_Arrow],
    patches: list[QRectF | None],
    chain: Floats,
    size: int,
) -> None:
    """The step slides from the origin to the tip of the old w, and then the new w appears."""
    theme, origin, old, new = painter.theme, arrows[0].start, arrows[0].end, arrows[-1].end
    slid, swung = scene.slide, scene.swing
    behind, scale = (1 - slid) * (origin - old), size / _TYPE
    # Arrows often coincide, so the wider go underneath.
    painter.arrow(tuple(origin), tuple(old), theme.muted, 2.4 * scale)
    for tail, head in pairwise((chain + behind).tolist()):
        painter.arrow(tail, head, faded(theme.accent, 0.45), _CHAIN_WIDTH)
    painter.arrow(tuple(old + behind), tuple(new + behind), theme.accent, 2.4 * scale)
    if swung:
        painter.arrow(tuple(origin), tuple(old + swung * (new - old)), theme.text, 1.8 * scale)
    arrived = arrows[: 3 if swung == 1 else 2 if slid == 1 else 1]
    _draw_names(painter, arrived, patches, size)


def _draw_names(
    painter: Painter, arrows: list[_Arrow], patches: list[QRectF | None], size: int
) -> None:
    for (_, _, colour, name), patch in zip(arrows, patches, strict=False):
        if patch:
            painter.text((patch.center().x(), patch.center().y()), name, size, colour, CENTRE)


def _name_patches(
    arrows: list[_Arrow], within: QRectF, spots: Floats, taken: list[QRectF], size: int
) -> list[QRectF | None]:
    """The place of each arrow's name. An arrow of no length has none."""
    shafts = [np.linspace(arrow.start, arrow.end, _SPOTS_ON_ARROW) for arrow in arrows]
    surroundings = _Surroundings(within, spots, np.vstack(shafts))
    patches: list[QRectF | None] = []
    for shaft, (start, end, _, name) in zip(shafts, arrows, strict=True):
        others = [*taken, *filter(None, patches)]
        is_seen, width = math.dist(start, end) >= 1, text_width(name, size, bold=False)
        patches.append(_name_patch(width, shaft, surroundings, others) if is_seen else None)
    return patches


def _name_patch(width: float, shaft: Floats, around: _Surroundings, taken: list[QRectF]) -> QRectF:
    """Clear of other names, nearer its own arrow than another, and hiding as little as can be."""
    start, end, within = shaft[0], shaft[-1], around.within
    half = np.array([width / 2 + 3, 8])
    normal = np.array([start[1] - end[1], end[0] - start[0]]) / math.dist(start, end)
    reach = np.abs(normal) @ half + 5
    low = np.array([within.left(), within.top()]) + half
    high = np.array([within.right(), within.bottom()]) - half
    along = start + np.outer([0.55, 0.8, 0.3, 1.1, 1.3], end - start)
    aside = np.outer([reach, -reach, reach + 17, -reach - 17], normal)
    middles = np.clip((aside[:, None] + along).reshape(-1, 2), low, high)

    def gaps(spots: Floats) -> Floats:
        """From each possible patch's edge to each spot."""
        along_x = np.abs(middles[:, :1] - spots[:, 0]) - half[0]
        down = np.abs(middles[:, 1:] - spots[:, 1]) - half[1]
        return np.maximum(np.maximum(along_x, down), 0)

    to_shafts = gaps(around.shafts)
    misleads = to_shafts.min(axis=1) < gaps(shaft).min(axis=1) - _NEAR
    hidden = (gaps(around.points) < _NEAR).sum(axis=1) + (to_shafts < _NEAR).sum(axis=1)
    best_first, size = middles[np.lexsort([hidden, misleads])], (2 * half).tolist()
    patches = [QRectF(*at, *size) for at in (best_first - half).tolist()]
    return next((patch for patch in patches if not any(map(patch.intersects, taken))), patches[0])
