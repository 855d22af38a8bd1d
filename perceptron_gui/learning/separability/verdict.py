"""Decides whether two classes are linearly separable.

Both proofs come from the nearest points of the classes' convex hulls. If those coincide, no line
can split the classes. Otherwise the line with the widest margin passes midway between them.
Wolfe's method finds them: on fractions for up to 10 features, and in floats for more.
"""

import numpy as np

from perceptron_gui.learning.data.dataset import Floats, Labels
from perceptron_gui.learning.errors import InputError
from perceptron_gui.learning.progress import Progress, cancel_check_of, ignore_progress
from perceptron_gui.learning.separability.exact_solver import exact_verdict
from perceptron_gui.learning.separability.float_proofs import float_verdict
from perceptron_gui.learning.separability.points import LabelledPoints
from perceptron_gui.learning.separability.proofs import MOST_EXACT_FEATURES, Separable, Verdict

_LARGEST_VALUE = 1e300  # a score must still fit a float


def decide(
    points: Floats, labels: Labels, *, bias: bool = True, progress: Progress = ignore_progress
) -> Verdict:
    """Whether a line splits the points labelled −1 from those labelled +1, with the proof.

    `points` has a row of finite numbers for each point. With `bias=False`, the line must pass
    through the origin. AND is separable, and XOR is not:

    >>> square = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
    >>> line = decide(square, np.array([-1, -1, -1, 1]))
    >>> line.weights.round(3), round(line.bias, 3), round(line.margin, 3)
    (array([0.707, 0.707]), -1.061, 0.354)
    >>> decide(square, np.array([-1, 1, 1, -1])).meeting
    array([0.5, 0.5])
    """
    points = np.asarray(points, np.float64)
    if not (np.abs(points) <= _LARGEST_VALUE).all():
        raise InputError("Values must be finite and within ±1e300.")
    if (np.abs(labels) != 1).any():
        raise InputError("Each label must be −1 or +1.")
    return verdict_on(LabelledPoints(points, points, np.asarray(labels, np.int8), bias), progress)


def verdict_on(data: LabelledPoints, progress: Progress = ignore_progress) -> Verdict:
    """The same as `decide`, for points that may have added features or a moved origin."""
    labels = data.labels
    if not len(labels):
        raise InputError("There are no points to separate.")
    if data.bias and labels.min() == labels.max():
        return _line_beside_one_class(data.features, int(labels[0]))
    solver = exact_verdict if data.feature_count <= MOST_EXACT_FEATURES else float_verdict
    with np.errstate(all="ignore"):  # what overflows fails its check
        return solver(data, cancel_check_of(progress, data.feature_count))


def _line_beside_one_class(points: Floats, label: int) -> Separable:
    """No line is the widest here. This one stands off by at least the first feature's spread."""
    values = points[:, 0]
    edge = float(values.min())
    threshold = edge - max(float(values.max()) - edge, abs(edge) * 1e-6, 1.0)
    weights = np.zeros(points.shape[1])
    weights[0] = label
    support = np.array([values.argmin()])
    bias = -label * threshold + 0.0
    return Separable(weights, bias, edge - threshold, widest=False, support=support)
