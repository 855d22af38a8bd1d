"""Weight space: the path of (w₁, w₂), and the region that gets every point right."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.ui.figures.axes import draw_axes, inside_axes
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.ink import DASHED, Ink, Point
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.figures.viewport import Viewport, round_step
from perceptron_gui.ui.theme import faded

_MOST_STEPS = 150
_MOST_CUTS = 60
_MOST_CELLS = 200_000
_TYPE = 13


class WeightSpace(Figure):
    name = "weights"
    title = "Weight space"
    menu_text = "&Weight space"

    def description(self, scene: Scene) -> str:
        problem = scene.problem
        if problem.epoch_work > _MOST_CELLS:
            sentences = ["There are too many points to shade the weights that get them all right."]
        elif problem.width == 1:
            sentences = ["Green weights get every point right."]
        elif problem.width == 2:
            sentences = ["Green weights get every point right, at the current bias."]
        else:
            sentences = ["Green weights get every point right, with the other weights as they are."]
        if scene.view.unit != "epoch":
            sentences.append("The visited point is right on the arrow’s side of the dashed line.")
        if problem.units.scaler:
            sentences.append("In scaled units.")
        return " ".join(sentences)

    def draw(self, ink: Ink, scene: Scene, rect: QRectF) -> None:
        problem, box, about = scene.problem, rect.adjusted(8, 12, -12, -8), self.description(scene)
        words = QRectF(box)
        words.setTop(box.bottom() - ink.measure(about, _TYPE, box.width()).height())
        ink.paragraph(words, about, _TYPE, ink.theme.muted)
        box.setBottom(words.top() - 6)

        path = scene.run.path_to(scene.frame, _MOST_STEPS).trained[:, :2]
        reach = round_step(min(max(1.2 * np.abs(path).max(), 1e-290), 1e300) if path.any() else 1)
        viewport = Viewport.showing((-reach, reach, -reach, reach), inside_axes(box, "w₁"))
        draw_axes(ink, viewport, ("w₁", "w₂" if problem.width > 1 else "b"))
        with ink.clipped(viewport.rect):
            if len(problem.train) and problem.epoch_work <= _MOST_CELLS:
                cuts = np.nan_to_num(constraints(scene.frame))
                _draw_region(ink, viewport, cuts)
                _draw_visited_constraint(ink, scene, viewport, cuts)
            _draw_path(ink, scene, viewport, path)


def constraints(frame: Frame) -> Floats:
    """For each training row, a, b and c such that it is right where a·w₁ + b·w₂ + c > 0."""
    problem, weights = frame.problem, frame.working.trained
    rows, width = problem.train.points / problem.units.feature_unit, problem.width
    second = rows[:, 1] if width > 1 else np.full(len(rows), float(problem.units.bias))
    rest = rows[:, 2:] @ weights[2:-1] + weights[-1] * (width > 1)
    return np.column_stack([rows[:, 0], second, rest]) * problem.train.labels[:, None]


def region(cuts: Floats, viewport: Viewport) -> list[Point]:
    """The part of the view that meets every constraint, in pixels. Only the worst ones cut."""
    lengths = np.hypot(cuts[:, 0], cuts[:, 1])
    if (cuts[lengths == 0, 2] <= 0).any():
        return []
    cuts, outline = cuts[lengths > 0] / lengths[lengths > 0, None], viewport.corners
    for _ in range(_MOST_CUTS if len(cuts) else 0):
        slack = cuts[:, :2] @ np.array(viewport.to_data(*np.array(outline).T)) + cuts[:, 2:]
        if slack.min() > -0.01 * min(viewport.pixel):
            break
        a, b, c = cuts[slack.argmin() // len(outline)].tolist()
        outline = viewport.split(a, b, c, outline)[0]
        if not outline:
            break
    return outline


def _draw_region(ink: Ink, viewport: Viewport, cuts: Floats) -> None:
    if outline := region(cuts, viewport):
        ink.fill([outline], faded(ink.theme.good, 0.3))
    else:
        ink.card(viewport.corners[0], "No green weights in view.", viewport.rect, 12)


def _draw_visited_constraint(ink: Ink, scene: Scene, viewport: Viewport, cuts: Floats) -> None:
    visit, train_rows = scene.question or scene.frame.visit, scene.problem.train_rows
    if not visit or scene.view.unit == "epoch":
        return
    cut = cuts[visit.row if train_rows is None else np.searchsorted(train_rows, visit.row)]
    if ends := viewport.split(*cut.tolist())[1]:
        colour = ink.theme.of(visit.label)
        ink.lines([ends], colour, 2, DASHED)
        foot = np.average(ends, axis=0, weights=(3, 1))
        ink.arrow(tuple(foot), tuple(foot + 22 * cut[:2] * (1, -1) / np.hypot(*cut[:2])), colour, 2)


def _draw_path(ink: Ink, scene: Scene, viewport: Viewport, path: Floats) -> None:
    theme, visit = ink.theme, scene.frame.visit
    spots = viewport.to_pixels(*path.T).tolist()
    ink.lines([spots], theme.muted, 1)
    for spot in spots[-30:]:
        ink.circle(spot, 2, None, fill=theme.muted)
    ink.circle(spots[-1], 5, None, fill=theme.text)
    if visit and visit.updated and not scene.question:
        before = viewport.to_pixels(*visit.before.trained[:2])
        ink.arrow(before.tolist(), spots[-1], theme.accent)
