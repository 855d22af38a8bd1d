"""What an algorithm adds to the plot: probabilities, a margin, residuals, or each point's α."""

import math
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.ui.figures.drawing.lettering import text_width
from perceptron_gui.ui.figures.drawing.painter import (
    CENTRE,
    DASHED,
    Colour,
    Painter,
    Point,
    Polyline,
)
from perceptron_gui.ui.figures.drawing.shapes import ring_radius
from perceptron_gui.ui.figures.plot.layer import Layer2D, Projection, SharedLayer
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.plot.levels import level_of
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.plot.planes.features import Slice
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import Theme, faded
from perceptron_gui.wording.notation import sign_of
from perceptron_gui.wording.numbers import number, rounded

_BANDS = 10
# The scores at which the probability is 0.1, 0.2, … 0.9.
_EDGES = [math.log(count / (_BANDS - count)) for count in range(1, _BANDS)]
_DEEPEST = 0.3


class Probability(Layer2D):
    """It takes the place of the two tints."""

    gives_answer = True

    def applies(self, scene: Scene) -> bool:
        return scene.problem.gives_probability and scene.problem.model.has_one_line

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not is_shaded(scene):
            return
        above = [level_of(flat, scene.drawn.reported, edge).above for edge in _EDGES]
        whole: list[Polyline] = [flat.viewport.corners]
        for band, (low, high) in enumerate(pairwise([whole, *above, []])):
            painter.fill(low + high, _shade(painter.theme, band), smooth=False)
        for edge in _EDGES[0], _EDGES[-1]:  # the two that are named
            painter.lines(
                level_of(flat, scene.drawn.reported, edge).lines, painter.theme.muted, 0.7
            )

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        names = []
        for edge, chance in (_EDGES[-1], "0.9"), (_EDGES[0], "0.1"):
            lines = level_of(flat, scene.drawn.reported, edge).lines if is_shaded(scene) else []
            names += line_names(f"P(+1) = {chance}", scene.theme.text, lines)
        return names


def is_shaded(scene: Scene) -> bool:
    if not Probability().applies(scene) or scene.own_line:
        return False
    return bool(scene.drawn.reported.weights.any())


def _shade(theme: Theme, band: int) -> Colour:
    lean = 2 * (band + 0.5) / _BANDS - 1
    return faded(theme.of(1 if lean > 0 else -1), _DEEPEST * abs(lean))


_BAND_OPACITY = 0.13


class MarginBand(Layer2D):
    gives_answer = True

    def applies(self, scene: Scene) -> bool:
        return scene.problem.is_perceptron and scene.problem.settings.margin > 0

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if model := _margin_model(scene, flat):
            margin, colour = scene.problem.settings.margin, painter.theme.muted
            low, high = (level_of(flat, model, level) for level in (-margin, margin))
            painter.fill(low.above + high.above, faded(colour, _BAND_OPACITY), smooth=False)
            painter.lines(low.lines + high.lines, colour, 1)

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        model, margin = _margin_model(scene, flat), scene.problem.settings.margin
        edge = level_of(flat, model, margin).lines if model else []
        return line_names(f"margin: z = {number(margin)}", scene.theme.muted, edge)


def _margin_model(scene: Scene, flat: Projection2D) -> Classifier | None:
    """The working weights decide on updates. A view along another line can't show them."""
    if scene.no_line_yet:
        return None
    if flat.plane.holds_any_line:
        return scene.drawn.working
    return scene.drawn.reported if scene.problem.settings.rule == "classic" else None


_MOST_RESIDUALS = 300
_RESIDUAL_OPACITY = 0.6
_LONGEST = 4000  # pixels; the rest is out of view
_MOST_RUNG = 12  # pixels between one feature's residuals


