"""Each hidden unit's line, where its sum is 0, with an arrow to the side where that is above 0."""

import cmath
from typing import NamedTuple

import numpy as np

from perceptron_gui.learning.data.dataset import subscripted
from perceptron_gui.ui.figures.drawing.painter import Painter, Point
from perceptron_gui.ui.figures.plot.layer import Layer2D
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.side_arrow import chord_of
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded

HOW_TO_MOVE = "Drag a unit’s line to move it. Drag its arrow to turn it, or click that to flip it."
_FEW_UNITS = 3  # more are drawn thin and pale, so that the boundary has the eye
_ARROW_LENGTH = 34
_END_ROOM = 0.15  # the share of a line at each end that its arrow keeps off
_LINE_REACH, _ARROW_REACH = 6, 10  # pixels


class HiddenLine(NamedTuple):
    """A straight one, with its arrow's foot and direction. Each is in pixels, as x + iy."""

    unit: int
    foot: complex
    normal: complex

    @property
    def arrow(self) -> tuple[Point, Point]:
        tip = self.foot + _ARROW_LENGTH * self.normal
        return (self.foot.real, self.foot.imag), (tip.real, tip.imag)

    def offset(self, at: Point) -> complex:
        """How far a pixel is from the foot: along the arrow, and along the line."""
        return (complex(*at) - self.foot) / self.normal

    def has_arrow_at(self, at: Point) -> bool:
        offset = self.offset(at)
        is_level = _LINE_REACH < offset.real < _ARROW_LENGTH + _LINE_REACH
        return is_level and abs(offset.imag) < _ARROW_REACH


def straight_lines(scene: Scene, flat: Projection2D) -> list[HiddenLine]:
    """Those in view. Each arrow keeps near a place of its own, so that it never hops."""
    if not (flat.plane.straight and flat.plane.holds_any_line):
        return []
    found, rect, units = [], flat.rect, scene.drawn.reported.hidden_weights
    for unit, weights in enumerate(units):
        if chord := chord_of(flat, weights):
            start, along, normal = chord
            if unit in scene.arrow_feet:
                home, room = complex(*flat.viewport.to_pixels(*scene.arrow_feet[unit])), 0.0
            else:
                way = cmath.rect(0.3 * rect.height(), cmath.tau * (0.55 + unit / len(units)))
                home, room = complex(rect.center().x(), rect.center().y()) + way, _END_ROOM
            share = min(max(((home - start) / along).real, room), 1 - room)
            found.append(HiddenLine(unit, start + share * along, normal))
    return found


def movable_line_at(scene: Scene, flat: Projection2D, at: Point) -> HiddenLine | None:
    """The one whose arrow is at this pixel, or else the nearest within reach."""
    if not _are_movable(scene, flat) or not flat.rect.contains(*at):
        return None
    lines = sorted(straight_lines(scene, flat), key=lambda line: abs(line.offset(at).real))
    by_arrow = [line for line in lines if line.has_arrow_at(at)]
    by_line = [line for line in lines if abs(line.offset(at).real) <= _LINE_REACH]
    return next(iter(by_arrow + by_line), None)


def _are_movable(scene: Scene, flat: Projection2D) -> bool:
    return flat.plane.editable and scene.problem.settings.lift == "none"


class _HiddenLayer(Layer2D):
    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.hidden_count > 0


class HiddenLines(_HiddenLayer):
    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if not flat.plane.holds_any_line:
            return
        units, colour = scene.drawn.reported.hidden_weights, painter.theme.accent
        lines = [line for weights in units if weights[:-1].any() for line in flat.trace(weights)]
        if len(units) <= _FEW_UNITS:
            painter.lines(lines, colour, 2)
        else:
            painter.lines(lines, faded(colour, 0.55), 1)

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        """A curve has no arrow to carry its name."""
        if flat.plane.straight or not flat.plane.holds_any_line:
            return []
        units = scene.drawn.reported.hidden_weights
        return [
            name
            for text, weights in zip(subscripted("h", len(units)), units, strict=True)
            if weights[:-1].any()
            for name in line_names(text, scene.theme.accent, flat.trace(weights))
        ]

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
        at_start = not scene.frame.position and not scene.problem.warm_start
        is_untried = at_start and not scene.standalone and not scene.arrow_feet
        can_try = is_untried and _are_movable(scene, flat) and straight_lines(scene, flat)
        return [HOW_TO_MOVE] if can_try else []


class HiddenArrows(_HiddenLayer):
    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        are_few = scene.problem.model.hidden_count <= _FEW_UNITS
        for line in straight_lines(scene, flat):
            painter.arrow(*line.arrow, painter.theme.accent, 2.5 if are_few else 1.8)

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        """Beyond the tip if there is room, or else behind the foot or beside the tip."""
        texts, names = subscripted("h", scene.problem.model.hidden_count), []
        for line in straight_lines(scene, flat):
            (foot, tip), ways = line.arrow, line.normal * np.array([1, -1, 1j, -1j])
            places = np.array([tip, foot, tip, tip]), np.column_stack([ways.real, ways.imag])
            names.append(Name(texts[line.unit], scene.theme.accent, *places, bold=True))
        return names
