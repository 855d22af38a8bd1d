"""The hidden space: the points as the output sees them, with the output's line and a verdict."""

from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import combinations
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from perceptron_gui.learning.data.dataset import Dataset, Floats, Labels, Rows, subscripted
from perceptron_gui.learning.models.model import Classifier
from perceptron_gui.learning.progress import Progress, ignore_progress
from perceptron_gui.learning.separability import Separable, decide
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.axes import PlotAxes, round_corners
from perceptron_gui.ui.figures.drawing.markers import (
    Markers,
    draw_points,
    draw_rings,
    is_crowd,
    radius_for,
)
from perceptron_gui.ui.figures.drawing.painter import CENTRE, LEFT, Painter, Point
from perceptron_gui.ui.figures.drawing.shapes import ring_radius
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.figure import ChooseUnits, Click, Figure
from perceptron_gui.ui.figures.plot.cells import MOST_SHAPES
from perceptron_gui.ui.figures.plot.emphasis import lit_visit
from perceptron_gui.ui.figures.plot.layers.pointing import draw_pointed
from perceptron_gui.ui.figures.plot.layers.points import draw_halo
from perceptron_gui.ui.figures.plot.layers.three_d import draw_box, draw_plane
from perceptron_gui.ui.figures.plot.notes import Name, Notes, dots_along, point_name
from perceptron_gui.ui.figures.plot.planes.sampling import sample_note, sampled_rows
from perceptron_gui.ui.figures.plot.projection_3d import Cube
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.notation import label_title

_MOST_AXES = 3
_MOST_ROWS_AT_ONCE = 200  # with few units, their verdict is quick enough to follow a drag
_MOST_NAMED_PLACES = 12
_PLACES_ALONG_AXIS = 200  # points that share one of so many places can't be told apart
_LARGEST = 1e100  # ReLU has no limit of its own
_LEAST_AREA, _MOST_ASPECT = 140, 1.6
_ROOMY = 400  # in less height, many points are drawn smaller
_BUTTON_WIDTH, _BUTTON_HEIGHT = 34, 22
_POINTING_SLACK = 5
_sampled = lru_cache(maxsize=1)(sampled_rows)


@dataclass(frozen=True)
class HiddenSeparability(BackgroundResult[bool]):
    """Whether the training rows are linearly separable after the hidden layer.

    It is kept by the `hidden_weights`, so it lasts while only the output learns.
    """

    hidden_weights: bytes
    classifier: Classifier = field(compare=False)
    waits_for_a_pause = True

    @property
    def is_quick(self) -> bool:
        few_units = self.problem.model.hidden_count <= _MOST_AXES
        return few_units and len(self.problem.train) <= _MOST_ROWS_AT_ONCE

    def compute(self, progress: Progress) -> bool:
        problem = self.problem
        h = _outputs(self.classifier, problem.train_points)
        bias = not problem.settings.no_bias
        return isinstance(decide(h, problem.train.labels, bias=bias, progress=progress), Separable)


