"""The boundary and tints of a model that has no line, with the islands too small to see."""

from functools import lru_cache, partial
from itertools import product

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.drawing.painter import Colour, Painter, Point, Polyline
from perceptron_gui.ui.figures.plot.explanation import zero_score_fate
from perceptron_gui.ui.figures.plot.layer import Layer2D
from perceptron_gui.ui.figures.plot.layers.line import (
    boundary_names,
    draw_boundaries,
    tint_by_bias,
    tint_sides,
)
from perceptron_gui.ui.figures.plot.legend import Entry, area_entry, badge_entry
from perceptron_gui.ui.figures.plot.levels import CurvedLevel, level_of, score_contours
from perceptron_gui.ui.figures.plot.notes import Name
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import Theme, mixed

_MOST_ROUND_ISLANDS = 100
_SHADES = {0.17: 0.07, 0.43: 0.15, 0.71: 0.24}  # past a share of the largest |z|, so much colour
_SHORE = 3  # pixels of an enlarged island around its point
_AROUND = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(8) * np.pi / 4])


class ContourLayer(Layer2D):
    def applies(self, scene: Scene) -> bool:
        return not scene.problem.model.is_linear


class ContourTints(ContourLayer):
    gives_answer = True

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not _tinted(scene):
            return
        model = scene.drawn.reported
        if _varies(model):
            tint_sides(painter, flat, level_of(flat, model).above)
            _shade(painter, scene, flat)
        else:
            tint_by_bias(painter, scene, flat, model.bias)

    def legend(self, scene: Scene, flat: Projection2D) -> list[Entry]:
        if not _is_shaded(scene, flat):
            return []
        shades = [_shade_of(scene.theme, 1, depth) for depth in (0, *_SHADES.values())]
        return [area_entry("size of the score", *shades)]

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
        model = scene.drawn.reported
        if not len(scene.problem.train) or scene.no_line_yet:
            return []
        if not _varies(model) and not model.bias:
            return [f"No boundary: every score is 0, {zero_score_fate(scene)}."]
        if not level_of(flat, model).lines and not len(_islands(flat, scene.drawn)[0]):
            return ["There is no boundary in this view."]
        return []


class ContourBoundary(ContourLayer):
    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        draw_boundaries(painter, scene, flat, partial(_curve, flat))

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        return boundary_names(scene, flat, partial(_curve, flat))


def _curve(flat: Projection2D, model: Classifier) -> list[Polyline]:
    return level_of(flat, model).lines if _varies(model) else []


def _is_shaded(scene: Scene, flat: Projection2D) -> bool:
    has_slopes = scene.problem.model.is_continuous and _varies(scene.drawn.reported)
    return flat.plane.holds_any_line and not scene.no_line_yet and has_slopes


def _shade(painter: Painter, scene: Scene, flat: Projection2D) -> None:
    """Each tint deepens in steps as the score leaves 0, so that a kernel's bumps show."""
    if not _is_shaded(scene, flat):
        return
    model = scene.drawn.reported
    largest = (
        np.abs(scene.problem.everything.float_scores(model.fixed_point)).max(initial=0)
        / model.float_scale
    )
    if not 0 < largest < np.inf:
        return
    contours = score_contours(flat, model)
    for (share, depth), label in product(_SHADES.items(), (-1, 1)):
        above = contours.above(label * share * largest)
        outlines = above if label > 0 else [flat.viewport.corners, *above]
        painter.fill(outlines, _shade_of(painter.theme, label, depth), smooth=False)


def _shade_of(theme: Theme, label: int, depth: float) -> Colour:
    return mixed(theme.of(label), theme.tint_of(label), depth)


class Islands(ContourLayer):
    """A point that is right shows its own tint, even where its marker would hide all of that."""

    gives_answer = True

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        places, labels = _islands(flat, scene.drawn)
        for label in (-1, 1):
            own, tint = places[labels == label].tolist(), painter.theme.tint_of(label)
            if painter.vector or len(places) <= _MOST_ROUND_ISLANDS:
                for x, y, radius in own:
                    painter.circle((x, y), radius, painter.theme.muted, 1, tint)
            else:
                painter.blocks([QRectF(x - r, y - r, 2 * r, 2 * r) for x, y, r in own], tint)

    def legend(self, scene: Scene, flat: Projection2D) -> list[Entry]:
        if not flat.plane.editable:
            return []
        enlarged = _islands(flat, scene.drawn)[0][:, 2] > _SHORE
        return [badge_entry("tiny island, enlarged", _draw_island)] if enlarged.any() else []


def _draw_island(painter: Painter, at: Point, radius: float) -> None:
    painter.circle(at, radius, painter.theme.muted, 1, painter.theme.tint_of(1))


@lru_cache(maxsize=2)
def _islands(flat: Projection2D, frame: Frame) -> tuple[Floats, Labels]:
    """The x, y and radius of each patch in pixels, and its class."""
    labels, markers = frame.problem.dataset.labels, flat.markers
    level = level_of(flat, frame.reported) if _varies(frame.reported) else None
    if not flat.plane.editable or not isinstance(level, CurvedLevel):
        return np.empty((0, 3)), labels[:0]
    top_left, _, bottom_right, _ = flat.viewport.corners
    in_view = ((markers.pixels >= top_left) & (markers.pixels <= bottom_right)).all(axis=1)
    right = in_view & ~frame.wrong[markers.rows]
    rows, pixels = markers.rows[right], markers.pixels[right]
    scales = np.ones(len(rows)) if markers.scales is None else markers.scales[rows]
    radii = markers.radius * scales
    positive = labels[rows] > 0
    # One spot of the rim in its own tint clears most points, so only the rest are looked around.
    hidden = level.is_above(pixels + radii[:, None] * _AROUND[0]) != positive
    rim = pixels[hidden, None] + radii[hidden, None, None] * _AROUND
    rim_above = level.is_above(rim.reshape(-1, 2)).reshape(-1, len(_AROUND))
    hidden[hidden] = (rim_above != positive[hidden, None]).all(axis=1)
    # The grid can also miss by a hair, for a point that is all but on the boundary.
    missed = hidden | (level.is_above(pixels) != positive)
    places = np.column_stack([pixels, np.where(hidden, 1.3 * radii + _SHORE, 1.0)])
    return places[missed], labels[rows[missed]]


def _varies(model: Classifier) -> bool:
    return not model.is_constant


def _tinted(scene: Scene) -> bool:
    model = scene.drawn.reported
    scores_vary = _varies(model) or bool(model.bias)
    return not scene.no_line_yet and (scores_vary or scene.problem.settings.tie != "mistake")
