"""Weight space: the path of (w₁, w₂), over the weights that need no update or over the loss."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.progress import Progress
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.runs.visit import Visit
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.background import BackgroundResult
from perceptron_gui.ui.figures.drawing.axes import draw_axes, inside_axes
from perceptron_gui.ui.figures.drawing.ink import DASHED, Ink, Point, Polyline
from perceptron_gui.ui.figures.drawing.key import Mark, Meaning, draw_key, key_height
from perceptron_gui.ui.figures.drawing.viewport import Viewport, round_step
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot.notes import Notes
from perceptron_gui.ui.figures.plot.terrain import Terrain
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import counted, number, rounded

_MOST_STEPS, _MOST_DOTS = 150, 30
_MOST_CELLS, _MOST_CONTOUR_CELLS = 200_000, 30_000
_MOST_ASPECT = 1.6
_LEAST_AREA, _LEAST_AREA_BESIDE_WORDS = 112, 170
_MOST_WORDS_WIDTH, _LEAST_WORDS_WIDTH = 230, 170  # beside the plot
_LEAST_PLOT_WIDTH = 250
_MOST_CUTS = 60
_TOLERANCE = 0.01  # pixels
_NODES = 57  # along each side of the grid
_LEVELS = 7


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
        terrain = Terrain(steps, steps, loss)
        return [_segments(terrain.lines(level)) for level in levels]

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


class WeightSpace(Figure):
    name = "weights"
    title = "Weight space"
    menu_text = "&Weight space"

    def applies(self, scene: Scene) -> bool:
        return scene.problem.model.has_one_line

    def background_results(self, scene: Scene) -> list[BackgroundResult[Any]]:
        problem = scene.problem
        if problem.is_perceptron or not _has_backdrop(problem):
            return []
        return [_contours_for(scene, _reach(problem, _path(scene)))]

    def description(self, scene: Scene) -> str:
        problem, sentences = scene.problem, []
        if not self.applies(scene):
            return "Weight space needs the weights of one straight line, and there are none here."
        backdrop = "green area" if problem.is_perceptron else "loss"
        if len(problem.train) and not _has_backdrop(problem):
            sentences.append(f"There are too many points to draw the {backdrop}.")
        elif problem.feature_count > 2:
            sentences.append(f"The {backdrop} is for the other weights as they are now.")
        elif problem.feature_count == 2 and problem.numbers.bias:
            bias = _bias_text(scene.frame)
            sentences.append(f"The {backdrop} is for the bias as it is now, {bias}.")
        if problem.scaler:
            sentences.append("In scaled units.")
        return " ".join(sentences)

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        if not self.applies(scene):
            ink.paragraph(rect.adjusted(8, 8, -8, -8), self.description(scene), 14)
            return
        with ink.enlarged(rect, 640, 400) as whole:
            box, about = whole.adjusted(8, 10, -10, -6), self.description(scene)
            meanings, plot = _present_meanings(scene), QRectF(box)
            spare = box.width() - _LEAST_PLOT_WIDTH
            beside = spare > _LEAST_WORDS_WIDTH and box.width() > 1.3 * box.height()
            room = min(spare, _MOST_WORDS_WIDTH) if beside else box.width()
            key = max(key_height(ink, keyed, room) for keyed in (meanings, _most_meanings(scene)))
            words = key + ink.measure(about, 12, room).height()
            below = 0 if beside else words + 2
            plot.adjust(0, 0, -room - 16 if beside else 0, -below)
            area = _LEAST_AREA_BESIDE_WORDS if beside else _LEAST_AREA
            least = area + _foot_height(plot.width(), _axis_names(scene.problem))
            plot.setHeight(max(plot.height(), least))
            self.least_height = max(least + below, words) + 16
            used = _draw_plot(ink, scene, plot)
            if beside:
                box.setLeft(used.right() + 16)
            else:
                box.setTop(used.bottom() + 2)
            box.setTop(box.top() + draw_key(ink, meanings, box))
            ink.paragraph(box, about, 12, ink.theme.muted)


def _present_meanings(scene: Scene) -> list[Meaning]:
    step, visit = _step_of(scene), _visit_of(scene)
    return _meanings(
        scene, step.name if step else None, (visit.row, visit.label) if visit else None
    )


def _most_meanings(scene: Scene) -> list[Meaning]:
    """The longest of the run. Room is kept for them, so that the plot stays put."""
    rows, batched = len(scene.lesson.dataset), scene.problem.settings.batch != 1
    step = _step_to_come(rows, rows) if batched else "step"
    return _meanings(scene, step, None if scene.view.unit == "epoch" else (rows - 1, 1))


def _meanings(scene: Scene, step: str | None, visited: tuple[int, int] | None) -> list[Meaning]:
    """With the name of any step, and the row and the label of any visited point."""
    problem, theme, margin = scene.problem, scene.theme, scene.problem.settings.margin
    now = "weights" if problem.settings.rule == "classic" else "working weights"
    meanings = [Meaning(now, Mark.DOT, theme.text), Meaning("path", Mark.LINE, theme.muted)]
    if step:
        meanings.append(Meaning(step, Mark.ARROW, theme.accent))
    if not _has_backdrop(problem):
        return meanings
    if not problem.is_perceptron:
        return [*meanings, Meaning("equal loss (bolder is lower)", Mark.LINE, theme.good)]
    state = f"clears the margin of {number(margin)}" if margin else "is right"
    meanings.append(Meaning(f"every point {state}", Mark.PATCH, faded(theme.good, 0.3)))
    if visited:
        row, label = visited
        text = f"point {row + 1:,} {'clears it' if margin else state} on its arrow’s side"
        meanings.append(Meaning(text, Mark.DASHES, theme.of(label)))
    return meanings


def _foot_height(width: float, names: tuple[str, str]) -> float:
    """Of the numbers and the name below the plot."""
    box = QRectF(0, 0, width, 200)
    return box.height() - inside_axes(box, *names).height()


def _draw_plot(ink: Ink, scene: Scene, box: QRectF) -> QRectF:
    """Returns the part of the box that it took."""
    problem, path, names = scene.problem, _path(scene), _axis_names(scene.problem)
    reach, area = _reach(problem, path), inside_axes(box, *names)
    spare_width = max(area.width() - _MOST_ASPECT * area.height(), 0)
    spare_height = max(area.height() - _MOST_ASPECT * area.width(), 0)
    box = box.adjusted(0, 0, -spare_width, -spare_height)
    viewport = Viewport.showing((-reach, reach, -reach, reach), inside_axes(box, *names))
    draw_axes(ink, viewport, names)
    with ink.clipped(viewport.rect):
        if _has_backdrop(problem) and problem.is_perceptron:
            cuts = constraints(scene.frame)
            has_green = _draw_region(ink, viewport, cuts)
            covered = _draw_visited_constraint(ink, scene, viewport, cuts)
            if not has_green:
                Notes(ink, viewport.rect, covered, []).add("No green in view", 12)
        elif _has_backdrop(problem):
            _draw_contours(ink, viewport, scene.results.get(_contours_for(scene, reach)) or [])
        _draw_path(ink, scene, viewport, path)
    return box


def _visit_of(scene: Scene) -> Visit | None:
    return None if scene.view.unit == "epoch" else scene.question or scene.frame.visit


def _step_of(scene: Scene) -> _Step | None:
    """The update just made or, partway through a batch, the sum so far."""
    visit, group = scene.frame.visit, scene.frame.batch
    if not visit or scene.question:
        return None
    before = visit.before.trained[:2]
    if visit.updated:
        name = f"step, summed over {counted(group.size, 'point')}" if group else "step"
        return _Step(name, before, scene.frame.working.trained[:2])
    if group and group.total is not None and group.total.trained[:2].any():
        return _Step(
            _step_to_come(group.done, group.size), before, before + group.total.trained[:2]
        )
    return None


def _step_to_come(done: int, size: int) -> str:
    return f"step to come: {done:,} of {size:,} points summed"


def _has_backdrop(problem: Problem) -> bool:
    return 0 < problem.epoch_work <= (_MOST_CELLS if problem.is_perceptron else _MOST_CONTOUR_CELLS)


def _path(scene: Scene) -> Floats:
    return scene.run.path_to(scene.frame, _MOST_STEPS).trained[:, :2]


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


def _draw_region(ink: Ink, viewport: Viewport, cuts: Floats) -> bool:
    """Returns whether any of it is in view."""
    outline = region(cuts, viewport)
    if not outline or np.ptp(outline, axis=0).max() <= 1:  # with no bias, the origin may be left
        return False
    ink.fill([outline], faded(ink.theme.good, 0.3))
    return True


def _draw_visited_constraint(ink: Ink, scene: Scene, viewport: Viewport, cuts: Floats) -> Floats:
    """Returns pixels along what it drew, for a note to keep clear of."""
    visit, train_rows = _visit_of(scene), scene.problem.train_rows
    if not visit:
        return np.empty((0, 2))
    cut = cuts[visit.row if train_rows is None else np.searchsorted(train_rows, visit.row)]
    ends = viewport.split(*cut.tolist())[1]
    if not ends:
        return np.empty((0, 2))
    colour, foot = ink.theme.of(visit.label), np.average(ends, axis=0, weights=(3, 1))
    tip = foot + 22 * cut[:2] * (1, -1) / np.hypot(*cut[:2])
    ink.lines([ends], colour, 2, DASHED)
    ink.arrow(tuple(foot), tuple(tip), colour, 2)
    return np.vstack([np.linspace(ends[0], ends[-1], 40), tip])


def _draw_contours(ink: Ink, viewport: Viewport, levels: list[Floats]) -> None:
    for index, segments in enumerate(levels):
        pixels = viewport.to_pixels(*segments.reshape(-1, 2).T).reshape(-1, 4)
        ink.segments(pixels.tolist(), faded(ink.theme.good, 0.8**index), 1.8 * 0.9**index)


def _draw_path(ink: Ink, scene: Scene, viewport: Viewport, path: Floats) -> None:
    theme, spots = ink.theme, viewport.to_pixels(*path.T).tolist()
    ink.lines([spots], theme.muted, 1)
    ink.dots(spots[-_MOST_DOTS:], 2, theme.muted)
    ink.circle(spots[-1], 5, None, fill=theme.text)
    if step := _step_of(scene):
        start, end = viewport.to_pixels(*step.start), viewport.to_pixels(*step.end)
        ink.arrow(start.tolist(), end.tolist(), theme.accent)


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
