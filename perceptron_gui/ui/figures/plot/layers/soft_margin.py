"""The soft margin beside the run's line: its band, its support vectors and their slacks."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.soft_margin import SoftMargin, slacks, soft_margin
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.data.preprocessing import lifted
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.painter import DASHED, Painter
from perceptron_gui.ui.figures.drawing.shapes import ring_radius
from perceptron_gui.ui.figures.plot.layer import Layer2D, Switch
from perceptron_gui.ui.figures.plot.layers.algorithms import shows_scores, ways_to_own_lines
from perceptron_gui.ui.figures.plot.notes import Name, boxes_along, line_names, point_name
from perceptron_gui.ui.figures.plot.projection_2d import Projection2D
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import counted, number, rounded

SOFT_MARGIN = "soft-margin"  # its name in `View.shown`
_MOST_MARKED = 500
_MOST_NEW_POINTS = 20  # that a click or a spray may add before the last result is of other data
_MOST_NAMEABLE = 20  # slacks, among which the name looks for room


@dataclass(frozen=True)
class SoftMarginFor(BackgroundResult[SoftMargin | str]):
    """The soft margin, or why there is none."""

    c: float

    def compute(self, progress: Progress) -> SoftMargin | str:
        try:
            return soft_margin(self.problem, self.c, progress)
        except InputError as error:
            return str(error)

    def stands_in_for(self, other: BackgroundResult[Any]) -> bool:
        """The last one stays while C slides or a point moves. Its note says which C it is for."""
        old, new = self.problem, other.problem
        return (
            isinstance(other, SoftMarginFor)
            and (old.settings, old.feature_names) == (new.settings, new.feature_names)
            and abs(len(old.dataset) - len(new.dataset)) <= _MOST_NEW_POINTS
        )


class SoftMarginLayer(Layer2D):
    switch = Switch(SOFT_MARGIN, "&Soft margin", "C", "the soft margin")

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        return [] if scene.in_3d else [_wanted(scene)]

    def draw(self, painter: Painter, scene: Scene, flat: Projection2D) -> None:
        margin, colour = scene.results.get(_wanted(scene)), painter.theme.good
        if not isinstance(margin, SoftMargin):
            return
        if _has_line(margin, flat):
            edges = [np.append(margin.weights[:-1], margin.weights[-1] - z) for z in (-1, 1)]
            painter.fill([part for edge in edges for part in flat.side(edge)], faded(colour, 0.1))
            painter.lines([line for edge in edges for line in flat.trace(edge)], colour, 1)
            painter.lines(flat.trace(margin.weights), colour, 2, DASHED)
        spots, segments = _marks(scene, margin, flat)
        painter.dots(spots.tolist(), ring_radius(flat.radius), faded(colour, 0.35))
        painter.segments(segments.tolist(), colour, 1.5)

    def names(self, scene: Scene, flat: Projection2D) -> list[Name]:
        margin, colour = scene.results.get(_wanted(scene)), scene.theme.good
        if not isinstance(margin, SoftMargin):
            return []
        line = flat.trace(margin.weights) if _has_line(margin, flat) else []
        spots, segments = _marks(scene, margin, flat)
        names = line_names("soft margin", colour, line)
        if len(spots):
            top = spots[np.argmin(spots[:, 1])]
            name = point_name("support vector", colour, top, ring_radius(flat.radius))
            names.append(name._replace(bold=False))
        if len(segments):
            starts, ends = np.hsplit(_longest(segments), 2)
            across = (ends - starts)[:, ::-1] * (-1, 1)
            across /= np.maximum(np.hypot(*across.T), 1e-9)[:, None]
            middles, ways = np.tile((starts + ends) / 2, (2, 1)), np.vstack([across, -across])
            names.append(Name("slack", colour, middles, ways, gaps=(0, 30, 60)))
        return names

    def obstacles(self, scene: Scene, flat: Projection2D) -> list[QRectF]:
        margin = scene.results.get(_wanted(scene))
        if not isinstance(margin, SoftMargin):
            return []
        segments = _longest(_marks(scene, margin, flat)[1])
        return [box for ends in segments for box in boxes_along(ends[:2], ends[2:])]

    def notes(self, scene: Scene, flat: Projection2D) -> list[str]:
        margin = scene.results.get(_wanted(scene))
        if not isinstance(margin, SoftMargin):
            return [margin or "Finding the soft margin…"]
        note = (
            f"Soft margin for C = {number(margin.c)}: "
            f"{counted(len(margin.support), 'support vector')}, "
            f"total slack {rounded(margin.total_slack)}."
        )
        if len(margin.support) > _MOST_MARKED:
            note += " They are too many to mark."
        if not margin.weights[:-1].any():
            note += " Its w is 0, so there is no line to draw."
        elif not flat.plane.holds_any_line:
            note += " Choose a pair or a slice to see its line."
        return [note]


def _wanted(scene: Scene) -> SoftMarginFor:
    return SoftMarginFor(scene.problem, scene.view.soft_margin_c)


def _has_line(margin: SoftMargin, flat: Projection2D) -> bool:
    return flat.plane.holds_any_line and bool(margin.weights[:-1].any())


def _longest(segments: Floats) -> Floats:
    lengths = np.hypot(*(segments[:, 2:] - segments[:, :2]).T)
    return segments[np.argsort(-lengths)[:_MOST_NAMEABLE]]


def _marks(scene: Scene, margin: SoftMargin, flat: Projection2D) -> tuple[Floats, Floats]:
    """In pixels: the support vectors, and a segment from each that has a slack to its edge."""
    # The marks keep up with a dragged point, unless the rows are no longer the same.
    same_rows = len(scene.problem.dataset) == len(margin.problem.dataset)
    problem = scene.problem if same_rows else margin.problem
    if len(margin.support) > _MOST_MARKED:
        return np.empty((0, 2)), np.empty((0, 4))
    points, labels = problem.points[margin.support], problem.dataset.labels[margin.support]
    spots = flat.place(points)
    if not (_has_line(margin, flat) and shows_scores(flat)):
        return spots, np.empty((0, 4))
    inside = slacks(lifted(points, problem.settings.lift), labels, margin.weights) > 0
    ends = spots + ways_to_own_lines(flat, margin.weights, spots, labels)
    return spots, np.hstack([spots, ends])[inside]
