"""A scene's true error, which the plot shades, and gives in words below its axes."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.geometry.target import Disagreement, Target, disagreement
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.drawing.painter import RIGHT, Painter
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.generalisation import errors_note

_TYPE, _LINE, _GAP = 15, 22, 20


def has_true_error(scene: Scene) -> bool:
    """Whether there is a target, and a run of straight lines to compare with it."""
    problem = scene.problem
    return bool(scene.target) and problem.model.has_one_line and problem.settings.lift == "none"


def disagreement_in(scene: Scene) -> Disagreement | None:
    if not has_true_error(scene) or scene.no_line_yet or not len(scene.problem.train):
        return None
    return _disagreement_at(scene.target, scene.frame)


def draw_errors(painter: Painter, scene: Scene, box: QRectF, inset: float = 0) -> QRectF:
    """The true error and the training error, at the foot of the box. Returns the rest of it.

    Their room is kept before there is a line, so that the plot stays put.
    """
    if scene.target is None or not has_true_error(scene) or scene.bare or scene.in_3d:
        return box
    square, rows = scene.target.square, len(scene.problem.train)
    longest = errors_note(0.111, square, 111, max(rows, 999))
    in_one_line = painter.width(longest, _TYPE) + _GAP <= box.width() - 2 * inset
    rest = box.adjusted(0, 0, 0, -_LINE if in_one_line else -2 * _LINE)
    if wrong := disagreement_in(scene):
        note = errors_note(wrong.true_error, square, scene.frame.misclassified, rows)
        true_error, training_error = note.splitlines()
        y = rest.bottom() + _LINE / 2
        painter.text((box.left() + inset, y), true_error, _TYPE)
        if in_one_line:
            painter.text((box.right() - inset, y), training_error, _TYPE, align=RIGHT)
        else:
            painter.text((box.left() + inset, y + _LINE), training_error, _TYPE)
    return rest


@lru_cache(maxsize=1)  # the shading, the legend and the words each ask
def _disagreement_at(target: Target, frame: Frame) -> Disagreement | None:
    weights = frame.reported.weights
    if not np.isfinite(weights).all():
        return None
    return disagreement(target, weights, frame.problem.settings.tie)
