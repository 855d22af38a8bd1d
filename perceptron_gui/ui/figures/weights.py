"""Weight space: the path of (w₁, w₂), over the weights that need no update or over the loss."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from perceptron_gui.files.lessons.lesson import Extent
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.axes import PlotAxes, round_corners
from perceptron_gui.ui.figures.drawing.key import draw_title, place_name
from perceptron_gui.ui.figures.drawing.painter import DASHED, Painter, Point, Polyline
from perceptron_gui.ui.figures.drawing.viewport import Viewport, round_step
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot.contour_grid import ContourGrid
from perceptron_gui.ui.figures.plot.notes import Notes
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import number, rounded

_MOST_STEPS, _MOST_DOTS = 150, 30
_MOST_CELLS, _MOST_CONTOUR_CELLS = 200_000, 30_000
_MOST_ASPECT = 1.6
_FEW_POINTS = 200  # the end of their run is quick to find
_LEAST_AREA = 130  # the height between the axes
_ROOMY = 330  # from this width between the axes, a longer name fits
_NAME_TYPE = 13
_MOST_CUTS = 60
_TOLERANCE = 0.01  # pixels
_NODES = 57  # along each side of the grid
_LEVELS = 7
_PLAIN_TITLE = "The weights so far"  # a slide does without it


@dataclass(frozen=True)
class LossContours(BackgroundResult[list[Floats]]):
    """The segments of each level, lowest first, as the first two weights range within ±`reach`.

    The other weights are `held`.
    """

    reach: float
    held: tuple[float, ...]

    def compute(self, progress: Progress) -> list[Floats]:
        steps = np.linspace(-self.reach, self.reach, _NODES)
        grid = np.stack(np.meshgrid(steps, steps), axis=-1)
        loss, held = np.empty((_NODES, _NODES)), np.tile(self.held, (_NODES, 1))
        for index, pairs in enumerate(grid):
            progress(index / _NODES)
            loss[index] = self.problem.losses(np.hstack([pairs, held]), np.ones(_NODES))
        if not np.isfinite(loss).all():
            return []
        # Squares, so that the rings of a bowl are evenly spaced.
        shares = np.linspace(0, 1, _LEVELS + 1)[1:] ** 2
        levels = loss.min() + shares * (np.median(loss) - loss.min())
        contour_grid = ContourGrid(steps, steps, loss)
        return [_segments(contour_grid.lines(level)) for level in levels]

    def stands_in_for(self, other: BackgroundResult[Any]) -> bool:
        """In play, the contours of a moment ago are better than a flicker."""
        return isinstance(other, LossContours) and replace(self, held=other.held) == other


def _segments(lines: list[Polyline]) -> Floats:
    pairs = [np.stack([line[:-1], line[1:]], axis=1) for line in lines]
    return np.concatenate([np.empty((0, 2, 2)), *pairs])


class _Step(NamedTuple):
    name: str
    start: Floats
    end: Floats


class _Mark(NamedTuple):
    """Something drawn, to be named near its first pixel. Names keep off the other `pixels`."""

    name: str
    colour: str
    pixels: Floats


class WeightSpace(Figure):
    name = "weights"
    title = "Weight space"
    subtitle = "The path of the weights"
    requirement = "Needs one line between two classes"

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        problem = scene.problem
        if problem.is_perceptron or not _has_backdrop(problem):
            return []
        return [_contours_for(scene, _reach(problem, _path(scene)))]

    def description(self, scene: Scene) -> str:
        if not self.applies(scene):
            return "Weight space needs the weights of one straight line, and there are none here."
        backdrop = "The rings join weights of equal loss."
        if scene.problem.is_perceptron:
            backdrop = f"With weights in the green area, every point {_state(scene.problem)}."
        is_drawn = _has_backdrop(scene.problem) and not scene.question
        return f"{_title(scene)}. {backdrop if is_drawn else ''}".strip()

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        if not self.applies(scene):
            painter.paragraph(rect.adjusted(8, 8, -8, -8), self.description(scene), 14)
            return
        with painter.enlarged(rect, 560, 360) as whole:
            box = whole.adjusted(8, 6, -10, -6)
            if not (scene.standalone and _title(scene) == _PLAIN_TITLE):
                draw_title(painter, _title(scene), box, _title(scene, "−0.0000"))
                box.setTop(box.top() + 4)
            self.least_height = box.top() + _LEAST_AREA + 6
            box.setSize(box.size().expandedTo(QSizeF(20, _LEAST_AREA)))
            _draw_plot(painter, scene, box)


def _title(scene: Scene, bias: str = "") -> str:
    """What the picture can't say: which weights these are, and where the others are held."""
    problem = scene.problem
    scaled = "scaled " if problem.scaler else ""
    working = "" if problem.settings.rule == "classic" else "working "
    title = f"The {scaled}{working}weights so far"
    if len(problem.train) and not _has_backdrop(problem):
        return f"{title} (too many points to draw more)"
    if problem.feature_count > 2:
        return f"{title}, with the others held"
    if problem.feature_count == 2 and problem.numbers.bias:
        return f"{title}, at bias {bias or _bias_text(scene.frame)}"
    return title


