"""The decision boundary: the tints of its sides, its w, and where it was before."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.ui.figures.drawing.painter import (
    DASHED,
    DOTTED,
    SOLID,
    Colour,
    Painter,
    Polyline,
)
from perceptron_gui.ui.figures.plot.bands import Outlines
from perceptron_gui.ui.figures.plot.emphasis import line_opacity
from perceptron_gui.ui.figures.plot.explanation import round_trip_notes, why_no_line
from perceptron_gui.ui.figures.plot.layer import Layer2D, Switch
from perceptron_gui.ui.figures.plot.layers.algorithms import is_shaded
from perceptron_gui.ui.figures.plot.notes import Name, boxes_along, line_names
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.side_arrow import (
    draw_side_arrow,
    points_along_w,
    side_arrow,
)
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.outcomes import boundary_title


class Tints(Layer2D):
    clipped = False  # they end at the axes anyway

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not _tinted(scene):
            return
        weights = (scene.own_line or scene.drawn.reported).weights
        if weights[:-1].any():
            tint_sides(painter, flat, flat.side(weights))
        else:
            tint_by_bias(painter, scene, flat, weights[-1])

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
        if not len(scene.problem.train) or scene.no_line_yet:
            return []
        if missing := why_no_line(scene):
            return [missing]
        if not flat.trace(scene.drawn.reported.weights):
            return ["The boundary lies outside this view."]
        return []


def tint_sides(painter: Painter, flat: Projection2D, positive_side: Outlines) -> None:
    painter.block(flat.rect, painter.theme.tint_of(-1))
    painter.fill(positive_side, painter.theme.tint_of(1), smooth=False)


def tint_by_bias(painter: Painter, scene: Scene, flat: Projection2D, bias: float) -> None:
    """With no boundary, every score is the bias."""
    negative = bias < 0 or (bias == 0 and scene.problem.settings.tie == "negative")
    painter.block(flat.rect, painter.theme.tint_of(-1 if negative else 1))


def _tinted(scene: Scene) -> bool:
    """The tints go with the rings: they are the user's own line's, while that is shown."""
    if scene.question or is_shaded(scene) or (scene.no_line_yet and not scene.own_line):
        return False
    weights = (scene.own_line or scene.drawn.reported).weights
    return bool(weights.any()) or scene.problem.settings.tie != "mistake"


class FadeIn(Layer2D):
    """Paper over the tints of any model, which thins as the first line fades in."""

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if 0 < scene.fade_in < 1 and not scene.own_line and flat.plane.holds_any_line:
            painter.block(flat.rect, faded(painter.theme.paper, 1 - scene.fade_in))


class Line(Layer2D):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        draw_boundaries(painter, scene, flat, lambda model: flat.trace(model.weights))

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        return boundary_names(scene, flat, lambda model: flat.trace(model.weights))


Tracer = Callable[[Classifier], list[Polyline]]  # gives a boundary in pixels
_MOST_THICK_CORNERS = 600  # a longer curve is drawn thin, or it would hide the points


class Boundary(NamedTuple):
    name: str
    model: Classifier
    colour: Colour
    width: float
    style: Qt.PenStyle


def draw_boundaries(painter: Painter, scene: Scene, flat: Projection2D, trace: Tracer) -> None:
    """For a line, a kernel's curve, or the borders of many classes."""
    with painter.dimmed(line_opacity(scene)):
        for _, model, colour, width, style in _boundaries(scene, flat):
            lines = trace(model)
            is_long = (
                not scene.problem.model.is_linear and sum(map(len, lines)) > _MOST_THICK_CORNERS
            )
            painter.lines(lines, colour, 1 if is_long else width, style)


def boundary_names(scene: Scene, flat: Projection2D, trace: Tracer) -> list[Name]:
    named = [boundary for boundary in _boundaries(scene, flat) if boundary.name]
    return [
        name for each in named for name in line_names(each.name, each.colour, trace(each.model))
    ]


def _boundaries(scene: Scene, flat: Projection2D) -> list[Boundary]:
    """From the bottom up: the one before an update, the working one, and the reported one."""
    frame, theme, settings = scene.drawn, scene.theme, scene.problem.settings
    found, name = [], ""
    if flat.plane.holds_any_line and (before := scene.before):
        found.append(Boundary("before", before, theme.muted, 1.5, DASHED))
    if flat.plane.holds_any_line and settings.rule != "classic" and not scene.bare:
        name = boundary_title(settings)
        if not scene.lesson.pins:  # a pin is then what the reported line is compared with
            found.append(Boundary("working", frame.working, theme.muted, 2, DOTTED))
    return [*found, Boundary(name, frame.reported, theme.text, 3, SOLID)]


class Arrows(Layer2D):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not flat.plane.straight:
            return
        if arrow := side_arrow(flat, scene.drawn.reported.weights, gliding_foot(scene, flat)):
            with painter.dimmed(line_opacity(scene)):
                draw_side_arrow(
                    painter, arrow, "w" if points_along_w(flat) else "+1", painter.theme.text
                )

    def obstacles(self, scene: Scene, flat: Projection2D) -> list[QRectF]:
        arrow = flat.plane.straight and side_arrow(flat, scene.drawn.reported.weights)
        if not arrow:
            return []
        foot, tip = np.array(arrow)
        return boxes_along(foot, foot + 1.4 * (tip - foot))  # its name is beyond the tip


def gliding_foot(scene: Scene, flat: Projection2D, index: int = 0) -> Floats | None:
    """In a swing, a line's arrow goes the straight way from its old place to its new one."""
    if scene.swing == 1:
        return None
    ends = scene.swing_start.reported.weights, scene.frame.reported.weights
    arrows = (side_arrow(flat, np.atleast_2d(weights)[index]) for weights in ends)
    feet = np.array([arrow[0] for arrow in arrows if arrow])
    return feet[0] + scene.swing * (feet[-1] - feet[0]) if len(feet) else None


_MOST_LINES, _MOST_CURVES = 5, 1


class Trail(Layer2D):
    switch = Switch("trail", "&Older lines", "", "the older lines")

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not flat.plane.holds_any_line:
            return
        earlier = scene.frame.trail.weights[::-1]
        if scene.before or scene.swing < 1:
            earlier = earlier[1:]  # the latest is drawn as the line before the update
        for age, weights in enumerate(
            earlier[: _MOST_LINES if flat.plane.straight else _MOST_CURVES]
        ):
            painter.lines(flat.trace(weights), faded(painter.theme.text, 0.36 * 0.62**age), 1)


class RoundTrip(Layer2D):
    """The lines of an epoch that ended where it began. Nothing else shows that it did anything."""

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line and scene.view.unit == "epoch"

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        for lines in _round_trip(scene, flat):
            painter.lines(lines, painter.theme.muted, 1.5, DASHED)

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        stops, colour = enumerate(_round_trip(scene, flat), 1), scene.theme.muted
        return [
            name for count, lines in stops for name in line_names(f"update {count}", colour, lines)
        ]

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
        return round_trip_notes(scene)


def _round_trip(scene: Scene, flat: Projection2D) -> list[list[Polyline]]:
    return list(map(flat.trace, scene.frame.round_trip)) if flat.plane.holds_any_line else []
