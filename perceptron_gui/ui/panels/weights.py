"""Weight space: the path of (w₁, w₂), and the region that gets every point right."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.ui.figures.axes import draw_axes, inside_axes
from perceptron_gui.ui.figures.ink import DASHED, Ink, Point
from perceptron_gui.ui.figures.viewport import Viewport, round_step
from perceptron_gui.ui.panels.panel import Drawing, Panel
from perceptron_gui.ui.state.workspace import Workspace
from perceptron_gui.ui.theme import MUTED, faded
from perceptron_gui.ui.widgets import column, label

_MOST_STEPS = 150
_MOST_CUTS = 60
_MOST_CELLS = 200_000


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


class WeightsPanel(Panel):
    def __init__(self, space: Workspace) -> None:
        super().__init__(space, space.player.moved, space.changed, space.document.view_changed)
        self._drawing, self._about = Drawing(space, "Weight space", self._draw), label(role=MUTED)
        layout = column(self._drawing, self._about, margin=8)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        problem = self.player.frame.problem
        held = ("", ", at the current bias", ", with the other weights as they are")
        shaded = f"Green weights get every point right{held[min(problem.width, 3) - 1]}."
        if problem.epoch_work > _MOST_CELLS:
            shaded = "There are too many points to shade the weights that get them all right."
        visited = " The visited point is right on the arrow’s side of the dashed line."
        scaled = " In scaled units." * bool(problem.units.scaler)
        self._about.setText(shaded + visited * (self.document.view.unit != "epoch") + scaled)
        self._drawing.update()

    def _draw(self, ink: Ink, width: int, height: int) -> None:
        frame, theme = self.player.frame, ink.theme
        problem, rect = frame.problem, inside_axes(QRectF(4, 10, width - 16, height - 12), "w₁")
        path = self.player.run.path_to(frame, _MOST_STEPS).trained[:, :2]
        reach = round_step(min(max(1.2 * np.abs(path).max(), 1e-290), 1e300) if path.any() else 1)
        viewport = Viewport.showing((-reach, reach, -reach, reach), rect)
        draw_axes(ink, viewport, ("w₁", "w₂" if problem.width > 1 else "b"))
        visit = self.player.question or frame.visit
        with ink.clipped(rect), np.errstate(all="ignore"):
            if len(problem.train) and problem.epoch_work <= _MOST_CELLS:
                cuts = np.nan_to_num(constraints(frame))
                outline = region(cuts, viewport)
                ink.fill([outline], faded(theme.good, 0.3))
                if not outline:
                    ink.card((rect.left(), rect.top()), "No green weights in view.", rect, 12)
                if visit and self.document.view.unit != "epoch":
                    rows = problem.train_rows
                    cut = cuts[visit.row if rows is None else np.searchsorted(rows, visit.row)]
                    _draw_constraint(ink, viewport, cut, theme.of(visit.label))
            spots = viewport.to_pixels(*path.T).tolist()
            ink.lines([spots], theme.muted, 1)
            for spot in spots[-30:]:
                ink.circle(spot, 2, None, fill=theme.muted)
            ink.circle(spots[-1], 5, None, fill=theme.text)
            if visit and visit.updated and visit is frame.visit:
                before = viewport.to_pixels(*visit.before.trained[:2])
                ink.arrow(before.tolist(), spots[-1], theme.accent)


def _draw_constraint(ink: Ink, viewport: Viewport, cut: Floats, colour: str) -> None:
    if ends := viewport.split(*cut.tolist())[1]:
        ink.lines([ends], colour, 2, DASHED)
        foot = np.average(ends, axis=0, weights=(3, 1))
        ink.arrow(tuple(foot), tuple(foot + 22 * cut[:2] * (1, -1) / np.hypot(*cut[:2])), colour, 2)