def _state(problem: Problem) -> str:
    margin = problem.settings.margin
    return f"clears the margin of {number(margin)}" if margin else "is right"


def _draw_plot(painter: Painter, scene: Scene, box: QRectF) -> None:
    problem, path, names = scene.problem, _path(scene), _axis_names(scene.problem)
    reach = _reach(problem, path)
    spare_width = max(box.width() - _MOST_ASPECT * box.height(), 0)
    spare_height = max(box.height() - _MOST_ASPECT * box.width(), 0)
    box = box.adjusted(spare_width / 2, 0, -spare_width / 2, -spare_height)
    axes = PlotAxes.placed_by(painter)
    is_short = scene.run.stopped and len(problem.train) <= _FEW_POINTS
    is_steady = scene.standalone and problem.is_perceptron and is_short
    extent = _whole_walk(scene.run) if is_steady else (-reach, reach, -reach, reach)
    viewport = axes.show_range(extent, box)
    axes.show_axes(names)
    axes.draw_above(lambda painter: _draw_marks(painter, scene, viewport, path, reach))


def _draw_marks(
    painter: Painter, scene: Scene, viewport: Viewport, path: Floats, reach: float
) -> None:
    problem = scene.problem
    with painter.clipped(viewport.rect):
        marks: list[_Mark] = []
        lacks_solutions = False
        # Whether w lies among the solutions, or on the point's side, would answer a question.
        if _has_backdrop(problem) and problem.is_perceptron and not scene.question:
            cuts = constraints(scene.frame)
            solutions = _draw_region(painter, problem, viewport, cuts)
            marks, lacks_solutions = _draw_visited(painter, scene, viewport, cuts), not solutions
            marks += solutions
        elif _has_backdrop(problem) and not problem.is_perceptron:
            levels = scene.results.get(_contours_for(scene, reach))
            marks = _draw_contours(painter, viewport, levels or [])
        marks = _draw_path(painter, scene, viewport, path) + marks
        covered = np.vstack([mark.pixels[1:] for mark in marks])
        taken = _draw_names(painter, marks, viewport.rect.adjusted(30, 0, 0, -20), covered)
        if lacks_solutions:
            note = "No solution in view"
            Notes(painter, viewport.rect, covered, taken).add(note, 12, painter.theme.muted)
    round_corners(painter, viewport.rect)


def _draw_names(
    painter: Painter, marks: list[_Mark], area: QRectF, covered: Floats
) -> list[QRectF]:
    """Each goes beside its mark, where it hides the least. Returns the boxes that they took."""
    taken: list[QRectF] = []
    for name, colour, pixels in marks:
        if name:
            size = painter.measure(name, _NAME_TYPE, min(area.width() - 8, 150)).size()
            taken.append(place_name(pixels[0], size, area, covered, taken))
            painter.paragraph(taken[-1], name, _NAME_TYPE, colour)
    return taken


def _visit_of(scene: Scene) -> Visit | None:
    return None if scene.view.unit == "epoch" else scene.frame.visit


