"""The boundaries of pinned runs, each named where it is drawn."""

from copy import copy
from functools import lru_cache
from typing import Any

import numpy as np

from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.painter import Colour, Painter, Polyline
from perceptron_gui.ui.figures.drawing.viewport import Viewport
from perceptron_gui.ui.figures.pins import ShownPin, has_pins, own_name, pinned_runs, shown_pins
from perceptron_gui.ui.figures.plot.emphasis import line_opacity
from perceptron_gui.ui.figures.plot.layer import Projection, SharedLayer
from perceptron_gui.ui.figures.plot.levels import level_of
from perceptron_gui.ui.figures.plot.notes import Name, line_names
from perceptron_gui.ui.figures.plot.planes.features import Curved, Plane, Raised, Slice
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.plot.regions import regions_of
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.numbers import listed
from perceptron_gui.wording.outcomes import boundary_title

_WIDTH, _WIDER = 2.5, 6
_MOST_PIECES = 4  # of a boundary, that are tried for its name
_MOST_THICK_CORNERS = 600  # a longer curve is drawn thin, or it would hide the points


class Pins(SharedLayer):
    def applies(self, scene: Scene) -> bool:
        return has_pins(scene) and not scene.question

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [pinned_runs(scene)]

    def draw(self, painter: Painter, scene: Scene, projection: Projection) -> None:
        """A boundary that lies under another is drawn wider, so that both can be seen."""
        traced = _traced(scene, projection)
        boundaries = [*(lines for _, lines in traced), _own_lines(scene, projection)]
        with painter.dimmed(line_opacity(scene) / (scene.fade_in or 1)):
            for place, (pin, lines) in enumerate(traced, 1):
                covers = sum(_coincide(lines, above) for above in boundaries[place:])
                width = _WIDTH if sum(map(len, lines)) <= _MOST_THICK_CORNERS else 1
                painter.lines(lines, pin.colour, width + _WIDER * covers)

    def names(self, scene: Scene, projection: Projection) -> list[Name]:
        traced = _traced(scene, projection)
        names = [name for pin, lines in traced for name in _names(pin.name, pin.colour, lines)]
        own = own_name(scene, [pin for pin, _ in traced])
        if names and own.lower() != boundary_title(
            scene.problem.settings
        ):  # which is written already
            names += _names(own, scene.theme.text, _own_lines(scene, projection))
        return names

    def notes(self, scene: Scene, projection: Projection) -> list[str]:
        traced = _traced(scene, projection)
        if len(traced) < len(scene.lesson.pins):
            return ["Training a pinned run…"]
        missing = [f"“{pin.name}”" for pin, lines in traced if not lines]
        return [f"This view has no boundary for {listed(missing)}."] if missing else []


def _names(text: str, colour: Colour, lines: list[Polyline]) -> list[Name]:
    """One name, or none. It is long, so it may stand by any piece, or further off if it must."""
    pieces = sorted(lines, key=lambda line: -np.ptp(line, axis=0).sum())[:_MOST_PIECES]
    places = [name for line in pieces for name in line_names(text, colour, [line])]
    if not places:
        return []
    anchors, ways = np.vstack([p.anchors for p in places]), np.vstack([p.ways for p in places])
    return [Name(text, colour, anchors, ways, lines, gaps=(0, 20, 45))]


def _traced(scene: Scene, projection: Projection) -> list[tuple[ShownPin, list[Polyline]]]:
    return [(pin, _pinned_lines(pin.pinned.frame, projection)) for pin in shown_pins(scene)]


def _own_lines(scene: Scene, projection: Projection) -> list[Polyline]:
    if not isinstance(projection, Projection2D) or not projection.plane.holds_any_line:
        return []
    return _boundary(projection, scene.drawn.reported)


def _pinned_lines(frame: Frame, flat: Projection) -> list[Polyline]:
    """There are none unless the axes are features that the pinned run was trained on."""
    if not isinstance(flat, Projection2D) or not flat.plane.holds_any_line:
        return []
    plane, problem = flat.plane, frame.problem
    if plane.problem.settings.pair != problem.settings.pair:
        return []
    is_raised = len(problem.input_names) == 1 and problem.settings.lift != "none"
    if is_raised and not isinstance(plane, Raised):
        return []
    return _lines_in(frame, flat.viewport, plane if is_raised or isinstance(plane, Slice) else None)


class _EmptyProjection(Projection2D):
    """Only for tracing a boundary. It places no points, which is slow where there are many."""

    def __init__(self, plane: Plane, viewport: Viewport) -> None:
        self.plane, self.viewport = plane, viewport


@lru_cache(maxsize=3)
def _lines_in(frame: Frame, viewport: Viewport, like: Plane | None) -> list[Polyline]:
    """In a plane `like` this one, or else in that of the run's own one or two features."""
    if like:
        plane = copy(like)
        plane.problem = frame.problem
    else:
        plane = (Plane if frame.problem.settings.lift == "none" else Curved)(frame.problem)
    return _boundary(_EmptyProjection(plane, viewport), frame.reported)


def _boundary(flat: Projection2D, model: Classifier) -> list[Polyline]:
    if flat.plane.problem.is_multiclass:
        return regions_of(flat, model.weights).borders()
    return [] if model.is_constant else level_of(flat, model).lines


def _coincide(lines: list[Polyline], others: list[Polyline]) -> bool:
    """To within a pixel, whichever way each runs."""
    if not lines or list(map(len, lines)) != list(map(len, others)):
        return False
    one, other = (np.sort(np.vstack(each), axis=0) for each in (lines, others))
    return bool(np.abs(one - other).max() < 1)