class HiddenSpace(Figure):
    """One unit gives a line, two a plane and three a box. Of more, it shows a pair."""

    name = "hidden"
    title = "Hidden space"
    subtitle = "The points after the hidden layer"
    requirement = "Needs a hidden layer"
    follows_motion = True

    def __init__(self) -> None:
        # What the last drawing had.
        self._markers = Markers(np.arange(0), np.empty((0, 2)), 0)
        self._buttons: list[QRectF] = []
        self._units: list[int] = []
        self._area = QRectF()

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.hidden_count > 0

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        if not self.applies(scene) or not len(scene.problem.train):
            return []
        return [] if (verdict := _verdict_for(scene)).is_quick else [verdict]

    def description(self, scene: Scene) -> str:
        if not self.applies(scene):
            return "The hidden space needs a hidden layer, and there is none here."
        return _verdict_text(scene, _is_separable(scene))

    def click(self, at: Point) -> Click | None:
        """A unit's button puts it on the upright axis, and the one from there across."""
        for unit, button in enumerate(self._buttons):
            if button.contains(*at):
                across, up = self._units
                return ChooseUnits((across if unit == up else up, unit))
        return None

    def turn(self, direction: int) -> Click | None:
        if not self._buttons:
            return None
        pairs = list(combinations(range(len(self._buttons)), 2))
        place = pairs.index((min(self._units), max(self._units)))
        return ChooseUnits(pairs[(place + direction) % len(pairs)])

    def is_3d_at(self, at: Point) -> bool:
        return len(self._units) == _MOST_AXES and self._area.contains(*at)

    def row_at(self, at: Point) -> int | None:
        rows, pixels, radius, _ = self._markers
        distances = np.hypot(*(pixels - at).T)
        is_near = distances.min(initial=np.inf) <= radius + _POINTING_SLACK
        return int(rows[distances.argmin()]) if is_near else None

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        box = rect.adjusted(8, 6, -10, -6)
        if not self.applies(scene):
            painter.paragraph(box, self.description(scene), 14)
            return
        self._units = _shown_units(scene)
        self._draw_heading(painter, scene, box)
        self.least_height = box.top() - rect.top() + _LEAST_AREA + 6
        box.setSize(box.size().expandedTo(QSizeF(20, _LEAST_AREA)))
        aspect = 1 if scene.standalone and len(self._units) == 2 else _MOST_ASPECT
        spare_width = max(box.width() - aspect * box.height(), 0)
        spare_height = max(box.height() - box.width(), 0)
        self._area = box.adjusted(0, 0, -spare_width, -spare_height)
        if scene.standalone:
            self._area.moveCenter(box.center())

        problem = scene.problem
        rows = _sampled(problem, MOST_SHAPES)
        h = _outputs(scene.drawn.reported, problem.points[rows])[:, self._units]
        low, high = problem.model.hidden_range
        if high == np.inf:
            high = round_step(max(float(h.max(initial=0)), 0.1))
        draw = self._draw_cube if len(self._units) == _MOST_AXES else self._draw_flat
        draw(painter, scene, rows, h, (low, high))

    def _radius(self, count: int) -> float:
        is_cramped = count > _MOST_NAMED_PLACES and self._area.height() < _ROOMY
        return radius_for(count) * (0.7 if is_cramped else 1)

    def _draw_heading(self, painter: Painter, scene: Scene, box: QRectF) -> None:
        """Moves the top of the box past it, by as much for any verdict."""
        theme, problem, separable = painter.theme, scene.problem, _is_separable(scene)
        colour = {True: theme.good, False: theme.text, None: theme.muted}[separable]
        align = CENTRE if scene.standalone else LEFT
        painter.paragraph(box, _verdict_text(scene, separable), 14, colour, align)
        longest = painter.measure(_verdict_text(scene, False), 14, box.width())
        box.setTop(box.top() + longest.height() + 4)
        shows_a_pair, self._buttons = problem.model.hidden_count > _MOST_AXES, []
        notes = [sample_note(len(_sampled(problem, MOST_SHAPES)), problem)]
        notes += ["A pair alone can’t show the boundary."] * shows_a_pair
        for note in filter(None, notes):
            box.setTop(box.top() + painter.paragraph(box, note, 12, theme.muted, align) + 4)
        if scene.standalone or not shows_a_pair:
            return
        width = min(_BUTTON_WIDTH, box.width() / problem.model.hidden_count)
        for unit, name in enumerate(subscripted("h", problem.model.hidden_count)):
            button = QRectF(box.left() + unit * width, box.top(), width - 3, _BUTTON_HEIGHT)
            chosen = unit in self._units
            fill = faded(theme.accent, 0.2) if chosen else theme.button
            painter.use(theme.accent if chosen else theme.grid, fill=fill).drawRoundedRect(
                button, 5, 5
            )
            painter.text((button.center().x(), button.center().y()), name, 13, None, CENTRE, chosen)
            self._buttons.append(button)
        box.setTop(box.top() + _BUTTON_HEIGHT + 6)

    def _draw_flat(
        self, painter: Painter, scene: Scene, rows: Rows, h: Floats, ends: Point
    ) -> None:
        (low, high), theme, area = ends, painter.theme, self._area
        for_names = 0.55 if scene.standalone else 0.3
        room = (high - low) * (for_names if len(rows) <= _MOST_NAMED_PLACES else 0.15)
        has_height, axes = len(self._units) > 1, PlotAxes.placed_by(painter)
        bottom, top = (low - room, high + room) if has_height else (-1, 1)
        viewport = axes.show_range((low - room, high + room, bottom, top), area, has_height)
        names = _axis_names(scene, self._units)
        axes.show_axes((names[0], names[1] if has_height else ""))
        pixels = viewport.to_pixels(h[:, 0], h[:, 1] if has_height else np.zeros(len(h)))
        markers = self._markers = Markers(rows, pixels, self._radius(len(rows)))

        # Points that meet in a pair's plane may lie on both sides, so no line there would be true.
        weights, boundary = scene.drawn.reported.output_weights, []
        if len(self._units) == scene.problem.model.hidden_count and weights.any():
            side, cut = viewport.split(weights[0], weights[1] if has_height else 0, weights[-1])
            if not scene.question:  # the tints tell which points are misclassified
                painter.block(area, theme.tint_of(-1))
                painter.fill([side], theme.tint_of(1), smooth=False)
            boundary = [cut] if cut else []

        def draw_marks(painter: Painter) -> None:
            with painter.clipped(area):
                painter.lines(boundary, theme.text, 3)
                _draw_points(painter, scene, markers)
            round_corners(painter, area)
            board = Notes(painter, area.adjusted(24, 0, 0, -18), pixels, axes.name_boxes())
            for name in _shared_places(scene, markers, (h - low) / (high - low)):
                board.name(name, area, dots_along(boundary))

        axes.draw_above(draw_marks)

    def _draw_cube(
        self, painter: Painter, scene: Scene, rows: Rows, h: Floats, ends: Point
    ) -> None:
        middle, half = (ends[0] + ends[1]) / 2, 0.55 * (ends[1] - ends[0])
        weights = scene.drawn.reported.output_weights
        plane = np.nan_to_num(
            np.append(weights[:3] * half, weights[:3].sum() * middle + weights[3])
        )
        cube = Cube(self._area.adjusted(16, 18, -16, -16), *scene.view.turn)
        cube.ranges = np.tile([middle - half, middle + half], (3, 1))
        cube.put(rows, (h - middle) / half, plane / (np.abs(plane).max() or 1))
        radius = self._radius(len(rows))
        self._markers = Markers(rows, cube.spots, radius)
        draw_box(painter, cube, _axis_names(scene, self._units))
        _draw_points(painter, scene, cube.far_markers._replace(radius=radius))
        if not scene.question:
            draw_plane(painter, cube)
        _draw_points(painter, scene, cube.markers._replace(radius=radius))
        board = Notes(painter, self._area, cube.spots, [])
        for name in _shared_places(scene, self._markers, (cube.places + 1) / 2):
            board.name(name, self._area, np.empty((0, 2)))


