"""The usual losses against y·z, with the training points on the one that is in use."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.learners import LEARNERS
from perceptron_gui.learning.models.model import PointSet
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.learning.training.problem import Problem
from perceptron_gui.ui.figures.drawing.chart import LIFE_SIZE, Axis, Chart, Scale, Series
from perceptron_gui.ui.figures.drawing.key import draw_title
from perceptron_gui.ui.figures.drawing.markers import Markers, draw_points, radius_for
from perceptron_gui.ui.figures.drawing.painter import Painter
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.figures.figure import Figure
from perceptron_gui.ui.figures.plot.emphasis import lit_visit
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.ui.theme import faded
from perceptron_gui.wording.numbers import counted, number, rounded

_MOST_POINTS = 2500
_LEAST_REACH, _MOST_REACH = 3.0, 1e100  # of y·z, on each side of 0
_NEAR_ZERO = np.arange(-40, 41) / 10  # where the curves bend
_CHART_ROOM = 60  # beyond the least that a chart can be drawn in
_SHAPE = 1.8  # a usual chart's width for a height of 1


class Loss(NamedTuple):
    """A learner's loss. It is named at the y·z of `named_at`, which stretches with the chart."""

    name: str
    learner: str
    named_at: float
    margin: float = 0

    def of(self, yz: Floats) -> Floats:
        """Each depends on y·z alone, so class +1 speaks for both."""
        learner = LEARNERS[self.learner](tie=0, delta=1, margin=self.margin)
        return learner.loss(yz, np.ones(len(yz), np.int8))


_USUAL = [
    Loss("perceptron", "perceptron", -1.3),
    Loss("hinge", "perceptron", -0.3, margin=1),
    Loss("logistic", "logistic", 1.9),
    Loss("squared", "adaline", 2.8),
]


class Losses(Figure):
    name = "losses"
    title = "Losses"
    subtitle = "What each point costs"
    requirement = "Needs two classes"
    follows_motion = True

    def applies(self, scene: Scene) -> bool:
        return not scene.problem.is_multiclass

    def description(self, scene: Scene) -> str:
        if not self.applies(scene):
            return "The losses are drawn for two classes."
        return _summary(scene, _chart(scene))

    def draw(self, painter: Painter, scene: Scene, rect: QRectF) -> None:
        with painter.enlarged(rect, *LIFE_SIZE) as whole:
            box = whole.adjusted(8, 6, -8, -4)
            if not self.applies(scene):
                self.least_height = painter.paragraph(box, self.description(scene), 15) + 12
                return
            chart, count = _chart(scene), len(_sample(scene.problem))
            longest = _title(scene.problem, -8.888e-88, count)
            draw_title(painter, _summary(scene, chart), box, longest)
            if not scene.question:  # a point's place on the curve is the answer
                chart.marks = partial(_draw_points, scene, chart)
            chart.draw(painter, box)
            self.least_height = box.top() + chart.least_height + _CHART_ROOM


def _in_use(problem: Problem) -> Loss:
    learner = problem.settings.learner
    margin = problem.settings.margin if problem.is_perceptron else 0
    for loss in _USUAL:
        if (loss.learner, loss.margin) == (learner, margin):
            return loss
    if margin:
        return Loss(f"perceptron, M = {number(margin)}", learner, -2.7, margin)
    return Loss(LEARNERS[learner].title.lower(), learner, -2)


@lru_cache(maxsize=1)
def _sample(problem: Problem) -> PointSet:
    """The training points that are drawn: the same ones in every frame."""
    count = len(problem.train)
    if count <= _MOST_POINTS:
        return problem.train
    rows = np.random.default_rng(0).choice(count, _MOST_POINTS, replace=False)
    return problem.train.subset(np.sort(rows))


@lru_cache(maxsize=3)  # the frame that is drawn, and those that it lies between
def _signed_scores(frame: Frame) -> Floats:
    """y·z under the reported weights."""
    sample, model = _sample(frame.problem), frame.reported
    if not len(sample):
        return np.empty(0)
    with np.errstate(all="ignore"):
        return sample.labels * sample.float_scores(model.fixed_point) / model.float_scale


def _reach(frame: Frame) -> Floats:
    """Round ends for the axis. It leaves out points far to the right that cost next to nothing."""
    loss, scores = _in_use(frame.problem), np.nan_to_num(_signed_scores(frame))
    left, right = (
        _LEAST_REACH if end <= _LEAST_REACH else round_step(min(end, _MOST_REACH))
        for end in (-scores.min(initial=0), scores.max(initial=1.5 * loss.margin))
    )
    enough = round_step(max(3 * left, 1.5 * loss.margin))
    if right > enough and loss.of(np.array([right]))[0] < 1e-3:
        right = enough
    return np.array([-left, right])


