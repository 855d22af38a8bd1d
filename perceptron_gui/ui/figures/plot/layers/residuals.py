"""Adaline's aim: the line z = y of each class, and the way from each point to its own."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.ui.figures.drawing.ink import DASHED, Ink
from perceptron_gui.ui.figures.plot.flat import Flat
from perceptron_gui.ui.figures.plot.layer import FlatLayer
from perceptron_gui.ui.figures.plot.legend import Entry, line_entry
from perceptron_gui.ui.figures.plot.levels import level_of
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.plot.planes.features import Slice
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.notation import sign_of

_MOST_RESIDUALS = 300
_OPACITY = 0.6
_LONGEST = 4000  # pixels; the rest is out of view
_MOST_RUNG = 12  # pixels between one feature's residuals


class Residuals(FlatLayer):
    """Square to the lines on the screen, so that every length is |y − z| times the same factor."""

    def applies(self, scene: Scene) -> bool:
        return scene.problem.settings.learner == "adaline"

    def draw(self, ink: Ink, scene: Scene, flat: Flat) -> None:
        if not _has_line(scene):
            return
        for label in (-1, 1):
            target = level_of(flat, scene.drawn.reported, label)
            ink.lines(target.lines, ink.theme.of(label), 1.5, DASHED)
        if not _has_residuals(flat):
            return
        rows, starts, held_out = flat.markers.rows, flat.markers.pixels, scene.problem.held_out
        if held_out is not None:
            rows, starts = rows[~held_out[rows]], starts[~held_out[rows]]
        labels = scene.problem.dataset.labels[rows]
        ways = _ways(flat, scene.drawn.reported.weights, starts, labels)
        if scene.problem.feature_count == 1:
            on_axis, starts = starts, starts + _rungs(flat, labels)
            ink.segments(np.hstack([on_axis, starts]).tolist(), faded(ink.theme.muted, 0.3), 1)
        ends = np.hstack([starts, starts + ways])
        for label in (-1, 1):
            ink.segments(ends[labels == label].tolist(), faded(ink.theme.of(label), _OPACITY), 1)

    def names(self, scene: Scene, flat: Flat) -> list[Name]:
        names = []
        for label in (1, -1) if _has_line(scene) else ():
            lines = level_of(flat, scene.drawn.reported, label).lines
            names += line_names(f"z = {sign_of(label)}", scene.theme.of(label), lines)
        return names

    def legend(self, scene: Scene, flat: Flat) -> list[Entry]:
        entry = line_entry(
            "residual y − z", *(faded(each, _OPACITY) for each in scene.theme.classes)
        )
        return [entry] if _has_line(scene) and _has_residuals(flat) else []


def _has_line(scene: Scene) -> bool:
    return bool(scene.drawn.reported.weights[:-1].any())


def _has_residuals(flat: Flat) -> bool:
    """Only where a point's place gives its score, in proportion."""
    in_proportion = flat.plane.straight and not isinstance(flat.plane, Slice)
    return in_proportion and not flat.dense and len(flat.markers.rows) <= _MOST_RESIDUALS


def _ways(flat: Flat, weights: Floats, pixels: Floats, labels: Labels) -> Floats:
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


def _rungs(flat: Flat, labels: Labels) -> Floats:
    """On one axis they would hide each other, so each has its own height: class +1 above it."""
    shifts = np.zeros((len(labels), 2))
    for label in (-1, 1):
        count = int(np.count_nonzero(labels == label))
        rung = min(_MOST_RUNG, 0.4 * flat.rect.height() / max(count, 1))
        shifts[labels == label, 1] = -label * (_MOST_RUNG + rung * np.arange(1, count + 1))
    return shifts
