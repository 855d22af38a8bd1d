"""The pictures of the convergence proof: a run squeezed between two curves, and its angle to w*."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.analysis.convergence import ConvergenceProof
from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.ui.figures.drawing.chart import Axis, Chart, Scale, Series
from perceptron_gui.ui.figures.drawing.ink import CENTRE, DASHED, RIGHT, Colour, Ink, Point
from perceptron_gui.ui.figures.drawing.key import Mark, Meaning, draw_mark
from perceptron_gui.ui.figures.drawing.viewport import round_step
from perceptron_gui.ui.theme import Theme, faded
from perceptron_gui.wording.convergence import angle_status, limit_names

_TYPE, _GAP = 12, 6
_LEAST_DETAILS = 110  # the height of the close-up and the angle
_LEAST_CLOSE_UP = 5  # updates
_SHARES = np.linspace(0, 1, 40) ** 2  # closer together where √k bends


class Course(NamedTuple):
    """The weights after k updates, for some k up to the present."""

    k: Floats
    weights: Floats


def meanings(theme: Theme, proof: ConvergenceProof) -> list[Meaning]:
    floor, ceiling = limit_names(proof)
    return [
        Meaning("w·w*", Mark.LINE, theme.good),
        Meaning(floor, Mark.DASHES, theme.good),
        Meaning("‖w‖", Mark.LINE, theme.accent),
        Meaning(ceiling, Mark.DASHES, theme.accent),
        Meaning("possible", Mark.PATCH, _possible(theme)),
        Meaning("they cross", Mark.TRIANGLE, theme.bad),
    ]


def draw_pictures(
    ink: Ink, box: QRectF, proof: ConvergenceProof, course: Course, in_one_row: bool
) -> None:
    """The whole proof, and below or beside it the close-up and the angle."""
    whole, close_up, angle = _shared_out(box, in_one_row)
    # An axis that ends on a round number holds still, so that a drag is seen to move the crossing.
    past_crossing = round_step(max(1.05 * proof.crossing, 2))
    _draw_squeeze(ink, whole, proof, course, past_crossing, "updates k")
    so_far = min(round_step(max(course.k[-1], _LEAST_CLOSE_UP)), math.ceil(proof.crossing))
    _draw_squeeze(ink, close_up, proof, course, so_far, "k, close up")
    _draw_angle(ink, angle, proof, course)


def _shared_out(box: QRectF, in_one_row: bool) -> tuple[QRectF, QRectF, QRectF]:
    whole, details = QRectF(box), QRectF(box)
    if in_one_row:
        whole.setWidth(0.44 * box.width())
        details.setLeft(whole.right() + _GAP)
    else:
        details.setTop(box.bottom() - max(0.45 * box.height(), _LEAST_DETAILS))
        whole.setBottom(details.top())
    close_up, angle = QRectF(details), QRectF(details)
    close_up.setWidth(0.57 * details.width())
    angle.setLeft(close_up.right())
    return whole, close_up, angle


def _draw_squeeze(
    ink: Ink, rect: QRectF, proof: ConvergenceProof, course: Course, last: float, name: str
) -> None:
    """From no updates to `last`."""
    theme, crossing = ink.theme, proof.crossing
    last = max(last, course.k[-1], 1)
    k, before_crossing = last * _SHARES, min(last, crossing) * _SHARES
    floor, ceiling = proof.lower_bound(k), proof.upper_bound(k)
    curves = [
        Series("", course.k, proof.projection(course.weights), theme.good),
        Series("", course.k, proof.norm(course.weights), theme.accent),
    ]
    up = Axis(min(floor[0], 0), max(floor[-1], ceiling[-1]), Scale.FRACTIONAL)
    chart = Chart(curves, Axis(0, last), up, name)
    chart.draw(ink, rect)

    lower = chart.to_pixels(before_crossing, proof.lower_bound(before_crossing)).tolist()
    upper = chart.to_pixels(before_crossing, proof.upper_bound(before_crossing)).tolist()
    ink.fill([lower + upper[::-1]], _possible(theme))
    ink.lines([chart.to_pixels(k, floor)[[0, -1]].tolist()], theme.good, 1.5, DASHED)
    ink.lines([chart.to_pixels(k, ceiling).tolist()], theme.accent, 1.5, DASHED)
    if crossing <= last:
        x, y = upper[-1]
        ink.lines([[(x, y), chart.to_pixels(crossing, up.low).tolist()]], theme.bad, 1)
        draw_mark(ink, (x, y - 6), Mark.TRIANGLE, theme.bad)
    for curve in curves:
        ink.circle(chart.to_pixels(curve.x[-1], curve.y[-1]).tolist(), 3, None, fill=curve.colour)


def _draw_angle(ink: Ink, rect: QRectF, proof: ConvergenceProof, course: Course) -> None:
    """w* points right, and w stands at its angle to it, inside the wedge that the proof leaves."""
    theme = ink.theme
    angle, widest = proof.angle(course.weights[-1]), proof.widest_angle(int(course.k[-1]))
    words = QRectF(rect.left(), rect.bottom() - 32, rect.width(), 32)
    ink.paragraph(words, angle_status(angle, widest), _TYPE, theme.muted, CENTRE)

    # w can point away from w* only where it starts so.
    leftwards = 1 if proof.projection(proof.start) < 0 else 0
    reach = max(min((rect.width() - 24) / (1 + leftwards), words.top() - rect.top() - 30), 10)
    origin = rect.center().x() + (leftwards - 1) * reach / 2, words.top() - 16

    def at(turn: float, distance: float) -> Point:
        return origin[0] + distance * math.cos(turn), origin[1] - distance * math.sin(turn)

    turns = np.linspace(0, min(widest, (1 + leftwards) * math.pi / 2), 24).tolist()
    ink.fill([[origin, *(at(turn, reach) for turn in turns)]], _possible(theme))
    ink.arrow(origin, at(0, reach), theme.good, 2)
    ink.text((origin[0] + reach, origin[1] + 10), "w*", _TYPE, theme.good, RIGHT)
    if angle is not None:
        ink.arrow(origin, at(angle, reach), theme.text, 2)
        ink.text(at(angle, reach + 7), "w", _TYPE, None, CENTRE)


def _possible(theme: Theme) -> Colour:
    return faded(theme.muted, 0.14)
