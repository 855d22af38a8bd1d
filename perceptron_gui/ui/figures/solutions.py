"""The weights that need no update: in weight space, each training row cuts a half plane away."""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats
from perceptron_gui.learning.runs.frame import Frame
from perceptron_gui.ui.figures.drawing.ink import Point
from perceptron_gui.ui.figures.drawing.viewport import Viewport

_MOST_CUTS = 60
_TOLERANCE = 0.01  # pixels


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
