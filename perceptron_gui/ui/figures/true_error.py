"""A scene's true error, which the plot shades, and gives in words below its axes."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_gui.learning.geometry.target import Disagreement, Target, disagreement
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.drawing.painter import RIGHT, Painter
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.generalisation import errors_note, short_errors_note

_TYPE, _SLIDE_TYPE, _GAP = 15, 13, 20


def has_true_error(scene: Scene) -> bool:
    """Whether there is a target, and a run of straight lines to compare with it."""
    problem = scene.problem
    return bool(scene.target) and problem.model.has_one_line and problem.settings.lift == "none"


def disagreement_in(scene: Scene) -> Disagreement | None:
    """None during a question too, since the shading shows which points are misclassified."""
    if (
        not has_true_error(scene)
        or scene.no_line_yet
        or scene.question
        or not len(scene.problem.train)
    ):
        return None
    return _disagreement_at(scene.target, scene.frame)


def draw_errors(painter: Painter, scene: Scene, box: QRectF, inset: float = 0) -> QRectF:
    """The true error and the training error, at the foot of the box. Returns the rest of it.

    Their room is kept before there is a line, so that the plot stays put.
    """
    if scene.target is None or not has_true_error(scene) or scene.bare or scene.in_3d:
        return box
    square, rows = scene.target.square, len(scene.problem.train)
    size = _SLIDE_TYPE if scene.standalone else _TYPE
    line = size + 7

    def note_of(true_error: float, misclassified: int, rows: int) -> str:
        if scene.standalone:
            return short_errors_note(true_error, misclassified / rows)
        return errors_note(true_error, square, misclassified, rows)

    longest = note_of(0.111, 111, max(rows, 999))
    in_one_line = painter.width(longest, size) + _GAP <= box.width() - 2 * inset
    rest = box.adjusted(0, 0, 0, -line if in_one_line else -2 * line)
    if wrong := disagreement_in(scene):
        note = note_of(wrong.true_error, scene.frame.misclassified, rows)
        true_error, training_error = note.splitlines()
        y = rest.bottom() + line / 2
        painter.text((box.left() + inset, y), true_error, size)
        if in_one_line:
            painter.text((box.right() - inset, y), training_error, size, align=RIGHT)
        else:
            painter.text((box.left() + inset, y + line), training_error, size)
    return rest


@lru_cache(maxsize=1)  # the shading, the legend and the words each ask
def _disagreement_at(target: Target, frame: Frame) -> Disagreement | None:
    weights = frame.reported.weights
    if not np.isfinite(weights).all():
        return None
    return disagreement(target, weights, frame.problem.settings.tie)
