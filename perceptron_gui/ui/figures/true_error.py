"""A scene's true error, which the plot shades and the stage gives beside its count."""

from functools import lru_cache

import numpy as np

from perceptron_gui.learning.plane.target import Target
from perceptron_gui.learning.plane.true_error import Disagreement, disagreement
from perceptron_gui.learning.training.frame import Frame
from perceptron_gui.ui.figures.scene import Scene
from perceptron_gui.wording.generalisation import errors_note


def has_true_error(scene: Scene) -> bool:
    """Whether there is a target, and a run of straight lines to compare with it."""
    problem = scene.problem
    return bool(scene.target) and problem.has_one_line and problem.settings.lift == "none"


def disagreement_in(scene: Scene) -> Disagreement | None:
    if not has_true_error(scene) or scene.no_line_yet or not len(scene.problem.train):
        return None
    return _disagreement_at(scene.target, scene.frame)


def both_errors(scene: Scene) -> str:
    """The true error above the training error, or nothing while there is no line."""
    wrong = disagreement_in(scene)
    if wrong is None or scene.target is None:
        return ""
    misclassified, rows = scene.frame.misclassified, len(scene.problem.train)
    return errors_note(wrong.true_error, scene.target.square, misclassified, rows)


@lru_cache(maxsize=1)  # the shading, the legend and the words each ask
def _disagreement_at(target: Target, frame: Frame) -> Disagreement | None:
    weights = frame.reported.weights
    if not np.isfinite(weights).all():
        return None
    return disagreement(target, weights, frame.problem.settings.tie)