class Residuals(Layer2D):
    """Square to the lines on the screen, so that every length is |y − z| times the same factor."""

    gives_answer = True

    def applies(self, scene: Scene) -> bool:
        return scene.problem.settings.learner == "adaline" and scene.problem.model.has_one_line

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not _has_line(scene):
            return
        for label in (-1, 1):
            target = level_of(flat, scene.drawn.reported, label)
            painter.lines(target.lines, painter.theme.of(label), 1.5, DASHED)
        if not _has_residuals(flat):
            return
        rows, starts, held_out = flat.markers.rows, flat.markers.pixels, scene.problem.held_out
        if held_out is not None:
            rows, starts = rows[~held_out[rows]], starts[~held_out[rows]]
        labels = scene.problem.dataset.labels[rows]
        ways = ways_to_own_lines(flat, scene.drawn.reported.weights, starts, labels)
        if scene.problem.feature_count == 1:
            on_axis, starts = starts, starts + _rungs(flat, labels)
            painter.segments(
                np.hstack([on_axis, starts]).tolist(), faded(painter.theme.muted, 0.3), 1
            )
        ends = np.hstack([starts, starts + ways])
        for label in (-1, 1):
            painter.segments(
                ends[labels == label].tolist(), faded(painter.theme.of(label), _RESIDUAL_OPACITY), 1
            )

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        names = []
        for label in (1, -1) if _has_line(scene) else ():
            lines = level_of(flat, scene.drawn.reported, label).lines
            names += line_names(f"z = {sign_of(label)}", scene.theme.of(label), lines)
        return names

    def legend(self, scene: Scene, flat: Projection2D) -> list[Entry]:
        entry = line_entry(
            "residual y − z", *(faded(each, _RESIDUAL_OPACITY) for each in scene.theme.classes)
        )
        return [entry] if _has_line(scene) and _has_residuals(flat) else []


def _has_line(scene: Scene) -> bool:
    return bool(scene.drawn.reported.weights[:-1].any())


def _has_residuals(flat: Projection2D) -> bool:
    return shows_scores(flat) and not flat.dense and len(flat.markers.rows) <= _MOST_RESIDUALS


def shows_scores(flat: Projection2D) -> bool:
    """Whether a point's place gives its score, in proportion."""
    return flat.plane.straight and not isinstance(flat.plane, Slice)


def ways_to_own_lines(
    flat: Projection2D, weights: Floats, pixels: Floats, labels: Labels
) -> Floats:
    """From each of the pixels to the nearest one of its class's line."""
    x, y = flat.viewport.to_data(*pixels.T)
    ways = np.zeros_like(pixels)
    with np.errstate(all="ignore"):
        for label in (-1, 1):
            a, b, c = flat.plane.line(np.append(weights[:-1], weights[-1] - label))
            slope = np.array([a, -b]) * flat.viewport.pixel
            steepness = np.hypot(*slope)
            lengths = np.clip(-(a * x + b * y + c) / steepness, -_LONGEST, _LONGEST)
            ways[labels == label] = np.outer(lengths[labels == label], slope / steepness)
    return np.nan_to_num(ways)


def _rungs(flat: Projection2D, labels: Labels) -> Floats:
    """On one axis they would hide each other, so each has its own height: class +1 above it."""
    shifts = np.zeros((len(labels), 2))
    for label in (-1, 1):
        count = int(np.count_nonzero(labels == label))
        rung = min(_MOST_RUNG, 0.4 * flat.rect.height() / max(count, 1))
        shifts[labels == label, 1] = -label * (_MOST_RUNG + rung * np.arange(1, count + 1))
    return shifts


_MOST_NAMED = 12


class Alphas(SharedLayer):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.is_dual

    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        for text, patch in alpha_labels(scene, projection):
            painter.block(patch, faded(painter.theme.paper, 0.75))
            painter.text((patch.center().x(), patch.center().y()), text, 12, None, CENTRE)

    def legend(self, scene: Scene, projection: Projection) -> list[Entry]:
        entry = Entry("area grows with α", _draw_sizes)
        return [] if projection.dense or scene.no_line_yet else [entry]

    def obstacles(self, scene: Scene, projection: Projection) -> list[QRectF]:
        return [patch for _, patch in alpha_labels(scene, projection)]


def alpha_labels(scene: Scene, projection: Projection) -> list[tuple[str, QRectF]]:
    """Each text, and its place below its point."""
    problem = scene.problem
    if not problem.model.is_dual or len(problem.dataset) > _MOST_NAMED or scene.no_line_yet:
        return []
    labels: list[tuple[str, QRectF]] = []
    for row, (x, y) in enumerate(projection.place(problem.points).tolist()):
        if problem.held_out is not None and problem.held_out[row]:
            continue
        text = f"α = {rounded(float(scene.settled.frame.reported.alphas[row]), 3)}"
        width, below = (
            text_width(text, 12, bold=False) + 4,
            ring_radius(projection.markers.radius_of(row)),
        )
        patch = QRectF(x - width / 2, y + below + 2, width, 14)
        while any(patch.intersects(taken) for _, taken in labels):
            patch.translate(0, 15)
        labels.append((text, patch))
    return labels


def _draw_sizes(painter: Painter, at: Point) -> None:
    painter.circle((at[0] + 2, at[1]), 2, None, fill=painter.theme.muted)
    painter.circle((at[0] + 11.5, at[1]), 6, None, fill=painter.theme.muted)