def _chart(scene: Scene) -> Chart:
    """Its first series is the loss in use. The axes glide with the line's swing."""
    ends, used, theme = _reach(scene.frame), _in_use(scene.problem), scene.theme
    if scene.swing < 1:
        ends = scene.swing * ends + (1 - scene.swing) * _reach(scene.swing_start)
    left, right = ends.tolist()
    top = max(float(used.of(ends).max()), 2)
    # The corners of the curves, and the places where they leave the chart.
    exits = [-top, 1 - top, 1 - math.sqrt(2 * top), 1 + math.sqrt(2 * top)]
    places = np.unique([*np.linspace(left, right, 61), *_NEAR_ZERO, *exits, used.margin])
    places = places[(places >= left) & (places <= right)]

    def curve(name: str, x: Floats, y: Floats, named_at: float) -> Series:
        x, y = (values[y <= top * (1 + 1e-9)] for values in (x, y))
        steps = np.hypot(_SHAPE * np.diff(x) / (right - left), np.diff(y) / top)
        along = np.append(0, steps.cumsum())
        share = float(np.interp(named_at * -left / _LEAST_REACH, x, along / along[-1]))
        colour, pen = (theme.accent, 3.5) if name == used.name else (theme.muted, 1.8)
        return Series(name, x, y, colour, named_at=share, pen=pen)

    def name_place(loss: Loss) -> float:
        """In a wide chart, the squared loss hides the hinge's foot."""
        return -2 if loss.name == "hinge" and left < -5 else loss.named_at

    series = [
        curve(loss.name, places, loss.of(places), name_place(loss))
        for loss in dict.fromkeys([used, *_USUAL])
    ]
    wrong, correct = places[places <= 0], places[places >= 0]
    step = np.repeat([1.0, 0.0], [len(wrong), len(correct)])
    series.append(curve("0/1", np.append(wrong, correct), step, -2.8))
    along_x, along_y = Axis(left, right, Scale.FRACTIONAL), Axis(0, top, Scale.FRACTIONAL)
    return Chart(series, along_x, along_y, "y·z, which is below 0 on the wrong side")


def _summary(scene: Scene, chart: Chart) -> str:
    if scene.question:
        return _title(scene.problem, None, 0)
    scores, axis = _signed_scores(scene.drawn), chart.along_x
    with np.errstate(all="ignore"):
        total = float(_in_use(scene.problem).of(scores).sum())
    low, high = axis.span
    beyond = len(scores) - int(np.count_nonzero((scores >= low) & (scores <= high)))
    return _title(scene.problem, total, beyond)


def _title(problem: Problem, total: float | None, beyond: int) -> str:
    shown, count = len(_sample(problem)), len(problem.train)
    formula = LEARNERS[problem.settings.learner].loss_formula
    formula = formula.replace("M − ", f"{number(m)} − " if (m := problem.settings.margin) else "−")
    if shown < count:
        title = f"Loss: {formula}. Showing {shown:,} of the {count:,} training points."
    elif total is None:
        title = f"Loss: {formula} = ?"
    else:
        title = f"Loss: {formula} = {rounded(total) if math.isfinite(total) else '∞'}."
    return f"{title} Off the chart: {counted(beyond, 'point')}." if beyond else title


def _draw_points(scene: Scene, chart: Chart, painter: Painter) -> None:
    scores, rows = _signed_scores(scene.drawn), _sample(scene.problem).indices
    pixels = chart.to_pixels(scores, _in_use(scene.problem).of(scores)).reshape(-1, 2)
    left, right, bottom, top = chart.viewport.extent
    (x0, y0), (x1, y1) = chart.viewport.to_pixels(np.array([left, right]), np.array([top, bottom]))
    seen = ((pixels >= (x0, y0)) & (pixels <= (x1, y1))).all(axis=1)
    radius = min(radius_for(len(rows)), 6)
    draw_points(painter, Markers(rows[seen], pixels[seen], radius), scene.problem)
    if visit := lit_visit(scene):
        lit = seen & (rows == visit.row)
        for at in pixels[lit].tolist():
            painter.circle(at, 13 * scene.light, None, fill=faded(painter.theme.accent, 0.3))
        draw_points(painter, Markers(rows[lit], pixels[lit], 7), scene.problem)