def _outputs(classifier: Classifier, points: Floats) -> Floats:
    return np.minimum(np.nan_to_num(classifier.hidden_outputs(points)), _LARGEST)


def _shown_units(scene: Scene) -> list[int]:
    count, pair = scene.problem.model.hidden_count, scene.view.hidden_pair
    if count <= _MOST_AXES:
        return list(range(count))
    return list(pair) if max(pair) < count and pair[0] != pair[1] else [0, 1]


def _axis_names(scene: Scene, units: list[int]) -> list[str]:
    return [subscripted("h", scene.problem.model.hidden_count)[unit] for unit in units]


def _verdict_for(scene: Scene) -> HiddenSeparability:
    """Like the equation, it changes when a motion lands."""
    classifier = scene.settled.frame.reported
    return HiddenSeparability(scene.problem, classifier.hidden_weights.tobytes(), classifier)


_at_once = lru_cache(maxsize=2)(partial(HiddenSeparability.compute, progress=ignore_progress))


def _is_separable(scene: Scene) -> bool | None:
    if not len(scene.problem.train):
        return None
    verdict = _verdict_for(scene)
    return _at_once(verdict) if verdict.is_quick else scene.results.get(verdict)


def _verdict_text(scene: Scene, separable: bool | None) -> str:
    if not len(scene.problem.train):
        return "No points yet"
    names = subscripted("h", scene.problem.model.hidden_count)
    space = ", ".join(names) if len(names) <= _MOST_AXES else f"{names[0]}, …, {names[-1]}"
    words = {True: "Linearly separable", False: "Not linearly separable", None: "Checking"}
    return f"{words[separable]} in {f'({space})' if len(names) > 1 else space}"


def _draw_points(painter: Painter, scene: Scene, markers: Markers) -> None:
    """With their rings, and the marks of the visited point and the one that is pointed at."""
    if (visit := lit_visit(scene)) and not scene.question:  # its place here is the answer
        for at in markers.pixels[markers.rows == visit.row].tolist():
            draw_halo(painter, at, scene.light * (ring_radius(markers.radius) + 6))
    crowded = is_crowd(markers, scene.ringed)
    draw_rings(painter, markers, scene.ringed if crowded else None)
    draw_points(painter, markers, scene.problem)
    draw_rings(painter, markers, None if crowded else scene.ringed)
    if scene.hover is not None:
        for at in markers.pixels[markers.rows == scene.hover].tolist():
            draw_pointed(painter, at, markers.radius)


def _shared_places(scene: Scene, markers: Markers, shares: Floats) -> list[Name]:
    """A name for each place that holds several points. `shares` run from 0 to 1 along each axis."""
    dataset, theme = scene.problem.dataset, scene.theme
    keys = np.rint(shares * _PLACES_ALONG_AXIS) @ 1000.0 ** np.arange(shares.shape[1])
    places, counts = np.unique(keys, return_counts=True)
    if len(places) > _MOST_NAMED_PLACES or len(markers.rows) < len(dataset):
        return []
    names = []
    for place in places[counts > 1]:
        labels = dataset.labels[markers.rows[keys == place]]
        colour = theme.text if np.ptp(labels) else theme.of(int(labels[0]))
        at, radius = markers.pixels[keys == place][0], ring_radius(markers.radius)
        name = point_name(_points_text(dataset, labels), colour, at, radius)
        # The slanting places come first, since the others often lie on a line of the grid.
        names.append(name._replace(anchors=name.anchors[::-1], ways=name.ways[::-1], bold=False))
    return names


def _points_text(dataset: Dataset, labels: Labels) -> str:
    if np.ptp(labels):
        return f"{len(labels):,} points, both classes"
    title = label_title(dataset, int(labels[0]))
    if len(labels) < np.count_nonzero(dataset.labels == labels[0]):
        return f"{len(labels):,} points of {title}"
    return f"{'both' if len(labels) == 2 else 'all'} {title} points"
