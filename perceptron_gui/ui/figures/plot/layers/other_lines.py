"""Lines beside the trained one: the user's own, the target, and those of shuffled runs."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from perceptron_gui.learning.data.dataset import Dataset, Floats
from perceptron_gui.learning.fixed_point import as_written
from perceptron_gui.learning.geometry.lines import ExactPolygon, clip
from perceptron_gui.learning.geometry.target import Target
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.painter import DASHED, Colour, Painter, Point
from perceptron_gui.ui.figures.experiments import ShuffledRuns, chosen_experiment, shuffles_of
from perceptron_gui.ui.figures.plot.layer import Layer2D, Switch
from perceptron_gui.ui.figures.plot.legend import Entry, area_entry, line_entry
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.plot.own_line import OWN_LINE
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.side_arrow import draw_side_arrow, side_arrow
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.true_error import disagreement_in, has_true_error
from perceptron_gui.ui.theme import Theme, faded
from perceptron_gui.wording.numbers import counted


class OwnLineLayer(Layer2D):
    switch = Switch(OWN_LINE, "Your own &line", "L", "your own line")

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if line := scene.own_line:
            painter.lines(flat.trace(line.weights), painter.theme.accent, 3)
            if arrow := side_arrow(flat, line.weights):
                draw_side_arrow(painter, arrow, "+1", painter.theme.accent)

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        line = scene.own_line
        return line_names("your line", scene.theme.accent, flat.trace(line.weights) if line else [])

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
        line = scene.own_line
        if line is None:
            return ["Your own line needs two features."]
        count = f"Your line misclassifies {line.misclassified:,} of {len(scene.problem.train):,}."
        return [count if any(line.typed[:2]) else f"{count} With w at 0, there is no line to draw."]


class Handles(Layer2D):
    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if line := scene.own_line:
            draw_handles(painter, flat.place(line.handles), painter.theme.accent)


def draw_handles(painter: Painter, pixels: Floats, colour: str) -> None:
    for at in pixels.tolist():
        _draw_handle(painter, at, 9, colour)


def _draw_handle(painter: Painter, at: Point, radius: float, colour: str) -> None:
    """A knob, which is neither a ring nor a hollow point."""
    painter.circle(at, radius, painter.theme.paper, 1.5, colour)
    (x, y), arm = at, radius / 2
    painter.lines(
        [[(x - arm, y), (x + arm, y)], [(x, y - arm), (x, y + arm)]], painter.theme.paper, 1.5
    )


class TargetLine(Layer2D):
    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        target, theme = scene.target, painter.theme
        if target is None:
            return
        if wrong := disagreement_in(scene):
            painter.fill([_in_view(outline, flat) for outline in wrong.polygons], _shade(theme))
        square = np.array(target.square.corners, float)
        corners = flat.place(square).tolist()
        painter.outline(corners, theme.muted, 1.5)
        a, b, c = map(float, target.line)
        if ends := flat.viewport.split(a, b, c)[1]:
            painter.lines([ends], theme.muted, 3, DASHED)
        # Once there are points, their classes show its sides.
        if not len(scene.problem.dataset) and (arrow := side_arrow(flat, np.array([a, b, c]))):
            draw_side_arrow(painter, arrow, "+1", theme.muted)

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        ends = flat.viewport.split(*np.array(scene.target.line, float))[1] if scene.target else []
        return line_names("target", scene.theme.muted, [ends] if ends else [])

    def legend(self, scene: Scene, flat: Projection2D) -> list[Entry]:
        return [area_entry("true error", _shade(scene.theme))] if disagreement_in(scene) else []

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
        target, problem = scene.target, scene.problem
        if target is None:
            return []
        notes = []
        if not has_true_error(scene):
            notes.append("The true error is given for one straight boundary only.")
        # While a long run is prepared, the points on screen are older than the target.
        current = problem.dataset is scene.lesson.dataset
        if current and (flipped := _flipped(target, problem.dataset)):
            notes.append(f"Labelled against the target: {counted(flipped, 'point')}.")
        return notes


class TargetHandles(Layer2D):
    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        if target := scene.target:
            draw_handles(
                painter, flat.place(np.reshape(target.handles, (2, 2))), painter.theme.muted
            )


@lru_cache(maxsize=1)
def _flipped(target: Target, dataset: Dataset) -> int:
    return len(target.relabelling(dataset).rows)


def _in_view(outline: ExactPolygon, flat: Projection2D) -> list[Point]:
    """In pixels. It is cut to the view first, since far corners would be moved and bend it."""
    left, right, bottom, top = map(as_written, flat.viewport.extent)
    one, zero = Fraction(1), Fraction(0)
    for edge in (one, zero, -left), (-one, zero, right), (zero, one, -bottom), (zero, -one, top):
        outline = clip(outline, *edge)[0]
    return flat.place(np.array(outline, float).reshape(-1, 2)).tolist()


def _shade(theme: Theme) -> Colour:
    return faded(theme.text, 0.27)


_MOST_SHUFFLED_LINES, _MOST_SHUFFLED_CURVES = 200, 12


class ShuffledLines(Layer2D):
    def applies(self, scene: Scene) -> bool:
        wanted = scene.shows("experiment") or scene.lesson.shuffles is not None
        chosen = chosen_experiment(scene.view) == ShuffledRuns.name
        return wanted and chosen and scene.problem.model.has_one_line

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return ShuffledRuns().background_results(scene)

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        shuffles = shuffles_of(scene)
        if shuffles and flat.plane.holds_any_line:
            most = _MOST_SHUFFLED_LINES if flat.plane.straight else _MOST_SHUFFLED_CURVES
            for weights in shuffles.weights[:most]:
                painter.lines(flat.trace(weights), faded(painter.theme.muted, 0.35), 1)

    def legend(self, scene: Scene, flat: Projection2D) -> list[Entry]:
        if shuffles_of(scene) and flat.plane.holds_any_line:
            return [line_entry("other orders’ lines", faded(scene.theme.muted, 0.5))]
        return []