def _step_of(scene: Scene) -> _Step | None:
    """The update just made or, partway through a batch, the sum so far."""
    visit, group = scene.frame.visit, scene.frame.batch
    if not visit or scene.question:
        return None
    before = visit.before.trained[:2]
    if visit.updated:
        return _Step("", before, scene.frame.working.trained[:2])
    if group and group.total is not None and group.total.trained[:2].any():
        name = f"step so far: {group.done:,} of {group.size:,} points"
        return _Step(name, before, before + group.total.trained[:2])
    return None


def _has_backdrop(problem: Problem) -> bool:
    return 0 < problem.epoch_work <= (_MOST_CELLS if problem.is_perceptron else _MOST_CONTOUR_CELLS)


def _path(scene: Scene) -> Floats:
    return scene.run.path_to(scene.frame, _MOST_STEPS).trained[:, :2]


@lru_cache(maxsize=1)
def _whole_walk(run: Run) -> Extent:
    """A view of the origin and the whole path, in which a slide's axes hold still."""
    path = np.vstack([(0, 0), run.path_to(run.last_frame(), _MOST_STEPS).trained[:, :2]])
    path = np.nan_to_num(path).clip(-1e300, 1e300)
    room = 0.3 * float(np.ptp(path, axis=0).max()) or 1
    (left, bottom), (right, top) = path.min(axis=0) - room, path.max(axis=0) + room
    return left, right, bottom, top


def _reach(problem: Problem, path: Floats) -> float:
    """How far from 0 the view goes."""
    size = float(np.abs(path).max())
    if not problem.is_perceptron and _has_backdrop(problem):
        # A descent begins in tiny steps. Its bowl lies about where the scores come to ±1.
        size = max(size, 0.5 / (float(np.abs(problem.train.points[:, :2]).mean()) or 1))
    return 1.02 * round_step(min(max(1.1 * size, 1e-290), 1e300) if size else 1)


def _axis_names(problem: Problem) -> tuple[str, str]:
    names = [
        weight if name == plain else f"{weight} ({name})"
        for weight, plain, name in zip(
            ("w₁", "w₂"), ("x₁", "x₂"), problem.feature_names, strict=False
        )
    ]
    return names[0], names[1] if problem.feature_count > 1 else "bias"


def _contours_for(scene: Scene, reach: float) -> LossContours:
    held = tuple(scene.frame.working.trained[2:].tolist())
    return LossContours(scene.problem, _MOST_ASPECT * reach, held)


def _draw_region(
    painter: Painter, problem: Problem, viewport: Viewport, cuts: Floats
) -> list[_Mark]:
    """There is no mark if none of it is in view."""
    outline = region(cuts, viewport)
    if not outline or np.ptp(outline, axis=0).max() <= 1:  # with no bias, the origin may be left
        return []
    painter.fill([outline], faded(painter.theme.good, 0.3))
    name = f"every point {_state(problem)}" if viewport.rect.width() > _ROOMY else "solutions"
    # The path stays near the origin, so the name goes to the far end.
    distances = np.hypot(*(outline - viewport.to_pixels(0.0, 0.0)).T)
    return [_Mark(name, painter.theme.good, np.average(outline, 0, distances)[None])]


def _draw_visited(painter: Painter, scene: Scene, viewport: Viewport, cuts: Floats) -> list[_Mark]:
    """The edge of the weights that get the visited point right, with an arrow to their side."""
    visit, train_rows = _visit_of(scene), scene.problem.train_rows
    if not visit:
        return []
    cut = cuts[visit.row if train_rows is None else np.searchsorted(train_rows, visit.row)]
    ends = viewport.split(*cut.tolist())[1]
    if not ends:
        return []
    colour, foot = painter.theme.of(visit.label), np.average(ends, axis=0, weights=(4, 1))
    tip = foot + 22 * cut[:2] * (1, -1) / np.hypot(*cut[:2])
    painter.lines([ends], colour, 1.5, DASHED)
    painter.arrow(tuple(foot), tuple(tip), colour, 2)
    pixels = np.vstack([np.linspace(tip, foot, 4), np.linspace(ends[0], ends[-1], 80)])
    return [_Mark(f"point {visit.row + 1:,} {_state(scene.problem)}", colour, pixels)]


def _draw_contours(painter: Painter, viewport: Viewport, levels: list[Floats]) -> list[_Mark]:
    """The lowest and the highest in view are named."""
    muted, in_view = painter.theme.muted, []
    inner = viewport.rect.adjusted(0, 30, 0, -55)  # clear of the axes' names
    for index, segments in enumerate(levels):
        pixels = viewport.to_pixels(*segments.reshape(-1, 2).T)
        painter.segments(pixels.reshape(-1, 4).tolist(), faded(muted, 0.7 * 0.82**index), 1.2)
        seen = [at for at in pixels[::8].tolist() if inner.contains(*at)]
        if seen:
            in_view.append(np.array([max(seen, key=lambda at: at[1])]))
    if len(in_view) < 2:
        return []
    return [_Mark("low loss", muted, in_view[0]), _Mark("high loss", muted, in_view[-1])]


def _draw_path(painter: Painter, scene: Scene, viewport: Viewport, path: Floats) -> list[_Mark]:
    theme, pixels = painter.theme, viewport.to_pixels(*path.T)
    spots, recent = pixels.tolist(), pixels[-_MOST_DOTS:]
    pen = 1.8 if scene.standalone else 1
    painter.lines([spots], theme.muted, pen)
    painter.dots(recent.tolist(), 1 + pen, theme.muted)
    painter.circle(spots[-1], 5, None, fill=theme.text)
    between = np.linspace(recent[:-1], recent[1:], 12).reshape(-1, 2)
    marks = [_Mark("w", theme.text, np.vstack([spots[-1], between]))]
    if step := _step_of(scene):
        start, end = viewport.to_pixels(*step.start), viewport.to_pixels(*step.end)
        painter.arrow(start.tolist(), end.tolist(), theme.accent)
        shaft = np.vstack([(start + end) / 2, np.linspace(start, end, 20)])
        marks.append(_Mark(step.name, theme.accent, shaft))
    return marks


def _bias_text(frame: Frame) -> str:
    """Steps that cancel, as they do on centred data, leave a float's rounding error and not 0."""
    working = frame.working
    noise = 0 if frame.problem.numbers.exact else 1e-12 * np.abs(working.trained).max()
    return "about 0" if 0 < abs(working.bias) < noise else rounded(working.bias)


def constraints(frame: Frame) -> Floats:
    """a, b and c for each training row: it needs no update where a·w₁ + b·w₂ + c > 0."""
    problem, weights = frame.problem, frame.working.trained
    features = problem.train.points.T / problem.numbers.feature_scale
    cuts = np.empty((3, len(problem.train)))
    if problem.feature_count == 1:  # the bias runs up
        cuts[0], cuts[1], cuts[2] = features[0], problem.numbers.bias, 0
    else:
        cuts[:2], cuts[2] = features[:2], np.nan_to_num(weights[2:-1] @ features[2:] + weights[-1])
    cuts *= problem.train.labels
    cuts[2] -= problem.settings.margin
    return cuts.T


def region(cuts: Floats, viewport: Viewport) -> list[Point]:
    """The part of the view that meets every constraint, in pixels. The worst one cuts first."""
    a, b, c = cuts.T
    sizes = np.abs(a) + np.abs(b)
    if ((sizes == 0) & (c <= 0)).any():
        return []
    unmet, outline = cuts.T / np.where(sizes > 0, sizes, 1), viewport.corners
    for _ in range(_MOST_CUTS):
        corners = np.array([(*viewport.to_data(x, y), 1) for x, y in outline])
        slack = (corners @ unmet).min(axis=0)
        broken = slack < -_TOLERANCE * min(viewport.pixel)
        if not broken.any():
            break
        a, b, c = unmet[:, slack.argmin()].tolist()
        outline = viewport.split(a, b, c, outline)[0]
        if not outline:
            break
        unmet = unmet.compress(broken, axis=1)  # the rest hold all over what is left
    return outline
